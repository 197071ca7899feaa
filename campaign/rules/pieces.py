"""What every hex-and-counter game has: sides, their units, and the piles off the board."""

from collections.abc import Iterable
from typing import Protocol

from campaign.board import arrays
from campaign.board.arrays import Edge
from campaign.board.search import SearchPosition, search_scratch
from campaign.engine import records
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, Array, Code, Int8, Int16, Int32, Numbers, Record, Table
from campaign.engine.setup import MOST_SIDES
from campaign.engine.tables import chain, span

FULLY_FIT = 100


class Pile(Code):
    """Where a counter is. Each is in exactly one place."""

    BOARD = 0
    AWAITED = 1
    """Not yet arrived."""
    SPARE = 2
    """Replaced by other counters, or waiting to replace one."""
    WRECKED = 3
    ELIMINATED = 4
    READY = 5
    """Free to come on to the board."""
    AT_SEA = 6
    NORTH = 7
    EAST = 8
    SOUTH = 9
    WEST = 10


class Hex(arrays.Hex):
    sheltered: bool
    """No zone of control reaches into it, or out of it."""
    touched: bool
    """Whether a counter has stood here since the board was last cleared."""
    reach: Int32
    by_road: bool
    """Whether the unit whose reach this is needs its road bonus to get here."""
    may_exit: bool


class Unit(Record):
    """A counter."""

    id: Int16
    next: Int16
    """The unit under it in its stack."""
    hex: Int32
    pile: Int8
    side: Int8
    bank: Int8
    """The region in which it last stood."""
    fights: bool
    """Whether it is a combat unit."""
    strength: Int16
    movement: Int8
    load: Int16
    """What it counts towards the stacking limit."""
    crossings: Int8
    """The way over water that it provides where it lies."""
    disrupted: bool
    hidden: bool
    """Whether the enemy knows only that something is there."""
    unseen: bool
    """Whether he does not know even that: it casts no zone, and bars nobody's way."""
    supplied: bool
    cut_off: bool
    """Whether the log last had it without a line of supply. No rule reads this."""
    fitness: Int8
    """The percentage of its strength that it fights with."""
    attacks: Int16
    """Attacks and bombardments made since the supply model last looked."""
    formation: Int16
    """The unit that heads its corps or division, or NOBODY."""
    moved: bool
    by_road: bool
    """Whether its last move used the road bonus."""
    retreating: bool


class Side(Record):
    first: int
    end: int
    """Its units are those from `first` up to `end`."""
    enemies: int
    """A bit for each side that it is fighting."""
    enemy_zones: int
    """Those sides' bytes of `Hex.zones`."""
    edges: int
    """Its friendly edges."""
    crossings: int
    """The ways over water that it may use."""
    stacking: int
    losses: int
    """Combat factors eliminated."""


class Marks(Record):
    touched: int
    reach: int
    """The number that marks the hexes of the reach last found."""
    reachable: int
    reach_of: int
    """Whose reach that is, in the ruleset's own terms, or NOBODY."""
    reach_search: int
    """The search that found it."""


class HexPosition(SearchPosition):
    hexes: Table[Hex]
    units: Table[Unit]
    sides: Table[Side]
    marks: Marks
    touched: Numbers
    reachable: Numbers


def hex_scratch(hexes: Array) -> dict[str, Array]:
    """The scratch tables of a `HexPosition` on these hexes."""
    return {
        **search_scratch(len(hexes)),
        "hexes": hexes,
        "marks": records.single(Marks, reach_of=NOBODY),
        "touched": records.numbers(len(hexes)),
        "reachable": records.numbers(len(hexes)),
    }


def enmity(enemies: Iterable[int]) -> dict[str, int]:
    """The fields of a `Side` that is fighting these sides."""
    listed = list(enemies)
    zones = bytes(0xFF * (side in listed) for side in range(MOST_SIDES))
    return {
        "enemies": sum(1 << side for side in listed),
        "enemy_zones": int.from_bytes(zones, "little", signed=True),
    }


class HasUnits[U: Unit](Protocol):
    """A position, as the source of one ruleset's kind of unit."""

    @property
    def units(self) -> Table[U]: ...
    @property
    def sides(self) -> Table[Side]: ...


@rule
def army[U: Unit](position: HasUnits[U], side: int) -> Table[U]:
    """All of a side's counters, wherever they are."""
    return span(position.units, position.sides[side].first, position.sides[side].end)


@rule
def stack[U: Unit](position: HasUnits[U], hex_: Hex) -> Iterable[U]:
    """The counters in a hex."""
    return chain(position.units, hex_.top)


@rule
def edge_of(pile: int) -> int:
    """The edge beyond which a pile lies, or 0 if it is not an edge pile."""
    return 1 << (pile - Pile.NORTH) if pile >= Pile.NORTH else 0


@rule
def pile_beyond(edge: int) -> int:
    """The pile of the units that leave by an edge."""
    return Pile.NORTH + (edge > Edge.NORTH) + (edge > Edge.EAST) + (edge > Edge.SOUTH)
