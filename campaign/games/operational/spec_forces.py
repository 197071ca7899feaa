"""What a scenario file says of its sides, their counters and what those can do."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

import attrs

from campaign.board.road_search import MOST_ALLOWANCE
from campaign.files.fields import Sourced, number
from campaign.games.operational.calendar import MOST_DATES, MOST_TURNS

MOST_UNITS = 20_000
_FURTHEST = 10_000
_UNARMED = ("leader", "supply")


def _check_chances(name: str, *chances: float) -> None:
    for chance in chances:
        if not 0 <= chance <= 1:
            raise ValueError(f"{name}: must be from 0 to 1, not {chance}")


@attrs.frozen(kw_only=True)
class Reinforcements:
    """Units that are bought at the start, and come by a port later."""

    percent: int = number(1, 1000, 100)
    """Of their usual price."""
    delay: int = number(0, MOST_TURNS, 1)
    """Turns from the first sighting of a hidden enemy or, if none hides, from the first turn."""


@attrs.frozen(kw_only=True)
class Side:
    coalition: str | None = None
    """Sides that share one stack together, use each other's holdings and win together."""
    led_by: str | None = None
    """An ally, listed just before it, in whose turn and by whose orders it moves and fights."""
    supply: Literal["none", "every turn", "ships"] = "none"
    """How its supply units come."""
    supply_limit: int = number(0, 20, 0)
    """Its own supply units at once."""
    substitutes_turn: int = number(1, MOST_TURNS, 1)
    """When its substitutes can first be used."""
    deploys: tuple[str, ...] = ()
    """The areas of the map in which it sets up the units that have no `at` or `turn`."""
    budget: int = number(0, 100_000, 0)
    """Points with which it buys units from its reserve, as it sets up."""
    reinforcements: Reinforcements | None = None
    """Terms on which it may also buy units for later."""
    replacements: dict[str, int] = attrs.Factory(dict)
    """By type: the units that it gets each turn, from its reserve and its dead."""
    variable_replacements: int = number(0, 100, 0)
    """More units each turn, of any type. A side that has none may use those of its `led_by`."""
    surprise: int = number(0, 10, 0)
    """Columns by which its attacks shift up on the first turn."""
    hidden: bool = False
    """Whether its units are unseen until they are spotted."""
    interception: tuple[float, ...] = ()
    """Its chance of stopping a strike from 1 hex, 2 hexes and so on. The last holds beyond."""
    doctrine: Literal["mass", "spread"] = "mass"
    """For the scripted commander: one main body, or a broad front."""

    def __attrs_post_init__(self) -> None:
        _check_chances("interception", *self.interception)
        if not all(0 <= count <= 100 for count in self.replacements.values()):
            raise ValueError("replacements: each is from 0 to 100")
        if self.budget and not self.deploys:
            raise ValueError("budget: needs `deploys`, the areas in which to set up what is bought")
        if self.reinforcements and not self.budget:
            raise ValueError("reinforcements: needs a budget")

    @property
    def has_allotment(self) -> bool:
        """Whether it gets units each turn."""
        return bool(self.replacements or self.variable_replacements)


@attrs.frozen(kw_only=True)
class Kind:
    """What all the units of one type can do."""

    fights: bool = True
    """If not, it has no zone, holds nothing, and is lost if an enemy enters its hex."""
    mode: str | None = None
    """Its way of moving, for a terrain's `closed_to`. By default, the type's own name."""
    ignores_terrain: bool = False
    """Whether every hex that is open to it costs 1."""
    ignores_zones: bool = False
    """Whether it moves through enemy zones of control."""
    needs_supply: bool = True
    """If not, it is never weakened or starved."""
    rises_in: tuple[str, ...] = ()
    """Areas in which it may come on anywhere clear of the enemy, as partisans do."""
    support_range: int = number(0, _FURTHEST, 0)
    """Hexes over which one that does not fight adds its attack to a battle, as aircraft do."""
    railway: bool = False
    """Whether it keeps to the roads, and takes one unit a turn along them."""
    carries: int = number(0, 10, 0)
    """The units of `cargo` that it has room for."""
    cargo: bool = False
    """Whether it can be carried."""
    orbits: bool = False
    """Whether it stays off the board, out of harm's way, and scans or strikes any hex."""
    spots: int = number(0, 100, 1)
    """Hexes at which it sees hidden units: from itself or, in orbit, from the hex that it scans."""
    missiles: int = number(0, 100, 0)
    """The strikes that it can make in a game, at one a turn."""
    missile_range: int = number(1, _FURTHEST, _FURTHEST)
    """In hexes."""
    lethality: float = 0.5
    """The chance that a strike which gets through kills each counter in the hex."""
    price: int = number(0, 1000, 0)
    """In points of a `budget`. At 0 it is not for sale."""
    replaced: bool = True
    """Whether it can come as a replacement."""

    def __attrs_post_init__(self) -> None:
        _check_chances("lethality", self.lethality)
        for name in ("support_range", "railway", "orbits"):
            if getattr(self, name) and self.fights:
                raise ValueError(f"{name}: needs fights = false")
        if self.carries and self.cargo:
            raise ValueError("cargo: a type that carries cannot be carried")
        if not self.spots and not self.orbits:
            raise ValueError("spots: a unit on the board sees at least the hexes next to it")


@attrs.frozen(kw_only=True)
class Listed:
    """A line of an order of battle."""

    id: str
    """Its name, which no other counter has."""
    side: str
    """Whose it is."""
    type: str = "infantry"
    """Any word. A `leader` or `supply` does not fight, and `forces.types` gives others' traits."""
    attack: int = number(0, 999, 0)
    """Its combat factors."""
    defence: int | None = number(1, 999, None)
    """By default, its attack."""
    movement: int = number(0, MOST_ALLOWANCE)
    """Movement points."""
    at: str | None = None
    """Where it starts or, if it has a `turn`, comes on. Without one it comes by any port."""
    turn: int = number(0, MOST_TURNS, 0)
    """The turn of its theater on which it arrives."""
    theater: str | None = None
    """By default, the one that has its hex, or else the first."""
    count: int | None = number(1, 1000, None)
    """The line stands for so many counters, numbered on from any others with its `id`."""
    reserve: bool = False
    """Whether it stays in the box until it is bought, or taken as a replacement."""
    exploits: bool = False
    """Whether it moves again in `exploitation`."""
    substitute: bool = False
    """Whether it waits to be swapped for others."""

    def __attrs_post_init__(self) -> None:
        if self.substitute and (self.at or self.turn or self.reserve or not self.attack):
            raise ValueError("substitute: needs an attack strength, and has no `at` or `turn`")
        if self.reserve and (self.at or self.turn):
            raise ValueError("reserve: a unit in reserve has no `at` or `turn`")

    @property
    def counters(self) -> int:
        return self.count or 1

    @property
    def is_deployed(self) -> bool:
        """Whether its side chooses where it starts."""
        return not (self.at or self.turn or self.substitute or self.reserve)


@attrs.frozen(kw_only=True)
class Lane:
    sides: tuple[str, ...]
    """Who may sail on it."""
    ports: tuple[str, ...]
    """The objectives that it joins."""
    days: int = number(1, MOST_DATES, 1)
    """The least days at sea."""
    risk: float = 0.0
    """The chance that each unit is sunk."""

    def __attrs_post_init__(self) -> None:
        _check_chances("risk", self.risk)
        if len(set(self.ports)) < 2:
            raise ValueError("ports: a lane joins at least two")


@attrs.frozen(kw_only=True)
class Forces(Sourced):
    units: tuple[Listed, ...]
    """The order of battle, with the arrivals."""
    types: dict[str, Kind] = attrs.Factory(dict)
    """For types of unit that do more than march and fight."""
    replacements_turn: int = number(1, MOST_TURNS, 1)
    """When replacements begin."""
    lanes: tuple[Lane, ...] = ()
    """Sea lanes, for units and supply."""

    def __attrs_post_init__(self) -> None:
        if (count := sum(unit.counters for unit in self.units)) > MOST_UNITS:
            raise ValueError(f"units: there must be from 1 to {MOST_UNITS:,}, not {count:,}")
        for name in self.types:
            if name != name.casefold() or name in _UNARMED:
                raise ValueError(f"types.{name}: a name is in lower case, and not leader or supply")

    def kind(self, type_: str) -> Kind:
        name = type_.casefold()
        return self.types.get(name) or (_BYSTANDER if name in _UNARMED else _ORDINARY)

    def mode(self, type_: str) -> str:
        return (self.kind(type_).mode or type_).casefold()

    def fights(self, unit: Listed) -> bool:
        return self.kind(unit.type).fights

    def ids(self) -> Iterator[list[str]]:
        """Those of each line's counters."""
        numbers = defaultdict[str, Iterator[int]](lambda: itertools.count(1))
        for unit in self.units:
            yield [f"{unit.id} {next(numbers[unit.id])}" for _ in range(unit.count or 0)] or [
                unit.id
            ]

    def counters(self) -> Iterator[Listed]:
        """The order of battle, with a line for each counter."""
        for unit, ids in zip(self.units, self.ids(), strict=True):
            yield from (
                attrs.evolve(unit, id=id_, count=None) if unit.count else unit for id_ in ids
            )


_ORDINARY, _BYSTANDER = Kind(), Kind(fights=False)


@attrs.frozen(kw_only=True)
class Revolt(Sourced):
    """A side turns on an ally that it leads, who goes over to another coalition."""

    against: str
    """The ally. Its `led_by` may declare the revolt."""
    ratio: int = number(0, 100, 0)
    """How many counters the rest of that command needs on the board, for each of the ally's."""
    joins: str
    """The coalition, or lone side, that the ally goes over to."""
