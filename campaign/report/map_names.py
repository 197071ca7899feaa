"""The names of places on a map, each set where it hides least."""

import math
import textwrap
from itertools import chain
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from campaign.report.map_sheet import INK, PAPER, Sheet

_TOWNS = ("town", "fortress")
# Where a name may stand beside its hex, best first: east, south, and the text's alignment.
_NAME_SPOTS = (
    (0.0, -0.45, "center", "bottom"),
    (0.0, 0.5, "center", "top"),
    (0.5, 0.0, "left", "center"),
    (-0.5, 0.0, "right", "center"),
    (0.35, -0.35, "left", "bottom"),
    (-0.35, 0.35, "right", "top"),
    (0.35, 0.35, "left", "top"),
    (-0.35, -0.35, "right", "bottom"),
)


def draw_places(sheet: Sheet, apart: float = 0) -> None:
    """Each name takes the spot beside its hex where it hides least. Towns are in capitals.

    Of places that are not so many points `apart`, only the chief one is shown.
    """
    places = _chief_places(sheet, apart / sheet.points_a_hex)
    terrain = sheet.hexes_by("terrain")
    towns = [label for name in _TOWNS for label in terrain.get(name, ())]
    dots = sheet.centres(places.values())
    sheet.marks(dots, "o", max(0.24, 3.6 / sheet.points_a_hex), color=INK, mec=PAPER, zorder=5)
    taken = sheet.boxes(chain(places.values(), towns, *sheet.hexes_by("features").values()))
    water = sheet.boxes(terrain.get("river", ()))
    roads = sheet.boxes(chain(*(pair for pair, edge in sheet.board.edges.items() if edge["road"])))
    frame = sheet.axes.bbox.padded(-0.3 * sheet.points_a_hex * sheet.figure.dpi / 72)
    halo = [withStroke(linewidth=2.2, foreground=PAPER)]
    # Without this, each name would keep a canvas as large as the figure to measure itself on.
    ruler = RendererAgg(1, 1, sheet.figure.dpi)  # type: ignore[no-untyped-call]
    for name in places:
        x, y = sheet.at[places[name]]
        text = sheet.write(x, y, "", size=7.5, weight="bold", path_effects=halo, zorder=7)
        words = name.upper() if places[name] in towns else name
        spots = [
            {"text": lines, "position": (x + east, y + south), "ha": across, "va": down}
            for lines in (textwrap.fill(words, 10, break_long_words=False), words)
            for east, south, across, down in _NAME_SPOTS
        ]
        layers = taken, water, roads
        text.set(**min(spots, key=lambda spot: _harm(text, spot, ruler, frame, *layers)))
        taken = np.append(taken, [text.get_window_extent(ruler).padded(3, 0).get_points()], axis=0)


def _chief_places(sheet: Sheet, hexes_apart: float) -> dict[str, str]:
    """Places and their hexes: first any that the board is named for, then towns, then the rest."""
    board, chosen = sheet.board, dict[str, str]()
    places = {name: hexes[0] for name, hexes in sheet.hexes_by("place").items()}

    def rank(name: str) -> tuple[bool, bool]:
        return name not in board.graph["name"], board.nodes[places[name]]["terrain"] not in _TOWNS

    for name in sorted(places, key=rank):
        at = sheet.at[places[name]]
        if all(math.dist(at, sheet.at[other]) >= hexes_apart for other in chosen.values()):
            chosen[name] = places[name]
    return chosen


def _harm(text: Text, spot: dict[str, Any], ruler: Any, frame: Bbox, *layers: Any) -> list[int]:
    """Move the text to a spot: whether it leaves the frame, then the boxes it hides by layer."""
    text.set(**spot)
    low, high = text.get_window_extent(ruler).get_points()
    hidden = [((low < boxes[:, 1]) & (boxes[:, 0] < high)).all(axis=1).sum() for boxes in layers]
    return [low[0] < frame.x0 or high[0] > frame.x1, *hidden]
