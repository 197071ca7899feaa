"""Combat on an odds table: the column, the die, the result and what it does to a unit."""

from campaign.engine.kernels import rule
from campaign.engine.position import Position
from campaign.engine.records import Code, Int8, Int16, Int32, Record, Table
from campaign.rules.events import Cause
from campaign.rules.pieces import HexPosition, Unit
from campaign.rules.placement import eliminate, set_disrupted

TOO_WEAK = -1
"""The column of an attack that is worse than any on the table."""


class Effect(Code):
    """What a result does to one side's units, as bits."""

    RETREAT = 1
    DISRUPT = 2
    ELIMINATE = 4
    EXCHANGE = 8
    """It loses as many factors as the other side does."""
    HALVE = 16
    """It loses at least half its factors."""


class Column(Record):
    attack: Int32
    defence: Int32


class Cell(Record):
    result: Int16
    """Which of the table's named results it is."""
    attacker: Int8
    defender: Int8


class CombatPosition(Position):
    columns: Table[Column]
    """Worst first."""
    cells: Table[Cell]
    """Row by row, a row for each face of the die."""


@rule
def faces(position: CombatPosition) -> int:
    return len(position.cells) // len(position.columns)


@rule
def odds_column(position: CombatPosition, attack: int, defence: int, shift: int) -> int:
    """The best column that the strengths reach, then shifted, but never off the table."""
    reached = 0
    for column in position.columns:
        reached += attack * column.defence >= defence * column.attack
    if reached == 0 or attack == 0:
        return TOO_WEAK
    return max(0, min(reached + shift, len(position.columns)) - 1)


@rule
def result_at(position: CombatPosition, column: int, die: int) -> Cell:
    return position.cells[(die - 1) * len(position.columns) + column]


@rule
def suffer(position: HexPosition, unit: Unit, effects: int) -> None:
    """Apply a result to a unit. One that is disrupted again in combat is eliminated."""
    if effects & Effect.ELIMINATE or (effects & Effect.DISRUPT and unit.disrupted):
        eliminate(position, unit, Cause.COMBAT)
        return
    if effects & Effect.DISRUPT:
        set_disrupted(position, unit, True)
    if effects & Effect.RETREAT:
        unit.retreating = True
