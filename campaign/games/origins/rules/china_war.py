"""The Sino-Japanese War."""

from campaign.engine.dice import Stream, roll
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.games.origins.events import CITY_ROLL, WAR_DECLARED
from campaign.games.origins.orders import Refusal
from campaign.games.origins.pieces import PACIFIC, Position, areas_of, home_of, stake
from campaign.games.origins.rules.claims import take_control
from campaign.games.origins.rules.factors import lose_all

FACES = 6


@rule
def why_not_declare(position: Position, power: int) -> int:
    course, rules = position.course, position.rules
    in_time = position.now.day >= rules.first_war_day and not course.placed
    return ALLOWED if power == rules.japan and in_time and not course.at_war else Refusal.NO_WAR


@rule
def declare(position: Position, power: int) -> int:
    """Each loses its factors in the other's home, and shared Control of Manchuria is Japan's."""
    refusal = why_not_declare(position, power)
    if refusal:
        return refusal
    china, japan = position.rules.china, position.rules.japan
    position.course.at_war = True
    log(position, WAR_DECLARED, japan)
    lose_all(position, home_of(position, PACIFIC, japan), china)
    lose_all(position, home_of(position, PACIFIC, china), japan)
    manchuria = position.areas[position.rules.forfeit]
    if manchuria.control == 1 << china | 1 << japan:
        take_control(position, manchuria, 1 << japan)
    return ALLOWED


@rule
def may_wage(position: Position) -> bool:
    """After all attacks, Japan may roll if it has more factors in China than China has."""
    if not position.course.at_war or is_conquered(position):
        return False
    field = home_of(position, PACIFIC, position.rules.china)
    ours, theirs = stake(position, field, position.rules.japan), stake(position, field, field.owner)
    return ours.factors > theirs.factors


@rule
def falls_on(position: Position, city: int, rolls: int) -> int:
    """The highest roll that takes a city, the first time that Japan rolls, or a later one."""
    tables = position.rules.war_tables
    return position.falls[city * tables + min(rolls, tables) - 1]


@rule
def wage(position: Position) -> None:
    """Roll for each city still standing. Four cities are Control of China, and all six conquest."""
    course, rules = position.course, position.rules
    course.war_rolls += 1
    for number in range(len(position.cities)):
        city = position.cities[number]
        if not city.fallen:
            die = roll(position, Stream.COMBAT, number, 0, FACES)
            city.fallen = die <= falls_on(position, number, course.war_rolls)
            course.cities += city.fallen
            table = min(course.war_rolls, rules.war_tables)
            log(position, CITY_ROLL, table, number, die, city.fallen)
    field = home_of(position, PACIFIC, rules.china)
    if course.cities >= rules.war_control and not field.control:
        take_control(position, field, 1 << rules.japan)
        for power in range(rules.powers):
            if power != rules.china and power != rules.japan:
                lose_all(position, field, power)
    if is_conquered(position):
        for area in areas_of(position, PACIFIC):
            lose_all(position, area, rules.china)


@rule
def is_conquered(position: Position) -> bool:
    return position.course.at_war and position.course.cities == len(position.cities)
