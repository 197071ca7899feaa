"""What a scenario file for this ruleset holds. Each table says where it comes from."""

import datetime
from collections.abc import Collection
from itertools import pairwise
from typing import Literal

import attrs

from campaign.board.road_search import MOST_ALLOWANCE
from campaign.engine.records import NOBODY
from campaign.files.fields import Sourced, number
from campaign.games.operational.calendar import MOST_DATES, MOST_TURNS, TurnLength
from campaign.games.operational.spec_forces import Forces, Revolt, Side
from campaign.rules.climate import Climate
from campaign.rules.combat_table import CombatTable
from campaign.rules.ships import Period


@attrs.frozen(kw_only=True)
class Calendar(Sourced):
    first: datetime.date
    """The first date."""
    last: datetime.date
    """The last, up to 7,320 in all."""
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
    """A shipped map's name, or a path."""
    turn: str
    """Such as `4 hours`, `3 days`, `week`, `half-month`, `month` or `year`. Up to 10,000 turns."""

    def __attrs_post_init__(self) -> None:
        TurnLength.parse(self.turn)


@attrs.frozen(kw_only=True)
class Ground:
    cost: int = number(1, 20, 1)
    """Movement points to enter it off the road."""
    defence: int = number(1, 10, 1)
    """The defender's multiplier."""
    impassable: bool = False
    """Whether it is closed to all."""
    halts: bool = False
    """Whether it ends a move."""
    fortress: bool = False
    """Whether it has no zones of control in or out."""
    advance: bool = True
    """Whether victors may advance into it."""
    closed_to: tuple[str, ...] = ()
    """The modes of movement, or types of unit, that cannot enter it."""
    becomes: str | None = None
    """What a strike, a scarring battle or burning turns it into, for good."""
    drowns: bool = False
    """Whether a unit to which it is closed is lost when its hex becomes this."""


@attrs.frozen(kw_only=True)
class Terrain(Sourced):
    types: dict[str, Ground]
    """Every terrain on the maps, and any that they become."""
    closed_hexsides: tuple[str, ...] = ("closed",)
    """The names of the hexsides that stop moves, zones and attacks."""


@attrs.frozen(kw_only=True)
class Movement(Sourced):
    stacking: int = number(1, 40, 3)
    """Combat units in a hex."""
    road_bonus: int = number(0, MOST_ALLOWANCE, 0)
    """Extra hexes along roads."""
    zones: Literal["stop", "stop and hold", "none"] = "stop"
    """`stop and hold` bars a step round one enemy. `none` frees supply and retreats too."""
    escort: int = number(0, 10, 0)
    """Hexes that a leader adds to a unit's move."""


def _check_names(tables: Collection[str]) -> None:
    if not tables or any(name != name.casefold() for name in tables):
        raise ValueError("tables: give at least one, each with a name in lower case")


@attrs.frozen(kw_only=True)
class Combat(Sourced):
    tables: dict[str, CombatTable]
    """The first is the default."""
    compulsory: bool = False
    """Whether units in enemy zones must attack."""
    retreat: int = number(1, 10, 1)
    """In hexes."""
    routed_by: Literal["owner", "winner"] = "owner"
    """Who chooses the way of a retreat."""
    sure_ratio: int = number(0, 100, 0)
    """At this many to one the defender is eliminated with no roll. 0 is never."""
    overruns: bool = False
    """Whether that may be done during movement."""
    trapped_ratio: int = number(0, 100, 0)
    """The ratio for an overrun of a defender that has no retreat."""
    scars: bool = False
    """Whether a battle that eliminates the defenders turns their hex into what it `becomes`."""

    def __attrs_post_init__(self) -> None:
        _check_names(self.tables)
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
    """Supply units, which attacks use up; or objectives that are a side's `source`."""
    range: int = number(0, 100_000, 5)
    """Hexes from an attacker to a supply unit, or from any unit to a source."""
    free_below: str = "1-999"
    """Attacks at worse odds than these need no supply unit."""
    movement: int = number(1, MOST_ALLOWANCE, 10)
    """Of supply units."""
    unsupplied_percent: int = number(1, 100, 50)
    """Of its strength and movement, for a unit out of range of a source."""
    isolation_turns: int = number(0, 100, 0)
    """Turns that a unit lasts with no path to supply. 0 is for ever."""


@attrs.frozen(kw_only=True)
class Ships(Sourced):
    first_turn: int = number(1, MOST_TURNS, 1)
    """The first with a ship."""
    tables: dict[str, tuple[Period, ...]]
    """The first is the default."""

    def __attrs_post_init__(self) -> None:
        _check_names(self.tables)
        for name, periods in self.tables.items():
            if any(one.turn >= later.turn for one, later in pairwise(periods)):
                raise ValueError(f"tables.{name}: list each turn once, in order")


@attrs.frozen(kw_only=True)
class Objective:
    place: str
    """A hex, or a place's name."""
    owner: str | None = None
    """Who has it at first."""
    port: tuple[str, ...] = ()
    """The sides whose units and supply come on by it, while they hold it."""
    source: tuple[str, ...] = ()
    """The sides that trace supply to it."""
    decisive: tuple[str, ...] = ()
    """The sides that need it for a sudden win."""
    exposed: bool = False
    """Whether it is not held while in an enemy zone."""
    burns: bool = False
    """Whether capture, a strike or a scarring battle destroys it. An enemy then holds it."""
    points: int = number(0, 1000, 0)
    """For whoever holds it at the end."""
    replacements: dict[str, int] = attrs.Factory(dict)
    """By side: the replacement factors that it gives each turn."""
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
class Clearance:
    side: str
    """It wins if, when time runs out, it has declared any revolt that it can and cleared these."""
    areas: tuple[str, ...]
    """The areas in which no enemy counter may be left."""


@attrs.frozen(kw_only=True)
class Victory(Sourced):
    objectives: tuple[Objective, ...] = ()
    """The places that matter, up to 1,000."""
    must_occupy: bool = False
    """Whether holding takes a counter, or only having been there last."""
    hold_turns: int = number(1, 100, 1)
    """Turns running for which a side must hold all its `decisive` places."""
    annihilation: bool = False
    """Whether clearing the boards of enemy combat units wins."""
    clearance: Clearance | None = None
    """A win that comes before `otherwise`."""
    otherwise: str | None = None
    """The side that wins when time runs out. By default, the one with the most points."""


@attrs.frozen(kw_only=True)
class Spec:
    calendar: Calendar
    theaters: dict[str, Theater]
    """Up to 8, each with its own map and clock."""
    sides: dict[str, Side]
    """From 2 to 8, in the order of play."""
    terrain: Terrain
    movement: Movement = Movement()
    combat: Combat
    supply: Supply = Supply()
    ships: Ships | None = None
    weather: Climate | None = None
    revolt: Revolt | None = None
    victory: Victory
    forces: Forces

    @property
    def rebel(self) -> str | None:
        return self.revolt.against if self.revolt else None

    @property
    def has_scars(self) -> bool:
        """Whether any terrain can change."""
        return any(ground.becomes for ground in self.terrain.types.values())

    def sides_with_ports(self) -> set[str]:
        return {side for objective in self.victory.objectives for side in objective.port}

    def number(self, side: str | None) -> int:
        return NOBODY if side is None else list(self.sides).index(side)

    def leader(self, side: str) -> int:
        """The number of the side that gives a side's orders, as the game begins."""
        return self.number(self.sides[side].led_by or side)

    def camps(self, revolted: bool = False) -> dict[str, str]:
        """Each side's coalition, or else its own name."""
        camps = {name: side.coalition or name for name, side in self.sides.items()}
        return camps | (
            {self.revolt.against: self.revolt.joins} if revolted and self.revolt else {}
        )

    def areas(self) -> list[str]:
        """All that it names."""
        named = [area for side in self.sides.values() for area in side.deploys]
        named += [area for kind in self.forces.types.values() for area in kind.rises_in]
        named += self.victory.clearance.areas if self.victory.clearance else ()
        return sorted({area.casefold() for area in named})

    def modes(self) -> list[str]:
        """Those to which some terrain is closed."""
        return sorted(
            {mode.casefold() for it in self.terrain.types.values() for mode in it.closed_to}
        )

    def types(self) -> list[str]:
        """Of all its counters, with the supply units that it need not list."""
        listed = {unit.type.casefold() for unit in self.forces.units}
        return sorted(listed | {"supply" for side in self.sides.values() if side.supply_limit})
