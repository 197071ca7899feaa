"""The part of a hex board where something happened, as pictures to lay marks between."""

import io
from collections.abc import Collection

import attrs
import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from campaign.board.graph import Board
from campaign.engine.records import Array
from campaign.report.map_names import draw_places
from campaign.report.map_picture import draw_ground
from campaign.report.map_sheet import PAPER, Sheet, centres_of, part_of

_INCHES, _DOTS_AN_INCH = 4.8, 220
_NAMES_APART = 42
"""Points."""
_MARGIN = 1.5
_LEAST_HEXES = (24.0, 16.0)
"""The narrowest and the shallowest view, so that a lone mark still has surroundings."""


@attrs.frozen
class Backdrop:
    """Two PNG pictures of one window on a board."""

    ground: bytes
    names: bytes
    """Clear but for the places' names, to go over the marks."""
    window: tuple[float, float, float, float]
    """West, north, width and height, in hexes."""


def draw_backdrop(board: Board, hexes: Collection[str]) -> Backdrop:
    """A view that takes in all these hexes."""
    at = centres_of(board)
    low, high = _window(np.array([at[label] for label in hexes]), np.array(list(at.values())))

    def sheet(overhang: float) -> Sheet:
        (west, north), (east, south) = low - overhang, high + overhang
        seen = (label for label, (x, y) in at.items() if west < x < east and north < y < south)
        figure = Figure(figsize=tuple((high - low) * _INCHES / max(high - low)), facecolor=PAPER)
        return Sheet(part_of(board, seen), figure, (0, 0, 1, 1), (*low, *high))

    ground, names = sheet(2), sheet(-0.6)
    draw_ground(ground)
    draw_places(names, _NAMES_APART)
    names.figure.set_facecolor("none")
    return Backdrop(_png(ground.figure), _png(names.figure), (*low, *(high - low)))


def _window(marks: Array, board: Array) -> tuple[Array, Array]:
    """The north-west and south-east corners of a view of the marks, kept on the board."""
    first, last = board.min(axis=0) - _MARGIN, board.max(axis=0) + _MARGIN
    size = np.maximum(np.ptp(marks, axis=0) + 2 * _MARGIN, _LEAST_HEXES)
    size = np.minimum(np.maximum(size, size[::-1] * (1, 0.5)), last - first)
    middle = (marks.min(axis=0) + marks.max(axis=0)) / 2
    low = np.clip(middle - size / 2, first, last - size)
    return low, low + size


def _png(figure: Figure) -> bytes:
    """With a palette, a map takes a third of the room."""
    unpacked = {"compress_level": 0}
    figure.savefig(drawn := io.BytesIO(), format="png", dpi=_DOTS_AN_INCH, pil_kwargs=unpacked)
    Image.open(drawn).quantize(128).save(packed := io.BytesIO(), "png")
    return packed.getvalue()
