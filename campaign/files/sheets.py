"""Tables as people save them from a spreadsheet, or type them."""

import csv
import datetime
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import attrs
from dateutil import parser

from campaign.engine.errors import CampaignError, nearest
from campaign.engine.options import whole
from campaign.files.cells import cell_text, number_in, tidy, whole_in
from campaign.files.problems import refuse_all
from campaign.files.tabs import MOST_COLUMNS, MOST_ROWS, Line
from campaign.files.text import read_text
from campaign.files.toml import check_format, read_toml
from campaign.files.workbooks import read_tabs

FORMAT = 1
_WORKBOOK = re.compile(r"(.*\.(?:xls[xm]?|ods))(?:#(.*))?", re.IGNORECASE)
# A spreadsheet's errors, such as #REF! and #N/A, start no comment.
_COMMENT = re.compile(r"#(?!\d|#+$|N/A$|[A-Z/0]+[!?]$)|```")
_TOTAL = re.compile(r"(grand |sub-?)?totals?:?|sum", re.IGNORECASE)
_SERIAL_ZERO = datetime.date(1899, 12, 30)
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
    headings: dict[str, str] = attrs.Factory(dict)
    """Each column's heading as it was typed."""
    unheaded: Sequence[str] = ()

    def refuse(self, column: str, cause: str) -> CampaignError:
        return CampaignError(f"{self.place}: {column}: {cause}")

    def whole(self, column: str, least: int, most: int) -> int:
        """A cell's whole number."""
        number = whole_in(text := self.cells[column])
        try:
            return whole(text if number is None else number, least, most)
        except CampaignError as error:
            raise self.refuse(column, str(error)) from None


def is_sheet(value: object) -> bool:
    """Whether a value is the name of a file that `read_sheet` reads."""
    return isinstance(value, str) and bool(
        value.casefold().endswith((".csv", ".tsv", ".txt", ".toml")) or _WORKBOOK.fullmatch(value)
    )


def read_sheet(
    path: Path, columns: Mapping[str, Sequence[str]], optional: Collection[str] = ()
) -> list[Row]:
    """The rows under a header. `columns` gives the other names by which each may be headed.

    Titles above the header, empty rows, totals and comments, which start with "#", are left out.
    The file is separated text, TOML or a workbook, whose tab may be named: "forces.xlsx#Arrivals".
    """
    by_heading = {_plain(name): key for key, names in columns.items() for name in names}
    by_heading |= {_plain(key): key for key in columns}
    needed = [key for key in columns if key not in optional]
    tables, fewest, strays = {}, needed, list[str]()
    for source, unit, lines in _readings(path):
        filled = (line for line in lines if any(line[1]))
        for _, (_, header) in zip(range(_HEADER_WITHIN), filled, strict=False):
            keys = [by_heading.get(_plain(cell)) for cell in header]
            missing = [key for key in needed if key not in keys]
            if any(keys) and not missing:
                tables[source] = _rows(source, unit, filled, header, keys)
                break
            if len(missing) < len(fewest):
                fewest = missing
                strays = [cell for cell, key in zip(header, keys, strict=True) if cell and not key]
        if path.name in tables and unit == "line":
            break
    if len(tables) > 1:
        raise CampaignError(f"{path.name}: several tabs fit; write {' or '.join(tables)}")
    if not tables:
        hint = f"; the closest lacks {', '.join(fewest)}" if fewest != needed else ""
        hint += f' (is it "{nearest(fewest[0], strays)}"?)' if strays and len(fewest) == 1 else ""
        wanted = ", ".join(needed)
        raise CampaignError(f"{path.name}: found no header row with the columns {wanted}{hint}")
    return tables.popitem()[1]


def _plain(heading: str) -> str:
    return " ".join(re.split(r"[\s_-]+", heading.casefold()))


def _readings(path: Path) -> Iterator[tuple[str, str, Iterable[Line]]]:
    """Each way to see a file as lines: its name in errors, its word for a line, and the lines."""
    if book := _WORKBOOK.fullmatch(path.name):
        for tab, lines in read_tabs(path.with_name(book[1]), (book[2] or "").strip()).items():
            yield f"{book[1]}#{tab}", "row", lines
    elif path.suffix.casefold() == ".toml":
        yield path.name, "entry", _entries(path)
    else:
        text = read_text(path)
        for separator in _SEPARATORS:
            yield path.name, "line", _lines(text, separator, path.name)


def _entries(path: Path) -> Iterator[Line]:
    """A TOML file's one list of tables, under a header of their keys."""
    data = read_toml(path)
    check_format(data, path.name, FORMAT)
    entries, *more = [value for key, value in data.items() if key != "format"] or [None]
    if more or not isinstance(entries, list) or not all(isinstance(it, dict) for it in entries):
        raise CampaignError(f"{path.name}: expected `format` and one list of tables")
    header = list(dict.fromkeys(key for entry in entries for key in entry))
    yield 0, header
    for number, entry in enumerate(entries, start=1):
        yield number, [cell_text(entry.get(key)) for key in header]


def _lines(text: str, separator: str, source: str) -> Iterator[Line]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for row in reader:
            yield start, [tidy(cell) for cell in row]
            start = reader.line_num + 1
    except csv.Error as error:
        raise CampaignError(f"{source}: line {start}: {error}") from None


def _rows(
    source: str, unit: str, lines: Iterator[Line], header: list[str], keys: list[str | None]
) -> list[Row]:
    if any(header[MOST_COLUMNS:]):
        raise CampaignError(f"{source}: over the limit of {MOST_COLUMNS} columns")
    found = {key: n for n, key in enumerate(keys) if key}
    for key in found:
        if keys.count(key) > 1:
            raise CampaignError(f"{source}: two columns could be {key}; rename one")
    headings = {key: header[n] for key, n in found.items()}
    headed = {n: heading for n, heading in enumerate(header) if heading}
    first, last, rows = min(headed), max(headed), list[Row]()
    for line, cells in lines:
        if len(rows) == MOST_ROWS:
            raise CampaignError(f"{source}: over the limit of {MOST_ROWS:,} rows")
        if cells != header and not _is_aside(cells):
            cells += [""] * (last + 1 - len(cells))
            own = {key: cells[n] for key, n in found.items()}
            others = [(heading, cells[n]) for n, heading in headed.items() if not keys[n]]
            stray = [cell for n, cell in enumerate(cells) if cell and n > first and n not in headed]
            rows.append(Row(f"{source}: {unit} {line}", own, others, headings, stray))
    return rows


def _is_aside(cells: list[str]) -> bool:
    """Whether a row is a comment, or the word Total and nothing but sums."""
    word, *rest = filter(None, cells)
    if _TOTAL.fullmatch(word):
        return all(number_in(cell) is not None or cell.startswith("=") for cell in rest)
    return bool(_COMMENT.match(cells[0]))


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
    fitting = [[date for date in dates if date] for dates in readings if all(dates)]
    if not fitting:
        best = min(readings, key=lambda dates: (dates.count(None), -dates.index(None)))
        refuse_all(
            f'{row.place}: {column}: "{row.cells[column]}" is not a date from {first} to {last}'
            for row, date in zip(rows, best, strict=True)
            if not date
        )
    for row, one, other in zip(rows, fitting[0], fitting[-1], strict=True):
        if one != other:
            cause = f'"{row.cells[column]}" could be {one} or {other}; write the year first'
            raise row.refuse(column, cause)
    return fitting[0]


def _date(
    text: str, day_first: bool, first: datetime.date, last: datetime.date
) -> datetime.date | None:
    if re.fullmatch(r"[0-9]{5}", text):
        # A spreadsheet's count of days, which shows when a cell has lost its format.
        date = _SERIAL_ZERO + datetime.timedelta(int(text))
        return date if first <= date <= last else None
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
    except ValueError, OverflowError:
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
