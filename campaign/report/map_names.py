"""The names of places on a map, each set where it hides least."""

import textwrap
from itertools import chain
from typing import Any

import numpy as np
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from campaign.report.map_sheet import INK, PAPER, Sheet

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


def draw_places(sheet: Sheet, *, crowd: bool = True) -> None:
    """Each name takes the spot beside its hex where it hides least. Towns are in capitals.

    Unless names may `crowd`, one that finds no free spot is left out.
    """
    places = {name: hexes[0] for name, hexes in sheet.hexes_by("place").items()}
    terrain = sheet.hexes_by("terrain")
    towns = terrain.get("town", [])
    dots = sheet.centres(places.values())
    sheet.marks(dots, "o", 0.24, color=INK, markeredgecolor=PAPER, zorder=5)
    taken = sheet.boxes(chain(places.values(), towns, *sheet.hexes_by("features").values()))
    water = sheet.boxes(terrain.get("river", ()))
    frame = sheet.axes.bbox.padded(-0.3 * sheet.points_a_hex * sheet.figure.dpi / 72)
    halo = [withStroke(linewidth=2.2, foreground=PAPER)]
    for name in sorted(places, key=lambda name: places[name] not in towns):
        x, y = sheet.at[places[name]]
        text = sheet.write(x, y, "", size=7.5, weight="bold", path_effects=halo, zorder=7)
        words = name.upper() if places[name] in towns else name
        spots = [
            {"text": lines, "position": (x + east, y + south), "ha": across, "va": down}
            for lines in (textwrap.fill(words, 10, break_long_words=False), words)
            for east, south, across, down in _NAME_SPOTS
        ]
        best = min(spots, key=lambda spot: _harm(text, spot, frame, taken, water))
        if any(_harm(text, best, frame, taken)) and not crowd:
            text.remove()
            continue
        taken = np.append(taken, [text.get_window_extent().get_points()], axis=0)


def _harm(text: Text, spot: dict[str, Any], frame: Bbox, *layers: Any) -> list[int]:
    """Move the text to a spot: whether it leaves the frame, then the boxes it hides by layer."""
    text.set(**spot)
    low, high = text.get_window_extent().get_points()
    hidden = [((low < boxes[:, 1]) & (boxes[:, 0] < high)).all(axis=1).sum() for boxes in layers]
    return [low[0] < frame.x0 or high[0] > frame.x1, *hidden]
