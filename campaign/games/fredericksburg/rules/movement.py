"""Movement in a battle: one unit at a time, once a turn."""

from campaign.board.arrays import distance
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.fredericksburg.pieces import Gift, Hex, Phase, Position, Stage, Unit
from campaign.games.fredericksburg.refusals import Refusal
from campaign.games.fredericksburg.rules.command import has_command, leave_board
from campaign.games.fredericksburg.rules.ground import enter, go_as, go_with, is_train
from campaign.games.fredericksburg.rules.jackson import travels_with
from campaign.rules.events import MOVED
from campaign.rules.movement import find_reach, in_reach
from campaign.rules.pieces import Pile, stack
from campaign.rules.placement import forget_reach
from campaign.rules.stacking import has_room


@rule
def why_not_stir(position: Position, unit: Unit) -> int:
    """Whether a unit on the board may still move, in a battle turn or strategically."""
    if unit.pile != Pile.BOARD:
        return Refusal.NOT_ON_BOARD
    if unit.moved:
        return Refusal.HAS_MOVED
    if unit.disrupted:
        return Refusal.DISRUPTED
    if unit.hidden:
        return Refusal.HIDDEN
    if position.cursor.stage == Stage.HIDING:
        return Refusal.WRONG_PHASE
    if position.now.phase == Phase.MOVEMENT and not has_command(position, unit):
        return Refusal.TWO_GRAND_DIVISIONS
    if unit.crossings or unit.gift == Gift.HIDES_STACK:
        for other in stack(position, position.hexes[unit.hex]):
            if unit.crossings and not is_train(other):
                return Refusal.BRIDGE_IN_USE
            if other.hidden and other.disrupted:
                return Refusal.DISRUPTED
    return ALLOWED


@rule
def find_moves(position: Position, unit: Unit) -> None:
    """Find a unit's reach. Jackson's is that of the slowest of his hidden stack."""
    if position.marks.reach_of != unit.id:
        _go_together(position, unit)
        find_reach(position, position.hexes[unit.hex], position.rules.road_bonus)
        position.marks.reach_of = unit.id


@rule
def _go_together(position: Position, unit: Unit) -> None:
    go_as(position, unit)
    for other in stack(position, position.hexes[unit.hex]):
        if travels_with(unit, other):
            go_with(position, other)


@rule
def _find_way(position: Position, unit: Unit, hex_: Hex) -> None:
    """Find enough of a unit's reach to tell whether a hex is in it. Most moves are short."""
    here = position.hexes[unit.hex]
    direct = distance(here, hex_) + 1
    if position.marks.reach_of != unit.id and direct < unit.movement:
        _go_together(position, unit)
        position.going.allowance = min(position.going.allowance, direct)
        forget_reach(position)
        find_reach(position, here, 0)
        if in_reach(position, hex_):
            return
    find_moves(position, unit)


@rule
def why_not_end_in(position: Position, unit: Unit, hex_: Hex) -> int:
    """Whether a move can end in a hex, given the reach just found."""
    if not in_reach(position, hex_) or hex_.id == unit.hex:
        return Refusal.OUT_OF_REACH
    load, fighters = unit.load, 1
    if unit.gift == Gift.HIDES_STACK:
        fighters = 0
        for other in stack(position, position.hexes[unit.hex]):
            load += other.load * other.hidden
            fighters += other.fights and other.hidden
    fits = has_room(position, unit.side, hex_, load, fighters == 1, hex_.by_road)
    return ALLOWED if fits else Refusal.OVERSTACKED


@rule
def spend_move(position: Position, unit: Unit) -> None:
    unit.moved = True
    cursor = position.cursor
    cursor.unit, cursor.stage = NOBODY, Stage.MOVING
    cursor.commands |= unit.command


@rule
def go_to(position: Position, unit: Unit, hex_: Hex) -> None:
    """Make a move that has been checked."""
    by_road = hex_.by_road
    for other in stack(position, position.hexes[unit.hex]):
        if travels_with(unit, other):
            spend_move(position, other)
            other.by_road = by_road
            position.course.unit_moves += 1
            enter(position, other, hex_, MOVED)


@rule
def move(position: Position, unit: Unit, hex_: Hex) -> int:
    refusal = why_not_stir(position, unit)
    if refusal:
        return refusal
    _find_way(position, unit, hex_)
    refusal = why_not_end_in(position, unit, hex_)
    if refusal:
        return refusal
    go_to(position, unit, hex_)
    return ALLOWED


@rule
def why_not_exit_by(position: Position, via: Hex, edge: int) -> int:
    """Whether the reach just found leads off the board."""
    if not via.edges & edge:
        return Refusal.NOT_THAT_EDGE
    return ALLOWED if in_reach(position, via) and via.may_exit else Refusal.OUT_OF_REACH


@rule
def exit_board(position: Position, unit: Unit, via: Hex, edge: int) -> int:
    refusal = why_not_stir(position, unit)
    if refusal:
        return refusal
    find_moves(position, unit)
    refusal = why_not_exit_by(position, via, edge)
    if refusal:
        return refusal
    # A stack lists seniors first, so each headquarters is in the pile before its units.
    for other in stack(position, position.hexes[unit.hex]):
        if travels_with(unit, other):
            spend_move(position, other)
            leave_board(position, other, via, edge)
    return ALLOWED
