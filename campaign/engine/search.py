"""The `search` commander: it tries intents on imagined futures, and gives the staff the best.

A future starts from a copy of the game in which whatever the side cannot see has been guessed,
and it has dice of its own. The scripted commander plays it out for every side.
"""

from collections.abc import Callable
from typing import Any

import attrs

from campaign.engine.clock import LOGGED, LOGGING, SEED
from campaign.engine.position import State
from campaign.engine.setup import Setup

_REVIEWS = 4


@attrs.frozen
class Search:
    """One side's search in one game. All that it remembers is in the game's state."""

    setup: Setup
    state: State
    side: int
    staff: Callable[[Any], None]
    playouts: int

    def command(self, position: Any) -> None:
        self.staff(self.setup.layout.open(self.state))

    def imagine(self, seed: int) -> State:
        """A position that this side could not tell from the real one, with other dice."""
        setup, future = self.setup, self.state.copy()
        words = future.words
        words[SEED], words[LOGGING], words[LOGGED] = seed, False, 0
        if setup.foresight and setup.foresight.guess:
            setup.layout.entry(setup.foresight.guess)(setup.layout.open(future), self.side)
        return future
