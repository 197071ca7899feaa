"""The board as a networkx graph: a node for each hex, an edge for each adjacent pair."""

import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from weakref import WeakKeyDictionary

import networkx as nx

from campaign.board.grid import (
    FORWARD_STEPS,
    Cell,
    numbered_cells,
    numbered_label,
    split_label,
)
from campaign.engine.errors import CampaignError, nearest, unknown

type Board = nx.Graph[str]

OFF = "off"
"""In place of a terrain: there is no hex here."""
_NOTHING: frozenset[str] = frozenset()
MOST_HEXES = 250_000
# A label grows by a letter every 26 columns, or lettered rows.
MOST_COLUMNS = 2_000
_LINES: WeakKeyDictionary[Board, dict[str, list[int]]] = WeakKeyDictionary()


def check_size(columns: int, rows: int) -> None:
    """Refuse a grid that is past the limits, before anything is built for it."""
    if (hexes := columns * rows) > MOST_HEXES or rows > MOST_HEXES:
        raise CampaignError(f"{max(hexes, rows):,} hexes is over the limit of {MOST_HEXES:,}")
    if columns > MOST_COLUMNS:
        raise CampaignError(f"{columns:,} columns is over the limit of {MOST_COLUMNS:,}")


def lay_out(
    terrain: Sequence[Sequence[str]],
    label_of: Callable[[Cell], str],
    pointy: bool = False,
    even: bool = False,
) -> Board:
    """A board from equal rows of terrain names, as yet without roads, features or names."""
    cells = (
        (Cell(column, row), name)
        for row, names in enumerate(terrain)
        for column, name in enumerate(names, start=1)
        if name != OFF
    )
    hexes = {cell.axial(pointy, even): (label_of(cell), name) for cell, name in cells}
    return join_hexes(hexes, pointy)


def join_hexes(hexes: Mapping[tuple[int, int], tuple[str, str]], pointy: bool) -> Board:
    """A bare board, from the label and the terrain at each pair of axial coordinates."""
    board: Board = nx.Graph(places={}, pointy=pointy)
    at = {axial: label for axial, (label, _) in hexes.items()}
    bare = {"features": _NOTHING, "region": None, "borders": _NOTHING, "place": None}
    for (q, r), (label, name) in hexes.items():
        board.add_node(label, terrain=name, q=q, r=r, **bare)
    for border, axial in _borders(at, pointy):
        board.nodes[at[axial]]["borders"] |= {border}
    pairs = (
        (label, neighbour)
        for (q, r), label in at.items()
        for dq, dr in FORWARD_STEPS
        if (neighbour := at.get((q + dq, r + dr)))
    )
    board.add_edges_from(pairs, road=False, all_weather=False, roads=(), features=_NOTHING)
    return board


def _borders(
    hexes: Collection[tuple[int, int]], pointy: bool
) -> Iterator[tuple[str, tuple[int, int]]]:
    """A hex is on a border if no other lies beyond it, dead ahead or half a hex to one side."""
    halves = {((2 * q + r, 2 * r) if pointy else (2 * q, 2 * r + q)): (q, r) for q, r in hexes}
    for axis, names in enumerate((("west", "east"), ("north", "south"))):
        lanes: dict[int, list[tuple[int, int]]] = {}
        for spot in halves:
            lanes.setdefault(spot[1 - axis], []).append(spot)
        for border, outermost in zip(names, (min, max), strict=True):
            ends = {lane: outermost(spots) for lane, spots in lanes.items()}
            for lane, end in ends.items():
                if end[axis] == outermost(ends.get(lane + side, end)[axis] for side in (-1, 0, 1)):
                    yield border, halves[end]


def add_road(board: Board, name: str, hexes: Sequence[str], all_weather: bool) -> None:
    """Run a road through adjacent hexes. A shared stretch is all-weather if either road is."""
    if len(hexes) < 2:
        raise CampaignError("a road needs at least two hexes")
    for here, there in pairwise(hexes):
        if not board.has_edge(here, there):
            raise CampaignError(f"{name} jumps from {here} to {there}, which are not adjacent")
        edge = board.edges[here, there]
        edge["road"] = True
        edge["all_weather"] |= all_weather
        if name not in edge["roads"]:
            edge["roads"] += (name,)


def add_hexside(board: Board, name: str, one: str, other: str) -> None:
    """Put a feature on the side that two hexes share."""
    if not board.has_edge(one, other):
        raise CampaignError(f"{one} and {other} are not adjacent")
    board.edges[one, other]["features"] |= {name}


def add_region(board: Board, name: str, seed: str, divider: str) -> None:
    """Name every hex that can be reached from the seed without entering the dividing terrain."""
    hexes = board.nodes
    if hexes[seed]["terrain"] == divider:
        raise CampaignError(f"{seed} is {divider}, which belongs to no region")
    if other := hexes[seed]["region"]:
        raise CampaignError(f'no unbroken {divider} divides {seed} from the region "{other}"')
    hexes[seed]["region"] = name
    frontier = [seed]
    while frontier:
        for label in board.neighbors(frontier.pop()):
            hex_ = hexes[label]
            if hex_["region"] is None and hex_["terrain"] != divider:
                hex_["region"] = name
                frontier.append(label)


def essence(board: Board) -> list[object]:
    """All of a board that rules can depend on, as plain values in a fixed order."""
    hexes = [
        (label, node.get("terrain"), node.get("region"), *sorted(node.get("features", ())))
        for label, node in board.nodes.items()
    ]
    edges = [it for it in board.edges(data=True) if it[2]["road"] or it[2].get("features")]
    roads = [(a, b, edge["all_weather"]) for a, b, edge in edges if edge["road"]]
    hexsides = [(a, b, *sorted(edge["features"])) for a, b, edge in edges if edge.get("features")]
    # The labels of the usual layouts already tell which hexes are adjacent.
    unusual = board.graph.get("unusual_layout")
    layout = [[(node["q"], node["r"]) for node in board.nodes.values()]] if unusual else []
    return [hexes, roads, board.graph.get("places"), *hexsides, *layout]


def plain_name(name: str) -> str:
    """A place name without the letter case, spaces and punctuation that people type variously."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def find_hex(graph: Board, text: str) -> str:
    """The label of the hex meant by a typed label or place name, whatever its letter case."""
    if text in graph:
        return text
    parts = split_label(text)
    if parts and (label := f"{parts[0]}{parts[1]}") in graph:
        return label
    places: dict[str, str] = graph.graph["places"]
    if text in places:
        return places[text]
    wanted = plain_name(text)
    for name, label in places.items():
        if plain_name(name) == wanted:
            return label
    first = next(iter(graph))
    if _is_numbered(first):
        if cells := numbered_cells(text, digits := len(first) // 2):
            return _numbered_hex(graph, text, cells, digits)
    elif parts and split_label(first):
        raise _off_the_map(text, _meant(graph, *parts))
    raise CampaignError(unknown("hex or place", text, places))


def _is_numbered(label: str) -> bool:
    return label.isascii() and label.isdigit() and len(label) in (4, 6, 8, 10, 12)


def _lines(board: Board) -> dict[str, list[int]]:
    """The numbers in each column or lettered row, kept so that a miss need not scan the board."""
    if board not in _LINES:
        lines = _LINES[board] = {}
        for label in board:
            half = len(label) // 2
            parts = (label[:half], int(label[half:])) if _is_numbered(label) else split_label(label)
            if parts:
                lines.setdefault(parts[0], []).append(parts[1])
    return _LINES[board]


def _off_the_map(text: str, meant: str) -> CampaignError:
    return CampaignError(f'"{text}" is off the map (did you mean "{meant}"?)')


def _numbered_hex(board: Board, text: str, cells: list[Cell], digits: int) -> str:
    """The one reading of a typed number that is on the board."""
    labels = (numbered_label(cell, digits) for cell in cells)
    found = [label for label in labels if label in board]
    if len(found) > 1:
        raise CampaignError(f'"{text}" could be {" or ".join(found)}: type it in full')
    if not found:
        lines, (column, row) = _lines(board), cells[0]
        line = min(filter(str.isdigit, lines), key=lambda other: abs(int(other) - column))
        number = min(lines[line], key=lambda other: abs(other - row - 1))
        raise _off_the_map(text, f"{line}{number:0{digits}}")
    return found[0]


def _meant(board: Board, letters: str, number: int) -> str:
    """The likeliest hex for a label off the map: its digits swapped, or the nearest number."""
    swapped = letters + str(number)[::-1]
    if swapped in board:
        return swapped
    lines = _lines(board)
    line = letters if letters in lines else str(nearest(letters, lines))
    return f"{line}{min(lines[line], key=lambda other: abs(other - number))}"
