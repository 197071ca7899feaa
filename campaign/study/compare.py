"""Playing every variant on the same runs."""

import contextlib
import os
import warnings
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from typing import TypeAlias

from campaign.engine.errors import CampaignError
from campaign.engine.game import Game, start_from
from campaign.engine.options import whole
from campaign.engine.play import LARGEST_KEY
from campaign.engine.policies import Policy, check_policies
from campaign.engine.scenario import Scenario
from campaign.study.batch import Batch, play_batch
from campaign.study.folder import results_files, stored_runs
from campaign.study.grid import Grid, Named, Vary, lay_out
from campaign.study.pairs import Pairs
from campaign.study.precision import Schedule
from campaign.study.study import Study
from campaign.study.workers import Players

Progress: TypeAlias = Callable[[int], object]
Watch: TypeAlias = Callable[[int], contextlib.AbstractContextManager[Progress | None]]
"""Given the number of games in a stage, what counts them as they finish."""


def compare(
    scenario: Scenario | Game,
    vary: Vary | None = None,
    *,
    variants: Named | None = None,
    runs: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    policies: Mapping[str, Policy] | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Study:
    """Play every combination on the same run numbers, and compare each with the first.

    `vary` maps options to lists of values. `variants` is a TOML file of named variants, or maps
    their names to their options. Each variant is played `runs` times: 1,000 by default. With
    `precision`, play goes on until every win rate, and every difference in one, is known to within
    so much either way, and `runs` is only a limit. `out` names a folder for a results file a
    variant. The other arguments are those of `campaign.run`.
    """
    scenario, policies = start_from(scenario, policies)
    grid, schedule = lay_out(scenario, vary, variants), Schedule.of(runs, precision)
    with Players(workers, executor) as players:
        study = play_study(
            players,
            grid,
            schedule,
            seed=seed,
            policies=policies,
            out=out,
            watch=lambda _games: contextlib.nullcontext(progress),
        )
    for warning in study.warnings:
        warnings.warn(warning, RuntimeWarning, stacklevel=2)
    return study


def play_study(
    players: Players,
    grid: Grid,
    schedule: Schedule,
    *,
    seed: int,
    policies: Mapping[str, Policy] | None,
    out: str | os.PathLike[str] | None,
    watch: Watch,
) -> Study:
    """Play all variants to the end of one stage, and then see whether another is needed."""
    seed, policies = whole(seed, 0, LARGEST_KEY, "seed"), check_policies(grid.scenario, policies)
    files = {} if out is None else results_files(out, grid.variants)
    stored = [stored_runs(files[label], grid.variants[label], seed, policies) for label in files]
    batches: dict[str, Batch] = {}
    played, runs = 0, schedule.first(max(stored, default=0))
    while runs > played:
        games = (runs - played) * len(grid.variants)
        players.expect(games)
        with watch(games) as progress:
            for label, variant in grid.variants.items():
                with _naming(label):
                    batches[label] = play_batch(
                        players,
                        variant,
                        runs=runs,
                        seed=seed,
                        policies=policies,
                        out=files.get(label),
                        progress=progress,
                        earlier=batches.get(label),
                    )
        played = runs
        if schedule.precision is not None:
            runs = schedule.next(played, Pairs(list(batches.values())).runs_for(schedule.precision))
    return Study(grid, batches, policies, schedule)


@contextlib.contextmanager
def _naming(label: str) -> Iterator[None]:
    try:
        yield
    except CampaignError as error:
        error.add_note(f"(in the variant {label})")
        raise
