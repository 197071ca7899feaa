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
from campaign.engine.turns import phase_rules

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

    delay_until: Callable[[int], float] | None = None
    """How long a host's environment has to wait for a tick. Our own counts in ticks."""

    def __init__(self, setup: Setup, state: State, log: Log, fed: Fed, env: Any = None) -> None:
        self.setup, self.state, self.log, self.fed = setup, state, log, fed
        self.env = env or simpy.Environment(state.words[TICK])
        self.commanders: Commanders = ()
        self._decided: simpy.Event | None = None
        self._failure: Exception | None = None
        self._running = True
        self._idle = list(range(setup.clocks))
        self._start_due()

    def run(self, commanders: Commanders) -> None:
        """Go on until the game is over, or a side whose commander is None must decide."""
        self.commanders, self._running, step = commanders, True, self.env.step
        if self._decided is not None:
            self._decided.succeed()
            self._decided = None
        while self._running:
            step()
        if self._failure is not None:
            raise self._failure

    def stop(self, error: Exception | None) -> None:
        """Called when the game ends, or something raises."""
        self._failure, self._running = error, False

    def _start_due(self) -> None:
        for clock in self._idle:
            if self.state.words[DUE + clock] != NEVER:
                self._idle = [other for other in self._idle if other != clock]
                self.env.process(self._process(clock))

    def _process(self, clock: int) -> Generator[simpy.Event]:
        state, words, fed, setup = self.state, self.state.words, self.fed, self.setup
        open_, timeout, delay_until = setup.layout.open, self.env.timeout, self.delay_until
        sequence, slots, tick = setup.sequence, len(setup.sequence), words[DUE + clock]
        try:
            begin, end = map(setup.layout.entry, phase_rules(setup.referee))
            while tick != NEVER:
                yield timeout(delay_until(tick) if delay_until else tick - words[TICK])
                if not self._running:
                    return
                if fed or sequence[tick % slots].consult:
                    self._prepare(tick)
                position = open_(state)
                side = begin(position, tick)
                while side != NOBODY:
                    if commander := self.commanders[side]:
                        commander(position)
                    else:
                        self._decided, self._running = self.env.event(), False
                        collect(position, self.log)
                        yield self._decided
                        position = open_(state)
                    side = words[SIDE]
                tick = end(position)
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

    def _prepare(self, tick: int) -> None:
        """Before a phase opens, what was fed in takes effect, and its model is asked."""
        setup, words = self.setup, self.state.words
        if not words[OPEN]:
            words[TICK], (words[DAY], slot) = tick, divmod(tick, len(setup.sequence))
            position = setup.layout.open(self.state)
            while self.fed:
                kind, a, b, c = self.fed.pop(0)
                setup.layout.entry(setup.referee.feed)(position, kind, a, b, c, True)
            if consult := setup.sequence[slot].consult:
                consult(position)


def play_on(setup: Setup, state: State, commanders: Commanders) -> None:
    """Play a state that keeps no log to its end, or until a commander raises."""
    Clocks(setup, state, Log(setup), []).run(commanders)


def collect(position: Any, log: Log) -> None:
    """Move what the kernels have logged to the game's own log."""
    words = position.state.words
    if logged := words[LOGGED]:
        words[LOGGED] = 0
        log.add(position.array("log")[:logged].tobytes())
