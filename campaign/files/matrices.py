"""Reading a matrix of payoffs from a spreadsheet's file."""

import csv
import io
import re
from pathlib import Path

from campaign.engine.errors import CampaignError
from campaign.files.text import read_text

_ASIDE = re.compile(r"#|sep=|totals?$", re.IGNORECASE)


def read_matrix(path: Path) -> list[list[float]]:
    """Rows of numbers. A first row or column that holds no number is taken for labels."""
    text = read_text(path).replace("\N{MINUS SIGN}", "-")
    separator = next((mark for mark in "\t;," if mark in text), " ")
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, _trimmed(row)) for row in reader]
    except csv.Error as error:
        raise CampaignError(f"{path.name}: line {reader.line_num}: {error}") from None
    lines = [(n, row) for n, row in rows if row and not _ASIDE.match(row[0])]
    if lines and (not lines[0][1][0] or all(_number(cell) is None for cell in lines[0][1])):
        del lines[0]
    first = int(all(_number(row[0]) is None for _, row in lines))
    return [[_payoff(cell, f"{path.name}: line {n}") for cell in row[first:]] for n, row in lines]


def _trimmed(row: list[str]) -> list[str]:
    while row and not row[-1].strip():
        row.pop()
    return [cell.strip() for cell in row]


def _number(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None


def _payoff(cell: str, place: str) -> float:
    if (number := _number(cell)) is None:
        raise CampaignError(f'{place}: "{cell}" is not a number')
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", cell):
        raise CampaignError(f'{place}: the comma in "{cell}" could mark thousands or decimals')
    return number
