"""The `scripted` commander of any side in any operational game, phase by phase."""

from campaign.engine.intents import adopts_plan
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY
from campaign.games.operational.commanders import (
    ferrying,
    fighting,
    gunnery,
    intelligence,
    plotting,
    preparation,
    quartermaster,
    staff,
    strategy,
    temper,
)
from campaign.games.operational.commanders.assaults import launch_assaults
from campaign.games.operational.commanders.plans import Staff
from campaign.games.operational.pieces import Phase, Role, Stage, command, is_afield
from campaign.games.operational.rules import substitutes
from campaign.games.operational.rules.battles import drop_battle, has_battle
from campaign.games.operational.rules.combat import declare_revolt
from campaign.games.operational.rules.decisions import finish
from campaign.games.operational.rules.supply import supplies
from campaign.rules.pieces import Pile, army


@rule
def command_by_script(position: Staff) -> None:
    """Take a side's decisions until the phase ends or another side must decide."""
    now, cursor = position.now, position.cursor
    side = now.side
    if adopts_plan(position, side) or not position.plans[side].made:
        temper.make_plan(position, side)
    while now.side == side:
        if cursor.stage == Stage.LOSING:
            fighting.take_loss(position)
        elif cursor.stage == Stage.RETREATING:
            fighting.route(position, side, position.units[cursor.unit])
        elif cursor.stage == Stage.ADVANCING:
            fighting.follow_up(position)
        elif cursor.unit != NOBODY or (has_battle(position) and now.phase != Phase.COMBAT):
            # What someone else has begun is called off.
            finish(position)
        elif now.phase == Phase.COMBAT:
            _fight(position, side)
        else:
            if now.phase == Phase.DEPLOYMENT:
                preparation.set_up(position, side)
            else:
                _manoeuvre(position, side)
            finish(position)


@rule
def _fight(position: Staff, side: int) -> None:
    """A revolt, then missiles, open the phase."""
    drop_battle(position)
    position.desk.pressed = intelligence.is_pressed(position, side)
    if position.plans[side].battle_tick != position.now.tick:
        if plotting.is_ripe(position, side):
            declare_revolt(position)
            return
        gunnery.fire_missiles(position, side)
    fighting.give_battle(position, side)


@rule
def _manoeuvre(position: Staff, side: int) -> None:
    first = position.now.phase == Phase.MOVEMENT
    plotting.review(position, side)
    preparation.take_replacements(position, side)
    gunnery.search_the_approaches(position, side)
    intelligence.gather(position, side)
    staff.clear_tasks(position, side)
    preparation.raise_partisans(position, side)
    herds = first and plotting.is_ripe(position, side)
    if herds:
        for unit in army(position, position.rules.rebel):
            position.tasks[unit.id].done |= unit.pile == Pile.BOARD
    plotting.seek_ruin(position, side)
    strategy.direct(position, side)
    ferrying.load_up(position, side)
    if first and not position.plans[side].sparing:
        launch_assaults(position, side)
        intelligence.gather(position, side)
    # Those that are leaving a hex go before those that are coming to it.
    for staying in (False, True):
        for unit in command(position, side):
            if unit.fights and position.tasks[unit.id].holds == staying:
                staff.carry_out(position, unit)
    for unit in command(position, side):
        if unit.role == Role.AUXILIARY:
            ferrying.direct_auxiliary(position, unit)
            staff.carry_out(position, unit)
    ferrying.put_down(position, side)
    if herds:
        plotting.herd(position)
    if position.rules.has_prizes:
        _bring_up_supply(position, side)
    _combine(position, side)


@rule
def _bring_up_supply(position: Staff, side: int) -> None:
    """Supply units move, and then the leaders who can hurry them along."""
    for unit in supplies(position, side):
        if unit.captured and is_afield(position, unit) and not unit.moved:
            position.tasks[unit.id].done &= unit.id == position.desk.feeder
    quartermaster.bring_up_the_rear(position, side)
    for unit in supplies(position, side):
        staff.carry_out(position, unit)
    for leader in command(position, side):
        if leader.role == Role.LEADER:
            for unit in supplies(position, side):
                if is_afield(position, leader) and is_afield(position, unit) and unit.moved:
                    if unit.id != position.desk.feeder:
                        staff.hurry_along(position, leader, unit)
            staff.carry_out(position, leader)
    staff.scuttle(position, side)


@rule
def _combine(position: Staff, side: int) -> None:
    """On the offensive, put more strength in fewer counters."""
    for substitute in command(position, side):
        if position.desk.offensive and substitutes.may_swap(position, substitute):
            for unit in army(position, substitute.side):
                if substitute.pile == Pile.SPARE and unit.fights and is_afield(position, unit):
                    if unit.strength < substitute.strength and not position.tasks[unit.id].posted:
                        substitutes.combine(position, substitute, position.hexes[unit.hex])
