"""The clocks: one SimPy process each, which keeps nothing in its frame.

A clock's next tick is in the state, so a copy of the state can start fresh processes and go on
exactly. No two phases share a tick, so SimPy never has a tie to break.
"""

from collections.abc import Callable, Generator, Sequence
from typing import Any

import simpy

from campaign.engine import records
from campaign.engine.position import Now, State
from campaign.engine.records import NOBODY
from campaign.engine.setup import NEVER, Setup

_WORDS = list(records.dtype(Now).names or ())
SEED, RUN, TICK, DAY, SIDE, OPEN, OVER, LOGGING, LOGGED, LISTED = map(
    _WORDS.index,
    ("seed", "run", "tick", "day", "side", "open", "over", "logging", "logged", "listed"),
)
DUE = len(_WORDS)

Commanders = Sequence[Callable[[Any], None] | None]


class Clocks:
    """Runs one game's phases in order, as far as the next decision that Python must take."""

    def __init__(self, setup: Setup, state: State, log: list[bytes]) -> None:
        self.setup, self.state, self.log = setup, state, log
        self.env = simpy.Environment(state.words[TICK])
        self._commanders: Commanders = ()
        self._decided: simpy.Event | None = None
        self._failure: BaseException | None = None
        self._idle = list(range(setup.clocks))
        self._start_due()

    def run(self, commanders: Commanders) -> None:
        """Go on until the game is over, or a side whose commander is None must decide."""
        words, step = self.state.words, self.env.step
        self._commanders = commanders
        if self._decided is not None:
            self._decided.succeed()
            self._decided = None
        while self._decided is None and not words[OVER]:
            step()
            if self._failure is not None:
                raise self._failure

    def _start_due(self) -> None:
        for clock in self._idle:
            if self.state.words[DUE + clock] != NEVER:
                self._idle = [other for other in self._idle if other != clock]
                self.env.process(self._process(clock))

    def _process(self, clock: int) -> Generator[simpy.Event, None, None]:
        env, state, words = self.env, self.state, self.state.words
        sequence, referee, layout = self.setup.sequence, self.setup.referee, self.setup.layout
        open_, timeout, due = layout.open, env.timeout, DUE + clock
        try:
            begin, end = layout.entry(referee.open_phase), layout.entry(referee.close_phase)
            while (tick := words[due]) != NEVER:
                yield timeout(tick - env.now)
                position = open_(state)
                if not words[OPEN]:
                    words[TICK] = tick
                    words[DAY], slot = divmod(tick, len(sequence))
                    if consult := sequence[slot].consult:
                        consult(position)
                        position = open_(state)
                    begin(position)
                    words[OPEN] = True
                while (side := words[SIDE]) != NOBODY:
                    if commander := self._commanders[side]:
                        commander(position)
                    else:
                        collect(position, self.log)
                        self._decided = env.event()
                        yield self._decided
                        position = open_(state)
                end(position)
                words[OPEN] = False
                if words[LOGGED]:
                    collect(position, self.log)
                if self._idle:
                    self._start_due()
            self._idle.append(clock)
        except Exception as error:
            # SimPy would rebuild the error from its arguments, which a user's class may not allow.
            self._failure = error


def collect(position: Any, log: list[bytes]) -> None:
    """Move what the kernels have logged to the game's own log."""
    words = position.state.words
    if words[LOGGED]:
        log.append(position.array("log")[: words[LOGGED]].tobytes())
        words[LOGGED] = 0
