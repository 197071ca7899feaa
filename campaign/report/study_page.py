"""A study as one HTML file, with no scripts and nothing to fetch."""

import os

from campaign.engine.models import describe
from campaign.engine.output import Output
from campaign.report import outcomes
from campaign.report.forest import VARIANTS, clearest, other_forests, win_forests
from campaign.report.hot_spots import sample_hot_spots
from campaign.report.pages import page_file, render
from campaign.report.robustness_tables import KEY, clear_wins, finding_rows
from campaign.report.spot_maps import atlases
from campaign.study.grid import NAMED
from campaign.study.robustness import NO_CHANGE, Robustness
from campaign.study.study import Study

_MOST_IN_FULL = 24
"""Of the variants, and of each kind of effect, so many get more than their win rates."""


def report_file(path: str | os.PathLike[str]) -> Output:
    """A place for a report."""
    return page_file(path, "campaign study report", "a study's report")


def save_report(
    study: Study, path: str | os.PathLike[str], robustness: Robustness | None = None
) -> None:
    """Write the report whole, or not at all."""
    output = report_file(path)
    page = study_page(study, robustness)
    with output.replace() as file:
        file.write(page.encode())


def study_page(study: Study, robustness: Robustness | None = None) -> str:
    """The report. For its maps, some runs are played again."""
    wins = win_forests(study)
    kept = clearest(wins, _MOST_IN_FULL - 1)
    in_full = [v for v in study.variants if v == study.baseline or (VARIANTS, v) in kept]
    spots = sample_hot_spots(study, in_full)
    columns = ((name, column.values) for name, column in study.pairs.columns())
    return render(
        "study_page.html",
        study=study,
        robustness=robustness,
        across=robustness and _across(robustness),
        wins=wins,
        others=other_forests(study),
        kept=kept,
        in_full=in_full,
        outcomes=outcomes.sum_up(study.batches[study.baseline].header, columns),
        spots=spots,
        atlases=list(atlases(study.scenario.ruleset.boards, spots)),
        named=_named(study),
        fixed={k: v for k, v in study.scenario.settings.items() if k not in study.grid.options},
    )


def _across(found: Robustness) -> dict[str, object]:
    """The tables and plots that set the commanders side by side."""
    others = [finding for finding in found.others if finding.status != NO_CHANGE]
    return {
        "wins": list(finding_rows(found, clear_wins(found))),
        "others": list(finding_rows(found, others)),
        "forests": {name: win_forests(study) for name, study in found.studies.items()},
        "key": KEY,
    }


def _named(study: Study) -> dict[object, dict[str, object]]:
    """What each named variant sets, since a reader may not have the file that says so."""
    named = study.grid.factors.get(NAMED, {})
    return {name: {k: describe(v) for k, v in options.items()} for name, options in named.items()}
