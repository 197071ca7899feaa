"""The `scripted` commander: each side's plan, carried out phase by phase."""

from campaign.board.arrays import Road
from campaign.engine.intents import adopts_plan, gives_battle, intended_objective
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.fredericksburg.commanders import confederate, fighting, staff, union
from campaign.games.fredericksburg.commanders import intelligence as know
from campaign.games.fredericksburg.commanders.assaults import launch_assaults
from campaign.games.fredericksburg.commanders.plans import Staff
from campaign.games.fredericksburg.commanders.routes import field_to
from campaign.games.fredericksburg.pieces import UNION, Gift, Kind, Phase, Rank, Stage, Unit
from campaign.games.fredericksburg.rules import (
    appearance,
    battle,
    forts,
    jackson,
    officer_shift,
    recovery,
)
from campaign.games.fredericksburg.rules.decisions import finish, is_fighting, is_retreating
from campaign.games.fredericksburg.rules.end_of_battle import factors_in
from campaign.games.fredericksburg.rules.ground import is_train
from campaign.rules.fields import FAR
from campaign.rules.pieces import Pile, army, edge_of

_WATCHED = 8
"""Jackson hides his stack when the enemy is as near as this."""


@rule
def command_by_script(position: Staff) -> None:
    """Take a side's decisions until the phase ends or the other side must decide."""
    now, cursor = position.now, position.cursor
    side = now.side
    if adopts_plan(position, side) or position.plans[side].battle != position.course.battles + 1:
        position.plans[side].battle = position.course.battles + 1
        if side == UNION:
            union.make_plan(position)
        else:
            confederate.make_plan(position)
    while now.side == side:
        if is_retreating(position):
            fighting.withdraw(position, position.units[cursor.unit])
        elif cursor.stage == Stage.ADVANCING:
            fighting.follow_up(position, side)
        elif is_fighting(position):
            fighting.engage(position, side)
        elif now.phase == Phase.OFFICER_SHIFT:
            _place_officer(position, position.units[cursor.unit])
        else:
            # A unit that someone else has selected is left where it is.
            if cursor.unit == NOBODY:
                _manage(position, side)
            if now.side == side:
                finish(position)


@rule
def _manage(position: Staff, side: int) -> None:
    phase = position.now.phase
    if phase == Phase.ANNOUNCEMENT:
        keen = union.wants_battle(position) if side == UNION else confederate.wants_battle(position)
        if gives_battle(position, side, keen):
            battle.announce(position)
    elif phase == Phase.DEPLOYMENT:
        for unit in army(position, side):
            if edge_of(unit.pile) and not unit.moved and not _stays_in_pile(position, unit):
                _deploy(position, unit)
    elif phase == Phase.REPLACEMENTS:
        _rebuild(position)
    elif phase == Phase.RECOVERY:
        _recover(position, side)
    elif len(position.sites):
        _manoeuvre(position, side)


@rule
def _manoeuvre(position: Staff, side: int) -> None:
    marching = position.now.phase == Phase.STRATEGIC_MOVEMENT
    for unit in army(position, side):
        if unit.hidden:
            jackson.reveal(position, unit)
    if marching and side != UNION:
        confederate.raise_pickets(position)
    know.find_foes(position, side)
    know.survey_supply(position, side)
    staff.clear_tasks(position, side)
    position.desk.commands = -1
    if side == UNION:
        union.direct(position)
    else:
        confederate.direct(position)
    _pursue_objective(position, side)
    by_day = not marching and not battle.is_night(position, position.cursor.turn)
    if by_day and gives_battle(position, side, True):
        launch_assaults(position, side)
    # Headquarters that are leaving go first, so that their units may follow; the others go last.
    for wave in range(3):
        for unit in army(position, side):
            task = position.tasks[unit.id]
            leader = unit.kind == Kind.HEADQUARTERS
            first = is_train(unit) or task.holds or (leader and task.edge != 0)
            if not task.done and wave == (0 if first else 2 if leader else 1):
                if wave == 2 and task.goal == unit.hex and staff.may_stir(position, unit):
                    staff.attend(position, unit)
                staff.carry_out(position, unit)
    for unit in army(position, side):
        if marching:
            _dig_in(position, unit)
        elif unit.gift == Gift.HIDES_STACK and position.tasks[unit.id].gap <= _WATCHED:
            _hide_stack(position, unit)


@rule
def _pursue_objective(position: Staff, side: int) -> None:
    """A policy's objective draws every combat unit that has no post to hold."""
    objective = intended_objective(position, side)
    if objective != NOWHERE:
        for unit in army(position, side):
            task = position.tasks[unit.id]
            if unit.fights and unit.pile == Pile.BOARD and not task.holds:
                staff.assign(position, unit, objective, 2)
                task.edge = 0


@rule
def _dig_in(position: Staff, unit: Unit) -> None:
    """A division at its post, or one that is holding its ground over the river, fortifies."""
    if unit.rank == Rank.DIVISION and know.is_foot(unit):
        task = position.tasks[unit.id]
        if unit.side != UNION or task.holds or know.is_south(position, unit):
            forts.fortify(position, unit)


@rule
def _hide_stack(position: Staff, leader: Unit) -> None:
    for unit in army(position, leader.side):
        if unit.fights and unit.hex == leader.hex:
            jackson.hide(position, unit)


@rule
def _stays_in_pile(position: Staff, unit: Unit) -> bool:
    """Units stay to score in the enemy's base pile, or to guard the Confederate one."""
    if unit.pile == position.sides[1 - unit.side].base:
        return True
    if unit.side == UNION or unit.pile != Pile.SOUTH:
        return False
    leader = position.units[unit.formation] if unit.formation != NOBODY else unit
    if leader.rank == Rank.BRANCH and not confederate.is_mounted(position, leader):
        return True
    theirs = factors_in(position, UNION, Pile.SOUTH)
    ours = factors_in(position, unit.side, Pile.SOUTH) - unit.strength
    return theirs > 0 and (not unit.fights or 2 * ours <= theirs)


@rule
def _deploy(position: Staff, unit: Unit) -> None:
    """Come on where the march to the middle of the front is shortest. Wait rather than be stuck."""
    front = NOWHERE
    if len(position.sites):
        front = position.sites[0].north if unit.side == UNION else position.sites[0].south
    at_home = front != NOWHERE and unit.bank == unit.side
    field = field_to(position, max(front, 0), True)
    best, least = NOWHERE, FAR
    for id_ in position.rim:
        hex_ = position.hexes[id_]
        far = field[id_] if at_home else Road.ALL_WEATHER - hex_.road
        if far < least and appearance.why_not_deploy(position, unit, hex_) == ALLOWED:
            best, least = id_, far
    if best != NOWHERE:
        appearance.deploy(position, unit, position.hexes[best])


@rule
def _rebuild(position: Staff) -> None:
    """Save ruined corps first, since each is a point."""
    for urgent in (True, False):
        for unit in army(position, UNION):
            if unit.pile == Pile.ELIMINATED and unit.formation != NOBODY:
                ruined = recovery.is_ruined(position, position.units[unit.formation])
                if ruined or (not urgent and position.course.replacements >= 2 * unit.strength):
                    recovery.rebuild(position, unit)


@rule
def _recover(position: Staff, side: int) -> None:
    """Recover the formation with the most in the wrecked pile; pontoons count for much."""
    best, most = NOBODY, 0
    for leader in army(position, side):
        if leader.kind == Kind.HEADQUARTERS and not recovery.why_not_recover(position, leader):
            worth = 0
            for unit in army(position, side):
                if unit.formation == leader.id and unit.pile == Pile.WRECKED:
                    worth += 1 + unit.strength + 5 * is_train(unit)
            if worth > most:
                best, most = leader.id, worth
    if best != NOBODY:
        recovery.recover(position, position.units[best])


@rule
def _place_officer(position: Staff, leader: Unit) -> None:
    """Join the unit with which the headquarters scores most."""
    best, most = NOBODY, -1
    for host in army(position, leader.side):
        if officer_shift.why_not_rejoin(leader, host) == ALLOWED:
            worth = 4 * (host.pile != Pile.WRECKED) + (host.hex == leader.hex)
            worth += 2 * (host.pile == position.sides[1 - leader.side].base)
            if worth > most:
                best, most = host.id, worth
    officer_shift.rejoin(position, leader, position.units[best])
