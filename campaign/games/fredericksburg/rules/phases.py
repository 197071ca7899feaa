"""The referee's part in each phase: whether it is played, and what happens as it opens."""

from campaign.board.arrays import distance
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.position import Slot, present_slot
from campaign.engine.records import NOBODY, NOWHERE
from campaign.engine.setup import NEVER
from campaign.engine.turns import scheduler
from campaign.games.fredericksburg.pieces import Clock, Phase, Position, Stage
from campaign.games.fredericksburg.rules import (
    appearance,
    artillery,
    battle,
    end_of_battle,
    engagement,
    forts,
    officer_shift,
    recovery,
    victory,
)
from campaign.rules.pieces import Pile, army, edge_of
from campaign.rules.placement import forget_reach, lay_out_units
from campaign.rules.supply import log_line, trace_supply
from campaign.rules.weather import Hardship, weather_does

INITIATOR, OTHER_PLAYER = 2, 3
"""Stand for the sides in the slots of a battle."""


@rule
def lay_out(position: Position) -> None:
    forts.clear_forts(position)
    lay_out_units(position)
    forts.lay_out_forts(position)


@rule
def _player(position: Position, slot: Slot) -> int:
    if slot.side < INITIATOR:
        return slot.side
    return position.course.initiator ^ (slot.side == OTHER_PLAYER)


@rule
def _has_business(position: Position, phase: int, side: int) -> bool:
    """Whether a daily step has any unit to deal with."""
    for unit in position.units if side == NOBODY else army(position, side):
        if phase == Phase.APPEARANCE:
            wanted = appearance.is_due(position, unit)
        elif phase == Phase.DEPLOYMENT:
            wanted = edge_of(unit.pile) != 0
        elif phase == Phase.REPLACEMENTS:
            wanted = recovery.why_not_rebuild(position, unit) == ALLOWED
        else:
            wanted = unit.pile == Pile.WRECKED
        if wanted:
            return True
    return False


@rule
def _is_daily_step(position: Position, phase: int, side: int) -> bool:
    if not battle.is_quiet_date(position):
        return False
    if phase == Phase.STRATEGIC_MOVEMENT:
        return not weather_does(position, Hardship.HALTS_MARCHES)
    if phase == Phase.ANNOUNCEMENT:
        return battle.may_announce(position, side)
    if phase == Phase.REPLACEMENTS and position.now.day < position.rules.replacements_day:
        return False
    return _has_business(position, phase, side)


@rule
def _in_contact(position: Position, side: int) -> bool:
    for unit in army(position, side):
        on_field = unit.fights and unit.pile == Pile.BOARD
        if on_field and engagement.faces_enemy(position, side, position.hexes[unit.hex]):
            return True
    return False


@rule
def _guns_may_bear(position: Position, side: int) -> bool:
    rules = position.rules
    furthest = max(rules.gun_range, rules.river_range, rules.long_range)
    for enemy in army(position, 1 - side):
        if engagement.leads_stack(position, enemy):
            target = position.hexes[enemy.hex]
            for unit in army(position, side):
                if (
                    artillery.is_loaded(unit)
                    and distance(position.hexes[unit.hex], target) <= furthest
                ):
                    return True
    return False


@rule
def _is_played(position: Position, slot: Slot, day: int) -> bool:
    """Phases in which nobody could do anything are passed over. There is no combat at night."""
    phase, side = slot.phase, _player(position, slot)
    if phase in (Phase.WEATHER, Phase.MOVEMENT):
        return True
    if phase == Phase.DAILY_SUPPLY:
        return position.rules.daily_supply
    if phase == Phase.FINAL_COUNT:
        return day == position.rules.last_day
    if slot.clock == Clock.CALENDAR:
        return _is_daily_step(position, phase, side)
    if slot.turn < 0:
        return phase != Phase.STRATEGIC_MOVEMENT and battle.days_since_battle(position) == 0
    if battle.is_night(position, slot.turn):
        return False
    return (
        _guns_may_bear(position, side)
        if phase == Phase.BOMBARDMENT
        else _in_contact(position, side)
    )


_schedule = scheduler(_is_played)


@rule
def close_phase(position: Position) -> None:
    """A battle's clock stops with the battle."""
    changes_lines = position.now.phase in (Phase.WEATHER, Phase.MOVEMENT, Phase.ISOLATION)
    if position.now.logging and changes_lines and position.rules.needs_supply:
        for side in range(len(position.sides)):
            trace_supply(position, side, position.rules.supply_range)
            for unit in army(position, side):
                log_line(position, unit)
    running = present_slot(position).clock == Clock.CALENDAR or position.course.in_battle
    _schedule(position, position.rules.last_day if running else NEVER)


@rule
def open_phase(position: Position) -> None:
    now, cursor = position.now, position.cursor
    slot = present_slot(position)
    phase, side = slot.phase, _player(position, slot)
    now.phase, now.side, now.draws = phase, side, 0
    cursor.stage, cursor.unit, cursor.target, cursor.commands = Stage.OPENING, NOBODY, NOWHERE, 0
    cursor.turn, cursor.player = slot.turn, side
    forget_reach(position)
    if phase in (Phase.DEPLOYMENT, Phase.STRATEGIC_MOVEMENT, Phase.MOVEMENT):
        for unit in army(position, side):
            unit.moved = unit.by_road = unit.exchanged = False
        if phase == Phase.MOVEMENT:
            battle.begin_segment(position, side)
    elif phase in (Phase.BOMBARDMENT, Phase.DEFENSIVE_FIRE, Phase.COMBAT):
        for unit in army(position, 1 - side):
            unit.attacked = False
        if phase == Phase.COMBAT:
            engagement.reveal_engaged(position)
    elif phase == Phase.RECOVERY:
        recovery.recover_seniors(position, side)
    elif phase == Phase.OFFICER_SHIFT:
        officer_shift.return_seniors(position, side)
        officer_shift.call_next_officer(position, side)
    elif phase != Phase.REPLACEMENTS and phase != Phase.ANNOUNCEMENT:
        now.side = NOBODY
        _take_automatic_step(position, phase, side)


@rule
def _take_automatic_step(position: Position, phase: int, side: int) -> None:
    if phase == Phase.DAILY_SUPPLY:
        return
    if phase == Phase.WEATHER:
        battle.heed_weather(position)
        if battle.is_quiet_date(position) and weather_does(position, Hardship.LEVELS_FORTS):
            forts.level_unoccupied_forts(position)
    elif phase == Phase.APPEARANCE:
        appearance.appear(position)
    elif phase == Phase.ISOLATION:
        end_of_battle.eliminate_isolated(position, side)
    elif phase == Phase.SUPPLY:
        end_of_battle.wreck_unsupplied(position, side)
    elif phase == Phase.RUINED_CORPS:
        end_of_battle.wreck_ruined_corps(position)
    elif phase == Phase.OFF_BOARD_UNITS:
        end_of_battle.wreck_off_board(position, side)
    else:
        if phase == Phase.VICTORY_COUNT:
            end_of_battle.end_battle(position)
        else:
            battle.heed_weather(position)
        victory.count_victory(position)
        position.now.over |= phase == Phase.FINAL_COUNT
