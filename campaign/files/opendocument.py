"""The tabs of a LibreOffice workbook, in which a row or cell may stand for any number alike."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from campaign.files.cells import tidy
from campaign.files.tabs import MOST_COLUMNS, MOST_ROWS, Tab, chosen

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{space}:1.0}}"
    for space in ("office", "style", "table", "text")
)
_ERROR = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_VALUES = ("value", "date-value", "time-value", "boolean-value")
_TIME = re.compile(r"PT(\d+)H(\d+)M(\d+)S")


def read_tabs(content: bytes, wanted: str) -> Iterator[Tab]:
    """The chosen tabs of a workbook's content.xml."""
    if b"<!ENTITY" in content.replace(b"\0", b""):
        raise ValueError("XML entities are not read")
    root = ElementTree.fromstring(content)
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(it.get(f"{_TABLE}display") == "false" for it in style)
    }
    tables = root.findall(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    tabs = [
        (it.get(f"{_TABLE}name", ""), it.get(f"{_TABLE}style-name") not in hidden) for it in tables
    ]
    return (_tab(tabs[n][0], tables[n]) for n in chosen(tabs, wanted))


def _tab(name: str, table: Element) -> Tab:
    tab, merges, number = Tab(name), [], 1
    for row in table.iter(f"{_TABLE}table-row"):
        if row.find(f".//{_TABLE}table-row") is not None:
            raise ValueError("a row within a row")
        cells, column = list[str](), 0
        for cell in row:
            if (spanned := _times(cell, "rows-spanned")) > 1:
                merges.append((column, number, number + spanned - 1))
            start, column = column, min(column + _times(cell, "columns-repeated"), MOST_COLUMNS + 1)
            if text := _text(cell):
                cells += [""] * (start - len(cells)) + [text] * max(column - start, 1)
        repeats = _times(row, "rows-repeated")
        copies = min(repeats, MOST_ROWS + 1) if cells else 0
        tab.count(len(cells) * copies)
        for offset in range(copies):
            tab.add(number + offset, cells)
        number += repeats
    tab.fill_down(merges)
    return tab


def _times(element: Element, what: str) -> int:
    return max(int(element.get(f"{_TABLE}number-{what}", 1)), 1)


def _text(cell: Element) -> str:
    """A cell's value, which may have more digits than it shows; or else its words."""
    value = next(filter(None, (cell.get(_OFFICE + key) for key in _VALUES)), None)
    if value and cell.get(_ERROR) != "error":
        return _TIME.sub(r"\1:\2:\3", value.removesuffix("T00:00:00"))
    for gap in cell.iter():
        if gap.tag in (f"{_TEXT}s", f"{_TEXT}tab", f"{_TEXT}line-break"):
            gap.text = " "
    return tidy("\n".join("".join(line.itertext()) for line in cell.findall(f"{_TEXT}p")))
