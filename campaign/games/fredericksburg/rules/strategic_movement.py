"""Strategic movement: any distance, ending on the side's own bank."""

from campaign.board.going import UNLIMITED, Meeting, meeting
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.games.fredericksburg.pieces import Hex, Position, Unit
from campaign.games.fredericksburg.refusals import Refusal
from campaign.games.fredericksburg.rules.ground import go_as
from campaign.games.fredericksburg.rules.movement import go_to, why_not_end_in, why_not_stir
from campaign.rules.movement import find_reach, in_reach


@rule
def find_marches(position: Position, unit: Unit) -> None:
    """Find where a unit can march: by no roadless woods or enemy zone, over pontoons and fords.

    In mud, foot and horse may leave the road for only half their movement allowance.
    """
    going, marks, here = position.going, position.marks, position.hexes[unit.hex]
    go_as(position, unit)
    going.allowance, going.pays_for_terrain = UNLIMITED, False
    going.ferries, going.halts = 0, Meeting.PASS
    wades = going.off_road > 1
    if wades:
        # A step off the road then costs more than any length of road.
        going.off_road = UNLIMITED // (unit.movement // 2 + 1) + 1
    going.rough = going.zones = going.water = Meeting.BARRED
    # Units that travel alike, from open ground that one can reach from the other, share a reach.
    shared = not (wades or here.water) and meeting(going, here) == Meeting.PASS
    gait = len(position.units) + 4 * going.crossings + 2 * going.off_road + unit.fights
    owner = gait if shared else unit.id
    if marks.reach_of != owner or not in_reach(position, here):
        find_reach(position, here, 0)
        marks.reach_of = owner


@rule
def why_not_halt_in(position: Position, unit: Unit, hex_: Hex) -> int:
    """Whether a march can end in a hex, given the reach just found."""
    if hex_.region != unit.side:
        return Refusal.NOT_OWN_BANK
    return why_not_end_in(position, unit, hex_)


@rule
def march(position: Position, unit: Unit, hex_: Hex) -> int:
    refusal = why_not_stir(position, unit)
    if refusal:
        return refusal
    find_marches(position, unit)
    refusal = why_not_halt_in(position, unit, hex_)
    if refusal:
        return refusal
    go_to(position, unit, hex_)
    return ALLOWED
