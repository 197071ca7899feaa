"""Reading map files into boards. docs/maps.md describes the format."""

import gc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from importlib import resources
from os import PathLike
from pathlib import Path
from typing import Any

import attrs
import networkx as nx

from campaign.board.graph import (
    OFF,
    Board,
    add_hexside,
    add_region,
    add_road,
    find_hex,
    lay_out,
    plain_name,
)
from campaign.board.grid import labels_in
from campaign.engine.errors import CampaignError, unknown
from campaign.files.graphs import AnyGraph, board_from_graph, read_graph
from campaign.files.map_file import MapFile, Regions, Road, labeller, typed_drawing
from campaign.files.problems import at, noting, refusal, refuse_all
from campaign.files.salvage import Gap, Salvage
from campaign.files.text import is_file
from campaign.files.tiled import Drawing, read_document, read_drawing
from campaign.files.tiled_objects import Mark
from campaign.files.toml import check_format, parse_toml, read_toml, structure

FORMAT = 1
SUFFIXES = (".toml", ".tmx", ".tmj", ".json")
type AnyMap = str | PathLike[str] | AnyGraph
_LAYOUT = ("terrain", "tiled", "legend", "labels", "pointy", "stagger", "first_")
"""With a fault in one of these, no hex can be found."""


@contextmanager
def paused_collector() -> Iterator[None]:
    """A large board is millions of objects, and searching them for garbage doubles its cost."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def load_map(path_or_name: AnyMap, legend: Mapping[int, str] | None = None) -> Board:
    """The frozen board of a shipped map's name, a map file's path or a networkx graph.

    `legend` gives the terrain of a Tiled map's tiles, by number.
    """
    return _sound(partial(read_map, path_or_name, legend))


def _sound(read: Callable[[list[str]], Board]) -> Board:
    problems: list[str] = []
    with noting(problems), paused_collector():
        board = read(problems)
    refuse_all(problems)
    return board


def read_map(path_or_name: AnyMap, legend: Mapping[int, str] | None, problems: list[str]) -> Board:
    """As `load_map`, but a fault that leaves the hexes in place is only added to a list."""
    if not isinstance(path_or_name, str | PathLike | nx.Graph):
        raise CampaignError(f"expected a map's name, a path or a graph, not {path_or_name!r}")
    if not isinstance(path_or_name, nx.Graph) and is_drawn(path := Path(path_or_name)):
        return _load_drawn(path, legend or {}, problems)
    if legend is not None:
        raise CampaignError("legend: this goes only with a Tiled map")
    if isinstance(path_or_name, nx.Graph):
        return board_from_graph(path_or_name)
    shipped = {
        file.name.removesuffix(".toml"): file
        for file in resources.files("campaign.maps").iterdir()
        if file.name.endswith(".toml")
    }
    path = Path(path_or_name)
    if isinstance(path_or_name, str):
        if file := shipped.get(path_or_name.casefold()):
            return parse_map(file.read_text(encoding="utf-8"), file.name)
        if path_or_name == path.stem and not is_file(path):
            raise CampaignError(unknown("map", path_or_name, sorted(shipped)))
    return _build(read_toml(path), path.name, path.parent, problems)


def is_drawn(path: Path) -> bool:
    """Whether a file is named like a map from Tiled or from a graph."""
    return path.suffix.casefold() in SUFFIXES[1:]


def is_map(path: Path) -> bool:
    """Whether a file is meant as a map, and not as a scenario."""
    if is_drawn(path):
        return True
    keys = read_toml(path).keys() if is_file(path) else set[str]()
    return bool(keys & {"legend", "tiled"}) and not keys & {"ruleset", "extends"}


def _load_drawn(path: Path, legend: Mapping[int, str], problems: list[str]) -> Board:
    document = read_document(path)
    if "nodes" in document:
        return read_graph(document, path.name)
    drawing = read_drawing(document, path, _tile_legend(legend))
    with at(path.name):
        return _board(MapFile(FORMAT, path.stem, tiled=path.name), drawing, path.name, problems)


def _tile_legend(legend: Mapping[Any, str]) -> dict[int, str]:
    for tile, name in legend.items():
        if not (str(tile).isdecimal() and len(str(tile)) < 10 and isinstance(name, str)):
            raise CampaignError(f'legend: "{tile}" must be a tile\'s number, with a terrain')
    return {int(tile): name for tile, name in legend.items()}


def locate(scenario: Path, name_or_path: str) -> str | Path:
    """What a scenario means by a map: a shipped one, or a file beside it."""
    is_name = Path(name_or_path).stem == name_or_path
    return name_or_path if is_name else scenario.parent / name_or_path


def load_map_for(scenario: Path, key: str, name_or_path: str) -> Board:
    """The map that a key of a scenario file names."""
    with at(f"{scenario.name}: {key}"):
        return load_map(locate(scenario, name_or_path))


def parse_map(text: str, source: str) -> Board:
    """The frozen board that the text of a map file describes. `source` names it in errors."""
    return _sound(partial(_build, parse_toml(text, source), source, Path()))


def _build(data: dict[str, Any], source: str, folder: Path, problems: list[str]) -> Board:
    check_format(data, source, FORMAT)
    salvage = Salvage(source, {"name": Gap(source)})
    file = salvage.read(data, lambda keys: structure(keys, MapFile, source))
    if (
        file is None
        or "places" in salvage.lost
        or any(it.startswith(_LAYOUT) for it in salvage.lost)
    ):
        raise refusal(salvage.problems)
    problems += salvage.problems
    with at(source):
        return _board(file, _drawing(file, folder), source, problems)


def _drawing(file: MapFile, folder: Path) -> Drawing:
    if file.tiled is None:
        return typed_drawing(file)
    for key in ("terrain", "pointy", "stagger"):
        if getattr(file, key) is not None:
            raise CampaignError(f"{key}: leave this out, since the Tiled map gives it")
    path = folder / file.tiled
    return read_drawing(read_document(path), path, _tile_legend(file.legend))


def _board(file: MapFile, drawing: Drawing, source: str, problems: list[str]) -> Board:
    if all(name == OFF for row in drawing.rows for name in row):
        raise CampaignError(f'terrain: there are no hexes: every position is "{OFF}"')
    board = lay_out(drawing.rows, labeller(file, drawing), drawing.pointy, drawing.even)
    if drawing.even or file.first_hex or (drawing.pointy and file.labels != "rows"):
        board.graph["unusual_layout"] = True
    drawn, typed = list(drawing.problems), list[str]()
    _add_places(board, _add_marks(board, drawing.marks, drawn) | file.places, typed)
    _add_features(board, file.features, typed)
    _add_hexsides(board, file.hexsides, typed)
    _add_roads(board, file.roads, typed)
    if file.regions and not drawing.problems:
        with noting(typed):
            if file.regions.drawn is None:
                _add_regions(board, file.regions, {*file.legend.values()}.union(*drawing.rows))
            else:
                _draw_regions(board, file, file.regions, drawing)
    drawn_in = source if file.tiled in (None, source) else f"{source}: {Path(str(file.tiled)).name}"
    problems += [f"{drawn_in}: {it}" for it in drawn] + [f"{source}: {it}" for it in typed]
    if drawing.warnings:
        board.graph["warnings"] = [f"{drawn_in}: {it}" for it in drawing.warnings]
    board.graph.update(
        name=file.name, source=source, provenance=file.provenance, credit=file.credit
    )
    nx.freeze(board)
    return board


def _add_marks(board: Board, marks: Sequence[Mark], problems: list[str]) -> dict[str, str]:
    """Put a Tiled map's objects on the board, but for its places, which are returned."""
    labels = {(it["q"], it["r"]): label for label, it in board.nodes.items()} if marks else {}
    places: dict[str, str] = {}
    for mark in marks:
        label = labels.get(mark.hex) if mark.hex else None
        pairs = [(labels[a], labels[b]) for a, b in mark.pairs if a in labels and b in labels]
        with noting(problems, mark.where):
            if not label and not pairs:
                short = not mark.hex and not mark.pairs
                raise CampaignError("it is too short" if short else "it is off the map")
            if label and mark.kind == "feature":
                board.nodes[label]["features"] |= {mark.name}
            elif label and places.setdefault(mark.name, label) != label:
                raise CampaignError(f"{places[mark.name]} has this name too")
        for pair in pairs:
            if mark.kind == "road":
                add_road(board, mark.name, pair, mark.all_weather)
            else:
                add_hexside(board, mark.name, *pair)
    return places


def _add_places(board: Board, places: dict[str, str], problems: list[str]) -> None:
    """A hex may have several names; the first is its `place`."""
    taken = {label.casefold(): label for label in board}
    for name, text in places.items():
        with noting(problems, f"places.{name}"):
            if clash := taken.get(plain_name(name)):
                raise CampaignError(f'this name cannot be told from "{clash}"')
            label = find_hex(board, text)
            taken[plain_name(name)] = name
            board.graph["places"][name] = label
            board.nodes[label]["place"] = board.nodes[label]["place"] or name


def _add_features(board: Board, features: dict[str, tuple[str, ...]], problems: list[str]) -> None:
    for name, hexes in features.items():
        for index, text in enumerate(hexes):
            with noting(problems, f"features.{name}[{index}]"):
                board.nodes[find_hex(board, text)]["features"] |= {name.casefold()}


def _add_hexsides(board: Board, hexsides: dict[str, tuple[str, ...]], problems: list[str]) -> None:
    for name, pairs in hexsides.items():
        for index, text in enumerate(pairs):
            with noting(problems, f"hexsides.{name}[{index}]"):
                if text.count("/") != 1:
                    raise CampaignError(f'"{text}" must be two hexes with "/" between them')
                one, other = (find_hex(board, half) for half in text.split("/"))
                add_hexside(board, name.casefold(), one, other)


def _add_roads(board: Board, roads: tuple[Road, ...], problems: list[str]) -> None:
    for index, road in enumerate(roads):
        with noting(problems, f"roads[{index}].hexes"):
            hexes = [find_hex(board, text) for text in labels_in(road.hexes)]
            add_road(board, road.name, hexes, road.all_weather)


def _draw_regions(board: Board, file: MapFile, regions: Regions, ground: Drawing) -> None:
    with at("regions"):
        layer = typed_drawing(attrs.evolve(file, terrain=regions.drawn, legend=regions.legend))
        refuse_all(problem.replace("terrain", "drawn", 1) for problem in layer.problems)
        shapes = [f"{len(it.rows)} rows of {len(it.rows[0])}" for it in (layer, ground)]
        if shapes[0] != shapes[1]:
            raise CampaignError(f"drawn: it has {shapes[0]}, but the terrain has {shapes[1]}")
    pairs = (zip(*rows, strict=True) for rows in zip(ground.rows, layer.rows, strict=True))
    names = (name for row in pairs for terrain, name in row if terrain != OFF)
    for node, name in zip(board.nodes.values(), names, strict=True):
        node["region"] = None if name == OFF else name


def _add_regions(board: Board, regions: Regions, names: set[str]) -> None:
    divider = str(regions.divided_by).casefold()
    terrains = sorted({name.casefold() for name in names})
    if divider not in terrains:
        raise CampaignError(f"regions.divided_by: {unknown('terrain', divider, terrains)}")
    for name, seed in regions.seeds.items():
        with at(f"regions.seeds.{name}"):
            add_region(board, name.casefold(), find_hex(board, seed), divider)
