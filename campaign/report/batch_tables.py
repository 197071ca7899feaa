"""A batch in a terminal: who won, how the campaigns ended, and the measures."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from rich.console import RenderableType

from campaign.engine.result import DRAW
from campaign.report.terminal import Terminal, facts, table
from campaign.study.batch import Batch, is_rate
from campaign.study.intervals import Estimate

_INTERVAL = "95% interval"
_JOINT = "joint win"
_MOST_COLUMNS = 5
_MOST_COALITIONS = 8
_MOST_FAILURES = 5


def show_batch(terminal: Terminal, batch: Batch) -> None:
    runs = f"{batch.runs:,} run{'s' * (batch.runs != 1)}"
    failed = f" ({len(batch.failures):,} failed)" if batch.failures else ""
    terminal.show(f"{batch.header.title}: {runs}{failed}, seed {batch.seed}", _blocks(batch))
    if batch.failures:
        terminal.print()
        for line in failure_lines(batch):
            terminal.print(line, soft_wrap=True)  # A command must stay whole to be copied.


def failure_lines(batch: Batch) -> Iterator[str]:
    """How many runs failed, and the first few with the way to replay each."""
    failures = batch.failures
    yield (
        f"{len(failures):,} of {batch.runs:,} runs failed."
        f" The figures are of the other {batch.ended:,}, and may be biased."
    )
    for failure in failures[:_MOST_FAILURES]:
        yield f"Run {failure.run}: {failure.error}"
        yield f"  {failure.replay}"
    if len(failures) > _MOST_FAILURES:
        yield f"And {len(failures) - _MOST_FAILURES:,} more, which --json lists."


def _blocks(batch: Batch) -> Iterator[RenderableType]:
    yield facts({"Options": _pairs(batch.header.options), "Policies": _pairs(batch.policies)})
    yield table(["Winner", "Runs", "Rate", _INTERVAL], winner_rows(batch), figures=3)
    yield _endings(batch)
    yield table(["Measure", "Mean", _INTERVAL], measure_rows(batch), figures=2)


def _pairs(values: Mapping[str, object]) -> str:
    return " ".join(f"{name}={value}" for name, value in values.items())


def winner_rows(batch: Batch) -> Iterator[list[str]]:
    for winner in (*batch.header.sides, DRAW):
        rate = batch.estimates[winner if winner == DRAW else f"win:{winner}"]
        yield [winner, f"{round(rate.mean * batch.ended):,}", *told_figures(rate, percent=True)]


def _endings(batch: Batch) -> RenderableType:
    """A column a winner. Many winners get a row each instead."""
    (winners, tallies), endings = wins_by_ending(batch), list(batch.endings)
    cells = [[f"{it[w]:,}" if it[w] else "-" for w in winners] for it in tallies]
    if len(winners) > max(_MOST_COLUMNS, len(endings)):
        rows = zip(winners, *cells, strict=True)
        return table(["Winner", *endings], rows, figures=len(endings))
    lines = ([ending, *row] for ending, row in zip(endings, cells, strict=True))
    return table(["Ending", *winners], lines, figures=len(winners))


def wins_by_ending(batch: Batch) -> tuple[list[str], list[Counter[str]]]:
    """The winners to list, and their runs for each ending. Coalitions are named, if all won so."""
    tallies = [Counter(counts) for counts in batch.endings.values()]
    winners = coalitions(winner for tally in tallies for winner in tally)
    if not winners:
        winners, tallies = list(batch.header.sides), list(map(_joined_wins, tallies))
    return winners + [it for it in (_JOINT, DRAW) if any(it in t for t in tallies)], tallies


def coalitions(winners: Iterable[str]) -> list[str]:
    """The joint winners, if they are few and no side ever won alone."""
    names = sorted(set(winners) - {DRAW})
    return names if len(names) <= _MOST_COALITIONS and all("+" in it for it in names) else []


def _joined_wins(counts: Mapping[str, int]) -> Counter[str]:
    joined: Counter[str] = Counter()
    for winner, count in counts.items():
        joined[_JOINT if "+" in winner else winner] += count
    return joined


def measure_rows(batch: Batch) -> Iterator[list[str]]:
    header = batch.header
    for name in list(header.measures)[len(header.sides) :]:
        if name != header.ending:
            yield [name, *told_figures(batch.estimates[name], percent=is_rate(header, name))]


def told_figures(estimate: Estimate, *, percent: bool) -> tuple[str, str]:
    """A mean and its interval, with enough decimals to show two digits of the interval's width."""
    if estimate.low is None or estimate.high is None:
        return f"{estimate.mean:,.0f}", "no spread"
    width = (estimate.high - estimate.low) * (100 if percent else 1)
    decimals = max(int(percent), 1 - math.floor(math.log10(width)))
    form = f"z,.{decimals}{'%' if percent else 'f'}"
    return f"{estimate.mean:{form}}", f"{estimate.low:{form}} to {estimate.high:{form}}"
