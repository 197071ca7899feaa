"""A picture of a board, in the manner of a printed wargame map."""

import math
import textwrap
from collections.abc import Iterable
from itertools import chain, cycle
from string import digits
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from campaign.board.graph import Board
from campaign.board.grid import centre

_PAPER, _INK, _GRID = "#fbf7ea", "#2b2118", "#5c523c"
_WATER, _ROAD, _HIGHWAY = "#4f97c9", "#85592f", "#a32a1c"
_COLOURS = {
    "clear": "#f0e7c5",
    "woods": "#a9c48b",
    "hill": "#d9b374",
    "wooded_hill": "#929e5c",
    "town": "#cdbfb4",
    "river": "#c4dfea",
}
_SPARE_COLOURS = ("#d8c3dc", "#e8b9a4", "#b7d3c8", "#c5c9e0", "#e6d58a", "#cfcfc4", "#dba9b4")
_TREES = ("o", "#5f8a4c", ((-0.2, 0.13), (0.22, 0.09), (-0.02, -0.22)))
# Marker, colour and offsets from the centre of the hex.
_SYMBOLS = {
    "woods": _TREES,
    "wooded_hill": ("o", "#4c6636", _TREES[2]),
    "hill": ("^", "#a67a38", ((-0.17, 0.12), (0.17, -0.12))),
    "town": ("s", "#4a3c36", ((-0.2, -0.2), (0.2, -0.2), (-0.2, 0.2), (0.2, 0.2))),
}
_FEATURE_MARKERS = "XDP*vp"
_CORNERS = np.array([(math.cos(a), math.sin(a)) for a in np.arange(6) * math.pi / 3]) / 3**0.5
_OUTWARD = {"north": (0, -0.5), "east": (0.45, 0), "south": (0, 0.5), "west": (-0.45, 0)}
# The weights of a quadratic Bezier curve's three control points, at nine steps along it.
_BEND = np.array([((1 - t) ** 2, 2 * t * (1 - t), t**2) for t in np.linspace(0, 1, 9)])

_MOST_INCHES = 14.0
_MOST_INCHES_A_HEX = 0.6
_MOST_GRID_MARKS = 70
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


def draw_map(graph: Board) -> Figure:
    """Draw terrain, rivers, roads, features, places, the grid and a legend on a new figure."""
    sheet = _Sheet(graph)
    legend = [*_draw_terrain(sheet), *_draw_roads(sheet), *_draw_features(sheet)]
    _draw_rivers(sheet)
    _draw_grid_marks(sheet)
    _draw_places(sheet)
    _draw_margins(sheet, legend)
    return sheet.figure


class _Sheet:
    """A figure scaled to a board. Its axes count in hexes, east and south."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.at = {label: centre(hex_["q"], hex_["r"]) for label, hex_ in board.nodes.items()}
        east, south = np.max(list(self.at.values()), axis=0)
        inches = min(_MOST_INCHES_A_HEX, _MOST_INCHES / (max(east, south) + 2))
        self.points_a_hex = 72 * inches
        wide, high = (east + 2) * inches, (south + 2) * inches
        width, height = max(wide + 0.6, 8), high + 1.9
        self.figure = Figure(figsize=(width, height), facecolor=_PAPER)
        frame = ((1 - wide / width) / 2, 1.25 / height, wide / width, high / height)
        self.axes = self.figure.add_axes(frame, xlim=(-1, east + 1), ylim=(south + 1, -1))
        self.axes.set_axis_off()

    def hexes_by(self, attribute: str) -> dict[str, list[str]]:
        """The hexes that have each value of an attribute, or each member of a set of values."""
        groups: dict[str, list[str]] = {}
        for label, hex_ in self.board.nodes.items():
            value = hex_[attribute]
            for name in [value] if isinstance(value, str) else sorted(value or ()):
                groups.setdefault(name, []).append(label)
        return groups

    def centres(self, hexes: Iterable[str]) -> Any:
        return np.array([self.at[label] for label in hexes]).reshape(-1, 2)

    def boxes(self, hexes: Iterable[str]) -> Any:
        """The lower left and upper right corners, in pixels, of the middle part of each hex."""
        corners = self.centres(hexes)[:, None] + [(-0.25, 0.25), (0.25, -0.25)]
        return self.axes.transData.transform(corners.reshape(-1, 2)).reshape(-1, 2, 2)

    def lines(self, curves: list[Any], colour: str, width: float, **style: Any) -> None:
        """Draw curves with a line whose width is given in hexes."""
        points = width * self.points_a_hex
        self.axes.add_collection(LineCollection(curves, colors=colour, linewidths=points, **style))

    def marks(self, spots: Any, marker: str, width: float, **style: Any) -> Line2D:
        """Put a marker, whose width is given in hexes, on each spot."""
        points = width * self.points_a_hex
        return self.axes.plot(*spots.T, marker=marker, markersize=points, linestyle="", **style)[0]

    def write(self, x: float, y: float, words: str, **style: Any) -> Text:
        return _plain(self.axes.text(x, y, words, **{"ha": "center", "va": "center", **style}))


def _plain(text: Text) -> Text:
    """Show a user's words as typed, never as mathematics or TeX."""
    text.set(parse_math=False, usetex=False, color=_INK, family="DejaVu Serif")
    return text


def _draw_terrain(sheet: _Sheet) -> list[tuple[Artist, str]]:
    legend: list[tuple[Artist, str]] = []
    groups = sheet.hexes_by("terrain")
    others = sorted(groups.keys() - _COLOURS.keys())
    colours = _COLOURS | dict(zip(others, cycle(_SPARE_COLOURS)))
    for terrain in filter(groups.__contains__, colours):
        centres = sheet.centres(groups[terrain])
        outlines = centres[:, None] + _CORNERS
        style: dict[str, Any] = {"facecolor": colours[terrain], "edgecolor": (_GRID, 0.4)}
        width = 0.02 * sheet.points_a_hex
        sheet.axes.add_collection(PolyCollection(outlines, linewidth=width, **style))
        if terrain in _SYMBOLS:
            marker, colour, offsets = _SYMBOLS[terrain]
            spots = (centres[:, None] + offsets).reshape(-1, 2)
            sheet.marks(spots, marker, 0.21, color=colour, markeredgewidth=0, alpha=0.7)
        legend.append((Patch(**style), terrain))
    return legend


def _draw_rivers(sheet: _Sheet) -> None:
    rivers = sheet.board.subgraph(sheet.hexes_by("terrain").get("river", ()))
    sheet.lines(_curves(sheet, rivers, rivers), _WATER, 0.5, capstyle="round", zorder=3)


def _curves(sheet: _Sheet, part: Board, network: Board) -> list[Any]:
    """Part of a network as curves from hexside to hexside, which meet at junctions' centres."""
    curves = []
    for label in part:
        middle = np.array(sheet.at[label])
        sides = list((sheet.centres(part[label]) + middle) / 2)
        if len(sides) == len(network[label]) == 2:
            curves.append(_BEND @ [sides[0], middle, sides[1]])
            continue
        if len(network[label]) == 1:
            borders = sorted(sheet.board.nodes[label]["borders"])
            sides += [middle + _OUTWARD[border] for border in borders[:1]]
        curves += [[side, middle] for side in sides]
    return curves


def _draw_roads(sheet: _Sheet) -> list[tuple[Artist, str]]:
    legend: list[tuple[Artist, str]] = []
    kinds = (("road", "road", _ROAD, 0.07), ("all_weather", "all-weather road", _HIGHWAY, 0.14))
    network = _edges_with(sheet.board, "road")
    for attribute, name, colour, width in kinds:
        if curves := _curves(sheet, _edges_with(network, attribute), network):
            sheet.lines(curves, _PAPER, width + 0.08, capstyle="butt", zorder=3.5)
            sheet.lines(curves, colour, width, capstyle="round", zorder=4)
            legend.append((Line2D([], [], color=colour, linewidth=22 * width), name))
    return legend


def _edges_with(board: Board, attribute: str) -> Board:
    return board.edge_subgraph(pair for pair, edge in board.edges.items() if edge[attribute])


def _draw_features(sheet: _Sheet) -> list[tuple[Artist, str]]:
    legend: list[tuple[Artist, str]] = []
    style: dict[str, Any] = {"color": "white", "markeredgecolor": _INK, "zorder": 6}
    features = sorted(sheet.hexes_by("features").items())
    for (feature, hexes), marker in zip(features, cycle(_FEATURE_MARKERS)):
        sheet.marks(sheet.centres(hexes), marker, 0.42, **style)
        legend.append((Line2D([], [], marker=marker, markersize=8, linestyle="", **style), feature))
    return legend


def _draw_grid_marks(sheet: _Sheet) -> None:
    """Column letters along the north and south edges, and hex numbers along all four."""
    borders = sheet.hexes_by("borders")
    every = math.ceil(max(map(len, borders.values())) / _MOST_GRID_MARKS)
    for border, hexes in borders.items():
        for label in hexes[::every]:
            x, y = sheet.at[label]
            letters = label.rstrip(digits)
            if border in ("north", "south"):
                outside = sheet.axes.get_ylim()[border == "north"]
                upright = 90 if len(letters) > 2 else 0
                sheet.write(x, outside, letters, size=6.5, rotation=upright)
                if every == 1:
                    sheet.write(x, y, label.removeprefix(letters), size=5.5, zorder=5)
            else:
                outside = sheet.axes.get_xlim()[border == "east"]
                sheet.write(outside, y, label.removeprefix(letters), size=6.5)


def _draw_places(sheet: _Sheet) -> None:
    """Each name takes the spot beside its hex where it hides least. Towns are in capitals."""
    places = {name: hexes[0] for name, hexes in sheet.hexes_by("place").items()}
    terrain = sheet.hexes_by("terrain")
    towns = terrain.get("town", [])
    dots = sheet.centres(places.values())
    sheet.marks(dots, "o", 0.24, color=_INK, markeredgecolor=_PAPER, zorder=5)
    taken = sheet.boxes(chain(places.values(), towns, *sheet.hexes_by("features").values()))
    water = sheet.boxes(terrain.get("river", ()))
    frame = sheet.axes.bbox.padded(-0.3 * sheet.points_a_hex * sheet.figure.dpi / 72)
    halo = [withStroke(linewidth=2.2, foreground=_PAPER)]
    for name in sorted(places, key=lambda name: places[name] not in towns):
        x, y = sheet.at[places[name]]
        text = sheet.write(x, y, "", size=7.5, weight="bold", path_effects=halo, zorder=7)
        words = name.upper() if places[name] in towns else name
        spots = [
            {"text": lines, "position": (x + east, y + south), "ha": across, "va": down}
            for lines in (textwrap.fill(words, 10, break_long_words=False), words)
            for east, south, across, down in _NAME_SPOTS
        ]
        text.set(**min(spots, key=lambda spot: _harm(text, spot, frame, taken, water)))
        taken = np.append(taken, [text.get_window_extent().get_points()], axis=0)


def _harm(text: Text, spot: dict[str, Any], frame: Bbox, *layers: Any) -> list[int]:
    """Whether the text would leave the frame at a spot, then how many boxes a layer it hides."""
    text.set(**spot)
    low, high = text.get_window_extent().get_points()
    hidden = [((low < boxes[:, 1]) & (boxes[:, 0] < high)).all(axis=1).sum() for boxes in layers]
    return [low[0] < frame.x0 or high[0] > frame.x1, *hidden]


def _draw_margins(sheet: _Sheet, legend: list[tuple[Artist, str]]) -> None:
    """The title above the map; the legend, provenance and credit below it."""
    figure, about = sheet.figure, sheet.board.graph
    inch = 1 / figure.get_figheight()
    _plain(figure.text(0.5, 1 - 0.3 * inch, about["name"], size=17, ha="center", va="center"))
    key = figure.legend(
        [handle for handle, _ in legend],
        [name.replace("_", " ") for _, name in legend],
        loc="center",
        bbox_to_anchor=(0.5, 0.8 * inch),
        ncols=int(figure.get_figwidth() / 1.3),
        frameon=False,
        fontsize=9,
    )
    for text in key.get_texts():
        _plain(text)
    note = f"{about['provenance'].capitalize()} map. {about['credit']}"
    note = textwrap.fill(note, int(14 * figure.get_figwidth()))
    _plain(figure.text(0.5, 0.32 * inch, note, size=7.5, ha="center", va="center"))
