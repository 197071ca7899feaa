"""The revolt: a side turns on an ally that it leads, who goes over to the enemy."""

from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.games.operational.events import REVOLTED, TAKEN
from campaign.games.operational.pieces import Phase, Position, can_revolt, command
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules import battles, sighting, victory
from campaign.games.operational.rules.losses import remove
from campaign.rules.events import Cause
from campaign.rules.pieces import Pile, army, stack
from campaign.rules.placement import forget_reach
from campaign.rules.zones import has_enemy_counters, has_enemy_troops


@rule
def head_count(position: Position, side: int) -> tuple[int, int]:
    """The counters on the board: of the rest of a side's command, and of its ally."""
    loyal = others = 0
    for unit in command(position, side):
        loyal += unit.pile == Pile.BOARD and unit.side != position.rules.rebel
        others += unit.pile == Pile.BOARD and unit.side == position.rules.rebel
    return loyal, others


@rule
def why_not_revolt(position: Position, side: int) -> int:
    if not can_revolt(position, side) or position.now.phase == Phase.DEPLOYMENT:
        return Refusal.NO_REVOLT
    loyal, others = head_count(position, side)
    return ALLOWED if loyal >= position.rules.revolt_ratio * others else Refusal.NO_REVOLT


@rule
def declare(position: Position, side: int) -> None:
    """Change the coalitions. The battles in shared hexes come next."""
    rebel = position.rules.rebel
    log(position, REVOLTED, side, rebel)
    position.course.revolt_turn, position.cursor.revolting = position.cursor.turn, True
    position.sides[rebel].leader, position.cursor.broke_away = rebel, True
    for each in range(len(position.sides)):
        position.sides[each].enemies = position.charters[each].enemies
        position.sides[each].enemy_zones = position.charters[each].enemy_zones
    for unit in army(position, rebel):
        unit.owes = False
    sighting.look_out(position, rebel)
    forget_reach(position)


@rule
def make_up_battle(position: Position) -> bool:
    """The combat units in a shared hex attack the ally's, and nobody else joins in."""
    rebel = position.rules.rebel
    for unit in army(position, rebel):
        if unit.fights and unit.pile == Pile.BOARD:
            if has_enemy_troops(position, rebel, position.hexes[unit.hex]):
                for other in stack(position, position.hexes[unit.hex]):
                    if other.fights:
                        battles.enlist(position, other)
                return True
    return False


@rule
def conclude(position: Position) -> None:
    """Of the counters that still share a hex, those with no troops there are lost.

    The ally has the objectives that it occupies, and no others.
    """
    rebel, side = position.rules.rebel, position.cursor.player
    for unit in position.units:
        if unit.pile == Pile.BOARD and has_enemy_troops(
            position, unit.side, position.hexes[unit.hex]
        ):
            remove(position, unit, Cause.OVERRUN)
    for unit in army(position, rebel):
        if unit.pile == Pile.BOARD and has_enemy_counters(
            position, rebel, position.hexes[unit.hex]
        ):
            remove(position, unit, Cause.OVERRUN)
    for index in range(len(position.objectives)):
        place = position.objectives[index]
        occupied = position.hexes[place.hex].troops >> rebel & 1 != 0
        if not place.burnt and occupied != (place.owner == rebel):
            place.owner = rebel if occupied else side
            log(position, TAKEN, place.owner, index)
    victory.settle_holders(position)
    position.cursor.revolting = False
