"""Several boards in one picture."""

import io
from collections.abc import Sequence

from matplotlib.figure import Figure
from matplotlib.image import imread

from campaign.board.graph import Board
from campaign.report.map_picture import draw_map
from campaign.report.map_sheet import PAPER

_DPI = 120


def draw_maps(boards: Sequence[Board]) -> Figure:
    """One board's own figure, or images of several, one below another."""
    if len(boards) == 1:
        return draw_map(boards[0])
    images = []
    for board in boards:
        draw_map(board).savefig(file := io.BytesIO(), format="png", dpi=_DPI)
        images.append(imread(io.BytesIO(file.getvalue())))
    width, top = max(it.shape[1] for it in images), sum(it.shape[0] for it in images)
    figure = Figure((width / _DPI, top / _DPI), _DPI, facecolor=PAPER)
    for image in images:
        top -= image.shape[0]
        figure.figimage(image, (width - image.shape[1]) // 2, top)
    return figure
