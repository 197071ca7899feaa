"""A hex map as a few SVG shapes, traced from its picture so that the two always agree.

Matplotlib's own SVG has an element for every hex and tree, and is several times the size.
"""

import functools
from collections.abc import Iterable, Iterator
from typing import Any

import attrs
import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.text import Text

from campaign.board.graph import Board
from campaign.report.map_picture import draw_map
from campaign.report.map_sheet import centres_of

HEX = 100
"""SVG units between the centres of neighbouring hexes."""
_LARGEST_LETTERS = 0.34 * HEX
_LEADING = 1.1
_MARGIN = 0.5
"""Hexes beyond the picture's frame, on which the grid's letters stand."""
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_ABOVE = {"top": 0.0, "center": 0.5, "bottom": 1.0}

Point = tuple[int, int]
Shape = dict[str, str | float]
"""The attributes of an SVG path."""


@attrs.frozen
class Lettering:
    """One line of words, by a point on its baseline."""

    words: str
    x: int
    y: int
    size: int
    anchor: str
    bold: bool
    colour: str


@attrs.frozen
class Tracing:
    """A map, with its north-west corner at the origin."""

    title: str
    note: str
    size: Point
    spots: dict[str, Point]
    shapes: list[Shape]
    letterings: list[Lettering]
    key: list[tuple[str, Shape]]
    """Each entry of the legend, drawn about the origin."""


@functools.lru_cache(maxsize=8)
def trace_map(board: Board) -> Tracing:
    """All that `draw_map` puts on the board, in the same order."""
    figure = draw_map(board)
    axes, legend = figure.axes[0], figure.legends[0]
    (west, east), (south, north) = axes.get_xlim(), axes.get_ylim()
    points = 72 * figure.get_figwidth() * axes.get_position().width
    pen = _Pen(np.array([west, north]) - _MARGIN, HEX * (east - west) / points)
    artists = sorted([*axes.collections, *axes.lines], key=lambda artist: artist.get_zorder())
    centres, names = centres_of(board), [text.get_text() for text in legend.get_texts()]
    return Tracing(
        title=board.graph["name"],
        note=f"{board.graph['provenance'].capitalize()} map. {board.graph['credit']}",
        size=tuple(pen.at((east + _MARGIN, south + _MARGIN)).tolist()),
        spots=dict(zip(centres, map(tuple, pen.at([*centres.values()]).tolist()), strict=True)),
        shapes=[shape for shape in map(pen.shape, artists) if shape["d"]],
        letterings=[line for text in axes.texts for line in pen.lettering(text)],
        key=list(zip(names, map(_swatch, legend.legend_handles), strict=True)),
    )


@attrs.frozen
class _Pen:
    """Turns Matplotlib's artists, measured in hexes and points, into shapes."""

    corner: Any
    point: float

    def at(self, hexes: Any) -> Any:
        return np.rint((np.asarray(hexes) - self.corner) * HEX).astype(int)

    def shape(self, artist: Any) -> Shape:
        if isinstance(artist, Line2D):
            return _marks(artist, self.at(artist.get_xydata()), self.point)
        edge, filled = artist.get_edgecolor()[0], isinstance(artist, PolyCollection)
        return {
            "d": _path(self.at(path.vertices) for path in artist.get_paths()),
            "fill": to_hex(artist.get_facecolor()[0]) if filled else "none",
            "stroke": to_hex(edge),
            "stroke-opacity": round(float(edge[3]), 2),
            "stroke-width": round(float(artist.get_linewidth()[0] * self.point), 1),
            "stroke-linecap": artist.get_capstyle() or "butt",
        }

    def lettering(self, text: Text) -> Iterator[Lettering]:
        size = min(float(text.get_fontsize()) * self.point, _LARGEST_LETTERS)
        (x, y), lines = self.at(text.get_position()).tolist(), text.get_text().split("\n")
        top = y - _ABOVE[text.get_verticalalignment()] * len(lines) * _LEADING * size
        anchor, bold = _ANCHORS[text.get_horizontalalignment()], text.get_fontweight() == "bold"
        colour = to_hex(text.get_color())
        for number, words in enumerate(lines):
            baseline = round(top + (number * _LEADING + 0.9) * size)
            yield Lettering(words, x, baseline, round(size), anchor, bold, colour)


def _marks(line: Any, spots: Any, point: float) -> Shape:
    """A line's marker on each spot. A dot is a stroke of no length, which is the shortest."""
    width, colour = line.get_markersize() * point, to_hex(line.get_markerfacecolor())
    shape: Shape = {"opacity": line.get_alpha() or 1, "stroke-linecap": "round"}
    if line.get_marker() == "o":
        dots = "".join(f"M{x} {y}h0" for x, y in spots.tolist())
        return shape | {"d": dots, "stroke": colour, "stroke-width": round(width)}
    style = MarkerStyle(line.get_marker())
    corners = style.get_path().transformed(style.get_transform()).to_polygons()[0]
    outline = np.rint(np.multiply(corners, (width, -width))).astype(int)
    return shape | {
        "d": _path(spot + outline for spot in spots),
        "fill": colour,
        "stroke": to_hex(line.get_markeredgecolor()),
        "stroke-width": round(line.get_markeredgewidth() * point, 1),
    }


def _swatch(handle: Any) -> Shape:
    if not isinstance(handle, Line2D):
        colour = to_hex(handle.get_facecolor())
        return {"d": "M-20 0l10-17h20l10 17-10 17h-20z", "fill": colour, "stroke": "#5c523c"}
    if handle.get_marker() != "None":
        return _marks(handle, np.zeros((1, 2), int), 3.5)
    width = 3 * handle.get_linewidth()
    return {"d": "M-20 0h40", "stroke": to_hex(handle.get_color()), "stroke-width": width}


def _path(lines: Iterable[Any]) -> str:
    """Each line as its start, then the steps from point to point."""
    parts = []
    for line in lines:
        steps = " ".join(map(str, np.diff(line, axis=0).ravel().tolist()))
        parts.append(f"M{line[0, 0]} {line[0, 1]}l{steps}")
    return "".join(parts).replace(" -", "-")
