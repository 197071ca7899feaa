"""Reading map files into boards. docs/maps.md describes the format."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib import resources
from os import PathLike
from pathlib import Path
from typing import Any, Literal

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
from campaign.board.grid import Cell, diagonal_label, labels_in, letters, numbered_label, row_label
from campaign.engine.errors import CampaignError, unknown
from campaign.files.toml import check_format, parse_toml, read_toml, structure

FORMAT = 1
MOST_HEXES = 250_000
# A label grows by a letter every 26 columns, or lettered rows.
MOST_COLUMNS = 2_000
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
class _MapFile:
    format: int
    name: str
    terrain: str
    legend: dict[str, str]
    provenance: Literal["published", "secondary", "reconstructed"] = "reconstructed"
    credit: str = ""
    labels: Literal["diagonal", "rows", "numbered"] = "diagonal"
    first_row: str | None = None
    first_number: int | None = None
    roads: tuple[_Road, ...] = ()
    features: dict[str, tuple[str, ...]] = attrs.Factory(dict)
    hexsides: dict[str, tuple[str, ...]] = attrs.Factory(dict)
    places: dict[str, str] = attrs.Factory(dict)
    regions: _Regions | None = None


def load_map(path_or_name: str | PathLike[str]) -> Board:
    """The frozen board of a shipped map, given its name, or of a map file, given its path."""
    shipped = {
        file.name.removesuffix(".toml"): file
        for file in resources.files("campaign.maps").iterdir()
        if file.name.endswith(".toml")
    }
    path = Path(path_or_name)
    if isinstance(path_or_name, str):
        if file := shipped.get(path_or_name.casefold()):
            return parse_map(file.read_text(encoding="utf-8"), file.name)
        if path_or_name == path.stem and not path.exists():
            raise CampaignError(unknown("map", path_or_name, sorted(shipped)))
    return _build(read_toml(path), path.name)


def load_map_for(scenario: Path, key: str, name_or_path: str) -> Board:
    """The map that a key of a scenario file names: a shipped one, or a file beside the scenario."""
    is_name = Path(name_or_path).stem == name_or_path
    with _at(f"{scenario.name}: {key}"):
        return load_map(name_or_path if is_name else scenario.parent / name_or_path)


def parse_map(text: str, source: str) -> Board:
    """The frozen board that the text of a map file describes. `source` names it in errors."""
    return _build(parse_toml(text, source), source)


def _build(data: dict[str, Any], source: str) -> Board:
    check_format(data, source, FORMAT)
    file = structure(data, _MapFile, source)
    with _at(source):
        rows = _terrain_rows(file)
        board = lay_out(rows, _labeller(file, rows), pointy=file.labels == "rows")
        _add_places(board, file.places)
        _add_features(board, file.features)
        _add_hexsides(board, file.hexsides)
        _add_roads(board, file.roads)
        if file.regions:
            _add_regions(board, file.regions, file.legend)
    board.graph.update(
        name=file.name, source=source, provenance=file.provenance, credit=file.credit
    )
    nx.freeze(board)
    return board


@contextmanager
def _at(place: str) -> Iterator[None]:
    """Put a place in front of any refusal."""
    try:
        yield
    except CampaignError as error:
        raise CampaignError(f"{place}: {error}") from None


def _terrain_rows(file: _MapFile) -> list[list[str]]:
    """A line is a row and a character is a hex. Spaces and empty lines count for nothing."""
    for symbol in file.legend:
        if len(symbol) != 1 or symbol.isspace():
            raise CampaignError(f'legend: "{symbol}" must be a single character, and not a space')
    names = {symbol: name.casefold() for symbol, name in file.legend.items()}
    rows = [row for line in file.terrain.splitlines() if (row := "".join(line.split()))]
    with _at("terrain"):
        _check_shape(rows)
    for number, row in enumerate(rows, start=1):
        if strays := set(row).difference(names):
            column = min(map(row.index, strays))
            raise CampaignError(
                f'terrain: row {number}, column {column + 1}: "{row[column]}" is not in the '
                f"legend, which has {' '.join(names) or 'nothing'}"
            )
    if all(names[symbol] == OFF for row in rows for symbol in row):
        raise CampaignError(f'terrain: there are no hexes: every position is "{OFF}"')
    return [[names[symbol] for symbol in row] for row in rows]


def _check_shape(rows: list[str]) -> None:
    if not rows:
        raise CampaignError("there are no hexes")
    if (hexes := sum(map(len, rows))) > MOST_HEXES:
        raise CampaignError(f"{hexes:,} hexes is over the limit of {MOST_HEXES:,}")
    if (columns := len(rows[0])) > MOST_COLUMNS:
        raise CampaignError(f"{columns:,} columns is over the limit of {MOST_COLUMNS:,}")
    for number, row in enumerate(rows, start=1):
        if len(row) != columns:
            raise CampaignError(f"row {number} has {len(row)} hexes, but row 1 has {columns}")


def _labeller(file: _MapFile, rows: list[list[str]]) -> Callable[[Cell], str]:
    if file.labels == "rows":
        return _row_labeller(file, rows)
    for key in ("first_row", "first_number"):
        if getattr(file, key) is not None:
            raise CampaignError(f'{key}: this goes only with labels = "rows"')
    if file.labels == "numbered":
        return partial(numbered_label, digits=len(str(max(len(rows), len(rows[0]), 99))))
    return diagonal_label


def _row_labeller(file: _MapFile, rows: list[list[str]]) -> Callable[[Cell], str]:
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
    label_of = partial(row_label, first_row=names.index(first_row), first_number=first_number)
    for row, terrain in enumerate(rows):
        column = next((at for at, name in enumerate(terrain, start=1) if name != OFF), None)
        if column and "-" in label_of(Cell(column, row)):
            raise CampaignError(
                f"terrain: row {row + 1}, column {column} would have a number below 0: "
                f'make it "{OFF}", or raise first_number'
            )
    return label_of


def _add_places(board: Board, places: dict[str, str]) -> None:
    """A hex may have several names; the first is its `place`."""
    taken = {label.casefold(): label for label in board}
    for name, text in places.items():
        with _at(f"places.{name}"):
            if clash := taken.get(plain_name(name)):
                raise CampaignError(f'this name cannot be told from "{clash}"')
            label = find_hex(board, text)
        taken[plain_name(name)] = name
        board.graph["places"][name] = label
        board.nodes[label]["place"] = board.nodes[label]["place"] or name


def _add_features(board: Board, features: dict[str, tuple[str, ...]]) -> None:
    for name, hexes in features.items():
        for index, text in enumerate(hexes):
            with _at(f"features.{name}[{index}]"):
                board.nodes[find_hex(board, text)]["features"] |= {name.casefold()}


def _add_hexsides(board: Board, hexsides: dict[str, tuple[str, ...]]) -> None:
    for name, pairs in hexsides.items():
        for index, text in enumerate(pairs):
            with _at(f"hexsides.{name}[{index}]"):
                if text.count("/") != 1:
                    raise CampaignError(f'"{text}" must be two hexes with "/" between them')
                one, other = (find_hex(board, half) for half in text.split("/"))
                add_hexside(board, name.casefold(), one, other)


def _add_roads(board: Board, roads: tuple[_Road, ...]) -> None:
    for index, road in enumerate(roads):
        with _at(f"roads[{index}].hexes"):
            hexes = [find_hex(board, text) for text in labels_in(road.hexes)]
            add_road(board, road.name, hexes, road.all_weather)


def _add_regions(board: Board, regions: _Regions, legend: dict[str, str]) -> None:
    divider = regions.divided_by.casefold()
    terrains = sorted({name.casefold() for name in legend.values()})
    if divider not in terrains:
        raise CampaignError(f"regions.divided_by: {unknown('terrain', divider, terrains)}")
    for name, seed in regions.seeds.items():
        with _at(f"regions.seeds.{name}"):
            add_region(board, name.casefold(), find_hex(board, seed), divider)
