"""After an attack: retreats, routed by their owners, and the attacker's advance."""

from campaign.board.going import Meeting, meeting
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.fredericksburg.pieces import Hex, Kind, Position, Stage, Unit
from campaign.games.fredericksburg.refusals import Refusal
from campaign.games.fredericksburg.rules.combat import is_fresh
from campaign.games.fredericksburg.rules.command import leave_board
from campaign.games.fredericksburg.rules.ground import enter, go_as
from campaign.games.fredericksburg.rules.movement import why_not_exit_by
from campaign.rules.events import ADVANCED, RETREATED, Cause
from campaign.rules.pieces import army
from campaign.rules.placement import eliminate, forget_reach
from campaign.rules.retreat import find_retreat, has_retreat, may_end_retreat
from campaign.rules.stacking import has_room
from campaign.rules.zones import in_enemy_zone


@rule
def find_retreats(position: Position, unit: Unit) -> None:
    go_as(position, unit)
    forget_reach(position)
    find_retreat(position, unit, position.rules.retreat)


@rule
def settle(position: Position) -> None:
    """Go on to the next retreat, or else the advance. A unit with no retreat is eliminated."""
    cursor, now = position.cursor, position.now
    for unit in position.units:
        if unit.retreating:
            find_retreats(position, unit)
            if has_retreat(position, unit, True):
                cursor.unit, now.side = unit.id, unit.side
                return
            eliminate(position, unit, Cause.NO_RETREAT)
    cursor.unit = NOBODY
    if cursor.stage == Stage.FALLING_BACK:
        now.side = NOBODY
    else:
        now.side, cursor.stage = cursor.player, Stage.ADVANCING
        _close_unless_advancing(position)


@rule
def retreat(position: Position, unit: Unit, hex_: Hex, edge: int) -> int:
    """Retreat to a hex or, given an edge, off the board by way of that hex."""
    find_retreats(position, unit)
    if edge:
        refusal = why_not_exit_by(position, hex_, edge)
        if refusal:
            return refusal
        leave_board(position, unit, hex_, edge)
    elif may_end_retreat(position, unit, hex_):
        unit.retreating = unit.by_road = False
        enter(position, unit, hex_, RETREATED)
    else:
        return Refusal.BAD_RETREAT
    settle(position)
    return ALLOWED


@rule
def why_not_advance(position: Position, unit: Unit) -> int:
    if not unit.committed:
        return Refusal.CANNOT_ADVANCE
    target = position.hexes[position.cursor.target]
    go_as(position, unit)
    position.going.water = Meeting.BARRED
    afloat = target.water and position.hexes[unit.hex].water
    if afloat or meeting(position.going, target) == Meeting.BARRED:
        return Refusal.BAD_GROUND
    fits = has_room(position, unit.side, target, unit.load, True, False)
    return ALLOWED if fits else Refusal.OVERSTACKED


@rule
def advance(position: Position, unit: Unit) -> int:
    refusal = why_not_advance(position, unit)
    if refusal:
        return refusal
    unit.committed = unit.by_road = False
    enter(position, unit, position.hexes[position.cursor.target], ADVANCED)
    _close_unless_advancing(position)
    return ALLOWED


@rule
def _close_unless_advancing(position: Position) -> None:
    for unit in army(position, position.cursor.player):
        if why_not_advance(position, unit) == ALLOWED:
            return
    close_engagement(position)


@rule
def close_engagement(position: Position) -> None:
    for unit in army(position, position.cursor.player):
        unit.committed = False
    position.cursor.stage, position.cursor.target = Stage.OPENING, NOWHERE


@rule
def is_engaged(position: Position, unit: Unit) -> bool:
    """A combat unit in an enemy zone that has yet to attack or, if it is artillery, to fire."""
    fresh = unit.fights and is_fresh(unit) and not (unit.fired and unit.kind == Kind.ARTILLERY)
    return fresh and in_enemy_zone(position, unit.side, position.hexes[unit.hex])


@rule
def fall_back(position: Position) -> None:
    """At the end of combat, engaged units that had no attack left to make must retreat."""
    for unit in army(position, position.cursor.player):
        unit.retreating = is_engaged(position, unit)
    position.cursor.stage = Stage.FALLING_BACK
    settle(position)
