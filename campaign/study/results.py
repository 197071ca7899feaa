"""A batch: many runs of one scenario, and what they add up to."""

import functools
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import attrs
import numpy as np

from campaign.catalog import load
from campaign.engine.errors import CampaignError, unknown
from campaign.engine.models import PYTHON
from campaign.engine.records import Array
from campaign.engine.result import DRAW
from campaign.engine.scenario import Scenario
from campaign.study import intervals
from campaign.study.header import Header
from campaign.study.intervals import Estimate
from campaign.study.table import Chunk, Table

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

FAILED = "failed"


@attrs.frozen
class Failure:
    """A run that raised an error."""

    run: int
    error: str
    replay: str
    """The command, or the Python call, that plays it again."""

    def __str__(self) -> str:
        return f"run {self.run} raised {self.error}; replay it with: {self.replay}"


class Batch:
    """Runs numbered from 0. Get one from `campaign.run` or `campaign.read_batch`.

    Every figure is of the runs that ended.
    """

    def __init__(self, header: Header, table: Table, scenario: Scenario | None = None) -> None:
        self.header, self.table, self._scenario = header, table, scenario
        self.seed, self.runs, self.policies = header.seed, table.runs, header.policies

    def __repr__(self) -> str:
        gaps = {FAILED: len(self.table.errors), "unplayed": self.unplayed}
        counts = "".join(f", {name}={count}" for name, count in gaps.items() if count)
        what = self._scenario or self.header.scenario
        return f"Batch({what!r}, runs={self.runs}, seed={self.seed}{counts})"

    @property
    def scenario(self) -> Scenario:
        """What was played. A batch that was read from a file loads it when first asked."""
        self._scenario = self._scenario or _load_again(self.header)
        return self._scenario

    @functools.cached_property
    def failures(self) -> tuple[Failure, ...]:
        errors = sorted(self.table.errors.items())
        return tuple(Failure(run, error, self.header.replay(run)) for run, error in errors)

    @property
    def ended(self) -> int:
        """How many runs ended."""
        return self.table.count

    @property
    def unplayed(self) -> int:
        """How many runs are still to be played, in a batch that was stopped and read back."""
        return self.runs - self.ended - len(self.table.errors)

    @property
    def finished(self) -> Array:
        """The numbers of the runs that ended, in order."""
        return np.flatnonzero(self.table.ended)

    @property
    def winners(self) -> Array:
        """The winner of each finished run."""
        return np.concatenate([winners(self.header, chunk) for chunk in self.table.chunks()])

    def column(self, measure: str) -> Array:
        """A measure of each finished run."""
        if measure not in self.header.measures:
            raise CampaignError(unknown("measure", measure, self.header.measures))
        return _typed(
            self.header, measure, self.table.column([*self.header.measures].index(measure))
        )

    @functools.cached_property
    def frame(self) -> "pl.DataFrame":
        """A row a finished run: `run`, `winner` and a column a measure."""
        measures = {name: self.column(name) for name in self.header.measures}
        return _frame(self.finished, self.winners, measures)

    @functools.cached_property
    def summary(self) -> "pl.DataFrame":
        """The estimates as a table: `measure`, `mean`, `low` and `high`."""
        import polars as pl

        schema = {"measure": str, "mean": float, "low": float, "high": float}
        rows = [(name, *attrs.astuple(estimate)) for name, estimate in self.estimates.items()]
        return pl.DataFrame(rows, schema, orient="row")

    @functools.cached_property
    def estimates(self) -> Mapping[str, Estimate]:
        """Each measure's mean with its 95% interval, and after the wins the rate of `draw`.

        If any run failed, the rate of `failed` comes first.
        """
        listed = [(name, self._estimate(name)) for name in self.header.measures]
        draws = sum(counts.get(DRAW, 0) for counts in self.endings.values())
        listed.insert(len(self.header.sides), (DRAW, intervals.rate(draws, self.ended)))
        if failed := len(self.table.errors):
            listed.insert(0, (FAILED, intervals.rate(failed, failed + self.ended)))
        return dict(listed)

    @functools.cached_property
    def endings(self) -> Mapping[str, Mapping[str, int]]:
        """For each ending that came about, how many such runs each winner had."""
        index = list(self.header.measures).index(self.header.ending)
        pairs: Counter[tuple[int, str]] = Counter()
        for chunk in self.table.chunks():
            codes = chunk.measures[:, index].astype(int).tolist()
            pairs.update(zip(codes, winners(self.header, chunk), strict=True))
        endings: dict[str, dict[str, int]] = {}
        for (ending, winner), count in sorted(pairs.items()):
            endings.setdefault(self.header.ending_names[ending], {})[winner] = count
        return endings

    def to_dict(self) -> dict[str, Any]:
        """The header, the failures, the estimates and the endings, as plain values for JSON."""
        return self.header.to_dict() | {
            "runs": self.runs,
            "finished": self.ended,
            "failures": [attrs.asdict(failure) for failure in self.failures],
            "summary": {name: attrs.asdict(it) for name, it in self.estimates.items()},
            "endings": self.endings,
        }

    def plot(self) -> "Figure":
        """A Matplotlib figure of who won and how."""
        from campaign.report.charts import plot_batch

        return plot_batch(self)

    def _repr_html_(self) -> str:
        from campaign.report.notebook import batch_html

        return batch_html(self)

    def _estimate(self, measure: str) -> Estimate:
        values = self.column(measure)
        if is_rate(self.header, measure):
            return intervals.rate(int(values.sum()), len(values))
        return intervals.mean(values)


def is_rate(scenario: Scenario | Header, measure: str) -> bool:
    """Whether a measure is a yes or no: its meaning then starts with "1 if"."""
    return scenario.measures[measure].startswith("1 if ")


def winners(header: Header, chunk: Chunk) -> Array:
    """Each run's winner, which follows from the wins with which its measures begin."""
    bits = 1 << np.arange(len(header.sides))
    kinds, which = np.unique((chunk.measures[:, : len(bits)] > 0) @ bits, return_inverse=True)
    sides = np.array(header.sides)
    names = ["+".join(sorted(sides[kind & bits > 0])) or DRAW for kind in kinds]
    return np.array(list(map(str, names)), object)[which]


def frame(header: Header, chunk: Chunk) -> "pl.DataFrame":
    columns = zip(header.measures, chunk.measures.T, strict=True)
    measures = {name: _typed(header, name, values) for name, values in columns}
    return _frame(chunk.runs, winners(header, chunk), measures)


def _frame(runs: Array, winners: Array, measures: Mapping[str, Array]) -> "pl.DataFrame":
    import polars as pl

    names = pl.Series(winners.tolist(), dtype=pl.String)
    return pl.DataFrame({"run": runs, "winner": names, **measures})


def _typed(header: Header, measure: str, values: Array) -> Array:
    return values if measure in header.fractional else values.astype(np.int64)


def _load_again(header: Header) -> Scenario:
    for name, value in header.options.items():
        if str(value).startswith(PYTHON):
            raise CampaignError(f"this batch's {name} was {value}, which a file cannot hold")
    scenario = load(header.source).vary(**header.options)
    if scenario.fingerprint != header.fingerprint:
        raise CampaignError(f"{header.source} has changed since this batch was played")
    return scenario
