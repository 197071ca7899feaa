"""Batches and studies as tables in a notebook, which styles them itself."""

from collections.abc import Iterator, Sequence

import attrs

from campaign.report import batch_tables
from campaign.report.forest import VARIANTS, Forest, other_forests, win_forests
from campaign.report.pages import render
from campaign.study.grid import label
from campaign.study.results import Batch
from campaign.study.study import Study

_INTERVAL = "95% interval"
_KEY = (
    "Changes are from the baseline, over the same runs, and in points for a rate."
    " * marks a clear one."
)


@attrs.frozen
class _Table:
    """The first column names the rows. A table with a `fold` is hidden under those words."""

    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    fold: str = ""


def batch_html(batch: Batch) -> str:
    """Who won, how the campaigns ended, and the measures."""
    lines = [f"Options: {label(batch.header.options)}", f"Policies: {label(batch.policies)}"]
    if batch.unplayed:
        lines.append(f"{batch.unplayed:,} of its runs have not been played.")
    if batch.failures:
        lines += batch_tables.failure_lines(batch)
    title = f"{batch.header.title}: {_runs(batch.runs)}, seed {batch.seed}"
    tables = list(_batch_tables(batch)) if batch.ended else []
    return render("notebook.html", title=title, lines=lines, tables=tables, key="")


def study_html(study: Study) -> str:
    """The verdict and each side's win rate, with the other measures folded away."""
    size = f"{len(study.variants)} variants, {_runs(study.runs)} each, seed {study.seed}"
    tables = [_forest_table(study, forest) for forest in win_forests(study)]
    for forest in other_forests(study):
        fold = forest.title + " *" * forest.any_clear
        tables.append(attrs.evolve(_forest_table(study, forest), fold=fold))
    title = f"{study.scenario.title}: {size}"
    return render("notebook.html", title=title, lines=study.verdict, tables=tables, key=_KEY)


def _runs(runs: int) -> str:
    return f"{runs:,} run{'s' * (runs != 1)}"


def _batch_tables(batch: Batch) -> Iterator[_Table]:
    yield _Table(["Winner", "Runs", "Rate", _INTERVAL], list(batch_tables.winner_rows(batch)))
    winners, tallies = batch_tables.wins_by_ending(batch)
    rows = [[name, *(f"{it[name]:,}" if it[name] else "-" for it in tallies)] for name in winners]
    yield _Table(["Winner", *batch.endings], rows)
    yield _Table(["Measure", "Mean", _INTERVAL], list(batch_tables.measure_rows(batch)))


def _forest_table(study: Study, forest: Forest) -> _Table:
    rows = [[study.baseline, *forest.level(study.baseline), "baseline", ""]]
    for group, members in forest.groups.items():
        for name, found in members.items():
            if group == VARIANTS:
                rows.append([name, *forest.level(name), *forest.change(found)])
            else:
                rows.append([f"{group}: {name}", "", "", *forest.change(found)])
    level = "Rate" if forest.percent else "Mean"
    return _Table([forest.title, level, _INTERVAL, "Change", _INTERVAL], rows)
