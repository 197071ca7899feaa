"""Playing every variant on the same runs."""

import contextlib
import os
import warnings
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from typing import Any, overload

from campaign.engine.errors import CampaignError
from campaign.engine.game import Game, start_from
from campaign.engine.options import whole
from campaign.engine.play import LARGEST_KEY
from campaign.engine.policies import Policy, check_policies
from campaign.engine.scenario import Scenario
from campaign.study.batch import Batch, noting, play_batch
from campaign.study.entrants import Entrants, check_entrants
from campaign.study.folder import results_files, stored_runs, subfolders
from campaign.study.grid import Grid, Named, Vary, lay_out
from campaign.study.pairs import Pairs
from campaign.study.precision import Schedule
from campaign.study.robustness import Robustness
from campaign.study.study import Study
from campaign.study.workers import Players

type Progress = Callable[[int], object]
type Watch = Callable[[int], contextlib.AbstractContextManager[Progress | None]]
"""Given the number of games in a stage, what counts them as they finish."""


@overload
def compare(
    scenario: Scenario | Game,
    vary: Vary | None = None,
    *,
    commanders: None = None,
    variants: Named | None = None,
    runs: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    policies: Mapping[str, Policy] | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Study: ...
@overload
def compare(
    scenario: Scenario | Game,
    vary: Vary | None = None,
    *,
    commanders: Entrants,
    variants: Named | None = None,
    runs: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    policies: Mapping[str, Policy] | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Robustness: ...
def compare(
    scenario: Scenario | Game,
    vary: Vary | None = None,
    *,
    commanders: Entrants | None = None,
    variants: Named | None = None,
    runs: int | None = None,
    precision: float | None = None,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    policies: Mapping[str, Policy] | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: Progress | None = None,
) -> Study | Robustness:
    """Play every combination on the same run numbers, and compare each with the first.

    `vary` maps options to lists of values. `variants` is a TOML file of named variants, or maps
    their names to their options. Each variant is played `runs` times: 1,000 by default. With
    `precision`, play goes on until every win rate, and every difference in one, is known to within
    so much either way, and `runs` is only a limit. `out` names a folder for a results file a
    variant. With `commanders`, the study is played once with each, on every side that `policies`
    does not name, to see which findings hold for all. The other arguments are those of
    `campaign.run`.
    """
    scenario, usual = start_from(scenario, policies)
    grid, schedule = lay_out(scenario, vary, variants), Schedule.of(runs, precision)
    how: dict[str, Any] = {
        "seed": seed,
        "out": out,
        "watch": lambda _games: contextlib.nullcontext(progress),
    }
    with Players(workers, executor) as players:
        study = (
            play_study(players, grid, schedule, policies=usual, **how)
            if commanders is None
            else play_with_each(players, grid, schedule, commanders, policies=policies, **how)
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
                with noting(f"in the variant {label}"):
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


def play_with_each(
    players: Players,
    grid: Grid,
    schedule: Schedule,
    commanders: Entrants,
    *,
    seed: int,
    policies: Mapping[str, Policy] | None,
    out: str | os.PathLike[str] | None,
    watch: Watch,
) -> Robustness:
    """Play the study once for each commander, on every side that `policies` leaves free."""
    named = check_entrants(grid.scenario, commanders, "commanders")
    sides, fixed = check_policies(grid.scenario, policies), dict(policies or {})
    if len(fixed) == len(sides):
        raise CampaignError("every side is given a policy, which leaves none for the commanders")
    folders = {} if out is None else subfolders(out, named)
    studies = {}
    for name, commander in named.items():
        with noting(f"with the commander {name}"):
            studies[name] = play_study(
                players,
                grid,
                schedule,
                seed=seed,
                policies=dict.fromkeys(sides, commander) | fixed,
                out=folders.get(name),
                watch=watch,
            )
    return Robustness(studies, named, fixed)
