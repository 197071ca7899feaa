"""Battles on the calendar: who may announce one, its days and turns, and its aftermath."""

from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY
from campaign.games.fredericksburg.events import BATTLE_ANNOUNCED
from campaign.games.fredericksburg.pieces import CONFEDERATE, UNION, Clock, Position
from campaign.games.fredericksburg.rules.appearance import arrive
from campaign.games.fredericksburg.rules.command import rally
from campaign.games.fredericksburg.rules.ground import emplace, is_train
from campaign.rules.pieces import Pile, army
from campaign.rules.weather import Hardship


@rule
def days_since_battle(position: Position) -> int:
    """0 on the latest battle's last day, and less before it. Large if there has been none."""
    course = position.course
    if course.battles == 0 and not course.in_battle:
        return position.rules.last_day + position.rules.battle_days + 3
    return position.now.day - (course.first_day + position.rules.battle_days - 1)


@rule
def is_quiet_date(position: Position) -> bool:
    """The daily steps are taken outside battles, but not on the date after one."""
    return days_since_battle(position) > 1


@rule
def may_announce(position: Position, side: int) -> bool:
    """The first battle is the Union's to announce, and none may begin too late to finish.

    On the second date after a battle nobody may announce one; on the third, only the Confederate.
    """
    if position.now.day > position.rules.last_announcement:
        return False
    if side == UNION:
        return days_since_battle(position) > 3
    return side == CONFEDERATE and position.course.battles > 0 and days_since_battle(position) > 2


@rule
def heed_weather(position: Position) -> None:
    """Rain washes out roads only in a battle."""
    position.sky.dormant = 0 if position.course.in_battle else Hardship.WASHES_OUT_ROADS


@rule
def announce(position: Position) -> None:
    """The battle begins today. Its initiator makes a strategic move, and is first in each turn."""
    course, now = position.course, position.now
    course.in_battle, course.initiator, course.first_day = True, now.side, now.day
    position.due[Clock.BATTLE] = now.day * len(position.sequence) + position.rules.opening_slot
    heed_weather(position)
    log(position, BATTLE_ANNOUNCED, now.side, course.battles + 1)
    now.side = NOBODY


@rule
def is_night(position: Position, turn: int) -> bool:
    return turn >= position.rules.daylight_turns


@rule
def begin_segment(position: Position, side: int) -> None:
    """Before a side moves: its units rally, its pontoons are laid, and its reinforcements come."""
    for unit in position.units:
        unit.fired = unit.fought = False
    rally(position, side, is_night(position, position.cursor.turn))
    for unit in army(position, side):
        if is_train(unit) and unit.pile == Pile.BOARD and position.hexes[unit.hex].water:
            emplace(position, unit)
    arrive(position, side)
