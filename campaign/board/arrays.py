"""The board as tables, built once from its graph."""

from collections.abc import Callable, Mapping
from typing import Any, Protocol

from campaign.board.graph import Board
from campaign.engine import records
from campaign.engine.kernels import rule
from campaign.engine.position import Position
from campaign.engine.records import NOBODY, Array, Code, Int8, Int16, Int32, Record, Table
from campaign.engine.tables import span


class Edge(Code):
    """The board's edges, as bits."""

    NORTH = 1
    EAST = 2
    SOUTH = 4
    WEST = 8


class Road(Code):
    """Grades of road, worst first."""

    NONE = 0
    DIRT = 1
    ALL_WEATHER = 2


class Crossing(Code):
    """Ways over a water hex, as bits."""

    FORD = 1
    BRIDGE = 2
    BOAT = 4
    FERRY = 8
    """A boat that has not yet carried its unit this turn."""


class Link(Record):
    """A hexside, from one side of it."""

    to: Int32
    road: Int8
    road_there: Int8
    cost: Int8
    """These two repeat the hex beyond, to save a search from looking it up."""


class Hex(Record):
    """A hex: its ground, then what stands on it, then what the last search found."""

    zones: int
    """A byte for each side: how many of its units' zones of control cover the hex."""
    id: Int32
    first_link: Int32
    end_link: Int32
    q: Int16
    r: Int16
    region: Int8
    edges: Int8
    road: Int8
    """The best road that touches it."""
    to_road: Int8
    """At most the hexes to the nearest road."""
    cost: Int8
    """Movement points to enter it where no road does."""
    rough: bool
    water: bool
    ford: bool
    halts: bool
    closed: Int16
    """A bit for each mode of movement that cannot enter it."""

    crossings: Int8
    top: Int16
    """The first unit of its stack."""
    counters: Int16
    """A bit for each side with any counter here."""
    troops: Int16
    """A bit for each side with a combat unit here."""

    search: Int32
    spent: Int32
    stopped: bool


class Point(Protocol):
    """Any record with a hex's axial coordinates."""

    q: int
    r: int


class BoardPosition(Position):
    hexes: Table[Hex]
    links: Table[Link]


def board_tables(
    board: Board,
    record: type[Hex],
    ground: Callable[[Mapping[str, Any]], Mapping[str, Any]],
    is_open: Callable[[str, str, Mapping[str, Any]], bool] | None = None,
) -> tuple[Array, Array]:
    """The hexes, and their links where open. `ground` gives a hex's fields from its node's."""
    ids = {label: number for number, label in enumerate(board)}
    hexes: list[dict[str, Any]] = []
    links: list[dict[str, int]] = []
    for label, hexsides in board.adjacency():
        node = board.nodes[label]
        own = [
            {"to": ids[to], "road": _grade(side)}
            for to, side in hexsides.items()
            if is_open is None or is_open(label, to, side)
        ]
        place = {
            "id": ids[label],
            "first_link": len(links),
            "end_link": len(links) + len(own),
            "q": node["q"],
            "r": node["r"],
            "edges": sum(Edge[name.upper()] for name in node["borders"]),
            "road": max((link["road"] for link in own), default=0),
            "top": NOBODY,
        }
        hexes.append({**place, **ground(node)})
        links += own
    table = records.table(record, hexes)
    table["crossings"] = table["ford"] * Crossing.FORD
    sides = records.table(Link, links)
    sides["road_there"], sides["cost"] = table["road"][sides["to"]], table["cost"][sides["to"]]
    return table, sides


def _grade(side: Mapping[str, Any]) -> int:
    return int(side["road"]) + int(side["all_weather"])


@rule
def links(position: BoardPosition, hex_: Hex) -> Table[Link]:
    """The ways out of a hex."""
    return span(position.links, hex_.first_link, hex_.end_link)


@rule
def distance(one: Point, other: Point) -> int:
    """Hexes from one to the other, as the crow flies."""
    across, down = one.q - other.q, one.r - other.r
    return (abs(across) + abs(down) + abs(across + down)) >> 1
