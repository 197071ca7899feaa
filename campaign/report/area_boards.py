"""A board of named areas, each a plaque that stands as near its true position as there is room."""

import itertools
import math
from collections.abc import Collection, Iterator, Mapping

import attrs
import numpy as np

from campaign.board.graph import Board
from campaign.engine.scenario import Scenario
from campaign.report.map_tracing import Point

PLAQUE = (350, 190)
_PITCH = np.add(PLAQUE, 24)
_MARGIN = 50
_STRETCHES = np.linspace(0.7, 1.6, 10)
"""How much longer than a degree of longitude one of latitude may be drawn."""
_EMPTIEST = 12
"""A board with this many times its plaques' room is not worth its true positions."""


@attrs.frozen
class Area:
    name: str
    home: str | None = None
    objectives: Mapping[str, str] = attrs.Factory(dict)
    position: tuple[float, float] | None = None


@attrs.frozen
class AreaBoard:
    """With its north-west corner at the origin."""

    title: str
    size: Point
    spots: dict[str, Point]
    areas: list[Area]
    note: str = ""


def area_boards(scenario: Scenario, in_play: Collection[str]) -> Iterator[tuple[str, AreaBoard]]:
    """The scenario's boards of areas.

    An option named `<board>_objectives` replaces a board's chart. That board then takes the areas
    in play that no board has, and shows no objectives.
    """
    boards = {n: b for n, b in scenario.ruleset.boards.items() if "pointy" not in b.graph}
    strays = [Area(area) for area in in_play if not any(area in b for b in boards.values())]
    for name, board in boards.items():
        areas = [_area(board, area) for area in board if area in in_play or not in_play]
        option = scenario.ruleset.options.get(chart := f"{name}_objectives")
        if option and scenario.options[chart] != option.default:
            areas, strays = [attrs.evolve(area, objectives={}) for area in areas] + strays, []
        yield name, _lay_out(board.graph.get("name", name), areas)


def _area(board: Board, name: str) -> Area:
    node = board.nodes[name]
    return Area(name, node.get("home"), node.get("objectives", {}), node.get("position"))


def _lay_out(title: str, areas: list[Area]) -> AreaBoard:
    """Areas with no position stand in rows below the rest."""
    corners = _spread({area.name: area.position for area in areas if area.position})
    rest = [area.name for area in areas if area.name not in corners]
    width, top = np.max([*corners.values()], axis=0) + _PITCH if corners else (0, 0)
    columns = max(int(width // _PITCH[0]), math.ceil(math.sqrt(len(rest))))
    for number, name in enumerate(rest):
        corners[name] = np.multiply(divmod(number, columns)[::-1], _PITCH) + np.array([0, top])
    middles = np.rint(np.array([*corners.values()]) + _PITCH / 2 + _MARGIN).astype(int)
    size = middles.max(axis=0) + _PITCH // 2 + _MARGIN
    spots = dict(zip(corners, map(tuple, middles.tolist()), strict=True))
    return AreaBoard(title, tuple(size.tolist()), spots, areas)


def _spread(positions: Mapping[str, tuple[float, float]]) -> dict[str, np.ndarray]:
    """The smallest drawing of longitudes and latitudes in which no two plaques touch."""
    degrees = np.array([*positions.values()], float).reshape(-1, 2) * (1, -1)
    gaps = np.array([abs(one - other) for one, other in itertools.combinations(degrees, 2)])
    if not len(gaps) or not gaps.any(axis=1).all():
        return {}
    drawings = (
        (degrees - degrees.min(axis=0)) * shape / (gaps * shape / _PITCH).max(axis=1).min()
        for shape in itertools.product([1], _STRETCHES)
    )
    best = min(drawings, key=_room)
    return dict(zip(positions, best, strict=True)) if _room(best) < _EMPTIEST * len(best) else {}


def _room(corners: np.ndarray) -> float:
    """In plaques."""
    return float(np.prod(corners.max(axis=0) / _PITCH + 1))
