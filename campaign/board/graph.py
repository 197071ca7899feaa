"""The board as a networkx graph: a node for each hex, an edge for each adjacent pair."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeAlias

import networkx as nx

from campaign.board.grid import FORWARD_STEPS, Cell, split_label
from campaign.engine.errors import CampaignError, nearest, unknown

Board: TypeAlias = "nx.Graph[str]"


def lay_out(terrain: Sequence[Sequence[str]], label_of: Callable[[Cell], str]) -> Board:
    """A board from equal rows of terrain names, as yet without roads, features or names."""
    board: Board = nx.Graph(places={})
    at: dict[tuple[int, int], str] = {}
    nothing: frozenset[str] = frozenset()
    for row, names in enumerate(terrain):
        for column, name in enumerate(names, start=1):
            cell = Cell(column, row)
            q, r = cell.axial
            at[q, r] = label_of(cell)
            borders = _borders(cell, len(names), len(terrain)) or nothing
            board.add_node(
                at[q, r],
                terrain=name,
                q=q,
                r=r,
                features=nothing,
                region=None,
                borders=borders,
                place=None,
            )
    pairs = (
        (label, neighbour)
        for (q, r), label in at.items()
        for dq, dr in FORWARD_STEPS
        if (neighbour := at.get((q + dq, r + dr)))
    )
    board.add_edges_from(pairs, road=False, all_weather=False, roads=())
    return board


def _borders(cell: Cell, columns: int, rows: int) -> frozenset[str]:
    north_south = ("north",) * (cell.row == 0) + ("south",) * (cell.row == rows - 1)
    west_east = ("west",) * (cell.column == 1) + ("east",) * (cell.column == columns)
    return frozenset(north_south + west_east)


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
    roads = [(a, b, edge["all_weather"]) for a, b, edge in board.edges(data=True) if edge["road"]]
    return [hexes, roads, board.graph.get("places")]


def plain_name(name: str) -> str:
    """A place name without the letter case, spaces and punctuation that people type variously."""
    return "".join(filter(str.isalnum, name.casefold()))


def find_hex(graph: Board, text: str) -> str:
    """The label of the hex meant by a typed label or place name, whatever its letter case."""
    parts = split_label(text)
    if parts and (label := f"{parts[0]}{parts[1]}") in graph:
        return label
    places: dict[str, str] = graph.graph["places"]
    wanted = plain_name(text)
    for name, label in places.items():
        if plain_name(name) == wanted:
            return label
    if parts:
        raise CampaignError(f'"{text}" is off the map (did you mean "{_meant(graph, *parts)}"?)')
    raise CampaignError(unknown("hex or place", text, places))


def _meant(board: Board, letters: str, number: int) -> str:
    """The likeliest hex for a label off the map: its digits swapped, or its column's nearer end."""
    swapped = letters + str(number)[::-1]
    if swapped in board:
        return swapped
    columns: dict[str, list[int]] = {}
    for its_letters, its_number in filter(None, map(split_label, board)):
        columns.setdefault(its_letters, []).append(its_number)
    column = letters if letters in columns else str(nearest(letters, columns))
    return f"{column}{min(columns[column], key=lambda other: abs(other - number))}"
