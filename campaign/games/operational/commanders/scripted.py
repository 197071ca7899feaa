"""The `scripted` commander of any side in any operational game, phase by phase."""

from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY
from campaign.games.operational.commanders import fighting, intelligence, staff, strategy
from campaign.games.operational.commanders.assaults import launch_assaults
from campaign.games.operational.commanders.plans import Staff
from campaign.games.operational.pieces import Phase, Role, Stage, is_afield
from campaign.games.operational.rules import replacements, substitutes
from campaign.games.operational.rules.battles import has_battle
from campaign.games.operational.rules.decisions import finish
from campaign.games.operational.rules.supply import supplies
from campaign.rules.pieces import Pile, army


@rule
def command_by_script(position: Staff) -> None:
    """Take a side's decisions until the phase ends or another side must decide."""
    now, cursor = position.now, position.cursor
    side = now.side
    if not position.plans[side].made:
        strategy.make_plan(position, side)
    while now.side == side:
        if cursor.stage == Stage.LOSING:
            fighting.take_loss(position)
        elif cursor.stage == Stage.RETREATING:
            fighting.route(position, side, position.units[cursor.unit])
        elif cursor.stage == Stage.ADVANCING:
            fighting.follow_up(position, side)
        elif now.phase == Phase.COMBAT:
            fighting.give_battle(position, side)
        else:
            # What someone else has begun is called off.
            if cursor.unit == NOBODY and not has_battle(position):
                _manoeuvre(position, side)
            finish(position)


@rule
def _manoeuvre(position: Staff, side: int) -> None:
    _rebuild(position, side)
    intelligence.gather(position, side)
    staff.clear_tasks(position, side)
    strategy.direct(position, side)
    if position.now.phase == Phase.MOVEMENT:
        launch_assaults(position, side)
        intelligence.gather(position, side)
    # Those that are leaving a hex go before those that are coming to it.
    for staying in (False, True):
        for unit in army(position, side):
            if unit.fights and position.tasks[unit.id].holds == staying:
                staff.carry_out(position, unit)
    for unit in supplies(position, side):
        if unit.captured and is_afield(position, unit) and not unit.moved:
            position.tasks[unit.id].done &= unit.id == position.desk.feeder
    strategy.bring_up_the_rear(position, side)
    for unit in supplies(position, side):
        staff.carry_out(position, unit)
    for leader in army(position, side):
        if leader.role == Role.LEADER:
            for unit in supplies(position, side):
                if is_afield(position, leader) and is_afield(position, unit) and unit.moved:
                    if unit.id != position.desk.feeder:
                        staff.hurry_along(position, leader, unit)
            staff.carry_out(position, leader)
    staff.scuttle(position, side)
    _combine(position, side)


@rule
def _rebuild(position: Staff, side: int) -> None:
    """Buy back the strongest unit that the points allow."""
    while position.sides[side].replacements:
        best = NOBODY
        for unit in army(position, side):
            if not replacements.why_not_rebuild(position, unit):
                if best == NOBODY or unit.strength > position.units[best].strength:
                    best = unit.id
        if best == NOBODY:
            return
        replacements.rebuild(position, position.units[best])


@rule
def _combine(position: Staff, side: int) -> None:
    """On the offensive, put more strength in fewer counters."""
    for substitute in army(position, side):
        if position.desk.offensive and substitutes.may_swap(position, substitute):
            for unit in army(position, side):
                if substitute.pile == Pile.SPARE and unit.fights and is_afield(position, unit):
                    if unit.strength < substitute.strength and not position.tasks[unit.id].posted:
                        substitutes.combine(position, substitute, position.hexes[unit.hex])
