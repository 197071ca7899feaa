"""The letters and numbers round a map, by which a reader finds a hex."""

import math
from string import digits

from campaign.report.map_sheet import Sheet

_MOST_MARKS = 70
_INSET = 1.6
"""Hexes from the margin, past which a mark would be too far from its hex."""


def draw_grid_marks(sheet: Sheet) -> None:
    """Name each column, or lettered row, at both its ends, and number the hexes of every border."""
    if not sheet.board.graph["pointy"] and _is_plain_grid(sheet):
        _write_rulers(sheet)
        return
    borders = sheet.hexes_by("borders")
    every = math.ceil(max(map(len, borders.values())) / _MOST_MARKS)
    lettered_rows = sheet.board.graph["pointy"] and not next(iter(sheet.board)).isdigit()
    ends = ("west", "east") if lettered_rows else ("north", "south")
    for border, hexes in borders.items():
        for label in hexes[::every]:
            hex_ = sheet.board.nodes[label]
            line, number = _halves(label)
            if border in ends:
                _write_outside(sheet, border, label, line)
                if every == 1 and not hex_["place"]:
                    sheet.write(*sheet.at[label], number, size=5.5, zorder=5)
            elif every > 1 or hex_["borders"].isdisjoint(ends):
                _write_outside(sheet, border, label, number)


def _is_plain_grid(sheet: Sheet) -> bool:
    """Whether hexes are numbered by column and straight row."""
    if not all(label.isdigit() for label in sheet.board):
        return False
    return all(max(ys) - min(ys) < 0.9 for ys in _lines(sheet, 1).values())


def _lines(sheet: Sheet, axis: int) -> dict[str, list[float]]:
    """How far east each column's hexes lie, or how far south each row's."""
    lines: dict[str, list[float]] = {}
    for label, at in sheet.at.items():
        lines.setdefault(_halves(label)[axis], []).append(at[axis])
    return lines


def _write_rulers(sheet: Sheet) -> None:
    """Number columns and rows in the margins: along a ragged edge the two would mingle."""
    for axis, margins in enumerate((sheet.axes.get_ylim(), sheet.axes.get_xlim())):
        lines = sorted(_lines(sheet, axis).items())
        for number, spots in lines[:: math.ceil(len(lines) / _MOST_MARKS)]:
            along = (min(spots) + max(spots)) / 2
            for margin in margins:
                x, y = (margin, along) if axis else (along, margin)
                sheet.write(x, y, number, size=6.5, rotation=90 * (len(number) > 2 and not axis))


def _halves(label: str) -> tuple[str, str]:
    """What names a hex's column or lettered row, and the number that follows it."""
    cut = len(label.rstrip(digits)) or len(label) // 2
    return label[:cut], label[cut:]


def _write_outside(sheet: Sheet, border: str, label: str, words: str) -> None:
    """Write beyond a hex: in the margin or, where the board is cut away, just outside the hex."""
    x, y = sheet.at[label]
    west, east = sheet.axes.get_xlim()
    south, north = sheet.axes.get_ylim()
    margins = {"west": (west, y), "east": (east, y), "north": (x, north), "south": (x, south)}
    spot = margins[border]
    if (far := math.dist(spot, (x, y))) > _INSET:
        spot = x + (spot[0] - x) / far, y + (spot[1] - y) / far
    upright = len(words) > 2 and border in ("north", "south")
    sheet.write(*spot, words, size=6.5, rotation=90 * upright)
