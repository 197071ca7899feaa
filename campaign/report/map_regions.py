"""The boundaries and names of a map's regions."""

import textwrap
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke

from campaign.report.map_sheet import PAPER, Sheet

_COLOUR = "#7a3b8f"
_MOST_TRIED = 300
"""Hexes of a region in which its name is tried."""
_WORDS = np.array([0.4, 1])
"""A name is wide, so what lies east or west of it counts as nearer."""


def draw_regions(sheet: Sheet) -> list[tuple[Artist, str]]:
    """Only if some regions touch: those that a river divides need no line. Nor does a coast."""
    hexes = sheet.board.nodes
    region = {label: hex_["region"] for label, hex_ in hexes.items()}
    pairs = [(a, b) for a, b in sheet.board.edges if region[a] != region[b]]
    if not any(region[a] and region[b] for a, b in pairs):
        return []
    inland = [pair for pair in pairs if all(hexes[it]["terrain"] != "sea" for it in pair)]
    sheet.lines(sheet.hexsides(inland), _COLOUR, 0.09, alpha=0.55, capstyle="butt", zorder=2.7)
    rims = {label for pair in pairs for label in pair}
    halo = [withStroke(linewidth=2.5, foreground=PAPER, alpha=0.7)]
    for name, labels in sheet.hexes_by("region").items():
        busy = [it for it in labels if it in rims or hexes[it]["place"] or hexes[it]["borders"]]
        x, y = _clearest(sheet.centres(labels), sheet.centres(busy))
        words = textwrap.fill(name.replace("_", " ").upper(), 14, break_long_words=False)
        text = sheet.write(x, y, words, size=11, style="italic", path_effects=halo, zorder=4.5)
        text.set_color(_COLOUR)
    return [(Line2D([], [], color=_COLOUR, alpha=0.55, linewidth=2), "region boundary")]


def _clearest(spots: Any, busy: Any) -> Any:
    """The spot that is farthest from the busy ones and, of equals, nearest the middle."""
    middle, spots = spots.mean(axis=0), spots[:: 1 + len(spots) // _MOST_TRIED]
    room = [np.hypot(*((busy - spot) * _WORDS).T).min(initial=99) for spot in spots]
    return spots[np.argmax(room - 0.05 * np.hypot(*(spots - middle).T))]
