"""Missile strikes, and their interception."""

from campaign.board.arrays import distance
from campaign.engine.dice import Stream, happens
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.operational.events import STRUCK
from campaign.games.operational.pieces import (
    Hex,
    Mishap,
    Position,
    Unit,
    are_enemies,
    is_afield,
    kind_of,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules.losses import remove
from campaign.games.operational.rules.sighting import is_overhead, reveal
from campaign.games.operational.rules.victory import lay_waste
from campaign.rules.pieces import Pile, stack

_INTERCEPTION, _FIRST_VICTIM = 2, 3
"""Draws of the firing unit's dice."""


@rule
def why_not_fire(position: Position, unit: Unit) -> int:
    """A unit that must attack an adjacent enemy cannot fire instead."""
    armed = unit.fired < kind_of(position, unit).missiles and not (unit.fought or unit.owes)
    placed = is_afield(position, unit) or is_overhead(position, unit)
    return ALLOWED if armed and placed else Refusal.CANNOT_STRIKE


@rule
def why_not_aim(position: Position, unit: Unit, hex_: Hex) -> int:
    if hex_.theater != unit.theater:
        return Refusal.BAD_TARGET
    if unit.pile == Pile.BOARD:
        if distance(position.hexes[unit.hex], hex_) > kind_of(position, unit).missile_range:
            return Refusal.BAD_TARGET
    for other in stack(position, hex_):
        if not are_enemies(position, unit.side, other.side):
            return Refusal.BAD_TARGET
    return ALLOWED


@rule
def interception(position: Position, unit: Unit, hex_: Hex) -> float:
    """The best chance that any enemy has. A missile from orbit has the longest flight."""
    best = 0.0
    for side in range(len(position.sides)):
        first, end = (
            position.charters[side].first_interception,
            position.charters[side].end_interception,
        )
        if end > first and are_enemies(position, unit.side, side):
            flight = distance(position.hexes[unit.hex], hex_) if unit.pile == Pile.BOARD else end
            best = max(best, position.interceptions[min(first + flight, end) - 1].chance)
    return best


@rule
def strike(position: Position, unit: Unit, hex_: Hex) -> int:
    """Firing gives a unit away. A hit reveals all in the hex, may kill each, and lays it waste."""
    refusal = why_not_fire(position, unit) or why_not_aim(position, unit, hex_)
    if refusal:
        return refusal
    unit.fired, unit.fought, position.cursor.unit = unit.fired + 1, True, NOBODY
    reveal(position, unit)
    chance = interception(position, unit, hex_)
    stopped = happens(position, Stream.COMBAT, unit.id, _INTERCEPTION, chance)
    position.course.strikes += 1
    position.course.strikes_stopped += stopped
    log(position, STRUCK, unit.id, unit.side, hex_.id, stopped)
    if not stopped:
        lethality = kind_of(position, unit).lethality
        for victim in stack(position, hex_):
            reveal(position, victim)
            if happens(position, Stream.COMBAT, unit.id, _FIRST_VICTIM + victim.id, lethality):
                remove(position, victim, Mishap.STRIKE)
        lay_waste(position, hex_)
    return ALLOWED
