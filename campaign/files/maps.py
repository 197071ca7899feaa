"""Reading map files into boards. docs/maps.md describes the format."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib import resources
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import attrs
import networkx as nx

from campaign.board.graph import (
    MOST_COLUMNS,
    OFF,
    Board,
    add_hexside,
    add_region,
    add_road,
    check_size,
    find_hex,
    lay_out,
    plain_name,
)
from campaign.board.grid import Cell, diagonal_label, labels_in, letters, numbered_label, row_label
from campaign.engine.errors import CampaignError, unknown
from campaign.files.graphs import AnyGraph, board_from_graph, read_graph
from campaign.files.problems import at, noting, refuse_all
from campaign.files.text import is_file
from campaign.files.tiled import Drawing, read_document, read_drawing
from campaign.files.toml import check_format, parse_toml, read_toml, structure

FORMAT = 1
SUFFIXES = (".toml", ".tmx", ".tmj", ".json")
MOST_FIRST_NUMBER = 9_999


@attrs.frozen
class _Road:
    name: str
    hexes: str
    all_weather: bool = False


@attrs.frozen
class _Regions:
    divided_by: str
    seeds: dict[str, str]


@attrs.frozen
class MapFile:
    format: int
    name: str
    terrain: str | None = None
    """A line for each row, north first, and a character for each hex. Needed unless `tiled` is."""
    tiled: str | None = None
    """A Tiled map beside this file, to take the terrain from."""
    legend: dict[str, str] = attrs.Factory(dict)
    """The terrain of each character, or of each tile's number."""
    provenance: Literal["published", "secondary", "reconstructed"] = "reconstructed"
    credit: str = ""
    labels: Literal["diagonal", "rows", "numbered"] | None = None
    """By default `diagonal`, or `numbered` for a Tiled map."""
    pointy: bool | None = None
    """Whether hexes are pointy-topped. Only `numbered` labels leave the choice."""
    stagger: Literal["odd", "even"] | None = None
    """Which columns lie lower, or rows further east, counting from 0. By default `odd`."""
    first_row: str | None = None
    first_number: int | None = None
    roads: tuple[_Road, ...] = ()
    features: dict[str, tuple[str, ...]] = attrs.Factory(dict)
    hexsides: dict[str, tuple[str, ...]] = attrs.Factory(dict)
    places: dict[str, str] = attrs.Factory(dict)
    regions: _Regions | None = None


def load_map(
    path_or_name: "str | PathLike[str] | AnyGraph", legend: Mapping[int, str] | None = None
) -> Board:
    """The frozen board of a shipped map's name, a map file's path or a networkx graph.

    `legend` gives the terrain of a Tiled map's tiles, by number.
    """
    if not isinstance(path_or_name, str | PathLike | nx.Graph):
        raise CampaignError(f"expected a map's name, a path or a graph, not {path_or_name!r}")
    if not isinstance(path_or_name, nx.Graph) and is_drawn(path := Path(path_or_name)):
        return _load_drawn(path, legend or {})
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
    return _build(read_toml(path), path.name, path.parent)


def is_drawn(path: Path) -> bool:
    """Whether a file is named like a map from Tiled or from a graph."""
    return path.suffix.casefold() in SUFFIXES[1:]


def is_map(path: Path) -> bool:
    """Whether a file is meant as a map, and not as a scenario."""
    if is_drawn(path):
        return True
    keys = read_toml(path).keys() if is_file(path) else set[str]()
    return bool(keys & {"legend", "tiled"}) and not keys & {"ruleset", "extends"}


def _load_drawn(path: Path, legend: Mapping[int, str]) -> Board:
    document = read_document(path)
    if "nodes" in document:
        return read_graph(document, path.name)
    drawing = read_drawing(document, path, _tile_legend(legend))
    with at(path.name):
        return _board(MapFile(FORMAT, path.stem, tiled=path.name), drawing, path.name)


def _tile_legend(legend: Mapping[Any, str]) -> dict[int, str]:
    for tile, name in legend.items():
        if not (str(tile).isdecimal() and len(str(tile)) < 10 and isinstance(name, str)):
            raise CampaignError(f'legend: "{tile}" must be a tile\'s number, with a terrain')
    return {int(tile): name for tile, name in legend.items()}


def load_map_for(scenario: Path, key: str, name_or_path: str) -> Board:
    """The map that a key of a scenario file names: a shipped one, or a file beside the scenario."""
    is_name = Path(name_or_path).stem == name_or_path
    with at(f"{scenario.name}: {key}"):
        return load_map(name_or_path if is_name else scenario.parent / name_or_path)


def parse_map(text: str, source: str) -> Board:
    """The frozen board that the text of a map file describes. `source` names it in errors."""
    return _build(parse_toml(text, source), source, Path())


def _build(data: dict[str, Any], source: str, folder: Path) -> Board:
    check_format(data, source, FORMAT)
    file = structure(data, MapFile, source)
    with at(source):
        return _board(file, _drawing(file, folder), source)


def _drawing(file: MapFile, folder: Path) -> Drawing:
    if file.tiled is None:
        if file.terrain is None:
            raise CampaignError("terrain: missing")
        pointy = file.labels == "rows" if file.pointy is None else file.pointy
        return Drawing(_terrain_rows(file.terrain, file.legend), pointy, file.stagger == "even")
    for key in ("terrain", "pointy", "stagger"):
        if getattr(file, key) is not None:
            raise CampaignError(f"{key}: leave this out, since the Tiled map gives it")
    path = folder / file.tiled
    return read_drawing(read_document(path), path, _tile_legend(file.legend))


def _board(file: MapFile, drawing: Drawing, source: str) -> Board:
    if all(name == OFF for row in drawing.rows for name in row):
        raise CampaignError(f'terrain: there are no hexes: every position is "{OFF}"')
    board = lay_out(drawing.rows, _labeller(file, drawing), drawing.pointy, drawing.even)
    if drawing.even or (drawing.pointy and file.labels != "rows"):
        board.graph["unusual_layout"] = True
    problems: list[str] = []
    _add_places(board, file.places, problems)
    _add_features(board, file.features, problems)
    _add_hexsides(board, file.hexsides, problems)
    _add_roads(board, file.roads, problems)
    if file.regions:
        with noting(problems):
            _add_regions(board, file.regions, {*file.legend.values()}.union(*drawing.rows))
    refuse_all(problems)
    board.graph.update(
        name=file.name, source=source, provenance=file.provenance, credit=file.credit
    )
    nx.freeze(board)
    return board


def _terrain_rows(terrain: str, legend: dict[str, str]) -> list[list[str]]:
    """A line is a row and a character is a hex. Spaces and empty lines count for nothing."""
    for symbol in legend:
        if len(symbol) != 1 or symbol.isspace():
            raise CampaignError(f'legend: "{symbol}" must be a single character, and not a space')
    names = {symbol: name.casefold() for symbol, name in legend.items()}
    rows = [row for line in terrain.splitlines() if (row := "".join(line.split()))]
    with at("terrain"):
        _check_shape(rows)
    for number, row in enumerate(rows, start=1):
        if strays := set(row).difference(names):
            column = min(map(row.index, strays))
            raise CampaignError(
                f'terrain: row {number}, column {column + 1}: "{row[column]}" is not in the '
                f"legend, which has {' '.join(names) or 'nothing'}"
            )
    return [[names[symbol] for symbol in row] for row in rows]


def _check_shape(rows: list[str]) -> None:
    if not rows:
        raise CampaignError("there are no hexes")
    check_size(columns := len(rows[0]), len(rows))
    for number, row in enumerate(rows, start=1):
        if len(row) != columns:
            raise CampaignError(f"row {number} has {len(row)} hexes, but row 1 has {columns}")


def _labeller(file: MapFile, drawing: Drawing) -> Callable[[Cell], str]:
    rows, labels = drawing.rows, file.labels or ("numbered" if file.tiled else "diagonal")
    if labels != "numbered" and drawing.pointy != (labels == "rows"):
        shape, fitting = ("pointy", "rows") if drawing.pointy else ("flat", "diagonal")
        raise CampaignError(f'labels: {shape}-topped hexes take "{fitting}" or "numbered"')
    if labels == "rows":
        return _row_labeller(file, rows, drawing.even)
    for key in ("first_row", "first_number"):
        if getattr(file, key) is not None:
            raise CampaignError(f'{key}: this goes only with labels = "rows"')
    if labels == "numbered":
        return partial(numbered_label, digits=len(str(max(len(rows), len(rows[0]), 99))))
    return partial(diagonal_label, even=drawing.even)


def _row_labeller(file: MapFile, rows: list[list[str]], even: bool) -> Callable[[Cell], str]:
    """Numbers rise to the south, so the north-west corner may fall below 0, if it is off."""
    names = [letters(index) for index in range(MOST_COLUMNS)]
    first_row = "A" if file.first_row is None else file.first_row.strip().upper()
    first_number = 1 if file.first_number is None else file.first_number
    if first_row not in names:
        raise CampaignError(f'first_row: "{file.first_row}" is not a row, such as "B" or "BB"')
    if abs(first_number) > MOST_FIRST_NUMBER:
        raise CampaignError(f"first_number: the limit is {MOST_FIRST_NUMBER:,} either side of 0")
    if (last := names.index(first_row) + len(rows)) > MOST_COLUMNS:
        raise CampaignError(
            f"terrain: {last:,} lettered rows is over the limit of {MOST_COLUMNS:,}"
        )
    label_of = partial(
        row_label, first_row=names.index(first_row), first_number=first_number, even=even
    )
    for row, terrain in enumerate(rows):
        column = next((n for n, name in enumerate(terrain, start=1) if name != OFF), None)
        if column and "-" in label_of(Cell(column, row)):
            raise CampaignError(
                f"terrain: row {row + 1}, column {column} would have a number below 0: "
                f'make it "{OFF}", or raise first_number'
            )
    return label_of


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


def _add_roads(board: Board, roads: tuple[_Road, ...], problems: list[str]) -> None:
    for index, road in enumerate(roads):
        with noting(problems, f"roads[{index}].hexes"):
            hexes = [find_hex(board, text) for text in labels_in(road.hexes)]
            add_road(board, road.name, hexes, road.all_weather)


def _add_regions(board: Board, regions: _Regions, names: set[str]) -> None:
    divider = regions.divided_by.casefold()
    terrains = sorted({name.casefold() for name in names})
    if divider not in terrains:
        raise CampaignError(f"regions.divided_by: {unknown('terrain', divider, terrains)}")
    for name, seed in regions.seeds.items():
        with at(f"regions.seeds.{name}"):
            add_region(board, name.casefold(), find_hex(board, seed), divider)
