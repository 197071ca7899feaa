"""Political factors: their allocation, transfer, placement and loss."""

from campaign.engine.bits import among
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.theaters import are_linked, is_running
from campaign.games.origins.events import ALLOCATED, LOST, PLACED, UNDERSTANDING_LOST
from campaign.games.origins.orders import Refusal
from campaign.games.origins.pieces import (
    EUROPE,
    PACIFIC,
    Aim,
    Area,
    Position,
    home_of,
    seat,
    stake,
)


@rule
def receive(position: Position, area: Area, power: int, factors: int) -> None:
    own = stake(position, area, power)
    own.factors += factors
    area.present = area.present & ~(1 << power) | (own.factors > 0) << power


@rule
def lose(position: Position, area: Area, power: int, factors: int) -> None:
    """Lose factors, or as many as there are. An Understanding goes with those that made it."""
    factors = min(factors, stake(position, area, power).factors)
    if factors:
        receive(position, area, power, -factors)
        log(position, LOST, power, area.id, factors)
    too_few = stake(position, area, power).factors < position.rules.understanding
    if too_few and among(area.understandings, power):
        area.understandings &= ~(1 << power)
        log(position, UNDERSTANDING_LOST, power, area.id)


@rule
def lose_all(position: Position, area: Area, power: int) -> None:
    lose(position, area, power, stake(position, area, power).factors)


@rule
def allocation_of(position: Position, theater: int, power: int, day: int) -> int:
    """As the chart has it: 0 in a year in which the theater is not played."""
    return position.allocations[day * len(position.seats) + theater * position.rules.powers + power]


@rule
def allocate(position: Position, theater: int) -> None:
    """Each power's factors for the year arrive at its home in the theater.

    China loses some for each fallen city. War in Europe takes all of some powers' in the Pacific.
    """
    course, rules = position.course, position.rules
    for power in range(rules.powers):
        factors = allocation_of(position, theater, power, position.now.day)
        soaked = course.war_in_europe and position.powers[power].soaked_off
        if theater == PACIFIC and soaked:
            factors = 0
        if power == rules.china:
            for city in position.cities:
                lost = min(factors, city.costs * city.fallen)
                factors -= lost
                course.withheld += lost
        seat(position, theater, power).transferable = factors * rules.transfer // 100
        if factors:
            receive(position, home_of(position, theater, power), power, factors)
            log(position, ALLOCATED, power, seat(position, theater, power).home, factors)
    for area in position.areas:
        area.offers = 0
    for each in position.stakes:
        each.spent = each.struck = False


@rule
def may_transfer(position: Position, power: int, day: int) -> bool:
    """A power with two homes may, under the optional rule, in a year when both boards play."""
    if not (position.rules.transfer and position.powers[power].two_theaters):
        return False
    both = is_running(position, EUROPE, day) and is_running(position, PACIFIC, day)
    return both and are_linked(position, EUROPE, PACIFIC)


@rule
def why_not_transfer(position: Position, power: int, to: int, factors: int) -> int:
    return ALLOWED if factors <= seat(position, 1 - to, power).transferable else Refusal.NO_TRANSFER


@rule
def transfer(position: Position, power: int, to: int, factors: int) -> int:
    refusal = why_not_transfer(position, power, to, factors)
    if refusal:
        return refusal
    seat(position, 1 - to, power).transferable -= factors
    seat(position, to, power).transferable = 0
    _send(position, power, home_of(position, 1 - to, power), home_of(position, to, power), factors)
    return ALLOWED


@rule
def _send(position: Position, power: int, origin: Area, area: Area, factors: int) -> None:
    receive(position, origin, power, -factors)
    receive(position, area, power, factors)
    log(position, PLACED, power, area.id, factors, origin.id)


@rule
def is_battlefield(position: Position, area: Area) -> bool:
    """China, while it is at war."""
    return position.course.at_war and area.owner == position.rules.china


@rule
def is_tolerated(position: Position, area: Area, guest: int, hosts: int) -> bool:
    """With five players, France may have an Understanding in a Mongolia that is China's."""
    rules = position.rules
    if not rules.five_players or area.id != rules.tolerated_area:
        return False
    return guest == rules.tolerated_guest and hosts == 1 << rules.tolerated_host


@rule
def why_not_enter(position: Position, power: int, area: Area) -> int:
    """Factors go where their power has an objective, and anyone's go to China at war.

    An area under Control is closed to all but those who control it.
    """
    if area.theater != position.course.theater:
        return Refusal.OTHER_BOARD
    has_aim = stake(position, area, power).aim != Aim.NONE
    if area.owner == power or not (has_aim or is_battlefield(position, area)):
        return Refusal.NO_INTEREST
    rules = position.rules
    if position.course.at_war and power == rules.china and area.owner == rules.japan:
        return Refusal.AT_WAR
    welcome = among(area.control, power) or is_tolerated(position, area, power, area.control)
    return Refusal.CONTROLLED if area.control and not welcome else ALLOWED


@rule
def at_home(position: Position, theater: int, power: int) -> int:
    return stake(position, home_of(position, theater, power), power).factors


@rule
def why_not_place(position: Position, power: int, area: Area, factors: int) -> int:
    refusal = why_not_enter(position, power, area)
    if refusal:
        return refusal
    return ALLOWED if factors <= at_home(position, area.theater, power) else Refusal.TOO_FEW


@rule
def place(position: Position, power: int, area: Area, factors: int) -> int:
    refusal = why_not_place(position, power, area, factors)
    if refusal:
        return refusal
    position.course.placed = True
    _send(position, power, home_of(position, area.theater, power), area, factors)
    return ALLOWED
