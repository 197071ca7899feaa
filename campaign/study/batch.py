"""Playing a batch: from the start, or on from what an earlier one or a file already holds."""

import contextlib
import itertools
import os
import warnings
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import Executor

import attrs

from campaign.engine.errors import CampaignError
from campaign.engine.game import Game, start_from
from campaign.engine.options import whole
from campaign.engine.play import LARGEST_KEY
from campaign.engine.policies import Policy, check_policies
from campaign.engine.scenario import Scenario
from campaign.study.plan import Plan
from campaign.study.results import Batch, is_rate
from campaign.study.table import MOST_RUNS, Chunk, Table
from campaign.study.workers import MOST_WORKERS, Players

__all__ = ["MOST_RUNS", "MOST_WORKERS", "Batch", "is_rate", "noting", "play_batch", "run"]

_HOPELESS = 20
"""A batch is given up if so many runs fail before one ends."""


def run(
    scenario: Scenario | Game,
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

    Given a game, every run starts from its position, with dice of its own.
    `workers` is how many processes play, this one included: by default every usable core, if the
    batch is long enough to gain. An `executor` plays in their place. `out` names a CSV or Parquet
    file for the rows; runs that it already holds are not played again. `progress` is called with
    the number of runs that have just finished. Runs that raise are listed in `failures`.
    """
    scenario, policies = start_from(scenario, policies)
    with Players(workers, executor) as players:
        batch = play_batch(
            players, scenario, runs=runs, seed=seed, policies=policies, out=out, progress=progress
        )
    if failures := batch.failures:
        message = f"{len(failures):,} of {batch.runs:,} runs failed and are left out: {failures[0]}"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return batch


def play_batch(
    players: Players,
    scenario: Scenario,
    *,
    runs: int = 1_000,
    seed: int = 0,
    policies: Mapping[str, Policy] | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
    earlier: Batch | None = None,
) -> Batch:
    """Play a batch as `run` does, on players that may serve others too.

    An `earlier` batch of the same plan is extended. `progress` does not count its runs.
    """
    runs, seed = whole(runs, 1, MOST_RUNS, "runs"), whole(seed, 0, LARGEST_KEY, "seed")
    if not (progress is None or callable(progress)):
        raise CampaignError(f"progress must be a function of a number of runs, not {progress!r}")
    plan = Plan(scenario, seed, check_policies(scenario, policies))
    with contextlib.ExitStack() as stack:
        if out is None:
            table = Table(runs, len(scenario.measures))
            keep = table.put
        else:
            from campaign.study.store import Store

            store = stack.enter_context(Store(out, plan, runs))
            table, keep = store.table, store.put
        if earlier is not None:
            _take_over(earlier, plan, table)
        if progress is not None and (stored := table.count - (earlier.ended if earlier else 0)):
            progress(stored)
        for chunk in stack.enter_context(contextlib.closing(_play(players, plan, table))):
            keep(chunk)
            if progress is not None:
                progress(len(chunk))
    return Batch(plan.header, table, scenario)


@contextlib.contextmanager
def noting(where: str) -> Iterator[None]:
    """Add to any refusal which of many batches it came from."""
    try:
        yield
    except CampaignError as error:
        error.add_note(f"({where})")
        raise


def _take_over(earlier: Batch, plan: Plan, table: Table) -> None:
    # A policy's hash may move within a process, as when it counts its calls, so names must do.
    header = attrs.evolve(plan.header, code=earlier.header.code)
    if reason := header.difference(earlier.header):
        raise CampaignError(f"the earlier batch is another one: {reason}")
    if earlier.runs > table.runs:
        raise CampaignError(f"the earlier batch has {earlier.runs:,} runs, over {table.runs:,}")
    table.absorb(earlier.table)


def _play(players: Players, plan: Plan, table: Table) -> Generator[Chunk]:
    """The runs that the table lacks, each of which the caller puts in it before taking the next.

    Until one ends they are played here. That also compiles the kernels, for the workers to load.
    """
    if not table.count:
        for run in itertools.islice(itertools.chain(*table.unplayed()), _HOPELESS):
            yield plan.play([run])
            if table.ended[run]:
                break
        else:
            first, count = Batch(plan.header, table).failures[0], len(table.errors)
            raise CampaignError(
                f"stopped, as every run so far failed ({count} of {count}): {first}"
            )
    yield from players.play(plan, table.unplayed())
