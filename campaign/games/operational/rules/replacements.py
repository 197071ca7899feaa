"""Replacements: dead units rebuilt for points, and units of given types that come each turn."""

from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.operational.pieces import (
    Position,
    Unit,
    command,
    kind_of,
    leader_of,
    ready_pile,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules import movement
from campaign.games.operational.rules.victory import holds
from campaign.rules.events import APPEARED, FITNESS, RETURNED
from campaign.rules.pieces import FULLY_FIT, Pile
from campaign.rules.placement import to_pile


@rule
def _slot(position: Position, side: int, type_: int) -> int:
    """In `tickets`. The type after the last stands for any."""
    return side * (len(position.kinds) + 1) + type_


@rule
def allot(position: Position, side: int) -> None:
    """As a turn starts, the places held bring in points. Units come in the first theater."""
    cursor = position.cursor
    if cursor.turn < position.rules.replacements_turn:
        return
    for index in range(len(position.objectives)):
        place = position.objectives[index]
        here = position.hexes[place.hex].theater == cursor.theater
        if here and holds(position, side, place) and not place.burnt:
            rate = position.replacement_rates[index * len(position.sides) + side]
            position.sides[side].replacements += rate
    if len(position.tickets):
        for slot in range(_slot(position, side, 0), _slot(position, side + 1, 0)):
            position.tickets[slot] = position.allotments[slot] * (cursor.theater == 0)


@rule
def ticket_for(position: Position, unit: Unit, any_type: bool) -> int:
    """The slot of a constant replacement that a unit could be, or of a variable one; or NOBODY."""
    unused = unit.pile == Pile.SPARE and unit.reserve and unit.merged_into == NOBODY
    boxed = unused or unit.pile == Pile.ELIMINATED
    if not (boxed and len(position.tickets) and kind_of(position, unit).replaced):
        return NOBODY
    slot = _slot(position, unit.side, len(position.kinds) if any_type else unit.type)
    if any_type and not position.allotments[slot]:
        slot = _slot(position, leader_of(position, unit), len(position.kinds))
    return slot if position.tickets[slot] and not unit.substitute else NOBODY


@rule
def _ticket(position: Position, unit: Unit) -> int:
    constant = ticket_for(position, unit, False)
    return ticket_for(position, unit, True) if constant == NOBODY else constant


@rule
def _price(unit: Unit) -> int:
    """Its attack factors, but no unit is free."""
    return max(1, unit.strength)


@rule
def why_not_rebuild(position: Position, unit: Unit) -> int:
    cursor = position.cursor
    if unit.theater != cursor.theater or cursor.turn < position.rules.replacements_turn:
        return Refusal.NO_REPLACEMENTS
    dead = unit.pile == Pile.ELIMINATED and not unit.substitute and kind_of(position, unit).replaced
    affordable = dead and _price(unit) <= position.sides[unit.side].replacements
    return ALLOWED if affordable or _ticket(position, unit) != NOBODY else Refusal.NO_REPLACEMENTS


@rule
def rebuild(position: Position, unit: Unit) -> int:
    """A constant replacement is used if one suits, or else a variable one, or else points."""
    refusal = why_not_rebuild(position, unit)
    if refusal:
        return refusal
    ticket = _ticket(position, unit)
    if ticket == NOBODY:
        position.sides[unit.side].replacements -= _price(unit)
    else:
        position.tickets[ticket] -= 1
    send_in(position, unit)
    return ALLOWED


@rule
def take_the_rest(position: Position, side: int) -> None:
    """Replacement units cannot be refused: the referee takes the first that suit."""
    if len(position.tickets):
        for any_type in (False, True):
            for unit in command(position, side):
                if ticket_for(position, unit, any_type) != NOBODY:
                    rebuild(position, unit)


@rule
def send_in(position: Position, unit: Unit) -> None:
    """Make ready a unit that has been eliminated, is in reserve or is not yet due."""
    unit.moved, unit.isolated, unit.overrun, unit.fired = False, False, False, 0
    unit.unseen = position.charters[unit.side].hides
    pile = ready_pile(position, unit)
    to_pile(position, unit, pile, RETURNED if unit.pile == Pile.ELIMINATED else APPEARED)
    if unit.fitness != FULLY_FIT:
        unit.supplied, unit.fitness = True, FULLY_FIT
        movement.rest(position, unit)
        log(position, FITNESS, unit.id, unit.side, FULLY_FIT)
