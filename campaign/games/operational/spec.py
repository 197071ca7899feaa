"""What a scenario file for this ruleset holds. Each table says where it comes from."""

import datetime
from itertools import pairwise
from typing import Literal

import attrs

from campaign.board.road_search import MOST_ALLOWANCE
from campaign.files.fields import Sourced, number
from campaign.games.operational.calendar import TurnLength
from campaign.rules.climate import Climate
from campaign.rules.combat_table import CombatTable
from campaign.rules.ships import Period

MOST_DATES = 7_320
MOST_TURNS = 10_000


@attrs.frozen(kw_only=True)
class Calendar(Sourced):
    first: datetime.date
    last: datetime.date
    sequence: tuple[Literal["movement", "combat", "exploitation"], ...] = ("movement", "combat")
    """The phases of each side's turn."""

    def __attrs_post_init__(self) -> None:
        if not 0 <= (self.last - self.first).days < MOST_DATES or self.last.year > 8000:
            raise ValueError(f"last: must be from the first date to {MOST_DATES:,} dates after it")
        if "movement" not in self.sequence or len(set(self.sequence)) < len(self.sequence):
            raise ValueError("sequence: needs movement, and has no phase twice")


@attrs.frozen
class Theater:
    map: str
    turn: str

    def __attrs_post_init__(self) -> None:
        TurnLength.parse(self.turn)


@attrs.frozen(kw_only=True)
class Side:
    coalition: str | None = None
    """Sides fight all that are not in their coalition."""
    supply: Literal["none", "every turn", "ships"] = "none"
    supply_limit: int = number(0, 20, 0)
    substitutes_turn: int = number(1, MOST_TURNS, 1)


@attrs.frozen(kw_only=True)
class Ground:
    cost: int = number(1, 20, 1)
    defence: int = number(1, 10, 1)
    impassable: bool = False
    halts: bool = False
    fortress: bool = False
    advance: bool = True


@attrs.frozen(kw_only=True)
class Terrain(Sourced):
    types: dict[str, Ground]
    closed_hexsides: tuple[str, ...] = ("closed",)


@attrs.frozen(kw_only=True)
class Movement(Sourced):
    stacking: int = number(1, 40, 3)
    road_bonus: int = number(0, MOST_ALLOWANCE, 0)
    zones: Literal["stop", "stop and hold", "none"] = "stop"
    escort: int = number(0, 10, 0)


@attrs.frozen(kw_only=True)
class Combat(Sourced):
    tables: dict[str, CombatTable]
    """The first is the default."""
    compulsory: bool = False
    retreat: int = number(1, 10, 1)
    routed_by: Literal["owner", "winner"] = "owner"
    sure_ratio: int = number(0, 100, 0)
    overruns: bool = False
    trapped_ratio: int = number(0, 100, 0)

    def __attrs_post_init__(self) -> None:
        if not self.tables or any(name != name.casefold() for name in self.tables):
            raise ValueError("tables: give at least one, each with a name in lower case")
        for name, table in self.tables.items():
            if "disrupt" in table.effects():
                raise ValueError(f"tables.{name}.results: this ruleset has no disruption")
            for result, it in table.results.items():
                halves = ("halve" in it.attacker) + ("halve" in it.defender)
                if halves + ("exchange" in it.attacker + it.defender) > 1:
                    raise ValueError(f"tables.{name}.results.{result}: halve one side, or exchange")
        if self.overruns and not self.sure_ratio:
            raise ValueError("overruns: needs a sure_ratio")


@attrs.frozen(kw_only=True)
class Supply(Sourced):
    by: Literal["none", "units", "sources"] = "none"
    range: int = number(0, 100_000, 5)
    free_below: str = "1-999"
    """Attacks at worse odds than these need no supply unit."""
    movement: int = number(1, MOST_ALLOWANCE, 10)
    unsupplied_percent: int = number(1, 100, 50)
    isolation_turns: int = number(0, 100, 0)


@attrs.frozen(kw_only=True)
class Ships(Sourced):
    first_turn: int = number(1, MOST_TURNS, 1)
    tables: dict[str, tuple[Period, ...]]
    """The first is the default."""

    def __attrs_post_init__(self) -> None:
        if not self.tables or any(name != name.casefold() for name in self.tables):
            raise ValueError("tables: give at least one, each with a name in lower case")
        for name, periods in self.tables.items():
            if any(one.turn >= later.turn for one, later in pairwise(periods)):
                raise ValueError(f"tables.{name}: list each turn once, in order")


@attrs.frozen(kw_only=True)
class Objective:
    place: str
    owner: str | None = None
    port: tuple[str, ...] = ()
    source: tuple[str, ...] = ()
    decisive: tuple[str, ...] = ()
    exposed: bool = False
    points: int = number(0, 1000, 0)
    replacements: dict[str, int] = attrs.Factory(dict)
    watch: bool = False
    """Whether results say if and when it fell."""
    value: int | None = number(0, 1000, None)
    """For the scripted commander, in combat factors."""
    posts: tuple[str, ...] = ()
    """For the scripted commander: the hexes from which to defend it, the best first."""

    def __attrs_post_init__(self) -> None:
        if not all(0 <= points <= 1000 for points in self.replacements.values()):
            raise ValueError("replacements: each is from 0 to 1000")


@attrs.frozen(kw_only=True)
class Lane:
    sides: tuple[str, ...]
    ports: tuple[str, ...]
    days: int = number(1, MOST_DATES, 1)
    risk: float = 0.0

    def __attrs_post_init__(self) -> None:
        if not 0 <= self.risk <= 1:
            raise ValueError(f"risk: must be from 0 to 1, not {self.risk}")
        if len(set(self.ports)) < 2:
            raise ValueError("ports: a lane joins at least two")


@attrs.frozen(kw_only=True)
class Victory(Sourced):
    objectives: tuple[Objective, ...] = ()
    must_occupy: bool = False
    hold_turns: int = number(1, 100, 1)
    annihilation: bool = False
    otherwise: str | None = None


@attrs.frozen(kw_only=True)
class Listed:
    """A line of an order of battle."""

    id: str
    side: str
    type: str = "infantry"
    """Any word, but `leader` and `supply` do not fight."""
    attack: int = number(0, 999, 0)
    defence: int | None = number(1, 999, None)
    movement: int = number(0, MOST_ALLOWANCE)
    at: str | None = None
    """Where it starts or, if it has a `turn`, comes on. Without one it comes by any port."""
    turn: int = number(0, MOST_TURNS, 0)
    theater: str | None = None
    exploits: bool = False
    substitute: bool = False

    def __attrs_post_init__(self) -> None:
        if self.fights != bool(self.attack or self.defence):
            raise ValueError("attack: a combat unit needs a strength; a leader or supply has none")
        if self.substitute and (self.at or self.turn or not self.attack):
            raise ValueError("substitute: needs an attack strength, and has no `at` or `turn`")
        if not (self.at or self.turn or self.substitute):
            raise ValueError("at: give where it starts, or the turn on which it arrives")

    @property
    def fights(self) -> bool:
        return self.type.casefold() not in ("leader", "supply")


@attrs.frozen(kw_only=True)
class Forces(Sourced):
    units: tuple[Listed, ...]
    replacements_turn: int = number(1, MOST_TURNS, 1)
    lanes: tuple[Lane, ...] = ()


@attrs.frozen(kw_only=True)
class Spec:
    calendar: Calendar
    theaters: dict[str, Theater]
    sides: dict[str, Side]
    """In the order of play."""
    terrain: Terrain
    movement: Movement = Movement()
    combat: Combat
    supply: Supply = Supply()
    ships: Ships | None = None
    weather: Climate | None = None
    victory: Victory
    forces: Forces
