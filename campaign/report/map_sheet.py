"""A figure scaled to a hex board, to draw on in hexes."""

from collections.abc import Iterable
from typing import Any

import networkx as nx
import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from campaign.board.graph import Board
from campaign.board.grid import centre

PAPER, INK = "#fbf7ea", "#2b2118"


def centres_of(board: Board) -> dict[str, tuple[float, float]]:
    """How far east and south each hex lies."""
    pointy = board.graph["pointy"]
    return {label: centre(hex_["q"], hex_["r"], pointy) for label, hex_ in board.nodes.items()}


def part_of(board: Board, hexes: Iterable[str]) -> Board:
    """Some hexes, in the order given. A `subgraph` may list them in the order of their hashes."""
    part: Board = nx.Graph()
    part.graph.update(board.graph)
    part.add_nodes_from((label, board.nodes[label]) for label in hexes)
    part.add_edges_from(edge for edge in board.edges(part, data=True) if edge[1] in part)
    return part


class Sheet:
    """A board on a frame of a figure. Its axes count in hexes, east and south."""

    def __init__(self, board: Board, figure: Figure, frame: Any, window: Any) -> None:
        """The frame is in fractions of the figure; the window is west, north, east and south."""
        self.board, self.figure, self.at = board, figure, centres_of(board)
        west, north, east, south = window
        self.axes = figure.add_axes(frame, xlim=(west, east), ylim=(south, north))
        self.axes.set_axis_off()
        self.points_a_hex = 72 * figure.get_figwidth() * frame[2] / (east - west)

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

    def outlines(self, hexes: Iterable[str]) -> Any:
        """The six corners of each hex."""
        angles = (np.arange(6) + self.board.graph["pointy"] / 2) * np.pi / 3
        return self.centres(hexes)[:, None] + np.c_[np.cos(angles), np.sin(angles)] / 3**0.5

    def hexsides(self, pairs: Iterable[tuple[str, str]]) -> list[Any]:
        """The two ends of the side that each pair of hexes shares."""
        ends = []
        for one, other in map(self.centres, pairs):
            half = (other - one)[::-1] * (1, -1) / 12**0.5
            ends.append([(one + other) / 2 - half, (one + other) / 2 + half])
        return ends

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
        return plain(self.axes.text(x, y, words, **{"ha": "center", "va": "center", **style}))


def plain(text: Text) -> Text:
    """Show a user's words as typed, never as mathematics or TeX."""
    text.set(parse_math=False, usetex=False, color=INK, family="DejaVu Serif")
    return text
