"""Tables as people save them from a spreadsheet, or type them."""

import csv
import datetime
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import attrs
from dateutil import parser

from campaign.engine.errors import CampaignError
from campaign.engine.options import Whole
from campaign.files.text import read_text

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 50
_YEAR_FIRST = re.compile(r"\d{4}")


@attrs.frozen
class Row:
    """A row's cells by column, without the spaces around them."""

    place: str
    cells: Mapping[str, str]
    others: Sequence[tuple[str, str]]
    """The heading and the cell of each column that was not asked for."""

    def refuse(self, column: str, cause: str) -> CampaignError:
        return CampaignError(f"{self.place}: {column}: {cause}")

    def whole(self, column: str, least: int, most: int) -> int:
        """A cell's whole number. A spreadsheet may have saved it as 3.0."""
        text = re.sub(r"[.,]0{1,2}$", "", self.cells[column])
        try:
            return Whole(least, most, least, "").check(text)
        except CampaignError as error:
            raise self.refuse(column, str(error)) from None


def read_sheet(path: Path, columns: Mapping[str, Sequence[str]]) -> list[Row]:
    """The rows under a header. `columns` gives the other names by which each may be headed.

    Titles above the header, empty rows and rows that start with "#" are left out.
    """
    text = read_text(path)
    for separator in _SEPARATORS:
        lines = _lines(text, separator, path.name)
        for _, (_, cells) in zip(range(_HEADER_WITHIN), lines, strict=False):
            headings = [cell.casefold() for cell in cells]
            found = {
                column: [n for n, heading in enumerate(headings) if heading in (column, *names)]
                for column, names in columns.items()
            }
            if all(found.values()):
                return _rows(path.name, lines, cells, found)
    raise CampaignError(f"{path.name}: found no header row with the columns {', '.join(columns)}")


def _lines(text: str, separator: str, source: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells) and not cells[0].startswith("#"):
                yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:
        raise CampaignError(f"{source}: line {start}: {error}") from None


def _rows(
    source: str,
    lines: Iterator[tuple[int, list[str]]],
    header: list[str],
    found: Mapping[str, list[int]],
) -> list[Row]:
    for column, places in found.items():
        if len(places) > 1:
            raise CampaignError(f"{source}: two columns could be {column}; rename one")
    others = [n for n, heading in enumerate(header) if heading and [n] not in found.values()]
    return [
        Row(
            f"{source}: line {line}",
            {column: "".join(cells[n : n + 1]) for column, (n,) in found.items()},
            [(header[n], "".join(cells[n : n + 1])) for n in others],
        )
        for line, cells in lines
        if cells != header
    ]


def read_dates(
    rows: Sequence[Row], column: str, first: datetime.date, last: datetime.date
) -> list[datetime.date]:
    """A column of dates within a calendar, which settles a missing year or century.

    It also settles whether day or month comes first, unless both readings fit it.
    """
    readings = [
        [_date(row.cells[column], day_first, first, last) for row in rows]
        for day_first in (False, True)
    ]
    whole = [[date for date in dates if date] for dates in readings if all(dates)]
    if not whole:
        row = rows[max(dates.index(None) for dates in readings)]
        raise row.refuse(column, f'"{row.cells[column]}" is not a date from {first} to {last}')
    for row, one, other in zip(rows, whole[0], whole[-1], strict=True):
        if one != other:
            cause = f'"{row.cells[column]}" could be {one} or {other}; write the year first'
            raise row.refuse(column, cause)
    return whole[0]


def _date(
    text: str, day_first: bool, first: datetime.date, last: datetime.date
) -> datetime.date | None:
    try:
        # Two different defaults show which parts the text leaves out.
        one, other = (
            parser.parse(
                text,
                default=datetime.datetime(year, month, month),
                dayfirst=day_first and not _YEAR_FIRST.match(text),
                ignoretz=True,
            )
            for year, month in ((2000, 1), (2004, 3))
        )
    except (ValueError, OverflowError):
        return None
    if (one.month, one.day) != (other.month, other.day):
        return None
    fits = []
    for year in range(first.year, last.year + 1):
        short = str(one.year) not in text and year % 100 == one.year % 100
        if one.year != other.year or year == one.year or short:
            date = datetime.date(year, one.month, 1) + datetime.timedelta(one.day - 1)
            fits += [date] * (first <= date <= last and date.day == one.day)
    return fits[0] if len(fits) == 1 else None
