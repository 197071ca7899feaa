"""One game: played to its end or decision by decision, forked, saved, fed and questioned."""

import datetime
import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import attrs
import simpy

from campaign.engine import clock
from campaign.engine.errors import CampaignError, unknown
from campaign.engine.events import Event
from campaign.engine.explanations import Odds, SupplyLine
from campaign.engine.host import HostedClocks
from campaign.engine.inputs import Input
from campaign.engine.log import Listener, frame_of
from campaign.engine.options import whole
from campaign.engine.orders import ALLOWED, Order
from campaign.engine.play import LARGEST_KEY, Play
from campaign.engine.policies import Policy, check_policies
from campaign.engine.result import Result
from campaign.engine.scenario import Scenario
from campaign.engine.snapshot import Snapshot
from campaign.engine.view import board_with

if TYPE_CHECKING:
    import networkx as nx
    import polars as pl


class Game(Play):
    """A campaign in progress. Unless it is done, one side has a decision to take.

    The seed and the run number fix its dice. Use a game from one thread at a time. Given a host's
    `env`, the host runs its clock and its policies take the decisions: its first date begins at
    `origin`, and a date lasts `day` of the host's time.
    """

    def __init__(
        self,
        scenario: Scenario,
        *,
        seed: int = 0,
        run: int = 0,
        policies: Mapping[str, Policy] | None = None,
        log: bool = True,
        env: simpy.Environment | None = None,
        origin: float | None = None,
        day: float = 1.0,
    ) -> None:
        super().__init__(scenario, seed, run, policies, log)
        for waiting in scenario.start.inputs if scenario.start else ():
            self._fed.append(self._setup.events.encode(waiting))
        if env is not None:
            parts = self._setup, self._state, self._log, self._fed
            commanders = [self._commander(side) for side in self._policies]
            self._clocks = HostedClocks(parts, commanders, self._result, env, origin, day)
            self._driven = True

    def __repr__(self) -> str:
        date, step = self._setup.when(self._state.words[clock.TICK])
        where = "over" if self._state.words[clock.OVER] else f"at {date} {step.name}"
        return f"<Game of {self.scenario!r}, seed {self.seed}, run {self.run}, {where}>"

    # Copying

    def fork(
        self,
        *,
        seed: int | None = None,
        policies: Mapping[str, Policy] | None = None,
        **options: Any,
    ) -> "Game":
        """A copy that goes its own way: with the same future dice, or with a new seed's.

        It may have other policies for some sides, and other options from here on. It leaves behind
        the host and the listeners.
        """
        if seed is not None:
            seed = whole(seed, 0, LARGEST_KEY, "seed")
        if seed is not None or options:
            _ = self.side
        twin = self._twin()
        if options:
            twin = resume(twin._snapshot(), twin._policies, **options)
        if policies is not None:
            given = check_policies(self.scenario, policies)
            twin._policies = twin._policies | {side: given[side] for side in policies}
        if seed is not None:
            twin._state.words[clock.SEED] = seed
        return twin

    def as_scenario(self) -> Scenario:
        """A scenario whose games all start from this position, to vary, run and compare."""
        return attrs.evolve(self.scenario, start=self._snapshot())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a JSON file, for `campaign.load_game`."""
        from campaign.engine import saves

        saves.write(path, self._snapshot(), self._policies)

    def _snapshot(self) -> Snapshot:
        twin, decode = self._twin(), self._setup.events.decode
        inputs = tuple(decode((kind, 0, *fields)) for kind, *fields in self._fed)
        state = twin._state
        return Snapshot(
            self.scenario.unstarted, state.data.tobytes(), state.models, twin._log.events(), inputs
        )

    def __copy__(self) -> "Game":
        return self._twin()

    def __deepcopy__(self, memo: dict[int, Any]) -> "Game":
        return self._twin()

    def __reduce__(self) -> tuple[Any, ...]:
        return resume, (self._snapshot(), self._policies)

    # Observing

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened so far, whoever could see it."""
        self._collect(self._position())
        return self._log.events()

    @property
    def frame(self) -> "pl.DataFrame":
        """The events so far, as a Polars table."""
        return frame_of(self.events)

    def subscribe(self, listener: Listener, *kinds: str) -> Callable[[], None]:
        """Call a function with each event from now on, or each of some kinds. Return the undo."""
        known = [kind.kind for kind in self._setup.events.vocabularies]
        for kind in kinds:
            if kind not in known:
                raise CampaignError(unknown("kind of event", kind, known))
        if not callable(listener) or not self._state.words[clock.LOGGING]:
            raise CampaignError(
                "subscribe takes a function of an event, in a game that keeps a log"
            )
        listeners = self._log.listeners

        def hear(event: Event) -> None:
            if not kinds or event.kind in kinds:
                listener(event)

        listeners.append(hear)
        return lambda: listeners.remove(hear) if hear in listeners else None

    def board(self, side: str, name: str | None = None) -> "nx.Graph[str]":
        """A networkx graph of the first board, or a named one, with what a side sees on it."""
        boards = self.scenario.ruleset.boards
        name = next(iter(boards)) if name is None else name
        if name not in boards:
            raise CampaignError(unknown("board", name, boards))
        qualified = len(boards) > 1 and self._setup.places == "hex"
        return board_with(self.view(side), boards[name], f"{name}:" * qualified)

    def svg(self, side: str | None = None) -> str:
        """The position as a picture, as a side sees it: by default, the side to decide."""
        from campaign.report.position_svg import position_svg

        return position_svg(self.scenario, self.view(side or self.side or self.scenario.sides[0]))

    def _repr_svg_(self) -> str:
        return self.svg()

    def explain_supply(self, unit: str) -> SupplyLine:
        """A unit's line of supply, or the hexes that cut it."""
        if self._setup.explain_supply is None:
            raise CampaignError(f"{self.scenario.name} has no lines of supply")
        number = self._setup.orders.names.number("unit", unit)
        return self._setup.explain_supply(self._position(), number)

    def explain_attack(self, *orders: Order) -> Odds:
        """The odds of the attack being made up, as it would stand after some more orders.

        Where an attack is a single order, give that. Nothing in the game changes.
        """
        _ = self.side
        twin = self._twin()
        whole_attack = orders and isinstance(orders[-1], self._setup.attack_orders)
        for order in orders[:-1] if whole_attack else orders:
            twin.apply(order)
        if whole_attack:
            twin._twin().apply(orders[-1])
        numbers = self._setup.orders.encode(orders[-1])[1:] if whole_attack else ()
        return self._setup.explain_attack(twin._position(), *numbers)

    # Feeding, and a host's waits

    def feed(self, given: Input) -> None:
        """Queue supply, a reinforcement or weather from outside, for the next phase."""
        setup = self._setup
        if not isinstance(given, Input) or type(given) not in setup.events.vocabularies:
            takes = (kind.__name__ for kind in setup.events.vocabularies if issubclass(kind, Input))
            raise CampaignError(f"{self.scenario.name} takes {', '.join(takes)}; not {given!r}")
        if self._state.words[clock.OVER]:
            raise CampaignError(f"{type(given).__name__}: the game is over")
        kind, a, b, c = numbers = setup.events.encode(given)
        position = setup.layout.open(self._state)
        refusal = setup.layout.entry(setup.referee.feed)(position, kind, a, b, c, False)
        if refusal != ALLOWED:
            raise CampaignError(f"{given}: {setup.refusals[refusal]}")
        self._fed.append(numbers)

    @property
    def finished(self) -> simpy.Event:
        """For a host to wait on: the game's end. Its value is the result."""
        finished: simpy.Event = self._host().finished
        return finished

    def on_date(self, date: datetime.date) -> simpy.Event:
        """For a host to wait on: the start of a date, before any of its phases."""
        host = self._host()
        if type(date) is not datetime.date:
            raise CampaignError(f"expected a datetime.date, not {date!r}")
        timeout: simpy.Event = host.env.timeout(max(0, host.time_on(date) - host.env.now), date)
        return timeout

    def on_event(self, *kinds: str) -> simpy.Event:
        """For a host to wait on: the next event of some kinds, which is its value."""
        waited: simpy.Event = self._host().env.event()

        def wake(event: Event) -> None:
            stop()
            waited.succeed(event)

        stop = self.subscribe(wake, *kinds)
        return waited

    def _host(self) -> HostedClocks:
        if not isinstance(self._clocks, HostedClocks):
            raise CampaignError("only a game that was given a host's `env` can be waited on")
        return self._clocks


def resume(snapshot: Snapshot, policies: Mapping[str, Policy], /, **options: Any) -> Game:
    """The game of which a snapshot was taken, with its dice, and perhaps with other options."""
    scenario = attrs.evolve(snapshot.scenario, start=snapshot).vary(**options)
    seed, run, logs = (snapshot.word(it) for it in (clock.SEED, clock.RUN, clock.LOGGING))
    game = Game(scenario, seed=seed, run=run, policies=policies, log=bool(logs))
    game.scenario = scenario.unstarted
    return game


def start_from(
    start: Scenario | Game, policies: Mapping[str, Policy] | None
) -> tuple[Scenario, Mapping[str, Policy] | None]:
    """What to play, and who plays it. A game brings its policies, for sides that are given none."""
    if isinstance(start, Game):
        return start.as_scenario(), start.fork(policies=policies)._policies
    if not isinstance(start, Scenario):
        raise CampaignError(f"expected a scenario from campaign.load, or a game, not {start!r}")
    return start, policies


def play(
    scenario: Scenario | Game,
    *,
    seed: int = 0,
    run: int = 0,
    policies: Mapping[str, Policy] | None = None,
    log: bool = True,
) -> Result:
    """Play one game to its end. It is the same game as that run of a batch with that seed."""
    scenario, policies = start_from(scenario, policies)
    return Game(scenario, seed=seed, run=run, policies=policies, log=log).finish()
