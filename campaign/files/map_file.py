"""The keys of a map file, and the terrain and labels that they give."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import islice
from typing import Literal

import attrs

from campaign.board.graph import MOST_COLUMNS, OFF, check_size
from campaign.board.grid import Cell, diagonal_label, letters, numbered_label, row_label
from campaign.engine.errors import CampaignError
from campaign.files.problems import MOST_PROBLEMS, at
from campaign.files.tiled import UNKNOWN, Drawing

MOST_FIRST_NUMBER = 9_999


@attrs.frozen
class Road:
    name: str
    hexes: str
    """Labels in order, each adjacent to the last."""
    all_weather: bool = False


@attrs.frozen
class Regions:
    divided_by: str | None = None
    """The terrain, such as a river, that belongs to no region."""
    seeds: dict[str, str] = attrs.Factory(dict)
    """A hex of each region."""
    drawn: str | None = None
    """Instead: a character for each hex, laid out as the terrain is."""
    legend: dict[str, str] = attrs.Factory(dict)
    """The region of each character. `off` is none."""

    def __attrs_post_init__(self) -> None:
        seeded, drawn = self.divided_by is not None, self.drawn is not None
        if seeded == drawn or (self.legend and seeded) or (self.seeds and drawn):
            raise ValueError("drawn: give `drawn` and `legend`, or else `divided_by` and `seeds`")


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
    first_hex: str | None = None
    """With `numbered` labels: that of the north-west position, if it is not `0101`."""
    first_row: str | None = None
    """With `rows`: the letter of the north row. By default `A`."""
    first_number: int | None = None
    """With `rows`: the number of the north-west position. By default 1."""
    roads: tuple[Road, ...] = ()
    features: dict[str, tuple[str, ...]] = attrs.Factory(dict)
    """The hexes that have each feature."""
    hexsides: dict[str, tuple[str, ...]] = attrs.Factory(dict)
    """The pairs of hexes, such as `E18/F19`, that have each feature between them."""
    places: dict[str, str] = attrs.Factory(dict)
    """The hex of each name."""
    regions: Regions | None = None


def typed_drawing(file: MapFile) -> Drawing:
    """A line is a row and a character is a hex. Spaces and empty lines count for nothing."""
    if file.terrain is None:
        raise CampaignError("terrain: missing")
    for symbol in file.legend:
        if len(symbol) != 1 or symbol.isspace():
            raise CampaignError(f'legend: "{symbol}" must be a single character, and not a space')
    names = {symbol: name.casefold() for symbol, name in file.legend.items()}
    lines = [line for typed in file.terrain.splitlines() if (line := "".join(typed.split()))]
    with at("terrain"):
        if not lines:
            raise CampaignError("there are no hexes")
        ((width, _),) = Counter(map(len, lines)).most_common(1)
        check_size(width, len(lines))
    problems = [f"terrain: {it}" for it in islice(_faults(lines, width, names), MOST_PROBLEMS)]
    rows = [
        [names.get(symbol, UNKNOWN) for symbol in line] if len(line) == width else [UNKNOWN] * width
        for line in lines
    ]
    pointy = file.labels == "rows" if file.pointy is None else file.pointy
    return Drawing(rows, pointy, file.stagger == "even", problems)


def _faults(lines: list[str], width: int, legend: Collection[str]) -> Iterator[str]:
    """Each row of another width than most, and the first use of each stray character."""
    usual, seen = [*map(len, lines)].index(width) + 1, set(legend)
    for number, line in enumerate(lines, start=1):
        if len(line) != width:
            yield f"row {number} has {len(line)} hexes, but row {usual} has {width}"
        for symbol in (it for it in dict.fromkeys(line) if it not in seen):
            yield (
                f'row {number}, column {line.index(symbol) + 1}: "{symbol}" is not in the '
                f"legend, which has {' '.join(legend) or 'nothing'}"
            )
        seen.update(line)


def labeller(file: MapFile, drawing: Drawing) -> Callable[[Cell], str]:
    rows, labels = drawing.rows, file.labels or ("numbered" if file.tiled else "diagonal")
    if labels != "numbered" and drawing.pointy != (labels == "rows"):
        shape, fitting = ("pointy", "rows") if drawing.pointy else ("flat", "diagonal")
        raise CampaignError(f'labels: {shape}-topped hexes take "{fitting}" or "numbered"')
    if labels != "numbered" and file.first_hex is not None:
        raise CampaignError('first_hex: this goes only with labels = "numbered"')
    if labels == "rows":
        return _row_labeller(file, rows, drawing.even)
    for key in ("first_row", "first_number"):
        if getattr(file, key) is not None:
            raise CampaignError(f'{key}: this goes only with labels = "rows"')
    if labels == "numbered":
        return _numberer(file.first_hex or "0101", len(rows[0]), len(rows))
    return partial(diagonal_label, even=drawing.even)


def _numberer(first: str, columns: int, rows: int) -> Callable[[Cell], str]:
    if not re.fullmatch(r"([0-9]{2}){2,4}", first):
        raise CampaignError(f'first_hex: "{first}" is not a column and a row, such as "0000"')
    half = len(first) // 2
    east, south = int(first[:half]) - 1, int(first[half:]) - 1
    digits = max(half, len(str(max(columns + east, rows + south))))
    return lambda cell: numbered_label(Cell(cell.column + east, cell.row + south), digits)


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
