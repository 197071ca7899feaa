"""Judging a position, for the `search` commander: a side's chance of winning from it.

The chance is a logistic function of the ruleset's gauges, fitted to practice games between scripted
commanders. Those have dice of their own, so the fit depends on nothing but the scenario.
"""

import random
from collections.abc import Callable
from functools import partial
from typing import Any

import attrs
import numpy as np

from campaign.engine import intents
from campaign.engine.clock import RUN, SEED, TICK, play_on
from campaign.engine.position import State
from campaign.engine.records import Array
from campaign.engine.setup import NEVER, Foresight, Setup

_PRACTICE_SEED = -1
"""No real game has it."""
_TEMPERS = (0, 0, 0, 0, 1, -1)
_SHRINKAGE = 3.0
_NEWTON_STEPS = 12
_DIGITS = 6
"""Weights are rounded, so that they do not depend on a machine's linear algebra."""


@attrs.define
class Watch:
    """A commander that calls a function as each of its side's phases that matter begins."""

    setup: Setup
    staff: Callable[[Any], None]
    notice: Callable[[Any], None]
    tick: int = NEVER

    def __call__(self, position: Any) -> None:
        tick = position.state.words[TICK]
        if tick != self.tick and matters(self.setup, tick):
            self.tick = tick
            self.notice(position)
        self.staff(position)


def foresight_of(setup: Setup) -> Foresight:
    assert setup.foresight is not None
    return setup.foresight


def matters(setup: Setup, tick: int) -> bool:
    return setup.sequence[tick % len(setup.sequence)].name in foresight_of(setup).phases


def results_of(setup: Setup, state: State) -> list[float]:
    """Of a finished game, for each side: 1 for a win, alone or jointly, and a half for a draw."""
    winners, _ = setup.score(setup.layout.open(state))
    return [float(side in winners) if winners else 0.5 for side in setup.sides[:-1]]


def _features(setup: Setup, position: Any, side: int) -> Array:
    """Each gauge has a weight for the early, the middle and the late stage."""
    gauges, late = foresight_of(setup).gauges(position, side)
    return np.outer([(1 - late) ** 2, 2 * late * (1 - late), late**2], [1, *gauges]).ravel()


def _logistic(odds: Array) -> Array:
    return np.asarray(0.5 + np.tanh(odds / 2) / 2)


@attrs.frozen
class Judge:
    setup: Setup
    weights: dict[int, Array]
    """By side. One that never had a say in practice has none."""

    @classmethod
    def of(cls, setup: Setup, staff: Callable[[Any], None], games: int) -> Judge:
        """The one that has learnt from so many games. It is kept with the setup."""
        if games not in setup.judges:
            seen: dict[int, list[tuple[Array, float]]] = {}
            for run in range(games):
                for side, lessons in _practise(setup, staff, run).items():
                    seen.setdefault(side, []).extend(lessons)
            weights = {side: _fit(lessons) for side, lessons in seen.items() if lessons}
            setup.judges[games] = cls(setup, weights)
        judge: Judge = setup.judges[games]
        return judge

    def chance(self, position: Any, side: int) -> float:
        if side not in self.weights:
            return 0.5
        return float(_logistic(_features(self.setup, position, side) @ self.weights[side]))


def _practise(
    setup: Setup, staff: Callable[[Any], None], run: int
) -> dict[int, list[tuple[Array, float]]]:
    """Play one game. Return each side's positions, each with how the game ended for it."""
    state, styles = setup.layout.start.copy(), random.Random(run)
    state.words[SEED], state.words[RUN] = _PRACTICE_SEED, run
    seen: dict[int, list[Array]] = {side: [] for side in range(len(setup.sides) - 1)}

    def note(side: int, position: Any) -> None:
        seen[side].append(_features(setup, position, side))

    for side in seen:
        state.words[intents.first_word(setup, side) + intents.TEMPER] = styles.choice(_TEMPERS)
    play_on(setup, state, [Watch(setup, staff, partial(note, side)) for side in seen])
    results = results_of(setup, state)
    return {side: [(row, results[side]) for row in rows] for side, rows in seen.items()}


def _fit(lessons: list[tuple[Array, float]]) -> Array:
    """Ridge logistic regression, by Newton's method."""
    rows, results = map(np.array, zip(*lessons, strict=True))
    weights, ridge = np.zeros(rows.shape[1]), _SHRINKAGE * np.eye(rows.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = _logistic(rows @ weights)
        slope = rows.T @ (results - chances) - ridge @ weights
        weights += np.linalg.solve((rows.T * chances * (1 - chances)) @ rows + ridge, slope)
    return weights.round(_DIGITS)
