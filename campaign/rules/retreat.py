"""Retreats: a set number of hexes, whatever the ground costs, and clear of the enemy."""

from campaign.board.arrays import distance
from campaign.board.going import Meeting
from campaign.board.search import is_reached
from campaign.engine.kernels import rule
from campaign.rules.movement import find_reach, in_reach, reachable
from campaign.rules.pieces import Hex, HexPosition, Unit
from campaign.rules.stacking import has_room
from campaign.rules.zones import heed_enemy


@rule
def find_retreat(position: HexPosition, unit: Unit, hexes: int) -> None:
    """Find the reach of a retreat over the ground and crossings that `position.going` allows."""
    going = position.going
    going.allowance, going.off_road, going.pays_for_terrain = hexes, 1, False
    going.water = Meeting.BARRED
    heed_enemy(position, unit.side, Meeting.BARRED, Meeting.BARRED)
    find_reach(position, position.hexes[unit.hex], 0)


@rule
def may_end_retreat(position: HexPosition, unit: Unit, hex_: Hex) -> bool:
    """A retreat just found ends at its full distance, or where the ground halts it, with room."""
    if not (in_reach(position, hex_) and is_reached(position, hex_)):
        return False
    far_enough = distance(position.hexes[unit.hex], hex_) == position.going.allowance
    fits = has_room(position, unit.side, hex_, unit.load, True, False)
    return (far_enough or hex_.stopped) and fits


@rule
def has_retreat(position: HexPosition, unit: Unit, off_board: bool) -> bool:
    """Whether a retreat just found can end anywhere: on the board or, if allowed, off it."""
    for id_ in reachable(position):
        hex_ = position.hexes[id_]
        if (off_board and hex_.may_exit) or may_end_retreat(position, unit, hex_):
            return True
    return False
