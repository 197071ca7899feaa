"""Substitutes: a Confederate division for its brigades and a headquarters, and back."""

from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.fredericksburg.pieces import Kind, Position, Rank, Unit
from campaign.games.fredericksburg.refusals import Refusal
from campaign.rules.events import SUBSTITUTED
from campaign.rules.pieces import Pile, army, stack
from campaign.rules.placement import to_hex, to_pile
from campaign.rules.stacking import limit


@rule
def has_substitutes(position: Position, unit: Unit) -> bool:
    is_division = unit.kind == Kind.INFANTRY and unit.rank == Rank.DIVISION
    return is_division and unit.formation != NOBODY and position.units[unit.formation].substitute


@rule
def _stands_in_for(unit: Unit, division: Unit) -> bool:
    return unit.substitute and unit.formation == division.formation


@rule
def why_not_break_down(position: Position, division: Unit) -> int:
    if not has_substitutes(position, division) or division.exchanged:
        return Refusal.NO_SUBSTITUTES
    if division.pile != Pile.BOARD:
        return Refusal.NOT_ON_BOARD
    if division.hidden:
        return Refusal.HIDDEN
    # A division may stand alone above a halved limit, but its brigades may not.
    most = limit(position, division.side, position.hexes[division.hex])
    if division.by_road:
        most = position.sides[division.side].stacking // 2
    return ALLOWED if division.load <= most else Refusal.OVERSTACKED


@rule
def break_down(position: Position, division: Unit) -> int:
    """The substitutes take on the division's disruption, and its move if it has made one.

    The brigades take its number in the supply model's memory. That of a headquarters may be its
    whole formation's, so it stays.
    """
    refusal = why_not_break_down(position, division)
    if refusal:
        return refusal
    for unit in army(position, division.side):
        if _stands_in_for(unit, division):
            unit.moved, unit.by_road = division.moved, division.by_road
            unit.disrupted, unit.bank = division.disrupted, division.bank
            unit.fitness = division.fitness
            if unit.fights:
                position.unit_memory[unit.id] = position.unit_memory[division.id]
            to_hex(position, unit, position.hexes[division.hex], SUBSTITUTED)
    division.exchanged = True
    to_pile(position, division, Pile.SPARE, SUBSTITUTED)
    return ALLOWED


@rule
def why_not_form_up(position: Position, division: Unit) -> int:
    if not has_substitutes(position, division) or division.exchanged:
        return Refusal.NO_SUBSTITUTES
    leader = position.units[division.formation]
    if leader.pile != Pile.BOARD:
        return Refusal.BRIGADES_APART
    for unit in army(position, division.side):
        if _stands_in_for(unit, division):
            if unit.hex != leader.hex or unit.disrupted:
                return Refusal.BRIGADES_APART
            if unit.hidden:
                return Refusal.HIDDEN
    return ALLOWED


@rule
def form_up(position: Position, division: Unit) -> int:
    """The division has moved if any substitute has, and is as ill supplied as its worst brigade."""
    refusal = why_not_form_up(position, division)
    if refusal:
        return refusal
    leader = position.units[division.formation]
    hex_ = position.hexes[leader.hex]
    division.moved, division.by_road, division.bank = False, False, leader.bank
    division.fitness, memory, first = leader.fitness, position.unit_memory, True
    for unit in stack(position, hex_):
        if _stands_in_for(unit, division):
            division.moved |= unit.moved
            if unit.fights:
                division.by_road |= unit.by_road
                division.fitness = min(division.fitness, unit.fitness)
                if first or memory[unit.id] > memory[division.id]:
                    memory[division.id], first = memory[unit.id], False
            to_pile(position, unit, Pile.SPARE, SUBSTITUTED)
    division.exchanged = True
    to_hex(position, division, hex_, SUBSTITUTED)
    return ALLOWED
