"""Where everything goes on the table: the boards one below another, then a tray for each pile."""

import contextlib
import functools
from collections.abc import Collection, Iterable, Mapping
from itertools import cycle

import attrs

from campaign.board.graph import Board, find_hex
from campaign.engine.errors import CampaignError
from campaign.engine.scenario import Scenario
from campaign.engine.view import View
from campaign.report.area_boards import PLAQUE, AreaBoard, area_boards
from campaign.report.map_picture import terrain_colours
from campaign.report.map_tracing import Point, Tracing, trace_map
from campaign.report.tabletop import board_of, conversions, is_pile

TITLE, SEAT = 90, 120
"""The height of a board's title, and the width of a side's part of a tray."""
_GAP, _TRAY_HEIGHT = 30, 180
_UNSHOWN = "spare"
_COLOURS = ("#8db4e2", "#eb9a8c", "#e9c863", "#93c58b", "#b4b7bd", "#c9a5dc", "#f4ab66", "#7fcfc8")
_DARK = ("#1f4f94", "#a5281b", "#85650a", "#2b6b2a", "#43474f", "#6b3590", "#a8500a", "#116963")


@attrs.frozen
class Colours:
    """A side's counters, and its lines and lettering."""

    light: str
    dark: str


@attrs.frozen
class Plan:
    """Measured in SVG units, east and south."""

    size: Point
    colours: Mapping[str, Colours]
    boards: list[tuple[int, Tracing | AreaBoard]]
    """Each with the top of its drawing, which its title stands above."""
    trays: Mapping[str, tuple[int, int, int, int]]
    """Each pile's left, top, width and height."""
    spots: Mapping[str, Point]
    """The middle of every hex, area and objective."""
    scenario: Scenario
    plaque = PLAQUE

    def ground(self, hex_: str, terrain: str) -> tuple[str, bool]:
        """The colour of a hex that has turned to some terrain, and whether its point is up."""
        board, _ = board_of(self.scenario, hex_)
        later = frozenset({terrain, *conversions(self.scenario).values()})
        return _palette(board, later)[terrain], board.graph["pointy"]

    def seat(self, pile: str, side: str) -> Point:
        """Where a side's counters lie in a tray."""
        left, top, width, height = self.trays[pile]
        number = list(self.colours).index(side)
        return left + width * (2 * number + 1) // (2 * len(self.colours)), top + height - SEAT // 2


def plan_table(scenario: Scenario, view: View, places: Iterable[str]) -> Plan:
    """A plan with trays for the piles among these places."""
    graphs = scenario.ruleset.boards
    areas = dict(area_boards(scenario, view.facts.get("factors", ())))
    boards, spots, bottom = [], dict[str, Point](), 0
    for name, graph in graphs.items():
        board, top = areas.get(name) or trace_map(graph), bottom + TITLE
        prefix = f"{name}:" if len(graphs) > 1 and name not in areas else ""
        if prefix:
            board = attrs.evolve(board, title=f"{name}: {board.title}")
        spots |= {prefix + label: (x, y + top) for label, (x, y) in board.spots.items()}
        boards.append((top, board))
        bottom = top + board.size[1] + _GAP
    for objective in view.facts.get("holders", ()):
        spots[objective] = spots[_hexes_named(graphs, objective)[0]]
    tray = max(SEAT * len(scenario.sides) + _GAP, 2 * SEAT)
    width = max([tray + 2 * _GAP, *(board.size[0] for _, board in boards)])
    trays = _trays(sorted(set(filter(is_pile, places)) - {_UNSHOWN}), tray, width, bottom)
    height = max([bottom, *(top + deep + _GAP for _, top, _, deep in trays.values())])
    colours = dict(zip(scenario.sides, cycle(map(Colours, _COLOURS, _DARK, strict=True))))
    return Plan((width, height), colours, boards, trays, spots, scenario)


@functools.lru_cache(maxsize=16)
def _palette(board: Board, later: frozenset[str]) -> dict[str, str]:
    return terrain_colours({hex_["terrain"] for hex_ in board.nodes.values()}, later)


def _hexes_named(boards: Mapping[str, Board], text: str) -> list[str]:
    """The hexes that a label or a place's name, perhaps after "theater:", could mean."""
    theater, _, name = (part.strip() for part in text.rpartition(":"))
    found = []
    for key in [theater] if theater else boards:
        with contextlib.suppress(CampaignError):
            found.append(f"{key}:" * (len(boards) > 1) + find_hex(boards[key], name))
    return found


def _trays(
    piles: Collection[str], width: int, room: int, top: int
) -> dict[str, tuple[int, int, int, int]]:
    """In rows, in the middle of the room."""
    columns = max(1, min(len(piles), (room - _GAP) // (width + _GAP)))
    left = (room - columns * (width + _GAP) + _GAP) // 2
    trays = {}
    for number, pile in enumerate(piles):
        row, column = divmod(number, columns)
        corner = left + column * (width + _GAP), top + row * (_TRAY_HEIGHT + _GAP)
        trays[pile] = (*corner, width, _TRAY_HEIGHT)
    return trays
