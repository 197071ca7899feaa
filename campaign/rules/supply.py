"""Lines of supply: roads from a friendly edge, short paths to them, and isolation.

Each trace leaves its hexes in the search, for `is_reached` to read.
"""

from campaign.board.arrays import Crossing
from campaign.board.going import UNLIMITED, Meeting, go_freely, meeting
from campaign.board.search import is_reached, reached, seed, spread, start
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.records import Numbers
from campaign.rules.events import SUPPLY
from campaign.rules.pieces import HexPosition, Pile, Unit
from campaign.rules.weather import WeatherPosition, least_road, open_crossings
from campaign.rules.zones import heed_enemy


class SupplyPosition(WeatherPosition):
    rim: Numbers
    """The hexes on the board's edges."""


@rule
def trace_roads(position: SupplyPosition, side: int) -> None:
    """Reach the supply roads: free of enemy zones to a friendly edge, over water by bridges."""
    going = position.going
    go_freely(going, UNLIMITED)
    going.least_road, going.off_road, going.crossings = least_road(position), 0, Crossing.BRIDGE
    heed_enemy(position, side, Meeting.BARRED, Meeting.PASS)
    going.crossings &= position.sides[side].crossings
    start(position)
    for id_ in position.rim:
        hex_ = position.hexes[id_]
        leads_home = hex_.edges & position.sides[side].edges and hex_.road >= going.least_road
        if leads_home and meeting(going, hex_) == Meeting.PASS:
            seed(position, hex_, False)
    spread(position)


@rule
def edges_supplied(position: SupplyPosition, side: int) -> int:
    """The edges to which a side's supply roads lead."""
    trace_roads(position, side)
    edges = 0
    for id_ in reached(position):
        edges |= position.hexes[id_].edges
    return edges


@rule
def trace_supply(position: SupplyPosition, side: int, length: int) -> None:
    """Reach the hexes that have a path of at most some length to a supply road."""
    trace_roads(position, side)
    trace_paths(position, side, length)


@rule
def trace_paths(position: SupplyPosition, side: int, length: int) -> None:
    """Go on from the hexes reached, round enemy units, and over water only by a crossing.

    A path may end on open water, where a swimmer stands.
    """
    going = position.going
    go_freely(going, length)
    going.crossings, going.water = open_crossings(position, side), Meeting.STOP
    heed_enemy(position, side, Meeting.PASS, Meeting.PASS)
    spread(position)


@rule
def log_line(position: HexPosition, unit: Unit) -> None:
    """After its side's trace of supply, log a combat unit whose line has been cut or restored."""
    if unit.fights and unit.pile == Pile.BOARD:
        cut_off = not is_reached(position, position.hexes[unit.hex])
        if cut_off != unit.cut_off:
            unit.cut_off = cut_off
            log(position, SUPPLY, unit.id, unit.side, not cut_off)


@rule
def trace_escape(position: SupplyPosition, side: int) -> None:
    """Reach the hexes that are not isolated: those with a path free of enemy zones to any edge."""
    go_freely(position.going, UNLIMITED)
    position.going.water = Meeting.PASS
    heed_enemy(position, side, Meeting.STOP, Meeting.PASS)
    start(position)
    for id_ in position.rim:
        met = meeting(position.going, position.hexes[id_])
        if met != Meeting.BARRED:
            seed(position, position.hexes[id_], met == Meeting.STOP)
    spread(position)
