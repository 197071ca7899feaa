"""The tabs of an Excel workbook, as lines of text."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from campaign.engine.errors import CampaignError, unknown
from campaign.files.text import read_bytes

MOST_ROWS, MOST_COLUMNS = 100_000, 256
MOST_UNPACKED = 50_000_000
_MOST_CELLS = 5_000_000


def read_tabs(path: Path, tab: str) -> dict[str, list[tuple[int, list[str]]]]:
    """The numbered rows of the tab with this name or, given no name, of every visible tab."""
    # openpyxl streams. Readers that lay a tab out whole run out of memory on one far-off cell.
    import openpyxl

    file = io.BytesIO(read_bytes(path))
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
                raise CampaignError(f"unpacks to more than the limit of {MOST_UNPACKED:,} bytes")
        # It warns of formatting that it would lose on saving.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            return {page.title: list(_lines(page)) for page in _chosen(book.worksheets, tab)}
    except CampaignError as error:
        raise CampaignError(f"{path.name}: {error}") from None
    except Exception:  # A damaged workbook can raise nearly anything.
        raise CampaignError(f"{path.name}: not a readable workbook; save it as .xlsx") from None


def _chosen(pages: list[Any], tab: str) -> list[Any]:
    if not tab:
        return [page for page in pages if page.sheet_state == "visible"]
    if named := [page for page in pages if page.title.strip().casefold() == tab.casefold()]:
        return named
    raise CampaignError(unknown("tab", tab, [page.title for page in pages]))


def _lines(page: Any) -> Iterator[tuple[int, list[str]]]:
    # The size that a tab claims is often wrong.
    page.reset_dimensions()
    cells = 0
    for number, row in enumerate(page.iter_rows(values_only=True), start=1):
        cells += len(row)
        filled = row.count(None) < len(row)
        if cells > _MOST_CELLS or number > 2**20 or (filled and number > MOST_ROWS):
            raise CampaignError(
                f"{page.title}: over the limit of {MOST_ROWS:,} rows or {_MOST_CELLS:,} cells"
            )
        if filled:
            if any(cell is not None for cell in row[MOST_COLUMNS:]):
                raise CampaignError(f"{page.title}: over the limit of {MOST_COLUMNS} columns")
            yield number, [cell_text(cell) for cell in row[:MOST_COLUMNS]]


def cell_text(value: object) -> str:
    """A value as it would be typed in a cell."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, list):
        return "; ".join(map(cell_text, value))
    if isinstance(value, dict):
        return "; ".join(f"{key} = {cell_text(item)}" for key, item in value.items())
    return "" if value is None else str(value).strip()
