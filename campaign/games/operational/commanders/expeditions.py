"""Sending units and supply over the sea, to a theater that needs them more."""

from campaign.engine.bits import among
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY
from campaign.games.operational.commanders import intelligence as know
from campaign.games.operational.commanders.plans import Staff
from campaign.games.operational.commanders.staff import post, way_to
from campaign.games.operational.pieces import Role, Unit, are_enemies, command, is_afield
from campaign.games.operational.rules.arrivals import ports_of
from campaign.games.operational.rules.victory import holds
from campaign.rules.fields import FAR
from campaign.rules.pieces import Pile

_AMPLE = 2.5
"""Odds at which a theater needs nothing more."""
_SPARED = 1.2
"""How much better the odds here must stay, after a unit has left, than they are there."""


@rule
def _is_in(position: Staff, unit: Unit, theater: int) -> bool:
    """A unit on its way to another theater counts as being in any but the one that it left."""
    if unit.pile == Pile.AT_SEA:
        return (unit.theater == theater) != position.lanes[unit.lane].between_theaters
    return unit.theater == theater and (unit.pile == Pile.BOARD or unit.pile == Pile.READY)


@rule
def _strengths(position: Staff, side: int, theater: int) -> tuple[int, int, int]:
    """A side's factors and supply units in a theater, and what it is up against there."""
    ours = stock = theirs = 0
    for unit in position.units:
        if not _is_in(position, unit, theater):
            continue
        if not are_enemies(position, side, unit.side):
            ours += unit.strength
            stock += unit.side == side and unit.role == Role.SUPPLY
        elif not unit.unseen:
            theirs += max(unit.strength, unit.defence)
    for place in position.objectives:
        there = position.hexes[place.hex].theater == theater and not place.burnt
        theirs += there and place.value > 0 and not know.is_ours(position, side, place)
    return ours, stock, theirs


@rule
def _nearest(position: Staff, side: int, lane: int, port: int, role: int) -> int:
    best, least = NOBODY, FAR // 2
    for unit in command(position, side):
        task = position.tasks[unit.id]
        free = is_afield(position, unit) and not (task.done or task.holds or task.sails)
        if free and unit.role == role and among(position.lanes[lane].sides, unit.side):
            far = way_to(position, unit, port)
            if far < least:
                best, least = unit.id, far
    return best


@rule
def _send(position: Staff, unit: int, lane: int, port: int) -> None:
    if unit != NOBODY:
        post(position, position.units[unit], port, True)
        position.tasks[unit].sails, position.tasks[unit].lane = True, lane


@rule
def _help(position: Staff, side: int, lane: int, port: int, theater: int) -> None:
    """One unit a turn goes where the odds are much worse, and supply where there is none."""
    ours, stock, theirs = _strengths(position, side, position.cursor.theater)
    ours_there, stock_there, theirs_there = _strengths(position, side, theater)
    unit = _nearest(position, side, lane, port, Role.COMBAT)
    if unit != NOBODY and ours_there < _AMPLE * theirs_there:
        left = ours - position.units[unit].strength
        outmatched = left * theirs_there >= _SPARED * max(ours_there, theirs_there) * theirs
        if outmatched or left >= _AMPLE * theirs:
            _send(position, unit, lane, port)
    needs_supply = theirs_there or position.rules.isolation_turns
    if ours_there and needs_supply and stock_there == 0 and stock > (theirs > 0):
        _send(position, _nearest(position, side, lane, port, Role.SUPPLY), lane, port)


@rule
def send_abroad(position: Staff, side: int) -> None:
    """Look along each lane that leads from here to a port that is held in another theater."""
    for lane in range(len(position.lanes)):
        port = abroad = NOBODY
        for index in ports_of(position, position.lanes[lane]):
            place = position.objectives[index]
            theater = position.hexes[place.hex].theater
            if holds(position, side, place) and theater == position.cursor.theater:
                port = place.hex
            elif holds(position, side, place):
                abroad = theater
        if port != NOBODY and abroad != NOBODY:
            _help(position, side, lane, port, abroad)
