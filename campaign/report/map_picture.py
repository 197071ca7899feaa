"""A picture of a board, in the manner of a printed wargame map."""

import colorsys
import textwrap
from collections.abc import Iterable
from itertools import chain, count, cycle
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from campaign.board.graph import Board
from campaign.report.map_grid_marks import draw_grid_marks
from campaign.report.map_names import draw_places
from campaign.report.map_regions import draw_regions
from campaign.report.map_sheet import INK, PAPER, Sheet, centres_of, part_of, plain

_GRID, _WATER, _ROAD, _HIGHWAY = "#5c523c", "#4f97c9", "#85592f", "#a32a1c"
_OUTLINES = {"sea": "#39759c", "qattara": _GRID, "fortress": "#5a1f14"}
_COLOURS = {
    "clear": "#f0e7c5",
    "woods": "#a9c48b",
    "hill": "#d9b374",
    "wooded_hill": "#929e5c",
    "town": "#cdbfb4",
    "river": "#c4dfea",
    "escarpment": "#cf9f62",
    "fortress": "#c9705a",
    "qattara": "#aeb39a",
    "rough": "#dcc596",
    "forest": "#8fb67f",
    "mountain": "#ab9482",
    "city": "#d98f7a",
    "tundra": "#c9cba3",
    "mud": "#94744f",
    "oilfield": "#e3ac48",
    "ruins": "#6f6a68",
    "ice": "#eef6fa",
    "water": "#6fa8cf",
    "sea": "#a9d0e2",
}
_SPARE_COLOURS = ("#d8c3dc", "#e8b9a4", "#b7d3c8", "#c5c9e0", "#e6d58a", "#cfcfc4", "#dba9b4")
_TREES = ("o", "#5f8a4c", ((-0.2, 0.13), (0.22, 0.09), (-0.02, -0.22)))
# Marker, colour and offsets from the centre of the hex.
_SYMBOLS = {
    "woods": _TREES,
    "wooded_hill": ("o", "#4c6636", _TREES[2]),
    "hill": ("^", "#a67a38", ((-0.17, 0.12), (0.17, -0.12))),
    "town": ("s", "#4a3c36", ((-0.2, -0.2), (0.2, -0.2), (-0.2, 0.2), (0.2, 0.2))),
    "escarpment": ("v", "#7d5122", ((-0.23, -0.1), (0.23, -0.1), (0, 0.2))),
    "forest": ("o", "#466f3f", _TREES[2]),
    "mountain": ("^", "#574538", ((-0.23, 0.13), (0.23, 0.13), (0, -0.2))),
    "qattara": ("D", "#e9ead9", ((-0.2, -0.12), (0.2, -0.12), (0, 0.22))),
}
_FEATURE_MARKERS = "XDP*vp"
_HEXSIDE_COLOURS = ("#1c1c1c", "#1f62a8", "#7a3b8f", "#2e7041", "#c9641a")
_OUTWARD = {"north": (0, -0.5), "east": (0.45, 0), "south": (0, 0.5), "west": (-0.45, 0)}
# The weights of a quadratic Bezier curve's three control points, at nine steps along it.
_BEND = np.array([((1 - t) ** 2, 2 * t * (1 - t), t**2) for t in np.linspace(0, 1, 9)])

_MARGIN = 1
_MOST_INCHES = 14.0
_MOST_INCHES_A_HEX = 0.6


def draw_map(graph: Board) -> Figure:
    """Draw terrain, rivers, roads, regions, features, places, the grid and a legend."""
    sheet = _whole_sheet(graph)
    legend = [*_draw_terrain(sheet), *_draw_roads(sheet), *_draw_hexsides(sheet)]
    legend += [*draw_regions(sheet), *_draw_features(sheet)]
    _draw_rivers(sheet)
    draw_grid_marks(sheet)
    draw_places(sheet)
    _draw_margins(sheet, legend)
    return sheet.figure


def draw_ground(sheet: Sheet) -> None:
    """Draw only terrain, roads, hexsides and rivers."""
    _draw_terrain(sheet)
    _draw_roads(sheet)
    _draw_hexsides(sheet)
    _draw_rivers(sheet)


def terrain_colours(printed: Iterable[str], later: Iterable[str] = ()) -> dict[str, str]:
    """A colour for each terrain on a map, and for each that only comes about in play."""
    others = dict.fromkeys(it for it in (*sorted(printed), *sorted(later)) if it not in _COLOURS)
    mixed = (to_hex(colorsys.hls_to_rgb(n * 0.382 % 1, 0.6 + n % 3 / 14, 0.4)) for n in count())
    return _COLOURS | dict(zip(others, chain(_SPARE_COLOURS, mixed), strict=False))


def _whole_sheet(board: Board) -> Sheet:
    """The whole board, with margins for a title and a legend."""
    centres = list(centres_of(board).values())
    low, high = np.min(centres, axis=0) - _MARGIN, np.max(centres, axis=0) + _MARGIN
    inches = min(_MOST_INCHES_A_HEX, _MOST_INCHES / max(high - low))
    wide, deep = (high - low) * inches
    width, height = max(wide + 0.6, 8), deep + 1.9
    figure = Figure(figsize=(width, height), facecolor=PAPER)
    frame = ((1 - wide / width) / 2, 1.25 / height, wide / width, deep / height)
    return Sheet(board, figure, frame, (*low, *high))


def _draw_terrain(sheet: Sheet) -> list[tuple[Artist, str]]:
    legend: list[tuple[Artist, str]] = []
    groups = sheet.hexes_by("terrain")
    colours = terrain_colours(groups)
    for terrain in filter(groups.__contains__, colours):
        centres = sheet.centres(groups[terrain])
        outlines = sheet.outlines(groups[terrain])
        style: dict[str, Any] = {"facecolor": colours[terrain], "edgecolor": (_GRID, 0.4)}
        if terrain == "sea":
            style["edgecolor"] = (_WATER, 0.3)
        width = 0.02 * sheet.points_a_hex
        sheet.axes.add_collection(PolyCollection(outlines, linewidth=width, **style))
        if terrain in _SYMBOLS:
            marker, colour, offsets = _SYMBOLS[terrain]
            spots = (centres[:, None] + offsets).reshape(-1, 2)
            sheet.marks(spots, marker, 0.21, color=colour, markeredgewidth=0, alpha=0.7)
        legend.append((Patch(**style), terrain))
    for terrain, colour in _OUTLINES.items():
        inside = dict.fromkeys(groups.get(terrain, ()))
        sides = sheet.hexsides((a, b) for a in inside for b in sheet.board[a] if b not in inside)
        sheet.lines(sides, colour, 0.08, capstyle="round", zorder=2.5)
    return legend


def _draw_hexsides(sheet: Sheet) -> list[tuple[Artist, str]]:
    legend: list[tuple[Artist, str]] = []
    groups: dict[str, list[tuple[str, str]]] = {}
    for pair, edge in sheet.board.edges.items():
        for feature in edge["features"]:
            groups.setdefault(feature, []).append(pair)
    for (feature, pairs), colour in zip(sorted(groups.items()), cycle(_HEXSIDE_COLOURS)):
        sheet.lines(sheet.hexsides(pairs), colour, 0.2, capstyle="round", zorder=3.2)
        legend.append((Line2D([], [], color=colour, linewidth=3.5), f"{feature} hexside"))
    return legend


def _draw_rivers(sheet: Sheet) -> None:
    rivers = part_of(sheet.board, sheet.hexes_by("terrain").get("river", ()))
    sheet.lines(_curves(sheet, rivers, rivers), _WATER, 0.5, capstyle="round", zorder=3)


def _curves(sheet: Sheet, part: Board, network: Board) -> list[Any]:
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


def _draw_roads(sheet: Sheet) -> list[tuple[Artist, str]]:
    legend: list[tuple[Artist, str]] = []
    kinds = [("road", "road", _ROAD, 0.09), ("all_weather", "all-weather road", _HIGHWAY, 0.14)]
    network = _edges_with(sheet.board, "road")
    for attribute, name, colour, width in kinds:
        if curves := _curves(sheet, _edges_with(network, attribute), network):
            sheet.lines(curves, PAPER, width + 0.08, capstyle="butt", zorder=3.5)
            sheet.lines(curves, colour, width, capstyle="round", zorder=4)
            legend.append((Line2D([], [], color=colour, linewidth=22 * width), name))
    return legend


def _edges_with(board: Board, attribute: str) -> Board:
    return nx.Graph((a, b, edge) for a, b, edge in board.edges(data=True) if edge[attribute])


def _draw_features(sheet: Sheet) -> list[tuple[Artist, str]]:
    legend: list[tuple[Artist, str]] = []
    style: dict[str, Any] = {"color": "white", "markeredgecolor": INK, "zorder": 6}
    features = sorted(sheet.hexes_by("features").items())
    for (feature, hexes), marker in zip(features, cycle(_FEATURE_MARKERS)):
        sheet.marks(sheet.centres(hexes), marker, 0.42, **style)
        legend.append((Line2D([], [], marker=marker, markersize=8, linestyle="", **style), feature))
    return legend


def _draw_margins(sheet: Sheet, legend: list[tuple[Artist, str]]) -> None:
    """The title above the map; the legend, provenance and credit below it."""
    figure, about = sheet.figure, sheet.board.graph
    inch = 1 / figure.get_figheight()
    plain(figure.text(0.5, 1 - 0.3 * inch, about["name"], size=17, ha="center", va="center"))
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
        plain(text)
    note = f"{about['provenance'].capitalize()} map. {about['credit']}"
    note = textwrap.fill(note, int(14 * figure.get_figwidth()))
    plain(figure.text(0.5, 0.32 * inch, note, size=7.5, ha="center", va="center"))
