"""Objective points, each board's winner, and war in Europe."""

from campaign.engine.bits import among
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.records import NOWHERE
from campaign.games.origins.events import SCORED, WAR_IN_EUROPE
from campaign.games.origins.pieces import (
    EUROPE,
    HALVES,
    Aim,
    Area,
    Position,
    areas_of,
    seat,
    stake,
)
from campaign.games.origins.rules.china_war import is_conquered


@rule
def points_in(position: Position, area: Area, power: int) -> int:
    """Shared Control scores half. An area under Control scores neither NC nor NU."""
    own = stake(position, area, power)
    if own.aim == Aim.UNDERSTANDING:
        return own.points * among(area.understandings, power)
    if own.aim == Aim.CONTROL:
        return own.points * among(area.control, power) >> (area.control != 1 << power)
    spoiled = area.control or (own.aim == Aim.NO_UNDERSTANDING and area.understandings)
    return 0 if spoiled else own.points


@rule
def points_of(position: Position, theater: int, power: int) -> int:
    """In halves, as things stand. Japan has one for each factor that China lost to the war."""
    if power == position.rules.china and is_conquered(position):
        return 0
    points = position.course.withheld * (power == position.rules.japan)
    for area in areas_of(position, theater):
        points += points_in(position, area, power)
    return points


@rule
def score(position: Position, theater: int) -> None:
    """The most points win a board, jointly if tied. A big German win is war in Europe.

    That war leaves the European board dead for all purposes in the Pacific.
    """
    most = 0
    for power in range(position.rules.powers):
        own = seat(position, theater, power)
        if own.home != NOWHERE:
            own.points = points_of(position, theater, power)
            most = max(most, own.points)
    for power in range(position.rules.powers):
        own = seat(position, theater, power)
        if own.home != NOWHERE:
            own.wins = own.points == most
            log(position, SCORED, theater, power, own.points, own.wins)
            big = power == position.rules.germany and most >= position.rules.war_points * HALVES
            position.course.war_in_europe |= theater == EUROPE and own.wins and big
    if theater == EUROPE and position.course.war_in_europe:
        position.theaters[EUROPE].cut_off = True
        log(position, WAR_IN_EUROPE, 0)
