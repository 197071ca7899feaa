"""The chain of command: who may move, who may leave the board, and who rallies."""

from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY
from campaign.games.fredericksburg.pieces import UNION, Hex, Kind, Position, Unit
from campaign.rules.events import EXITED, WRECKED, Cause
from campaign.rules.pieces import Pile, army, pile_beyond, stack
from campaign.rules.placement import set_disrupted, to_pile


@rule
def has_command(position: Position, unit: Unit) -> bool:
    """Only two Grand Divisions move in a turn, or one and the Army headquarters."""
    commands, count = position.cursor.commands | unit.command, 0
    while commands:
        commands &= commands - 1
        count += 1
    return count <= position.rules.grand_divisions


@rule
def immediate_headquarters(position: Position, unit: Unit) -> int:
    """A unit's own headquarters; but a whole division's guns look to the corps."""
    parent = unit.parent
    if parent != NOBODY and position.units[parent].pile == Pile.SPARE:
        return position.units[parent].parent
    return parent


@rule
def may_join_pile(position: Position, unit: Unit, pile: int) -> bool:
    """A combat unit goes into an edge pile only after its immediate headquarters."""
    leader = immediate_headquarters(position, unit)
    return not unit.fights or (leader != NOBODY and position.units[leader].pile == pile)


@rule
def leave_board(position: Position, unit: Unit, via: Hex, edge: int) -> None:
    """Any unit may exit. One that may not join the edge's pile is wrecked."""
    if not via.water:
        unit.bank = via.region
    pile = pile_beyond(edge)
    if may_join_pile(position, unit, pile):
        to_pile(position, unit, pile, EXITED)
    else:
        to_pile(position, unit, Pile.WRECKED, WRECKED, Cause.NO_HEADQUARTERS)


@rule
def rally(position: Position, side: int, night: bool) -> None:
    """A unit rallies when stacked with a proper, undisrupted headquarters.

    Confederate cavalry needs none, and at night nobody does. Subordinates come before their
    seniors here, so that a headquarters rallied now does not rally others in the same turn.
    """
    units = army(position, side)
    for index in range(len(units) - 1, -1, -1):
        unit = units[index]
        if unit.disrupted:
            rallies = night or (unit.kind == Kind.CAVALRY and side != UNION)
            for other in stack(position, position.hexes[unit.hex]):
                rallies |= other.badge & unit.rallied_by != 0 and not other.disrupted
            set_disrupted(position, unit, not rallies)
