"""Looking for the value of an option that gives a win rate, with no shape assumed of the curve."""

import itertools
import math
from collections.abc import Callable, Mapping

import attrs
import numpy as np

from campaign.engine.records import Array
from campaign.study import intervals
from campaign.study.differences import holm
from campaign.study.intervals import Estimate, Sample

FOUND, JUMPS, UNREACHED, UNSETTLED = "found", "jumps", "unreached", "unsettled"
_SURVEYED, _EXPLORED, _MOST_VALUES = 9, 25, 45
"""How many values are tried: at first, when none crosses the target, and at most."""
_SEARCH_SHARE, _LOTS = 0.6, 100
"""A value is first played for one of so many lots of the budget."""
_LEVEL = 0.05


@attrs.frozen(eq=False)
class Trial:
    """One value, played from run 0."""

    wins: Array
    """For each run, 1 if the side won, 0 if not, and NaN if the run failed."""
    estimate: Estimate

    @classmethod
    def of(cls, wins: Array) -> Trial:
        return cls(wins, intervals.rate(int(np.nansum(wins)), int(np.isfinite(wins).sum())))

    @property
    def runs(self) -> int:
        return len(self.wins)

    @property
    def rate(self) -> float:
        return self.estimate.mean

    @property
    def bounds(self) -> tuple[float, float]:
        return self.estimate.low or 0.0, self.estimate.high or 0.0

    @property
    def margin(self) -> float:
        return (self.bounds[1] - self.bounds[0]) / 2


@attrs.frozen
class Goal:
    """A win rate to reach, the values that may be tried, and the games that may be played."""

    target: float
    tolerance: float
    least: int
    most: int
    usual: int
    """The value that the scenario has."""
    games: int

    def miss(self, trial: Trial) -> float:
        return abs(trial.rate - self.target)

    def is_met(self, trial: Trial) -> bool:
        """Whether all of its interval is within the tolerance."""
        return all(abs(bound - self.target) <= self.tolerance for bound in trial.bounds)

    def is_missed(self, trial: Trial) -> bool:
        """Whether none of its interval is."""
        low, high = trial.bounds
        return low > self.target + self.tolerance or high < self.target - self.tolerance

    def is_between(self, a: Trial, b: Trial) -> bool:
        return (a.rate < self.target) != (b.rate < self.target)


type Trials = Mapping[int, Trial]
type Play = Callable[[int, int], Trial]
"""Plays a value until it has so many runs."""


@attrs.frozen
class Tuning:
    """The values tried, in order, and the best of them played again on fresh dice."""

    goal: Goal
    searched: Trials
    confirmed: Trials

    @property
    def nearest(self) -> int:
        return min(self.confirmed, key=lambda value: self.goal.miss(self.confirmed[value]))

    @property
    def latest(self) -> Trials:
        """Every value tried, by its fresh runs if it had any."""
        return {**self.searched, **self.confirmed}

    @property
    def open(self) -> list[int]:
        """The values tried that may be within the tolerance."""
        return [value for value, trial in self.latest.items() if not self.goal.is_missed(trial)]

    @property
    def outcome(self) -> str:
        if self.goal.is_met(self.confirmed[self.nearest]):
            return FOUND
        if self.open or any(b - a > 1 for a, b in self.crossings):
            return UNSETTLED
        return JUMPS if self.crossings else UNREACHED

    @property
    def crossings(self) -> list[tuple[int, int]]:
        """Neighbours among the values tried that lie on either side of the target."""
        return _crossings(self.goal, self.latest)

    def slopes(self) -> set[int]:
        """1 if the rate clearly rises between some two values, and -1 if it clearly falls."""
        changes = []
        for a, b in itertools.combinations(self.searched.values(), 2):
            shared = min(a.runs, b.runs)
            change = b.wins[:shared] - a.wins[:shared]
            if len(change := change[np.isfinite(change)]):
                changes.append(Sample.of(change, span=1))
        p_values = [change.p_value for change in changes]
        bar = holm(p_values, _LEVEL)
        return {
            1 if it.mean > 0 else -1 for it, p in zip(changes, p_values, strict=True) if p < bar
        }


def tune(goal: Goal, search: Play, confirm: Play) -> Tuning:
    """Survey the range, close in on the target, and spend what is left on confirming the best."""
    lot, last = goal.games // _LOTS, _SURVEYED - 1
    survey = {goal.least + (goal.most - goal.least) * step // last for step in range(_SURVEYED)}
    survey |= {goal.usual} if goal.least <= goal.usual <= goal.most else set()
    trials = {value: search(value, lot) for value in sorted(survey)}
    while (room := int(_SEARCH_SHARE * goal.games) - _spent(trials)) >= lot:
        value = _next_value(goal, trials)
        played = trials[value].runs if value in trials else 0
        trials[value] = search(value, played + min(room, max(lot, played // 3)))
        trials = dict(sorted(trials.items()))
    chosen = _best_values(goal, trials)
    runs = (goal.games - _spent(trials)) // len(chosen)
    return Tuning(goal, trials, {value: confirm(value, runs) for value in chosen})


def _spent(trials: Trials) -> int:
    return sum(trial.runs for trial in trials.values())


def _crossings(goal: Goal, trials: Trials) -> list[tuple[int, int]]:
    return [(a, b) for a, b in itertools.pairwise(trials) if goal.is_between(trials[a], trials[b])]


def _next_value(goal: Goal, trials: Trials) -> int:
    """A new value, or one that needs more runs."""
    crossings = [
        ends
        for ends in _crossings(goal, trials)
        if _has_room(trials, *ends) or not all(goal.is_missed(trials[end]) for end in ends)
    ]
    if crossings:
        return _close_in(goal, trials, *min(crossings, key=lambda it: _fewest_runs(trials, *it)))
    gaps = [ends for ends in itertools.pairwise(trials) if _has_room(trials, *ends)]
    if gaps and len(trials) < _EXPLORED:
        return sum(max(gaps, key=lambda ends: _promise(goal, trials, *ends))) // 2
    hopes = [value for value, trial in trials.items() if not goal.is_missed(trial)]
    return min(hopes or trials, key=lambda it: goal.miss(trials[it]) - trials[it].margin)


def _has_room(trials: Trials, a: int, b: int) -> bool:
    return b - a > 1 and len(trials) < _MOST_VALUES


def _fewest_runs(trials: Trials, a: int, b: int) -> int:
    return min(trials[a].runs, trials[b].runs)


def _close_in(goal: Goal, trials: Trials, a: int, b: int) -> int:
    """Halve a crossing whose ends are both clearly off the target, or else play an end more."""
    unsure = [end for end in (a, b) if goal.miss(trials[end]) <= trials[end].margin]
    if not unsure and _has_room(trials, a, b):
        return (a + b) // 2
    hopes = unsure or [end for end in (a, b) if not goal.is_missed(trials[end])]
    return min(hopes, key=lambda end: trials[end].runs)


def _promise(goal: Goal, trials: Trials, a: int, b: int) -> float:
    """A gap is likelier to hide the target if it is wide or steep, or an end is near the target."""
    width, rise = (b - a) / (goal.most - goal.least), abs(trials[a].rate - trials[b].rate)
    return math.sqrt(width) + rise - min(goal.miss(trials[a]), goal.miss(trials[b]))


def _best_values(goal: Goal, trials: Trials) -> list[int]:
    """The value most surely near the target; or both sides of a jump over it, if none is near."""

    def doubt(value: int) -> tuple[float, int]:
        return goal.miss(trials[value]) + trials[value].margin / 2, abs(value - goal.usual)

    best = min(trials, key=doubt)
    if goal.miss(trials[best]) > goal.tolerance:
        for a, b in _crossings(goal, trials):
            if b - a == 1 and (best in (a, b) or goal.is_missed(trials[best])):
                return [a, b]
    return [best]
