"""Flat-topped hexes in columns, or pointy-topped ones in rows: coordinates and labels."""

import re
from string import ascii_uppercase
from typing import NamedTuple

# Axial steps to three neighbours. The other three are their opposites, so these meet every
# adjacent pair once.
FORWARD_STEPS = ((0, 1), (1, 0), (1, -1))

_LABEL = re.compile(r"\s*([A-Za-z]+)[\s\-\u2010-\u2015]*([0-9]{1,9})\s*")
_NUMBERED = re.compile(r"\s*([0-9]{1,9})(?:[\s.\-\u2010-\u2015]+([0-9]{1,9}))?\s*")
_LABEL_OR_WORD = re.compile(r"[A-Za-z]+[\s\-\u2010-\u2015]*[0-9]+\b|[^\s,;]+")


class Cell(NamedTuple):
    """A hex by column, from 1 in the west, and row, from 0 in the north.

    Flat-topped, every second column lies half a hex lower. Pointy-topped, every second row lies
    half a hex further east. On a board staggered `even`, it is the first, third and so on that do.
    """

    column: int
    row: int

    def axial(self, pointy: bool = False, even: bool = False) -> tuple[int, int]:
        """The coordinates (q, r), in which each direction is the same step from every hex."""
        across = self.column - 1
        if pointy:
            return across - (self.row + even) // 2, self.row
        return across, self.row - (across + even) // 2


def distance(a: tuple[int, int], b: tuple[int, int]) -> int:
    """The number of steps between two hexes, given their axial coordinates."""
    dq, dr = a[0] - b[0], a[1] - b[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


def centre(q: float, r: float, pointy: bool = False) -> tuple[float, float]:
    """How far east and south of the first hex a hex lies, with neighbours one unit apart."""
    return (q + r / 2, r * 3**0.5 / 2) if pointy else (q * 3**0.5 / 2, r + q / 2)


def letters(index: int) -> str:
    """The name of a column or row, counted from 0: A to Z, AA to ZZ, AAA..."""
    repeats, letter = divmod(index, 26)
    return ascii_uppercase[letter] * (repeats + 1)


def diagonal_label(cell: Cell, even: bool = False) -> str:
    """Letters name the column; a number names a line running north-east."""
    return f"{letters(cell.column - 1)}{cell.row + (cell.column - even) // 2 + 1}"


def row_label(cell: Cell, first_row: int = 0, first_number: int = 1, even: bool = False) -> str:
    """Letters name the row; a number names a line running north-east."""
    number = first_number + cell.column - 1 + (cell.row + 1 - even) // 2
    return f"{letters(first_row + cell.row)}{number}"


def numbered_label(cell: Cell, digits: int = 2) -> str:
    """The column and then the row, each counted from 1 and padded with zeros."""
    return f"{cell.column:0{digits}}{cell.row + 1:0{digits}}"


def numbered_cells(text: str, digits: int) -> list[Cell]:
    """What "0102", "01.02" or "102" may mean, where labels give so many digits to the row."""
    match = _NUMBERED.fullmatch(text)
    if not match:
        return []
    if match[2]:
        return [Cell(int(match[1]), int(match[2]) - 1)]
    # Four digits on a wide board are a short label, or a full one that has lost its zeros.
    cuts = sorted({digits, 2}) if len(match[1]) == 4 else [digits]
    pairs = (divmod(int(match[1]), 10**cut) for cut in cuts)
    return [Cell(column, row - 1) for column, row in pairs]


def split_label(text: str) -> tuple[str, int] | None:
    """The letters and number of a label typed as "GG36", "gg-36" or "GG 36"; else None."""
    match = _LABEL.fullmatch(text)
    return (match[1].upper(), int(match[2])) if match else None


def labels_in(text: str) -> list[str]:
    """The labels in a line of them, as typed. A stray word is kept, for the caller to refuse."""
    return _LABEL_OR_WORD.findall(text)
