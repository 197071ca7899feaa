"""A ladder: policies played against one another from every seat, and rated."""

import functools
import itertools
import warnings
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

import attrs
import numpy as np

from campaign.engine.errors import CampaignError
from campaign.engine.game import Game, start_from
from campaign.engine.options import whole
from campaign.engine.policies import check_policies
from campaign.engine.scenario import Scenario
from campaign.study import ratings, reproduce
from campaign.study.batch import MOST_RUNS, Batch, noting, play_batch
from campaign.study.entrants import Entrants
from campaign.study.intervals import Estimate
from campaign.study.matches import Match, matches, shares_of
from campaign.study.pairs import Pairs
from campaign.study.plan import Plan
from campaign.study.seating import Seating
from campaign.study.wording import counted, listed
from campaign.study.workers import Players

if TYPE_CHECKING:
    import polars as pl

FORMAT = 1
"""The version of `to_dict`."""


def ladder(
    scenario: Scenario | Game,
    policies: Entrants | None = None,
    *,
    runs: int = 200,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
) -> "Ladder":
    """Play each policy in each seat against each other one, on the same runs, and rate them.

    `policies` is a list of built-in names and your own objects, or maps names to them. By default
    it is the built-in ones that do not search. The first is rated 0. Each line-up is played `runs`
    times. The other arguments are those of `campaign.run`.
    """
    seating = Seating.of(start_from(scenario, None)[0], policies)
    with Players(workers, executor) as players:
        played = play_ladder(players, seating, runs=runs, seed=seed, progress=progress)
    for warning in played.warnings:
        warnings.warn(warning, RuntimeWarning, stacklevel=2)
    return played


def count_games(seating: Seating, runs: int) -> int:
    """How many a ladder plays."""
    games = whole(runs, 1, MOST_RUNS, "runs") * len(seating.lineups)
    if games > MOST_RUNS:
        raise CampaignError(
            f"{runs:,} runs of {len(seating.lineups):,} line-ups are more than the limit of"
            f" {MOST_RUNS:,} games"
        )
    return games


def seconds_a_run(seating: Seating, seed: int) -> float:
    """Time one game of each line-up. A policy's first game loads its code, and is not counted."""
    seconds, loaded = 0.0, set[str]()
    for lineup in seating.lineups:
        policies = check_policies(seating.scenario, seating.policies_in(lineup))
        plan = Plan(seating.scenario, seed, policies)
        if not loaded.issuperset(lineup):
            loaded.update(lineup)
            plan.play([0])
        seconds += plan.play([0]).seconds
    return seconds


def play_ladder(
    players: Players,
    seating: Seating,
    *,
    runs: int,
    seed: int,
    progress: Callable[[int], object] | None,
) -> "Ladder":
    """Play a batch for each line-up."""
    games, batches = count_games(seating, runs), list[Batch]()
    for lineup in seating.lineups:
        players.expect(games - runs * len(batches))
        policies = seating.policies_in(lineup)
        with noting(f"with {seating.label(lineup)}"):
            batch = play_batch(
                players,
                seating.scenario,
                runs=runs,
                seed=seed,
                policies=policies,
                progress=progress,
            )
        batches.append(batch)
    return Ladder(seating, batches)


class Ladder:
    """Get one from `campaign.ladder`. Ratings are on the Elo scale, with the first policy at 0."""

    def __init__(self, seating: Seating, batches: list[Batch]) -> None:
        self.scenario, self.seats, self._seating = seating.scenario, seating.seats, seating
        self.batches = dict(zip(seating.lineups, batches, strict=True))
        """By line-up: the name of the policy in each seat."""
        self.seed, self.runs = batches[0].seed, batches[0].runs
        self.games, self.anchor = self.runs * len(batches), next(iter(seating.policies))
        pairs, names = Pairs(batches, "line-up"), list(seating.policies)
        self.paired_runs, wins = pairs.runs, dict(pairs.wins())
        by_seat = [wins[f"win:{sides[0]}"].values.T for sides in self.seats.values()]
        shares = shares_of(np.stack(by_seat, axis=-1))
        seated = np.array([list(map(names.index, lineup)) for lineup in seating.lineups])
        rated, advantages = ratings.rate(seated, shares, self.seed)
        ranked = sorted(zip(names, rated, strict=True), key=lambda it: -round(it[1].mean, 3))
        self.ratings: Mapping[str, Estimate] = dict(ranked)
        """By policy, the best first. A bound is None if the games set no limit on that side."""
        self.advantages: Mapping[str, Estimate] = dict(zip(self.seats, advantages, strict=True))
        self.matches: Mapping[str, Mapping[str, Match]] = matches(
            list(self.ratings), seating.lineups, shares
        )

    def __repr__(self) -> str:
        size = f"policies={len(self.ratings)}, runs={self.runs}, seed={self.seed}"
        return f"Ladder({self.scenario.name!r}, {size})"

    def __str__(self) -> str:
        return "\n".join(self.verdict)

    @functools.cached_property
    def frame(self) -> "pl.DataFrame":
        """A row for each policy, then for each seat: `kind`, `name`, `rating`, `low` and `high`."""
        import polars as pl

        kinds = {"policy": self.ratings, "seat": self.advantages}
        rows = [(k, name, *attrs.astuple(it)) for k in kinds for name, it in kinds[k].items()]
        schema = {"kind": str, "name": str, "rating": float, "low": float, "high": float}
        return pl.DataFrame(rows, schema, orient="row")

    @functools.cached_property
    def verdict(self) -> list[str]:
        """Who beats whom, and what the ratings cannot tell."""
        return [*self._beaten(), *self.warnings, *self._upsets(), *self._unbounded()]

    @functools.cached_property
    def warnings(self) -> list[str]:
        """The verdict's sentence on runs that failed, if any did."""
        failed = {self._seating.label(k): b.failures for k, b in self.batches.items() if b.failures}
        return [
            f"{self.runs - self.paired_runs:,} of {counted(self.runs, 'run')} failed, with"
            f" {listed(list(failed), '{} more line-ups')}. Failed runs are left out for every"
            f" line-up, which may bias the ratings. First, {failures[0]}"
            for failures in itertools.islice(failed.values(), 1)
        ]

    @property
    def command(self) -> str:
        """The command line that plays it again, or the call if it has parts made in Python."""
        policies, numbers = self._seating.policies, {"runs": self.runs, "seed": self.seed}
        words = [*policies, *reproduce.number_flags(numbers)]
        arguments = {"policies": reproduce.as_given(policies), **numbers}
        typable = reproduce.are_built_in(policies) or self._seating.typed
        return reproduce.spell("ladder", self.scenario, (), arguments, words if typable else None)

    def to_dict(self) -> dict[str, Any]:
        """The plan, the verdict and every figure, as plain values for JSON."""
        return {
            "format": FORMAT,
            **reproduce.origin(self.scenario),
            "options": self.scenario.settings,
            "seed": self.seed,
            "runs": self.runs,
            "paired_runs": self.paired_runs,
            "games": self.games,
            "command": self.command,
            "verdict": self.verdict,
            "warnings": self.warnings,
            "anchor": self.anchor,
            "seats": {name: list(sides) for name, sides in self.seats.items()},
            "ratings": _plain(self.ratings),
            "advantages": _plain(self.advantages),
            "matches": {name: _plain(found) for name, found in self.matches.items()},
            "lineups": [
                {
                    "policies": dict(zip(self.seats, lineup, strict=True)),
                    "endings": batch.endings,
                    "failures": [attrs.asdict(failure) for failure in batch.failures],
                }
                for lineup, batch in self.batches.items()
            ],
        }

    def _beaten(self) -> Iterator[str]:
        beaten = {a: [b for b, it in row.items() if it.beats] for a, row in self.matches.items()}
        for name, others in beaten.items():
            if others:
                yield f"{name} beats {listed(others)}."
        pairs = list(itertools.combinations(beaten, 2))
        level = [f"{a} from {b}" for a, b in pairs if b not in beaten[a] and a not in beaten[b]]
        if len(level) == len(pairs):
            yield f"No policy is shown to beat another in {counted(self.paired_runs, 'run')}."
        elif level:
            yield f"These runs do not tell {listed(level, '{} more pairs', 'or')}."

    def _upsets(self) -> Iterator[str]:
        pairs = itertools.combinations(self.ratings, 2)
        if upsets := [f"{b} beats {a}" for a, b in pairs if self.matches[b][a].beats]:
            yield f"One scale does not fit these policies: against the ratings, {listed(upsets)}."

    def _unbounded(self) -> Iterator[str]:
        seats = {f"the seat {name}": it for name, it in self.advantages.items()}
        figures = [*self.ratings.items(), *seats.items()]
        if names := [name for name, it in figures if it.low is None or it.high is None]:
            yield (
                f"The games were too one-sided to set both limits for {listed(names)}. Such a"
                " figure says more of the number of runs than of strength: go by its limit, if any."
            )


def _plain(figures: Mapping[str, Estimate | Match]) -> dict[str, dict[str, Any]]:
    return {name: attrs.asdict(figure) for name, figure in figures.items()}
