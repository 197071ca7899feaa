"""What combat units do to the counters that cannot fight: supply is taken, and leaders flee.

Any other is lost only if its hex is entered.
"""

from campaign.board.arrays import distance, links
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY
from campaign.games.operational.pieces import (
    Hex,
    Position,
    Role,
    Unit,
    are_enemies,
    command,
    is_afield,
)
from campaign.games.operational.rules.losses import remove
from campaign.games.operational.rules.sighting import flush_out, put_down
from campaign.games.operational.rules.supply import capture
from campaign.rules.events import APPEARED, PUSHED, Cause
from campaign.rules.pieces import Pile, army, stack
from campaign.rules.placement import forget_reach, to_pile
from campaign.rules.zones import has_enemy_counters


@rule
def are_adjacent(position: Position, one: Hex, other: Hex) -> bool:
    """Next to each other, across a hexside that is not closed."""
    for link in links(position, one):
        if link.to == other.id:
            return True
    return False


@rule
def flee(position: Position, leader: Unit) -> None:
    """A leader cannot be killed. Caught alone, he goes to his side's nearest combat unit."""
    best, least = NOBODY, 0
    for unit in army(position, leader.side):
        if unit.fights and is_afield(position, unit):
            far = distance(position.hexes[unit.hex], position.hexes[leader.hex])
            if best == NOBODY or far < least:
                best, least = unit.id, far
    forget_reach(position)
    if best == NOBODY:
        to_pile(position, leader, Pile.READY, APPEARED)
    else:
        put_down(position, leader, position.hexes[position.units[best].hex], PUSHED)


@rule
def _sweep(position: Position, side: int, hex_: Hex) -> None:
    if hex_.troops == 0 and has_enemy_counters(position, side, hex_):
        for counter in stack(position, hex_):
            if counter.role == Role.LEADER and are_enemies(position, side, counter.side):
                flee(position, counter)
        for counter in stack(position, hex_):
            if counter.role == Role.SUPPLY and are_enemies(position, side, counter.side):
                capture(position, side, counter, hex_, True)


@rule
def _sweep_round(position: Position, unit: Unit) -> None:
    """Take unescorted supply next to a combat unit, unless it is in a fortress."""
    for link in links(position, position.hexes[unit.hex]):
        if not position.hexes[link.to].sheltered:
            _sweep(position, unit.side, position.hexes[link.to])


@rule
def enter(position: Position, unit: Unit, hex_: Hex, event: int) -> None:
    """Put a unit in a hex, with all that follows for the enemy's counters there and nearby."""
    if position.rules.hiding:
        flush_out(position, unit, hex_)
    if unit.fights and has_enemy_counters(position, unit.side, hex_):
        _sweep(position, unit.side, hex_)
        for counter in stack(position, hex_):
            if are_enemies(position, unit.side, counter.side):
                remove(position, counter, Cause.OVERRUN)
    put_down(position, unit, hex_, event)
    if unit.fights and position.rules.has_prizes:
        _sweep_round(position, unit)


@rule
def sweep_front(position: Position, side: int) -> None:
    """A side takes what has been left unescorted beside its combat units."""
    if position.rules.has_prizes:
        for unit in command(position, side):
            if unit.fights and is_afield(position, unit):
                _sweep_round(position, unit)


@rule
def sweep_behind(position: Position, unit: Unit) -> None:
    """After a unit's battle, its enemies take what it has left unescorted beside them."""
    if not (position.rules.has_prizes and unit.fights) or position.cursor.revolting:
        return
    hex_ = position.hexes[unit.stood]
    if not hex_.sheltered:
        for link in links(position, hex_):
            for other in stack(position, position.hexes[link.to]):
                if other.fights and are_enemies(position, unit.side, other.side):
                    _sweep(position, other.side, hex_)
