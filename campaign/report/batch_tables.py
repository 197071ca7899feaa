"""A batch in a terminal: who won, how the campaigns ended, and the measures."""

import math
from collections.abc import Iterator, Mapping

from rich.console import RenderableType

from campaign.engine.result import DRAW
from campaign.report.terminal import Terminal, facts, table
from campaign.study.batch import Batch, is_rate
from campaign.study.intervals import Estimate

_INTERVAL = "95% interval"


def show_batch(terminal: Terminal, batch: Batch) -> None:
    runs = f"{batch.runs:,} run{'s' * (batch.runs != 1)}"
    terminal.show(f"{batch.scenario.title}: {runs}, seed {batch.seed}", _blocks(batch))


def _blocks(batch: Batch) -> Iterator[RenderableType]:
    yield facts({"Options": _pairs(batch.scenario.options), "Policies": _pairs(batch.policies)})
    yield table(["Winner", "Runs", "Rate", _INTERVAL], _winners(batch), figures=3)
    yield _endings(batch)
    yield table(["Measure", "Mean", _INTERVAL], _measures(batch), figures=2)


def _pairs(values: Mapping[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items())


def _winners(batch: Batch) -> Iterator[list[str]]:
    for winner in (*batch.scenario.sides, DRAW):
        rate = batch.estimates[winner if winner == DRAW else f"win:{winner}"]
        yield [winner, f"{round(rate.mean * batch.runs):,}", *_figures(rate, percent=True)]


def _endings(batch: Batch) -> RenderableType:
    seen = {winner for counts in batch.endings.values() for winner in counts}
    winners = [*batch.scenario.sides, *sorted(seen - set(batch.scenario.sides))]
    rows = (
        [ending, *(f"{counts[winner]:,}" if winner in counts else "-" for winner in winners)]
        for ending, counts in batch.endings.items()
    )
    return table(["Ending", *winners], rows, figures=len(winners))


def _measures(batch: Batch) -> Iterator[list[str]]:
    ruleset = batch.scenario.ruleset
    for name in ruleset.measures:
        if name != ruleset.endings[0]:
            yield [name, *_figures(batch.estimates[name], percent=is_rate(batch.scenario, name))]


def _figures(estimate: Estimate, *, percent: bool) -> tuple[str, str]:
    """A mean and its interval, with enough decimals to show two digits of the interval's width."""
    if estimate.low is None or estimate.high is None:
        return f"{estimate.mean:,.0f}", "no spread"
    width = (estimate.high - estimate.low) * (100 if percent else 1)
    decimals = max(int(percent), 1 - math.floor(math.log10(width)))
    form = f"z,.{decimals}{'%' if percent else 'f'}"
    return f"{estimate.mean:{form}}", f"{estimate.low:{form}} to {estimate.high:{form}}"
