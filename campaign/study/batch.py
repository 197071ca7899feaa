"""A batch: many runs of one scenario, and what they add up to."""

import contextlib
import functools
import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

import attrs
import numpy as np

from campaign.engine.errors import CampaignError
from campaign.engine.game import LARGEST_KEY
from campaign.engine.options import whole
from campaign.engine.policies import Policy, check_policies
from campaign.engine.records import Array
from campaign.engine.result import DRAW
from campaign.engine.scenario import Scenario
from campaign.study import intervals
from campaign.study.intervals import Estimate
from campaign.study.plan import Plan
from campaign.study.workers import play_runs

if TYPE_CHECKING:
    import polars as pl

MOST_RUNS = 10_000_000
MOST_WORKERS = 1_024


class Batch:
    """Finished runs, numbered from 0. Get one from `campaign.run`."""

    def __init__(self, plan: Plan, winners: Sequence[str], measures: Array) -> None:
        self.scenario, self.seed, self.runs = plan.scenario, plan.seed, len(winners)
        self.policies: Mapping[str, str] = plan.policy_names
        self._plan, self._winners = plan, winners
        self._measures = dict(zip(plan.scenario.measures, measures.T, strict=True))

    def __repr__(self) -> str:
        return f"Batch({self.scenario!r}, runs={self.runs}, seed={self.seed})"

    @functools.cached_property
    def frame(self) -> "pl.DataFrame":
        """A row a run: `run`, `winner` and a column a measure."""
        import polars as pl

        columns = {"run": np.arange(self.runs), "winner": self._winners, **self._measures}
        return pl.DataFrame(columns)

    @functools.cached_property
    def summary(self) -> "pl.DataFrame":
        """The estimates as a table: `measure`, `mean`, `low` and `high`."""
        import polars as pl

        schema = {"measure": str, "mean": float, "low": float, "high": float}
        rows = [(name, *attrs.astuple(estimate)) for name, estimate in self.estimates.items()]
        return pl.DataFrame(rows, schema, orient="row")

    @functools.cached_property
    def estimates(self) -> Mapping[str, Estimate]:
        """Each measure's mean with its 95% interval, and after the wins the rate of `draw`."""
        listed = [(name, self._estimate(name)) for name in self._measures]
        draws = intervals.rate(self._winners.count(DRAW), self.runs)
        listed.insert(len(self.scenario.sides), (DRAW, draws))
        return dict(listed)

    @functools.cached_property
    def endings(self) -> Mapping[str, Mapping[str, int]]:
        """For each ending that came about, how many such runs each winner had."""
        measure, names = self.scenario.ruleset.endings
        pairs = Counter(zip(self._measures[measure].tolist(), self._winners, strict=True))
        endings: dict[str, dict[str, int]] = {}
        for (ending, winner), count in sorted(pairs.items()):
            endings.setdefault(names[ending], {})[winner] = count
        return endings

    def to_dict(self) -> dict[str, Any]:
        """The plan, the estimates and the endings, as plain values for JSON."""
        summary = {name: attrs.asdict(estimate) for name, estimate in self.estimates.items()}
        totals = {"runs": self.runs, "summary": summary, "endings": self.endings}
        return self._plan.to_dict() | totals

    def _estimate(self, measure: str) -> Estimate:
        values = self._measures[measure]
        if is_rate(self.scenario, measure):
            return intervals.rate(int(values.sum()), self.runs)
        return intervals.mean(values)


def is_rate(scenario: Scenario, measure: str) -> bool:
    """Whether a measure is a yes or no: its meaning then starts with "1 if"."""
    return scenario.measures[measure].startswith("1 if ")


def run(
    scenario: Scenario,
    *,
    runs: int = 1_000,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    policies: Mapping[str, Policy] | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
) -> Batch:
    """Play runs 0 to `runs` - 1. Run k is the same game as `play(scenario, seed=seed, run=k)`.

    `workers` is how many processes play, this one included: by default every usable core, if the
    batch is long enough to gain. An `executor` plays in their place. `out` names a CSV or Parquet
    file for the rows. `progress` is called with the number of runs that have just finished.
    """
    if not isinstance(scenario, Scenario):
        raise CampaignError(f"expected a scenario from campaign.load, not {scenario!r}")
    runs, seed = whole(runs, 1, MOST_RUNS, "runs"), whole(seed, 0, LARGEST_KEY, "seed")
    if workers is not None:
        workers = whole(workers, 1, MOST_WORKERS, "workers")
    if not isinstance(executor, Executor | None):
        raise CampaignError(f"executor must be a concurrent.futures.Executor, not {executor!r}")
    if not (progress is None or callable(progress)):
        raise CampaignError(f"progress must be a function of a number of runs, not {progress!r}")
    plan = Plan(scenario, seed, check_policies(scenario, policies))
    if out is None:
        return _play(plan, runs, workers, executor, progress)

    from campaign.study.store import Store

    store = Store(out, plan, runs)
    batch = _play(plan, runs, workers, executor, progress)
    store.write(batch.frame)
    return batch


def _play(
    plan: Plan,
    runs: int,
    workers: int | None,
    executor: Executor | None,
    progress: Callable[[int], object] | None,
) -> Batch:
    winners = [""] * runs
    measures = np.empty((runs, len(plan.scenario.measures)), np.int64)
    with contextlib.closing(play_runs(plan, range(runs), workers, executor)) as chunks:
        for chunk in chunks:
            rows = slice(chunk.runs.start, chunk.runs.stop)
            winners[rows] = chunk.winners
            np.copyto(measures[rows], chunk.measures)
            if progress is not None:
                progress(len(chunk.runs))
    return Batch(plan, winners, measures)
