"""Boards from a user's networkx graph, and the JSON file that takes one into a scenario."""

import json
from collections.abc import Mapping
from numbers import Integral
from os import PathLike
from typing import Any

import networkx as nx

from campaign.board.graph import (
    MOST_COLUMNS,
    MOST_HEXES,
    Board,
    add_hexside,
    add_road,
    join_hexes,
    plain_name,
)
from campaign.engine.errors import CampaignError, unknown
from campaign.engine.output import Output
from campaign.files.problems import at, noting, refuse_all
from campaign.files.toml import check_format

FORMAT = 1
_OPENING = b'{"format": 1, "graph": '
_PROVENANCES = ("published", "secondary", "reconstructed")
type AnyGraph = nx.Graph[Any]


def board_from_graph(graph: AnyGraph, source: str = "graph") -> Board:
    """A frozen copy with all that a board has. Neighbours left unjoined get a `closed` hexside."""
    with at(source):
        if graph.is_directed() or graph.is_multigraph():
            raise CampaignError("must be a plain, undirected networkx.Graph")
        if not 1 <= len(graph) <= MOST_HEXES:
            raise CampaignError(f"there must be from 1 to {MOST_HEXES:,} hexes, not {len(graph):,}")
        labels = {node: _label(node) for node in graph}
        board = join_hexes(_hexes(graph, labels), bool(graph.graph.get("pointy")))
        _copy_marks(graph, board, labels)
        _copy_edges(graph, board, labels)
        if (provenance := graph.graph.get("provenance", "reconstructed")) not in _PROVENANCES:
            raise CampaignError(unknown("provenance", provenance, _PROVENANCES))
    name, credit = (str(graph.graph.get(key, "")) for key in ("name", "credit"))
    board.graph.update(name=name or "Map", source=source, provenance=provenance, credit=credit)
    board.graph["unusual_layout"] = True
    nx.freeze(board)
    return board


def _label(node: object) -> str:
    return "_".join(map(str, node)) if isinstance(node, tuple) else str(node)


def _hexes(graph: AnyGraph, labels: Mapping[Any, str]) -> dict[tuple[int, int], tuple[str, str]]:
    hexes: dict[tuple[int, int], tuple[str, str]] = {}
    problems: list[str] = []
    taken: set[str] = set()
    for node, data in graph.nodes.items():
        with noting(problems, f"node {node!r}"):
            label, terrain, axial = labels[node], data.get("terrain"), _axial(node, data)
            if not isinstance(terrain, str) or not terrain.strip():
                raise CampaignError('needs a "terrain", as text')
            if not label or ":" in label or label.casefold() in taken:
                raise CampaignError("needs a label of its own, with no colon")
            if axial in hexes:
                raise CampaignError(f"has the same q and r as {hexes[axial][0]}")
            taken.add(label.casefold())
            hexes[axial] = label, terrain.strip().casefold()
    refuse_all(problems)
    return hexes


def _axial(node: object, data: Mapping[str, Any]) -> tuple[int, int]:
    pair: Any = (data.get("q"), data.get("r")) if "q" in data else node
    if isinstance(pair, tuple) and len(pair) == 2 and all(isinstance(n, Integral) for n in pair):
        if max(map(abs, pair)) > 2 * MOST_COLUMNS:
            raise CampaignError(f"q and r are limited to {2 * MOST_COLUMNS:,} either side of 0")
        return int(pair[0]), int(pair[1])
    raise CampaignError('needs whole axial coordinates "q" and "r", or to be the pair (q, r)')


def _names(value: Any) -> list[str]:
    if isinstance(value, str):
        return [value]
    if not isinstance(value, list | tuple | set | frozenset | None):
        raise CampaignError(f"expected a name or a list of names, found {value!r}")
    return [str(name) for name in value or ()]


def _copy_marks(graph: AnyGraph, board: Board, labels: Mapping[Any, str]) -> None:
    named = [(str(it["place"]), labels[n]) for n, it in graph.nodes.items() if it.get("place")]
    for node, data in graph.nodes.items():
        hex_ = board.nodes[labels[node]]
        hex_["features"] |= {name.casefold() for name in _names(data.get("features"))}
        hex_["region"] = str(data["region"]).casefold() if data.get("region") else None
    if not isinstance(places := graph.graph.get("places", {}), dict):
        raise CampaignError("places: must give each name its node")
    taken = {label.casefold(): label for label in board}
    for name, label in [*named, *((str(name), _label(node)) for name, node in places.items())]:
        if label not in board or taken.setdefault(plain_name(name), label) != label:
            raise CampaignError(f'places: "{name}" must name just one hex of the map')
        board.graph["places"][name] = label
        board.nodes[label]["place"] = board.nodes[label]["place"] or name


def _copy_edges(graph: AnyGraph, board: Board, labels: Mapping[Any, str]) -> None:
    for a, b, data in graph.edges(data=True):
        one, other, firm = labels[a], labels[b], bool(data.get("all_weather"))
        if not board.has_edge(one, other):
            raise CampaignError(f"an edge joins {one} and {other}, which are not adjacent")
        for name in _names(data.get("features")):
            add_hexside(board, name.casefold(), one, other)
        for name in _names(data.get("roads")) or ["road"] * bool(data.get("road") or firm):
            add_road(board, name, [one, other], firm)
    if graph.number_of_edges():
        nodes = {label: node for node, label in labels.items()}
        for one, other in board.edges:
            if not graph.has_edge(nodes[one], nodes[other]):
                add_hexside(board, "closed", one, other)


def save_map(graph: AnyGraph, path: str | PathLike[str]) -> None:
    """Write a graph as a .json map that a scenario can name. It replaces only such a map."""
    board, output = board_from_graph(graph), Output(path, (".json",))
    if output.occupied and not output.path.read_bytes().startswith(_OPENING):
        raise output.kept("it exists, and is not a map saved from a graph")
    document = {
        "format": FORMAT,
        "graph": {key: value for key, value in board.graph.items() if key != "source"},
        "nodes": {label: _given(node) for label, node in board.nodes.items()},
        "edges": [(a, b, _given(edge)) for a, b, edge in board.edges(data=True)],
    }
    with output.replace() as file:
        file.write(json.dumps(document, default=sorted).encode())


def _given(data: Mapping[str, Any]) -> dict[str, Any]:
    return {k: value for k, value in data.items() if k != "borders" and (value or k in ("q", "r"))}


def read_graph(document: Mapping[str, Any], source: str) -> Board:
    """The board in a file that `save_map` wrote."""
    check_format(document, source, FORMAT)
    graph: AnyGraph = nx.Graph()
    try:
        graph.graph.update(document["graph"])
        graph.add_nodes_from((label, dict(node)) for label, node in document["nodes"].items())
        graph.add_edges_from(document["edges"])
    except KeyError, TypeError, ValueError, AttributeError, nx.NetworkXError:
        raise CampaignError(f"{source}: not a map that save_map wrote") from None
    return board_from_graph(graph, source)
