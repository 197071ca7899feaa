"""Coming on: reinforcements, replacements, and movement by sea."""

from campaign.engine.bits import among
from campaign.engine.dice import Stream, roll
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY, NOWHERE, Numbers
from campaign.engine.tables import span
from campaign.games.operational.events import EMBARKED
from campaign.games.operational.pieces import (
    Hex,
    Lane,
    Phase,
    Position,
    Role,
    Unit,
    is_afield,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules import movement
from campaign.games.operational.rules.contact import enter
from campaign.games.operational.rules.victory import holds
from campaign.rules.events import APPEARED, ARRIVED, ELIMINATED, RETURNED, Cause
from campaign.rules.movement import reachable
from campaign.rules.pieces import Pile, army
from campaign.rules.placement import eliminate, to_pile
from campaign.rules.zones import has_enemy_troops, in_enemy_zone

_FINEST_CHANCE = 1_000_000


@rule
def reinforce(position: Position, side: int) -> None:
    """Units that are due become ready, and the places held bring in replacement points."""
    cursor = position.cursor
    for unit in army(position, side):
        due = unit.theater == cursor.theater and unit.arrives <= cursor.turn
        if unit.pile == Pile.AWAITED and due:
            to_pile(position, unit, Pile.READY, APPEARED)
    if cursor.turn >= position.rules.replacements_turn:
        for index in range(len(position.objectives)):
            place = position.objectives[index]
            if holds(position, side, place) and position.hexes[place.hex].theater == cursor.theater:
                rate = position.replacement_rates[index * len(position.sides) + side]
                position.sides[side].replacements += rate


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
            if place.hex == port.id and holds(position, unit.side, place):
                return True
    elif unit.entry != NOWHERE:
        free = unit.fights or not port.counters & position.sides[unit.side].enemies
        return unit.entry == port.id and free and not has_enemy_troops(position, unit.side, port)
    else:
        for place in position.objectives:
            if place.hex == port.id and among(place.ports, unit.side):
                return holds(position, unit.side, place)
    return False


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

    Those bound for another theater wait instead.
    """
    for unit in army(position, side):
        if unit.pile == Pile.AT_SEA and may_come_on(position, unit):
            lane = position.lanes[unit.lane]
            unit.moved = False
            for index in ports_of(position, lane):
                _land_near(position, unit, position.hexes[position.objectives[index].hex])
            if unit.pile == Pile.AT_SEA and not lane.between_theaters:
                _lose_at_sea(position, unit)


@rule
def _land_near(position: Position, unit: Unit, port: Hex) -> None:
    if unit.pile == Pile.AT_SEA and is_way_in(position, unit, port):
        movement.find_moves(position, unit, port, NOWHERE)
        for id_ in reachable(position):
            if movement.why_not_end_in(position, unit, position.hexes[id_]) == ALLOWED:
                land(position, unit, port, position.hexes[id_])
                return


@rule
def _lose_at_sea(position: Position, unit: Unit) -> None:
    """A leader cannot be killed, and a supply counter can be used again."""
    if unit.fights:
        eliminate(position, unit, Cause.AT_SEA)
    elif unit.role == Role.SUPPLY:
        to_pile(position, unit, Pile.SPARE, ELIMINATED, Cause.AT_SEA)
    else:
        to_pile(position, unit, Pile.READY, APPEARED)


@rule
def lane_from(position: Position, unit: Unit) -> int:
    """The first of a side's lanes that has a port in a unit's hex, or NOBODY."""
    for number in range(len(position.lanes)):
        if among(position.lanes[number].sides, unit.side):
            for index in ports_of(position, position.lanes[number]):
                if position.objectives[index].hex == unit.hex:
                    return number
    return NOBODY


@rule
def why_not_embark(position: Position, unit: Unit) -> int:
    """A unit may put to sea before or after it moves, unless it has fought or fed an attack."""
    if not is_afield(position, unit):
        return Refusal.NOT_ON_BOARD
    if unit.fought or unit.used or position.now.phase != Phase.MOVEMENT:
        return Refusal.HAS_MOVED
    return Refusal.NO_PORT if lane_from(position, unit) == NOBODY else ALLOWED


@rule
def embark(position: Position, unit: Unit) -> int:
    refusal = why_not_embark(position, unit)
    if refusal:
        return refusal
    unit.lane, unit.moved = lane_from(position, unit), True
    lane = position.lanes[unit.lane]
    unit.lands = position.now.day + lane.days
    to_pile(position, unit, Pile.AT_SEA, EMBARKED)
    if roll(position, Stream.SUPPLY, unit.id, 0, _FINEST_CHANCE) <= lane.risk * _FINEST_CHANCE:
        _lose_at_sea(position, unit)
    return ALLOWED


@rule
def _price(unit: Unit) -> int:
    """Its attack factors, but no unit is free."""
    return max(1, unit.strength)


@rule
def why_not_rebuild(position: Position, unit: Unit) -> int:
    dead = unit.pile == Pile.ELIMINATED and unit.theater == position.cursor.theater
    affordable = _price(unit) <= position.sides[unit.side].replacements
    begun = position.cursor.turn >= position.rules.replacements_turn
    suits = dead and affordable and begun and not unit.substitute
    return ALLOWED if suits else Refusal.NO_REPLACEMENTS


@rule
def rebuild(position: Position, unit: Unit) -> int:
    refusal = why_not_rebuild(position, unit)
    if refusal:
        return refusal
    position.sides[unit.side].replacements -= _price(unit)
    send_in(position, unit)
    return ALLOWED


@rule
def send_in(position: Position, unit: Unit) -> None:
    """Make ready a unit that has been eliminated, or is not yet due."""
    unit.moved, unit.isolated, unit.overrun = False, False, False
    to_pile(position, unit, Pile.READY, APPEARED if unit.pile == Pile.AWAITED else RETURNED)
