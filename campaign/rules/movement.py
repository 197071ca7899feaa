"""A unit's reach: the hexes where its move, or its retreat, could end. Stacking is apart."""

from campaign.board.search import reached, search_from
from campaign.engine.kernels import rule
from campaign.engine.records import Numbers
from campaign.engine.tables import span
from campaign.rules.pieces import Hex, HexPosition

_LAST_REACH = 2**31 - 1


@rule
def reachable(position: HexPosition) -> Numbers:
    """The hexes of the reach last found."""
    return span(position.reachable, 0, position.marks.reachable)


@rule
def in_reach(position: HexPosition, hex_: Hex) -> bool:
    return hex_.reach == position.marks.reach


@rule
def _new_reach(position: HexPosition) -> None:
    if position.marks.reach == _LAST_REACH:
        position.marks.reach = 0
        for hex_ in position.hexes:
            hex_.reach = 0
    position.marks.reach += 1
    position.marks.reachable = 0


@rule
def _extend(position: HexPosition, by_road: bool) -> None:
    """Add the hexes just searched. A unit may leave the board where it has one more step."""
    marks, going = position.marks, position.going
    number, count = marks.reach, marks.reachable
    for id_ in reached(position):
        hex_ = position.hexes[id_]
        if hex_.reach != number:
            hex_.reach, hex_.by_road, hex_.may_exit = number, by_road, False
            position.reachable[count] = id_
            count += 1
        if hex_.edges and not hex_.stopped:
            step = 1 if hex_.road >= going.least_road else going.off_road
            hex_.may_exit |= step > 0 and hex_.spent + step <= going.allowance
    marks.reachable = count


@rule
def keep_reach(position: HexPosition) -> None:
    """Take the hexes just searched as a unit's reach."""
    _new_reach(position)
    _extend(position, False)


@rule
def find_reach(position: HexPosition, start: Hex, road_bonus: int) -> None:
    """Find the reach of `position.going`. A move wholly along roads goes further by the bonus."""
    search_from(position, start)
    keep_reach(position)
    going = position.going
    if road_bonus and start.road >= going.least_road:
        going.allowance += road_bonus
        going.off_road = 0
        search_from(position, start)
        _extend(position, True)
