"""The senior officer shift, near the end of a battle."""

from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.fredericksburg.pieces import UNION, Gift, Kind, Position, Unit
from campaign.games.fredericksburg.refusals import Refusal
from campaign.games.fredericksburg.rules.appearance import to_base
from campaign.rules.events import RETURNED, Cause
from campaign.rules.pieces import Pile, army
from campaign.rules.placement import eliminate, relocate


@rule
def _join(position: Position, leader: Unit, host: Unit) -> None:
    if leader.pile != host.pile or leader.hex != host.hex:
        leader.bank = host.bank
        relocate(position, leader, host.pile, host.hex, RETURNED, 0)


@rule
def serves_under(position: Position, unit: Unit, leader: Unit) -> bool:
    parent = unit.parent
    while parent != NOBODY and parent != leader.id:
        parent = position.units[parent].parent
    return parent == leader.id


@rule
def return_seniors(position: Position, side: int) -> None:
    """Eliminated senior headquarters return to the board, with a unit of theirs if one is there.

    Longstreet and Jackson come back without their gifts.
    """
    for leader in army(position, side):
        if leader.senior and leader.pile == Pile.ELIMINATED:
            leader.gift = Gift.NONE
            host = NOBODY
            for unit in army(position, side):
                if unit.fights and unit.pile == Pile.BOARD:
                    if serves_under(position, unit, leader):
                        host = unit.id
                        break
                    host = unit.id
            if host == NOBODY:
                to_base(position, leader, RETURNED)
            else:
                _join(position, leader, position.units[host])


@rule
def why_not_rejoin(leader: Unit, host: Unit) -> int:
    """A Union corps headquarters joins its infantry; a Confederate division's, any of its units."""
    suits = host.kind == Kind.INFANTRY if leader.side == UNION else host.fights
    survives = host.pile not in (Pile.AWAITED, Pile.SPARE, Pile.ELIMINATED)
    return ALLOWED if host.formation == leader.id and suits and survives else Refusal.BAD_HOST


@rule
def call_next_officer(position: Position, side: int) -> None:
    """Name the next headquarters to be placed. One with no unit left is eliminated."""
    cursor = position.cursor
    for leader in army(position, side):
        junior = leader.kind == Kind.HEADQUARTERS and not leader.senior
        if junior and leader.id > cursor.unit and leader.pile not in (Pile.AWAITED, Pile.SPARE):
            for host in army(position, side):
                if why_not_rejoin(leader, host) == ALLOWED:
                    cursor.unit, position.now.side = leader.id, side
                    return
            if leader.pile != Pile.ELIMINATED:
                eliminate(position, leader, Cause.NO_UNITS)
    position.now.side = NOBODY


@rule
def rejoin(position: Position, leader: Unit, host: Unit) -> int:
    refusal = why_not_rejoin(leader, host)
    if refusal:
        return refusal
    _join(position, leader, host)
    call_next_officer(position, leader.side)
    return ALLOWED
