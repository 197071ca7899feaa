"""Reading map files into boards. docs/maps.md describes the format."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import resources
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import attrs
import networkx as nx

from campaign.board.graph import Board, add_region, add_road, find_hex, lay_out, plain_name
from campaign.board.grid import LABEL_SCHEMES, labels_in
from campaign.engine.errors import CampaignError, unknown
from campaign.files.toml import check_format, parse_toml, read_toml, structure

FORMAT = 1
MOST_HEXES = 250_000
# A label grows by a letter every 26 columns.
MOST_COLUMNS = 2_000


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
    labels: Literal["diagonal"] = "diagonal"
    roads: tuple[_Road, ...] = ()
    features: dict[str, tuple[str, ...]] = attrs.Factory(dict)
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


def parse_map(text: str, source: str) -> Board:
    """The frozen board that the text of a map file describes. `source` names it in errors."""
    return _build(parse_toml(text, source), source)


def _build(data: dict[str, Any], source: str) -> Board:
    check_format(data, source, FORMAT)
    file = structure(data, _MapFile, source)
    with _at(source):
        board = lay_out(_terrain_rows(file), LABEL_SCHEMES[file.labels])
        _add_places(board, file.places)
        _add_features(board, file.features)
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
