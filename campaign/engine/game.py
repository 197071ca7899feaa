"""One game, played to its end or decision by decision."""

import copy
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from campaign.engine import clock
from campaign.engine.clock import Clocks, Commanders
from campaign.engine.codes import code
from campaign.engine.errors import CampaignError, IllegalOrderError, unknown
from campaign.engine.events import Event
from campaign.engine.options import whole
from campaign.engine.orders import ALLOWED, Order, Orders
from campaign.engine.policies import Policy, View, check_policies, decide_of
from campaign.engine.records import NOBODY
from campaign.engine.result import DRAW, Result, read_log
from campaign.engine.scenario import Scenario

LARGEST_KEY = 2**63 - 1
"""The largest seed, and the largest run number."""


class Game:
    """A campaign in progress. Unless it is done, one side has a decision to take.

    The seed and the run number fix its dice. Use a game from one thread at a time.
    """

    def __init__(
        self,
        scenario: Scenario,
        *,
        seed: int = 0,
        run: int = 0,
        policies: Mapping[str, Policy] | None = None,
        log: bool = True,
    ) -> None:
        if not isinstance(scenario, Scenario):
            raise CampaignError(f"expected a scenario from campaign.load, not {scenario!r}")
        self.scenario = scenario
        self._policies = check_policies(scenario, policies)
        self._setup = scenario.setup
        self._state = self._setup.layout.start.copy()
        self._state.words[clock.SEED] = whole(seed, 0, LARGEST_KEY, "seed")
        self._state.words[clock.RUN] = whole(run, 0, LARGEST_KEY, "run")
        self._state.words[clock.LOGGING] = bool(log)
        self._log: list[bytes] = []
        self._clocks: Clocks | None = None

    @property
    def done(self) -> bool:
        return self.side is None

    @property
    def side(self) -> str | None:
        """The side that must decide, or None when the game is over."""
        words = self._state.words
        if words[clock.SIDE] == NOBODY and not words[clock.OVER]:
            self._run([None] * len(self._policies))
        return None if words[clock.OVER] else self.scenario.sides[words[clock.SIDE]]

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened so far, whoever could see it."""
        self._position()
        return read_log(self.scenario, self._log)

    def view(self, side: str) -> View:
        """What a side can see now."""
        if side not in self.scenario.sides:
            raise CampaignError(unknown("side", side, self.scenario.sides))
        seen = self._setup.look(self._position(), side)
        date, step = self._setup.when(self._state.words[clock.TICK])
        return View(side=side, date=date, time=step.time, phase=step.name, **seen)

    def legal_orders(self) -> Sequence[Order]:
        """What the side to decide may do. Empty only when the game is over."""
        if self.done:
            return ()
        position, words = self._position(), self._state.words
        self._setup.layout.entry(self._setup.referee.list_orders)(position)
        listed, words[clock.LISTED] = words[clock.LISTED], 0
        return Orders(position.array("orders")[:listed].copy(), self._setup.orders)

    def apply(self, order: Order) -> None:
        """Carry out an order. An illegal one raises `IllegalOrderError` and changes nothing."""
        if self.done:
            raise IllegalOrderError(f"{order!r}: the game is over")
        if type(order) not in self._setup.orders.vocabularies:
            raise IllegalOrderError(f"{order!r} is not an order of {self.scenario.name}")
        try:
            a, b, c, *_ = *self._setup.orders.encode(order), 0, 0, 0
        except CampaignError as error:
            raise IllegalOrderError(f"{order!r}: {error}") from None
        position = self._position()
        apply_order = self._setup.layout.entry(self._setup.referee.apply_order)
        refusal = apply_order(position, code(type(order)), a, b, c)
        if refusal != ALLOWED:
            raise IllegalOrderError(f"{order!r}: {self._setup.refusals[refusal]}")
        clock.collect(position, self._log)

    def step(self) -> None:
        """Let the side's policy decide: one order from Python, or a commander's whole phase."""
        if (side := self.side) is None:
            raise CampaignError("the game is over")
        policy = self._policies[side]
        if isinstance(policy, str):
            position = self._position()
            self._commander(policy)(position)
            clock.collect(position, self._log)
        else:
            self.apply(decide_of(policy)(self.view(side), self.legal_orders()))

    def finish(self) -> Result:
        """Let the policies play on to the end."""
        words, policies = self._state.words, self._policies.values()
        commanders = [self._commander(p) if isinstance(p, str) else None for p in policies]
        while not words[clock.OVER]:
            self._run(commanders)
            if not words[clock.OVER]:
                self.step()
        winners, measures = self._setup.score(self._position())
        wins = {f"win:{side}": int(side in winners) for side in self._policies}
        winner = "+".join(sorted(winners)) or DRAW
        seed, run = words[clock.SEED], words[clock.RUN]
        return Result(self.scenario, seed, run, winner, wins | measures, self._log)

    def fork(self, *, seed: int | None = None) -> "Game":
        """A copy that goes its own way: with the same future dice, or with a new seed's."""
        if seed is not None:
            seed = whole(seed, 0, LARGEST_KEY, "seed")
            self._position()
        twin = object.__new__(Game)
        twin.scenario, twin._setup = self.scenario, self._setup
        twin._policies = {
            side: policy if isinstance(policy, str) else copy.deepcopy(policy)
            for side, policy in self._policies.items()
        }
        twin._state, twin._log, twin._clocks = self._state.copy(), self._log.copy(), None
        if seed is not None:
            twin._state.words[clock.SEED] = seed
        return twin

    def _commander(self, name: str) -> Callable[[Any], None]:
        return self._setup.layout.entry(self.scenario.ruleset.commanders[name])

    def _position(self) -> Any:
        """The position at the pending decision, or at the end."""
        _ = self.side
        return self._setup.layout.open(self._state)

    def _run(self, commanders: Commanders) -> None:
        # Clocks that an error has stopped are dropped; new ones can start from the state.
        clocks, self._clocks = self._clocks or Clocks(self._setup, self._state, self._log), None
        clocks.run(commanders)
        self._clocks = None if self._state.words[clock.OVER] else clocks


def play(
    scenario: Scenario,
    *,
    seed: int = 0,
    run: int = 0,
    policies: Mapping[str, Policy] | None = None,
    log: bool = True,
) -> Result:
    """Play one game to its end. It is the same game as that run of a batch with that seed."""
    return Game(scenario, seed=seed, run=run, policies=policies, log=log).finish()
