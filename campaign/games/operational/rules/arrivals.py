"""Coming on: reinforcements, and movement by sea."""

from campaign.engine.bits import among
from campaign.engine.dice import Stream, happens
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY, NOWHERE, Numbers
from campaign.engine.tables import span
from campaign.games.operational.events import EMBARKED
from campaign.games.operational.pieces import (
    Hex,
    Lane,
    Objective,
    Phase,
    Position,
    Unit,
    command,
    is_afield,
    ready_pile,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules import movement
from campaign.games.operational.rules.contact import enter
from campaign.games.operational.rules.losses import remove
from campaign.games.operational.rules.victory import holds
from campaign.rules.events import APPEARED, ARRIVED, Cause
from campaign.rules.movement import reachable
from campaign.rules.pieces import Pile, army
from campaign.rules.placement import to_pile
from campaign.rules.zones import has_enemy_counters, has_enemy_troops, in_enemy_zone


@rule
def reinforce(position: Position, side: int) -> None:
    """Units that are due become ready. Those that were bought wait on the alarm."""
    cursor, alarm = position.cursor, position.sides[side].alarm
    called = alarm > 0 and alarm + position.charters[side].delay <= cursor.turn
    for unit in army(position, side):
        if unit.pile == Pile.AWAITED and unit.theater == cursor.theater:
            if called if unit.on_call else unit.arrives <= cursor.turn:
                pile = ready_pile(position, unit)
                to_pile(position, unit, pile, APPEARED)


@rule
def ports_of(position: Position, lane: Lane) -> Numbers:
    """As objectives' numbers."""
    return span(position.lane_ports, lane.first_port, lane.end_port)


@rule
def may_come_on(position: Position, unit: Unit) -> bool:
    """A lane between theaters lands its units in any but the one that they left."""
    here = unit.theater == position.cursor.theater
    if unit.pile == Pile.AT_SEA:
        return unit.lands <= position.now.day and here != position.lanes[unit.lane].between_theaters
    return unit.pile == Pile.READY and here


@rule
def is_way_in(position: Position, unit: Unit, port: Hex) -> bool:
    """A port that the side held as its turn began; or the unit's own entry hex, if it is free."""
    if port.theater != position.cursor.theater:
        return False
    if unit.pile == Pile.AT_SEA:
        for index in ports_of(position, position.lanes[unit.lane]):
            place = position.objectives[index]
            if place.hex == port.id and is_working(position, unit.side, place):
                return True
    elif unit.entry != NOWHERE:
        free = unit.fights or not port.counters & position.sides[unit.side].enemies
        return unit.entry == port.id and free and not has_enemy_troops(position, unit.side, port)
    elif port.objective != NOBODY:
        place = position.objectives[port.objective]
        return among(place.ports, unit.side) and is_working(position, unit.side, place)
    return False


@rule
def is_working(position: Position, side: int, port: Objective) -> bool:
    """An enemy can be in a held port only if he has changed sides, or retreated into it."""
    seized = has_enemy_counters(position, side, position.hexes[port.hex])
    return holds(position, side, port) and not (port.burnt or seized)


@rule
def why_not_come_on(position: Position, unit: Unit) -> int:
    if not may_come_on(position, unit) or position.now.phase != Phase.MOVEMENT:
        return Refusal.NOT_READY
    return Refusal.HAS_MOVED if unit.moved else ALLOWED


@rule
def land(position: Position, unit: Unit, port: Hex, hex_: Hex) -> int:
    """A unit moves in full as it comes on, so it may pass through a port that is full."""
    refusal = why_not_come_on(position, unit)
    if refusal:
        return refusal
    if not is_way_in(position, unit, port):
        return Refusal.NO_PORT
    movement.find_moves(position, unit, port, hex_.id)
    refusal = movement.why_not_end_in(position, unit, hex_)
    if refusal:
        return refusal
    unit.starving *= unit.pile == Pile.AT_SEA
    if hex_.id == port.id:
        unit.moved, position.cursor.unit = True, NOBODY
        unit.stopped = in_enemy_zone(position, unit.side, port)
        enter(position, unit, port, ARRIVED)
    else:
        enter(position, unit, port, ARRIVED)
        movement.go_to(position, unit, hex_)
    return ALLOWED


@rule
def land_the_rest(position: Position, side: int) -> None:
    """As movement ends, units due from the sea land as near a port as they can, or are lost.

    Those bound for another theater wait instead. A side with replacement units must land all
    that are ready.
    """
    for unit in command(position, side):
        if unit.pile == Pile.READY and position.charters[unit.side].has_allotment:
            unit.moved = False
            if unit.entry != NOWHERE:
                _land_near(position, unit, position.hexes[unit.entry])
            for place in position.objectives:
                _land_near(position, unit, position.hexes[place.hex])
        if unit.pile == Pile.AT_SEA and may_come_on(position, unit):
            lane = position.lanes[unit.lane]
            unit.moved = False
            for index in ports_of(position, lane):
                _land_near(position, unit, position.hexes[position.objectives[index].hex])
            if unit.pile == Pile.AT_SEA and not lane.between_theaters:
                remove(position, unit, Cause.AT_SEA)


@rule
def _land_near(position: Position, unit: Unit, port: Hex) -> None:
    if may_come_on(position, unit) and is_way_in(position, unit, port):
        movement.find_moves(position, unit, port, NOWHERE)
        for id_ in reachable(position):
            if movement.why_not_end_in(position, unit, position.hexes[id_]) == ALLOWED:
                land(position, unit, port, position.hexes[id_])
                return


@rule
def _serves(position: Position, lane: Lane, unit: Unit) -> bool:
    """Whether a lane is open to a unit's side, and has a port in its hex."""
    if among(lane.sides, unit.side):
        for index in ports_of(position, lane):
            if position.objectives[index].hex == unit.hex:
                return True
    return False


@rule
def first_lane(position: Position, unit: Unit) -> int:
    """The first that serves a unit where it stands, or NOBODY."""
    for number in range(len(position.lanes)):
        if _serves(position, position.lanes[number], unit):
            return number
    return NOBODY


@rule
def why_not_embark(position: Position, unit: Unit, lane: int) -> int:
    """A unit may put to sea before or after it moves, unless it has fought or fed an attack."""
    if not is_afield(position, unit):
        return Refusal.NOT_ON_BOARD
    if unit.fought or unit.used or position.now.phase != Phase.MOVEMENT:
        return Refusal.HAS_MOVED
    served = lane != NOBODY and _serves(position, position.lanes[lane], unit)
    return ALLOWED if served else Refusal.NO_PORT


@rule
def embark(position: Position, unit: Unit, number: int) -> int:
    refusal = why_not_embark(position, unit, number)
    if refusal:
        return refusal
    unit.lane, unit.moved, lane = number, True, position.lanes[number]
    unit.lands = position.now.day + lane.days
    to_pile(position, unit, Pile.AT_SEA, EMBARKED)
    if happens(position, Stream.SUPPLY, unit.id, 0, lane.risk):
        remove(position, unit, Cause.AT_SEA)
    return ALLOWED
