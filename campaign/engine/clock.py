"""The clocks: one SimPy process each, which keeps nothing in its frame.

A clock's next tick is in the state, so a copy of the state can start fresh processes and go on
exactly. No two phases share a tick, so SimPy never has a tie to break.
"""

from collections.abc import Callable, Generator, Sequence
from typing import Any

import simpy

from campaign.engine import records
from campaign.engine.log import Log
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
Fed = list[list[int]]
"""Inputs that wait for the next phase, as a kernel takes them."""


class Clocks:
    """Runs one game's phases in order, as far as the next decision that nobody has been given."""

    def __init__(self, setup: Setup, state: State, log: Log, fed: Fed, env: Any = None) -> None:
        self.setup, self.state, self.log, self.fed = setup, state, log, fed
        self.env = env or simpy.Environment(state.words[TICK])
        self.commanders: Commanders = ()
        self._decided: simpy.Event | None = None
        self._failure: Exception | None = None
        self._idle = list(range(setup.clocks))
        self._start_due()

    def run(self, commanders: Commanders) -> None:
        """Go on until the game is over, or a side whose commander is None must decide."""
        words, step = self.state.words, self.env.step
        self.commanders = commanders
        if self._decided is not None:
            self._decided.succeed()
            self._decided = None
        while self._decided is None and not words[OVER]:
            step()
            if self._failure is not None:
                raise self._failure

    def delay_until(self, tick: int) -> float:
        """How long the environment has to wait for a tick."""
        wait: float = tick - self.env.now
        return wait

    def stop(self, error: Exception | None) -> None:
        """Called when the game ends, or something raises."""
        self._failure = error

    def _start_due(self) -> None:
        for clock in self._idle:
            if self.state.words[DUE + clock] != NEVER:
                self._idle = [other for other in self._idle if other != clock]
                self.env.process(self._process(clock))

    def _process(self, clock: int) -> Generator[simpy.Event, None, None]:
        env, state, words, delay_until = self.env, self.state, self.state.words, self.delay_until
        sequence, referee, layout = self.setup.sequence, self.setup.referee, self.setup.layout
        open_, timeout, due, slots = layout.open, env.timeout, DUE + clock, len(sequence)
        try:
            begin, end = layout.entry(referee.open_phase), layout.entry(referee.close_phase)
            while (tick := words[due]) != NEVER:
                yield timeout(delay_until(tick))
                if self._failure is not None or (words[OVER] and not words[OPEN]):
                    return
                position = open_(state)
                if not words[OPEN]:
                    words[TICK] = tick
                    words[DAY], slot = divmod(tick, slots)
                    while self.fed:
                        kind, a, b, c = self.fed.pop(0)
                        layout.entry(referee.feed)(position, kind, a, b, c, True)
                    if consult := sequence[slot].consult:
                        consult(position)
                        position = open_(state)
                    begin(position)
                    words[OPEN] = True
                while (side := words[SIDE]) != NOBODY:
                    if commander := self.commanders[side]:
                        commander(position)
                    else:
                        self._decided = env.event()
                        collect(position, self.log)
                        yield self._decided
                        position = open_(state)
                end(position)
                words[OPEN] = False
                if words[LOGGED]:
                    collect(position, self.log)
                if self._idle:
                    self._start_due()
            self._idle.append(clock)
            if words[OVER]:
                self.stop(None)
        except Exception as error:
            # SimPy would rebuild the error from its arguments, which a user's class may not allow.
            self.stop(error)


def play_on(setup: Setup, state: State, commanders: Commanders) -> None:
    """Play a state that keeps no log to its end, or until a commander raises."""
    Clocks(setup, state, Log(setup), []).run(commanders)


def collect(position: Any, log: Log) -> None:
    """Move what the kernels have logged to the game's own log."""
    words = position.state.words
    if logged := words[LOGGED]:
        words[LOGGED] = 0
        log.add(position.array("log")[:logged].tobytes())
