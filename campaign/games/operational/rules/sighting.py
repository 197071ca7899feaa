"""Hidden units, and how they are found. One that has been spotted stays in sight."""

from campaign.board.arrays import distance, links
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.operational.events import HID, SCANNED, SPOTTED
from campaign.games.operational.pieces import (
    Berth,
    Hex,
    Position,
    Unit,
    are_enemies,
    is_open_to,
    kind_of,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules.losses import remove
from campaign.rules.events import PUSHED, Cause
from campaign.rules.pieces import Pile, army, stack
from campaign.rules.placement import forget_reach, recount, to_hex
from campaign.rules.stacking import has_room
from campaign.rules.zones import cast_zone


@rule
def reveal(position: Position, unit: Unit) -> None:
    """Bring a unit into sight, which raises the alarm among its enemies."""
    if not unit.unseen:
        return
    unit.unseen = False
    if unit.pile == Pile.BOARD:
        cast_zone(position, unit, 1)
        recount(position, position.hexes[unit.hex])
    forget_reach(position)
    log(position, SPOTTED, unit.id, unit.side)
    for side in range(len(position.sides)):
        if are_enemies(position, side, unit.side) and not position.sides[side].alarm:
            position.sides[side].alarm = position.cursor.turn


@rule
def _is_enemy_in(position: Position, side: int, other: Unit, theater: int) -> bool:
    here = other.pile == Pile.BOARD and other.theater == theater
    return here and are_enemies(position, side, other.side)


@rule
def look_round(position: Position, unit: Unit) -> None:
    """After a unit has changed hex: it sees the enemies near enough, and they see it."""
    if position.rules.hiding:
        for other in position.units:
            if (other.unseen or unit.unseen) and _is_enemy_in(
                position, unit.side, other, unit.theater
            ):
                gap = distance(position.hexes[unit.hex], position.hexes[other.hex])
                if gap <= kind_of(position, unit).spots:
                    reveal(position, other)
                if gap <= kind_of(position, other).spots:
                    reveal(position, unit)


@rule
def look_out(position: Position, side: int) -> None:
    """Each of a side's counters looks round, as the game begins or when its enemies change."""
    for unit in army(position, side):
        if unit.pile == Pile.BOARD:
            look_round(position, unit)


@rule
def put_down(position: Position, unit: Unit, hex_: Hex, event: int) -> None:
    """Put a unit in a hex, from which it sees and in which it may be seen."""
    comes_on, unit.theater = unit.pile != Pile.BOARD, hex_.theater
    to_hex(position, unit, hex_, event)
    if comes_on and unit.unseen:
        log(position, HID, unit.id, unit.side)
    look_round(position, unit)


@rule
def holds_enemy(position: Position, side: int, hex_: Hex) -> bool:
    """Whether any enemy counter is in a hex, seen or not."""
    for unit in stack(position, hex_):
        if are_enemies(position, side, unit.side):
            return True
    return False


@rule
def flush_out(position: Position, comer: Unit, hex_: Hex) -> None:
    """Hidden enemies in a hex that is being entered are revealed, and give way or are lost.

    So do any that would have barred the move, and were seen only on the way, from a port.
    """
    for unit in stack(position, hex_):
        unforeseen = unit.unseen or unit.fights or not comer.fights
        if unforeseen and are_enemies(position, comer.side, unit.side):
            reveal(position, unit)
            _give_way(position, unit, hex_)


@rule
def _give_way(position: Position, unit: Unit, hex_: Hex) -> None:
    for link in links(position, hex_):
        there = position.hexes[link.to]
        free = is_open_to(position, unit, there) and not holds_enemy(position, unit.side, there)
        if free and has_room(position, unit.side, there, unit.load, False, False):
            put_down(position, unit, there, PUSHED)
            return
    remove(position, unit, Cause.NO_RETREAT)


@rule
def is_overhead(position: Position, unit: Unit) -> bool:
    return unit.pile == Berth.ORBIT and unit.theater == position.cursor.theater


@rule
def why_not_scan(position: Position, unit: Unit) -> int:
    able = is_overhead(position, unit) and kind_of(position, unit).spots > 0 and not unit.moved
    return ALLOWED if able else Refusal.CANNOT_SCAN


@rule
def scan(position: Position, unit: Unit, hex_: Hex) -> int:
    refusal = why_not_scan(position, unit)
    if refusal:
        return refusal
    if hex_.theater != unit.theater:
        return Refusal.BAD_TARGET
    unit.moved, position.cursor.unit = True, NOBODY
    log(position, SCANNED, unit.id, unit.side, hex_.id)
    for other in position.units:
        if other.unseen and _is_enemy_in(position, unit.side, other, unit.theater):
            if distance(hex_, position.hexes[other.hex]) <= kind_of(position, unit).spots:
                reveal(position, other)
    return ALLOWED
