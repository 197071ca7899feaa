"""Hot spots laid out for a page: circles on a hex board, and bars for a board of named areas."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping

import attrs

from campaign.board.graph import Board
from campaign.report.hot_spots import HotSpots
from campaign.report.map_backdrop import Backdrop, draw_backdrop
from campaign.report.map_sheet import centres_of

_MOST_CIRCLES = 9_000
"""On one board, over all variants and kinds."""
_MOST_BARS = 16
_WIDEST = 1 / 32
"""The radius of the largest circle, as a share of the map's width."""


@attrs.frozen
class Mark:
    """A circle or a bar. Its `size` is a radius in hexes, or a share of the longest bar."""

    place: str
    rate: float
    size: float
    at: tuple[float, float] | None = None


@attrs.frozen
class Panel:
    """One kind of thing in one variant."""

    total: float
    marks: list[Mark]
    left_out: int
    """Quieter places that have no mark."""


@attrs.frozen
class Atlas:
    """One board's panels, by variant and kind. All panels of a kind share a scale."""

    name: str
    board: Board
    backdrop: Backdrop | None
    """None for a board of named areas."""
    peaks: Mapping[str, Mark]
    """The largest mark of each kind."""
    panels: Mapping[str, Mapping[str, Panel]]

    def whereabouts(self, mark: Mark) -> str:
        """An area's name, or a hex's label with the nearest place."""
        places = self.board.graph.get("places")
        if not (mark.at and places):
            return mark.place
        at = centres_of(self.board)
        nearest = min(places, key=lambda name: math.dist(at[places[name]], at[mark.place]))
        return f"{mark.place} ({'' if places[nearest] == mark.place else 'nearest to '}{nearest})"


def atlases(boards: Mapping[str, Board], spots: HotSpots) -> Iterator[Atlas]:
    """An atlas for each board on which anything happened."""
    for name, board in boards.items():
        kinds: dict[str, dict[str, dict[str, float]]] = {}
        for variant, rates in spots.rates.items():
            for (kind, place), rate in rates.items():
                if place in board:
                    kinds.setdefault(kind, {v: {} for v in spots.rates})[variant][place] = rate
        if kinds:
            yield _atlas(board.graph.get("name", name), board, dict(sorted(kinds.items())))


def _atlas(name: str, board: Board, kinds: Mapping[str, Mapping[str, dict[str, float]]]) -> Atlas:
    backdrop = None
    if all("terrain" in node for node in board.nodes.values()):
        hexes = {hex_ for rates in kinds.values() for places in rates.values() for hex_ in places}
        backdrop = draw_backdrop(board, hexes)
    panels: dict[str, dict[str, Panel]] = {}
    peaks = {}
    for kind, rates in kinds.items():
        marks = _circles(board, backdrop, rates, len(kinds)) if backdrop else _bars(rates)
        peaks[kind] = max((m for each in marks.values() for m in each), key=lambda m: m.rate)
        for variant, places in rates.items():
            left_out = len(places.keys() - {mark.place for mark in marks[variant]})
            panel = Panel(sum(places.values()), marks[variant], left_out)
            panels.setdefault(variant, {})[kind] = panel
    return Atlas(name, board, backdrop, peaks, panels)


def _circles(
    board: Board, backdrop: Backdrop, rates: Mapping[str, dict[str, float]], kinds: int
) -> dict[str, list[Mark]]:
    """A circle's area follows its rate. The busiest come first, so that they hide no others."""
    at, most = centres_of(board), _MOST_CIRCLES // len(rates) // kinds
    peak = max(rate for places in rates.values() for rate in places.values())
    radius = max(0.5, backdrop.window[2] * _WIDEST)
    return {
        variant: [
            Mark(hex_, rate, radius * math.sqrt(rate / peak), at[hex_])
            for hex_, rate in list(places.items())[:most]
        ]
        for variant, places in rates.items()
    }


def _bars(rates: Mapping[str, dict[str, float]]) -> dict[str, list[Mark]]:
    """Every variant lists the same areas, in the same order."""
    peaks: Counter[str] = Counter()
    for places in rates.values():
        peaks |= Counter(places)
    busiest = peaks.most_common(_MOST_BARS)
    return {
        variant: [Mark(a, places.get(a, 0), places.get(a, 0) / busiest[0][1]) for a, _ in busiest]
        for variant, places in rates.items()
    }
