"""Preparing a revolt: wearing the ally down, then putting his units where they can be caught."""

from campaign.board.arrays import distance
from campaign.engine.dice import pick
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.operational.commanders import intelligence as know
from campaign.games.operational.commanders.plans import Staff
from campaign.games.operational.commanders.staff import post
from campaign.games.operational.pieces import Hex, Unit, can_revolt
from campaign.games.operational.rules import movement, revolt
from campaign.rules.fields import FAR
from campaign.rules.movement import reachable
from campaign.rules.pieces import Pile, army, stack

_UNNEEDED, _BEATEN = 1.8, 2.4
"""The odds against the enemy at which the ally is not needed, and at which he is beaten."""
_MOPPING_UP = 0.3
"""Of the game."""


@rule
def wants_losses(position: Staff, side: int) -> bool:
    """Whether the ally still has too many counters to be turned on."""
    return can_revolt(position, side) and revolt.why_not_revolt(position, side) != 0


@rule
def review(position: Staff, side: int) -> None:
    """Begin the purge in good time, or as soon as the ally is not needed."""
    plan, needed = position.plans[side], wants_losses(position, side)
    odds = know.balance(position, side) if can_revolt(position, side) else 0.0
    plan.purging |= odds > _UNNEEDED or 3 * position.cursor.turn >= plan.revolt_turn
    plan.sparing = needed and odds > _BEATEN and know.time_left(position) > _MOPPING_UP


@rule
def seek_ruin(position: Staff, side: int) -> None:
    """Send the ally's units up against the strongest stacks near them, to attack at bad odds."""
    if position.plans[side].purging and wants_losses(position, side):
        for unit in army(position, position.rules.rebel):
            if unit.pile == Pile.BOARD and unit.strength and not position.tasks[unit.id].done:
                best, least = NOWHERE, FAR
                for foe in know.foes(position):
                    far = distance(position.hexes[unit.hex], position.hexes[foe.hex])
                    cost = far - min(foe.defence, 30) // 2 + pick(position, 4)
                    if cost < least:
                        best, least = foe.hex, cost
                if best != NOWHERE:
                    post(position, unit, best, True)


@rule
def is_ripe(position: Staff, side: int) -> bool:
    """When the planned turn has come, or the ally is of no more use."""
    if revolt.why_not_revolt(position, side):
        return False
    due = position.cursor.turn >= position.plans[side].revolt_turn
    return due or know.balance(position, side) > _UNNEEDED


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
