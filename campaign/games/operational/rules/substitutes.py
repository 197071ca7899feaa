"""Substitutes: one counter for several of like type and equal strength, and back."""

from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.operational.pieces import Hex, Position, Unit, is_afield
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules.sighting import put_down
from campaign.rules.events import SUBSTITUTED
from campaign.rules.pieces import FULLY_FIT, Pile, army, stack
from campaign.rules.placement import to_pile
from campaign.rules.stacking import has_room

_MOST_MERGED = 10


@rule
def _parts_for(position: Position, substitute: Unit, hex_: Hex) -> int:
    """A bit for each place in a stack: the most units of like type that equal a substitute."""
    best, most, size = 0, 0, 0
    for _ in stack(position, hex_):
        size += 1
    for choice in range(1, 1 << min(size, _MOST_MERGED)):
        rest, factors, count, suits = choice, 0, 0, True
        for unit in stack(position, hex_):
            if rest & 1:
                like = unit.side == substitute.side and unit.type == substitute.type
                suits &= like and unit.fights and not (unit.substitute or unit.fought)
                suits &= unit.fitness == FULLY_FIT
                factors, count = factors + unit.strength, count + 1
            rest >>= 1
        if suits and factors == substitute.strength and count > most:
            best, most = choice, count
    return best


@rule
def may_swap(position: Position, unit: Unit) -> bool:
    """No unit that is weakened for lack of supply is swapped, either way."""
    available = position.cursor.turn >= position.sides[unit.side].substitutes_turn
    fit = unit.fitness == FULLY_FIT
    return unit.substitute and available and fit and not (unit.exchanged or unit.fought)


@rule
def why_not_combine(position: Position, unit: Unit, hex_: Hex) -> int:
    suits = may_swap(position, unit) and unit.pile == Pile.SPARE
    here = hex_.theater == position.cursor.theater
    if suits and here and _parts_for(position, unit, hex_):
        return ALLOWED
    return Refusal.NO_SUBSTITUTES


@rule
def combine(position: Position, unit: Unit, hex_: Hex) -> int:
    """The substitute moves no further. It is as hungry as any of its parts, and seen if any is."""
    refusal = why_not_combine(position, unit, hex_)
    if refusal:
        return refusal
    parts, unit.starving, unit.isolated = _parts_for(position, unit, hex_), 0, False
    unit.unseen = True
    for part in stack(position, hex_):
        if parts & 1:
            part.merged_into, unit.starving = unit.id, max(unit.starving, part.starving)
            unit.isolated |= part.isolated
            unit.unseen &= part.unseen
            to_pile(position, part, Pile.SPARE, SUBSTITUTED)
        parts >>= 1
    unit.moved = unit.stopped = unit.exchanged = True
    put_down(position, unit, hex_, SUBSTITUTED)
    return ALLOWED


@rule
def why_not_split(position: Position, unit: Unit) -> int:
    if not may_swap(position, unit) or not is_afield(position, unit):
        return Refusal.NO_SUBSTITUTES
    load = -unit.load
    for part in army(position, unit.side):
        load += part.load * (part.merged_into == unit.id)
    fits = has_room(position, unit.side, position.hexes[unit.hex], load, False, False)
    return ALLOWED if fits else Refusal.OVERSTACKED


@rule
def split(position: Position, unit: Unit) -> int:
    refusal = why_not_split(position, unit)
    if refusal:
        return refusal
    for part in army(position, unit.side):
        if part.merged_into == unit.id:
            part.merged_into, part.unseen = NOBODY, unit.unseen
            part.moved = part.stopped = True
            part.starving, part.isolated = unit.starving, unit.isolated
            put_down(position, part, position.hexes[unit.hex], SUBSTITUTED)
    unit.exchanged = True
    to_pile(position, unit, Pile.SPARE, SUBSTITUTED)
    return ALLOWED
