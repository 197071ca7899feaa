"""A study in a terminal: the verdict, who wins under each variant, and what else changes."""

import math
from collections.abc import Iterator, Mapping, Sequence

from rich.console import RenderableType
from rich.table import Table

from campaign.engine.events import side_name
from campaign.engine.result import DRAW
from campaign.report.terminal import Terminal, facts, table
from campaign.study.batch import is_rate
from campaign.study.contrasts import MAIN
from campaign.study.differences import Difference
from campaign.study.grid import label
from campaign.study.intervals import Estimate
from campaign.study.parting import Parting
from campaign.study.study import Study

_INTERVAL = "95% interval"
_MOST_MEASURES = 4
_KEY = (
    "Changes are from the baseline, over the same runs, and in points for a rate."
    " Each interval stands alone. A * allows for how many there are: the risk that any * is a"
    " fluke is at most 5%."
)


def show_study(terminal: Terminal, study: Study, *, everything: bool = False) -> None:
    """Of the other measures only each variant's clearest changes are shown, unless `everything`."""
    runs = f"{study.runs:,} run{'s' * (study.runs != 1)}"
    title = (
        f"{study.scenario.title}: {len(study.variants)} variants, {runs} each, seed {study.seed}"
    )
    terminal.show(title, _blocks(study, everything))


def show_partings(terminal: Terminal, run: int, partings: Mapping[str, Parting | None]) -> None:
    """Where each variant of one run parts from the baseline, and who then wins."""
    blocks = (
        f"{variant} plays the same game as the baseline." if parting is None else _parting(parting)
        for variant, parting in partings.items()
    )
    terminal.show(f"Run {run}: where each variant parts from the baseline", blocks)


def _parting(parting: Parting) -> str:
    first, second = (result.winner for result in parting.results)
    winners = f"{first} in both" if first == second else f"{first}, then {second}"
    return f"{parting}\n  Winner: {winners}"


def _blocks(study: Study, everything: bool) -> Iterator[RenderableType]:
    yield sentences(study.verdict)
    fixed = {k: v for k, v in study.scenario.settings.items() if k not in study.grid.options}
    lines = {"Baseline": study.baseline, "Fixed": label(fixed), "Policies": label(study.policies)}
    yield facts({name: text for name, text in lines.items() if text})
    for side in study.scenario.sides:
        yield _wins(study, side)
    if len(study.comparisons) > len(study.differences):
        yield _effects(study, everything)
    if (others := _others(study, everything)).row_count:
        yield others
    yield _KEY + (not everything) * " --all shows every measure."


def sentences(lines: Sequence[str]) -> Table:
    grid = Table.grid(padding=(0, 1))
    grid.add_column()
    grid.add_column(overflow="fold")
    for sentence in lines:
        grid.add_row("-", sentence)
    return grid


def _wins(study: Study, side: str) -> Table:
    measure, rows = f"win:{side}", []
    for variant, estimates in study.estimates.items():
        difference = study.differences.get(variant, {}).get(measure)
        change = told_change(difference, percent=True) if difference else ()
        rows.append([_short(study, variant), *told_rate(estimates[measure]), *change])
    return figures_table([f"{side_name(side)} wins", "Rate", _INTERVAL, "Change", _INTERVAL], rows)


def _effects(study: Study, everything: bool) -> Table:
    rows = []
    for contrast, found in study.comparisons[len(study.differences) :]:
        name = " x ".join(label({k: v}) for k, v in contrast.change.items())
        wins = [f"win:{side}" for side in study.scenario.sides]
        if len(wins) > 2 and not everything:
            wins = [m for m in wins if found[m].told_apart] or [
                min(wins, key=lambda m: found[m].p_value)
            ]
        for index, measure in enumerate([*wins, *(other_measures(study) if everything else ())]):
            heading = "" if index else name + " (main)" * (contrast.kind == MAIN)
            rows.append(
                [heading, measure, *told_change(found[measure], told_percent(study, measure))]
            )
    return figures_table(["Main effect or interaction", "Measure", "Change", _INTERVAL], rows)


def _others(study: Study, everything: bool) -> Table:
    rows: list[list[str]] = []
    for variant, found in study.differences.items():
        shown, more = other_measures(study), 0
        if not everything:
            clear = sorted(
                (m for m in shown if found[m].told_apart), key=lambda m: found[m].p_value
            )
            shown, more = clear[:_MOST_MEASURES], max(0, len(clear) - _MOST_MEASURES)
        if shown:
            rows.append([_short(study, variant)])
        rows.extend(_measure(study, variant, measure) for measure in shown)
        if more:
            rows.append([f"  and {more} more"])
    heading = "Other measures" if everything else "Other clear changes"
    return figures_table([heading, "Baseline", "Variant", "Change", _INTERVAL], rows)


def _measure(study: Study, variant: str, measure: str) -> list[str]:
    percent, difference = told_percent(study, measure), study.differences[variant][measure]
    form = ".1%" if percent else f"z,.{_decimals(difference)}f"
    means = (f"{study.estimates[each][measure].mean:{form}}" for each in (study.baseline, variant))
    return [f"  {measure}", *means, *told_change(difference, percent)]


def other_measures(study: Study) -> list[str]:
    ruleset = study.scenario.ruleset
    return [DRAW, *(name for name in ruleset.measures if name != ruleset.endings[0])]


def told_percent(study: Study, measure: str) -> bool:
    return measure == DRAW or is_rate(study.scenario, measure)


def _short(study: Study, variant: str) -> str:
    """Only what sets a variant apart from the baseline."""
    levels, baseline = study.grid.levels[variant], study.grid.levels[study.baseline]
    return label({k: v for k, v in levels.items() if v != baseline[k]}) or "baseline"


def told_rate(estimate: Estimate) -> tuple[str, str]:
    return f"{estimate.mean:.1%}", f"{(estimate.low or 0) * 100:.1f} to {estimate.high:.1%}"


def told_change(difference: Difference, percent: bool) -> tuple[str, str]:
    decimals = max(1, _decimals(difference) - 3) if percent else _decimals(difference)
    mean, low, high = (
        f"{figure * (100 if percent else 1):+z,.{decimals}f}"
        for figure in (difference.mean, difference.low, difference.high)
    )
    return "* " * difference.told_apart + mean, f"{low} to {high}"


def _decimals(difference: Difference) -> int:
    """Enough to show two digits of the interval's width."""
    return max(0, 1 - math.floor(math.log10(difference.high - difference.low)))


def figures_table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> Table:
    """Only the first column wraps."""
    made = table(headings, rows, figures=len(headings) - 1)
    for column in made.columns[1:]:
        column.no_wrap = True
    return made
