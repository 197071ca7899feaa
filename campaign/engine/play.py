"""The core of a game: its state and clocks, and the taking of decisions."""

import copy
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Self

from campaign.engine import clock, intents
from campaign.engine.clock import Clocks, Commanders, Fed
from campaign.engine.errors import CampaignError, IllegalOrderError, unknown
from campaign.engine.log import Log
from campaign.engine.options import whole
from campaign.engine.orders import ALLOWED, Order, Orders
from campaign.engine.policies import Policy, budget_of, check_policies, decide_of
from campaign.engine.records import NOBODY
from campaign.engine.result import DRAW, Result
from campaign.engine.scenario import Scenario
from campaign.engine.search import Search
from campaign.engine.setup import MOST_SIDES, NEVER
from campaign.engine.view import View

LARGEST_KEY = 2**63 - 1
"""The largest seed, and the largest run number."""
_NOBODY_COMMANDS = (None,) * MOST_SIDES


class Play:
    """What it takes to play a game through. `Game` adds the ways to copy, feed and question one."""

    def __init__(
        self,
        scenario: Scenario,
        seed: int,
        run: int,
        policies: Mapping[str, Policy] | None,
        log: bool,
    ) -> None:
        if not isinstance(scenario, Scenario):
            raise CampaignError(f"expected a scenario from campaign.load, not {scenario!r}")
        self.scenario, self._setup = scenario, scenario.setup
        self._policies = check_policies(scenario, policies)
        self._state = scenario.first_state.copy()
        self._state.words[clock.SEED] = whole(seed, 0, LARGEST_KEY, "seed")
        self._state.words[clock.RUN] = whole(run, 0, LARGEST_KEY, "run")
        self._state.words[clock.LOGGING] = bool(log)
        self._log = Log(self._setup, scenario.start.events if scenario.start and log else ())
        self._fed: Fed = []
        self._clocks: Clocks | None = None
        self._driven = False
        """Whether the clocks are running, or are a host's to run."""

    @property
    def seed(self) -> int:
        return self._state.words[clock.SEED]

    @property
    def run(self) -> int:
        return self._state.words[clock.RUN]

    @property
    def done(self) -> bool:
        return self.side is None and bool(self._state.words[clock.OVER])

    @property
    def side(self) -> str | None:
        """The side that must decide. None when the game is over, or between a host's phases."""
        words = self._state.words
        if words[clock.SIDE] == NOBODY and not words[clock.OVER] and not self._driven:
            self._run(_NOBODY_COMMANDS)
        side: str | None = self._setup.sides[words[clock.SIDE]]
        return side

    def view(self, side: str) -> View:
        """What a side can see now."""
        if side not in self._policies:
            raise CampaignError(unknown("side", side, self.scenario.sides))
        _ = self.side
        return View(self._setup, self._state, side)

    def legal_orders(self) -> Sequence[Order]:
        """What the side to decide may do. Empty only when no side must."""
        if self.side is None:
            return ()
        setup, words = self._setup, self._state.words
        position = setup.layout.open(self._state)
        setup.layout.entry(setup.referee.list_orders)(position)
        listed, words[clock.LISTED] = words[clock.LISTED], 0
        return Orders(position.order_bytes[: listed * Orders.ROW].tobytes(), setup.orders)

    def apply(self, order: Order) -> None:
        """Carry out an order. An illegal one raises `IllegalOrderError` and changes nothing."""
        setup = self._setup
        if self.side is None:
            reason = "the game is over" if self.done else "the host's clock is between decisions"
            raise IllegalOrderError(f"{order!r}: {reason}")
        if not isinstance(order, Order) or type(order) not in setup.orders.vocabularies:
            raise IllegalOrderError(f"{order!r} is not an order of {self.scenario.name}")
        try:
            numbers = setup.orders.encode(order)
        except CampaignError as error:
            raise IllegalOrderError(f"{order!r}: {error}") from None
        position = setup.layout.open(self._state)
        refusal = setup.layout.entry(setup.referee.apply_order)(position, *numbers)
        if refusal != ALLOWED:
            raise IllegalOrderError(f"{order!r}: {setup.refusals[refusal]}")
        self._collect(position)

    def step(self) -> None:
        """Let the side's policy decide: one order, or a commander's or an intent's whole phase."""
        if (side := self.side) is None:
            raise CampaignError("the game is over" if self.done else "the host takes the steps")
        position = self._setup.layout.open(self._state)
        self._commander(side)(position)
        self._collect(position)

    def finish(self) -> Result:
        """Let the policies play on to the end."""
        if not self._state.words[clock.OVER]:
            if self._driven:
                raise CampaignError("the game's clock is running; wait for its end, or fork it")
            self._run([self._commander(side) for side in self._policies])
        return self._result()

    def _result(self) -> Result:
        winners, measures = self._setup.score(self._setup.layout.open(self._state))
        wins = {f"win:{side}": int(side in winners) for side in self._policies}
        winner = "+".join(sorted(winners)) or DRAW
        return Result(self.scenario, self.seed, self.run, winner, wins | measures, self._log)

    def _twin(self) -> Self:
        """A copy that shares nothing that can change."""
        twin = object.__new__(type(self))
        twin.scenario, twin._setup, twin._policies = self.scenario, self._setup, self._policies
        if any(type(policy) is not str for policy in self._policies.values()):
            twin._policies = copy.deepcopy(self._policies)
        if self._state.words[clock.LOGGED]:
            self._collect(self._setup.layout.open(self._state))
        twin._state, twin._log, twin._fed = self._state.copy(), self._log.copy(), self._fed.copy()
        twin._clocks, twin._driven = None, False
        return twin

    def _commander(self, side: str) -> Callable[[Any], None]:
        """What takes a side's decisions, given the position. It leaves this game on show."""
        policy, commanders = self._policies[side], self.scenario.ruleset.commanders
        setup, words, number = self._setup, self._state.words, self._setup.sides.index(side)
        wish, usual = intents.first_word(setup, number), next(iter(commanders.values()))
        words[wish + intents.TEMPER] = intents.STYLES.get(policy, 0) if type(policy) is str else 0
        if playouts := budget_of(policy):
            return Search.of(self.scenario, number, playouts).command
        words[wish + intents.UNTIL] = NEVER
        if isinstance(policy, str):
            return setup.layout.entry(commanders[policy])
        if hasattr(policy, "intend"):
            return partial(self._intend, policy.intend, side, number, setup.layout.entry(usual))
        return partial(self._decide, decide_of(policy), side)

    def _intend(self, intend: Any, side: str, number: int, staff: Any, position: Any) -> None:
        setup, state = self._setup, self._state
        words = state.words
        if words[intents.first_word(setup, number) + intents.SINCE] != words[clock.TICK]:
            self._collect(position)
            intent = intend(View(setup, state, side))
            intents.record(setup, state, number, words[clock.TICK], intent)
        staff(setup.layout.open(state))

    def _decide(self, decide: Any, side: str, position: Any) -> None:
        self._collect(position)
        self.apply(decide(self.view(side), self.legal_orders()))

    def _collect(self, position: Any) -> None:
        """A listener may look at this game, or play others, but does not move this one on."""
        if self._state.words[clock.LOGGED]:
            driven, self._driven = self._driven, True
            try:
                clock.collect(position, self._log)
            finally:
                self._driven = driven
            self._setup.layout.open(self._state)

    def _position(self) -> Any:
        """The position at the pending decision, or at the end."""
        _ = self.side
        return self._setup.layout.open(self._state)

    def _run(self, commanders: Commanders) -> None:
        # Clocks that an error has stopped are dropped; new ones can start from the state.
        clocks = self._clocks or Clocks(self._setup, self._state, self._log, self._fed)
        self._clocks, self._driven = None, True
        try:
            clocks.run(commanders)
        finally:
            self._driven, clocks.commanders = False, ()
        self._clocks = None if self._state.words[clock.OVER] else clocks
