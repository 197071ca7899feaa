"""Combat on an odds table: the column, the die, the result and what it does to a unit."""

from numba.extending import register_jitable

from campaign.engine.dice import Stream, roll
from campaign.engine.kernels import rule
from campaign.engine.position import Position
from campaign.engine.records import Table
from campaign.rules import arithmetic
from campaign.rules.arithmetic import TOO_WEAK as TOO_WEAK
from campaign.rules.arithmetic import Cell as Cell
from campaign.rules.arithmetic import Clash, Column, Reading, Throw
from campaign.rules.arithmetic import Effect as Effect
from campaign.rules.events import Cause
from campaign.rules.pieces import HexPosition, Unit
from campaign.rules.placement import eliminate, set_disrupted

# These stay plain functions, so that the rest of `arithmetic` can call them, compiled or not.
for _helper in (arithmetic.reaches, arithmetic.columns_reached, arithmetic.shifted):
    register_jitable(_nrt=False)(_helper)

odds_column = rule(arithmetic.odds_column)
leftover_edge = rule(arithmetic.leftover_edge)
cell_at = rule(arithmetic.cell_at)
loss_of = rule(arithmetic.loss_of)


class CombatPosition(Position):
    columns: Table[Column]
    """Worst first."""
    printed: Table[Cell]
    """Row by row, a row for each modified roll."""
    reading: Reading
    throws: Table[Throw]
    cells: Table[Cell]
    """Row by row, what each throw gives when the attacker has no edge."""
    clashes: Table[Clash]


@rule
def faces(position: CombatPosition) -> int:
    """The ways in which the dice can fall: 36 for two."""
    return len(position.throws)


@rule
def modifier_for(position: CombatPosition, attack: int, defence: int, edge: int) -> int:
    """What the leftovers, and any other pips in the attacker's favour, add to the roll."""
    return position.reading.favour * (leftover_edge(position, attack, defence) + edge)


@rule
def throw_dice(position: CombatPosition, subject: int, draw: int) -> int:
    return position.throws[roll(position, Stream.COMBAT, subject, draw, faces(position)) - 1].roll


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
