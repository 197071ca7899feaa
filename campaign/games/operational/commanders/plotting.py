"""Preparing a revolt: wearing the ally down, then putting his units where they can be caught."""

from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.operational.commanders.plans import Staff
from campaign.games.operational.pieces import Hex, Unit, can_revolt
from campaign.games.operational.rules import movement, revolt
from campaign.rules.fields import FAR
from campaign.rules.movement import reachable
from campaign.rules.pieces import army, stack


@rule
def wants_losses(position: Staff, side: int) -> bool:
    """Whether the ally still has too many counters to be turned on."""
    return can_revolt(position, side) and revolt.why_not_revolt(position, side) != 0


@rule
def is_ripe(position: Staff, side: int) -> bool:
    due = position.cursor.turn >= position.plans[side].revolt_turn
    return due and not revolt.why_not_revolt(position, side)


@rule
def _trap(position: Staff, unit: Unit, hex_: Hex) -> int:
    """How badly a hex would suit one of the ally's units: among loyal troops, holding nothing."""
    loyal, others = 0, unit.defence + 1
    for other in stack(position, hex_):
        if other.id != unit.id and other.fights and not other.unseen:
            loyal += other.strength * (other.side != unit.side)
            others += other.defence * (other.side == unit.side)
    return 8 * loyal // others - 6 * (hex_.objective != NOBODY)


@rule
def herd(position: Staff) -> None:
    """Move each of the ally's units to the worst place that it can reach."""
    for unit in army(position, position.rules.rebel):
        if movement.why_not_stir(position, unit):
            continue
        movement.find_moves(position, unit, position.hexes[unit.hex], NOWHERE)
        best, most = unit.hex, -FAR
        for id_ in reachable(position):
            hex_ = position.hexes[id_]
            fits = id_ == unit.hex or not movement.why_not_stand(position, unit, hex_)
            if fits and _trap(position, unit, hex_) > most:
                best, most = id_, _trap(position, unit, hex_)
        movement.move(position, unit, position.hexes[best])
