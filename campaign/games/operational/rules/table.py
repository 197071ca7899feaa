"""Laying a game out on the board, in place of the last."""

from campaign.engine.kernels import rule
from campaign.games.operational.pieces import Position
from campaign.games.operational.rules.battles import enlist
from campaign.games.operational.rules.terrain import clear_scars, lay_out_scars
from campaign.rules.placement import lay_out_units


@rule
def lay_out(position: Position) -> None:
    clear_scars(position)
    lay_out_units(position)
    lay_out_scars(position)
    position.tally.engaged = 0
    for unit in position.units:
        if unit.engaged:
            enlist(position, unit)
