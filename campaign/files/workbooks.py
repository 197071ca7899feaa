"""The tabs of an .xlsx, .xls or .ods workbook, as lines of text.

Calamine reads all three, but takes #DIV/0! for an empty cell, and a gigabyte for a far-off one.
"""

import functools
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from campaign.engine.errors import CampaignError
from campaign.files import opendocument
from campaign.files.cells import cell_text
from campaign.files.tabs import MOST_CELLS, Line, Tab, chosen
from campaign.files.text import read_bytes

MOST_UNPACKED, MOST_TAGS = 50_000_000, 3_000_000
_MERGE = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"')


def read_tabs(path: Path, wanted: str) -> dict[str, list[Line]]:
    """The numbered rows of the tab with this name or, given no name, of every visible tab."""
    raw, tabs, cells = read_bytes(path), {}, 0
    try:
        # openpyxl warns of formatting that it would lose on saving.
        with warnings.catch_warnings(action="ignore"):
            for tab in _tabs(raw, wanted):
                if (cells := cells + tab.cells) > MOST_CELLS:
                    raise CampaignError(f"over the limit of {MOST_CELLS:,} cells")
                tabs[tab.name] = list(tab.rows.items())
    except CampaignError as error:
        raise CampaignError(f"{path.name}: {error}") from None
    except Exception:  # A damaged workbook can raise nearly anything.
        raise CampaignError(f"{path.name}: not a readable workbook; save it as .xlsx") from None
    return tabs


def _tabs(raw: bytes, wanted: str) -> Iterator[Tab]:
    if not raw.startswith(b"PK"):
        return _xls_tabs(raw, wanted)
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        _check_size(archive)
        if "content.xml" in archive.namelist():
            return opendocument.read_tabs(archive.read("content.xml"), wanted)
    return _xlsx_tabs(raw, wanted)


def _check_size(archive: zipfile.ZipFile) -> None:
    """Counting tags is quick, and parsing them is not."""
    parts, tags = archive.infolist(), 0
    if sum(part.file_size for part in parts) > MOST_UNPACKED:
        raise CampaignError(f"unpacks to more than the limit of {MOST_UNPACKED:,} bytes")
    for part in parts:
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("no workbook is packed like this")
        with archive.open(part) as file:
            tags += file.read(part.file_size).count(b"<")
    if tags > MOST_TAGS:
        raise CampaignError(f"unpacks to more than the limit of {MOST_TAGS:,} XML tags")


def _xlsx_tabs(raw: bytes, wanted: str) -> Iterator[Tab]:
    import openpyxl
    from openpyxl.utils import range_boundaries

    @functools.cache
    def pages(data_only: bool) -> list[Any]:
        book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=data_only)
        return list(book.worksheets)

    saved = pages(data_only=True)
    for n in chosen([(it.title, it.sheet_state == "visible") for it in saved], wanted):
        # While it streams, openpyxl keeps no merges and does not say where formulas were.
        with saved[n]._get_source() as source:
            xml = source.read()
        has_formulas = re.search(rb"<(\w+:)?f[ >]", xml)
        tab = _xlsx_tab(saved[n], pages(data_only=False)[n] if has_formulas else None)
        merges: list[Any] = [range_boundaries(it.decode()) for it in _MERGE.findall(xml)]
        tab.fill_down((left - 1, top, bottom) for left, top, _, bottom in merges)
        yield tab


def _xlsx_tab(saved: Any, typed: Any) -> Tab:
    """A formula that was never worked out is kept as typed, lest it pass for an empty cell."""
    tab = Tab(saved.title)
    for page in filter(None, (saved, typed)):
        page.reset_dimensions()  # The size that a tab claims is often wrong.
    typed_rows = typed.iter_rows(values_only=True) if typed else iter(())
    for number, row in enumerate(saved.iter_rows(), start=1):
        tab.count(len(row) or 1)
        values = [cell.value for cell in row]
        for n, formula in enumerate(next(typed_rows, ())):
            if values[n] is None and row[n].data_type == "n":
                values[n] = formula
        if values.count(None) < len(values):
            tab.add(number, [cell_text(value) for value in values])
    return tab


def _xls_tabs(raw: bytes, wanted: str) -> Iterator[Tab]:
    import xlrd  # type: ignore[import-untyped]

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            moment = xlrd.xldate_as_datetime(cell.value, book.datemode)
            return cell_text(moment.time() if cell.value < 1 else moment)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code[cell.value])
        return cell_text(cell.value)

    book = xlrd.open_workbook(
        file_contents=raw, logfile=io.StringIO(), ragged_rows=True, formatting_info=True
    )
    for n in chosen([(page.name, not page.visibility) for page in book.sheets()], wanted):
        page = book.sheet_by_index(n)
        tab = Tab(page.name)
        tab.count(sum(map(page.row_len, range(page.nrows))))
        for number, row in enumerate(page.get_rows(), start=1):
            tab.add(number, [text(cell) for cell in row])
        tab.fill_down((left, top + 1, bottom) for top, bottom, left, _ in page.merged_cells)
        yield tab
