"""The `search` commander: it tries intents on imagined futures, and gives the staff the best.

A future starts from a copy of the game in which whatever the side cannot see has been guessed, and
it has dice of its own. Scripted commanders play it for a few turns, and then it is judged.
"""

import contextlib
import math
import random
import statistics
from collections.abc import Callable, Collection, Sequence
from typing import Any

import attrs

from campaign.engine import intents
from campaign.engine.clock import LOGGED, LOGGING, RUN, SEED, TICK, play_on
from campaign.engine.dice import Dice, Stream
from campaign.engine.intents import STYLES, Intent
from campaign.engine.judging import Judge, Watch, foresight_of, matters, results_of
from campaign.engine.position import State
from campaign.engine.scenario import Scenario
from campaign.engine.setup import NEVER, Setup

PRACTICE = 8
"""Practice games, for each playout of a decision's budget."""
_MOST_PRACTICE = 2_000
_ROUNDS = 3
_PLANS = 3
_FOR_GOOD = 2**62
_LOYALTY = 0.003
"""An intent must raise the chance of winning by this much, to overrule the scripted commander."""
_SEEDS = 2**31


class _HorizonError(Exception):
    """An imagined future has gone far enough."""


@attrs.frozen
class Search:
    """One side's search. All that it remembers is in the game's state."""

    setup: Setup
    """That of the scenario as its players know it."""
    staff: Callable[[Any], None]
    side: int
    playouts: int
    """For each decision."""
    replaced: Collection[str]
    """The options whose models would give the future away."""

    @classmethod
    def of(cls, scenario: Scenario, side: int, playouts: int) -> Search:
        known = scenario.unforetold
        staff = known.setup.layout.entry(next(iter(scenario.ruleset.commanders.values())))
        real = scenario.options
        replaced = [name for name, value in known.options.items() if value != real[name]]
        return cls(known.setup, staff, side, playouts, replaced)

    def command(self, position: Any) -> None:
        state, layout = position.state, position.layout
        tick, review = state.words[TICK], intents.first_word(self.setup, self.side) + intents.REVIEW
        if state.words[review] <= tick and matters(self.setup, tick):
            whim = Dice(position, Stream.COMMAND, -1 - self.side)
            intent = self.choose(state, whim.roll(_SEEDS) * _SEEDS + whim.roll(_SEEDS))
            intents.record(self.setup, state, self.side, tick, intent, _FOR_GOOD)
            state.words[review] = tick + 1
        self.staff(layout.open(state))

    def choose(self, state: State, seed: int) -> Intent | None:
        """In each round the intents meet the same futures, and the worse half drop out."""
        chance, left = random.Random(seed), self.playouts
        running = self._candidates(chance)[: max(2, left // _ROUNDS)]
        scores: dict[Intent | None, list[float]] = {intent: [] for intent in running}
        for rounds_left in range(_ROUNDS, 0, -1):
            futures = min(max(1, left // rounds_left // len(running)), left // len(running))
            for dice in [chance.getrandbits(62) for _ in range(futures)]:
                future = self.imagine(state, dice)
                for intent in running:
                    scores[intent].append(self._play_out(future.copy(), intent))
            left -= futures * len(running)
            means = {intent: statistics.fmean(scores[intent] or [0]) for intent in running}
            if rounds_left == _ROUNDS and max(means.values()) - min(means.values()) < _LOYALTY:
                return None
            running.sort(key=lambda it: -means[it] - _LOYALTY * (it is None))
            del running[math.ceil(len(running) / 2) :]
            if len(running) == 1:
                break
        return running[0]

    def _candidates(self, chance: random.Random) -> list[Intent | None]:
        """The likeliest to help come first, in case the budget does not reach to all."""
        styles: Sequence[Any] = [None, None, *STYLES]
        plans = [
            Intent(plan=1 + chance.getrandbits(40), style=chance.choice(styles))
            for _ in range(_PLANS)
        ]
        places = foresight_of(self.setup).objectives
        return [
            None,
            plans[0],
            Intent(give_battle=False),
            Intent(style="cautious"),
            Intent(style="bold"),
            Intent(give_battle=True),
            *plans[1:],
            Intent(least_odds=3),
            *(Intent(objective=place) for place in chance.sample(places, min(1, len(places)))),
        ]

    def imagine(self, state: State, dice: int) -> State:
        """A position that this side could not tell from the real one, with other dice."""
        setup, future = self.setup, state.copy()
        words = future.words
        words[SEED], words[RUN], words[LOGGING], words[LOGGED] = dice, 0, False, 0
        for name in self.replaced:
            future.models.pop(name, None)
            for column in setup.effects_of.get(name, ()):
                setup.layout.array(future, column)[...] = 0
        for side in range(len(setup.sides) - 1):
            intents.forget(setup, future, side)
        if guess := foresight_of(setup).guess:
            setup.layout.entry(guess)(setup.layout.open(future), self.side)
        return future

    def _play_out(self, future: State, intent: Intent | None) -> float:
        """The intent stands until the side's next phase that matters."""
        setup, side, now = self.setup, self.side, future.words[TICK]
        judge = Judge.of(setup, self.staff, min(PRACTICE * self.playouts, _MOST_PRACTICE))
        chances: list[float] = []
        phases = iter(range(1, foresight_of(setup).horizon))

        def next_phase(position: Any) -> None:
            if next(phases, None) is None:
                chances.append(judge.chance(position, side))
                raise _HorizonError
            intents.record(setup, future, side, NEVER, None)

        intents.record(setup, future, side, now, intent, _FOR_GOOD)
        commanders = [self.staff] * len(setup.sides)
        commanders[side] = Watch(setup, self.staff, next_phase, now)
        with contextlib.suppress(_HorizonError):
            play_on(setup, future, commanders)
        return chances[0] if chances else results_of(setup, future)[side]
