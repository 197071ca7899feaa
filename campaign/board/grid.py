"""Flat-topped hexes in columns: their coordinates and their labels."""

import re
from string import ascii_uppercase
from typing import NamedTuple

# Axial steps to the neighbours south, south-east and north-east. The other three are their
# opposites, so these meet every adjacent pair once.
FORWARD_STEPS = ((0, 1), (1, 0), (1, -1))

_LABEL = re.compile(r"\s*([A-Za-z]+)[\s\-\u2010-\u2015]*([0-9]{1,9})\s*")
_LABEL_OR_WORD = re.compile(r"[A-Za-z]+[\s\-\u2010-\u2015]*[0-9]+\b|[^\s,;]+")


class Cell(NamedTuple):
    """A hex by column, from 1 in the west, and row, from 0 in the north.

    Even columns lie half a hex lower than odd ones.
    """

    column: int
    row: int

    @property
    def axial(self) -> tuple[int, int]:
        """The coordinates (q, r), in which each direction is the same step from every hex."""
        q = self.column - 1
        return q, self.row - q // 2


def distance(a: tuple[int, int], b: tuple[int, int]) -> int:
    """The number of steps between two hexes, given their axial coordinates."""
    dq, dr = a[0] - b[0], a[1] - b[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


def centre(q: int, r: int) -> tuple[float, float]:
    """How far east and south of the first hex a hex lies, with neighbours one unit apart."""
    return q * 3**0.5 / 2, r + q / 2


def diagonal_label(cell: Cell) -> str:
    """Letters name the column (A-Z, AA-ZZ, AAA...); a number names a line running north-east."""
    repeats, letter = divmod(cell.column - 1, 26)
    return f"{ascii_uppercase[letter] * (repeats + 1)}{cell.row + cell.column // 2 + 1}"


LABEL_SCHEMES = {"diagonal": diagonal_label}


def split_label(text: str) -> tuple[str, int] | None:
    """The letters and number of a label typed as "GG36", "gg-36" or "GG 36"; else None."""
    match = _LABEL.fullmatch(text)
    return (match[1].upper(), int(match[2])) if match else None


def labels_in(text: str) -> list[str]:
    """The labels in a line of them, as typed. A stray word is kept, for the caller to refuse."""
    return _LABEL_OR_WORD.findall(text)
