"""Who is ahead, as a scripted power judges it, and so whom it is worth hindering."""

from campaign.engine.kernels import rule
from campaign.engine.records import NOWHERE, Record, Table
from campaign.games.origins.commanders.temper import spite
from campaign.games.origins.pieces import HALVES, Aim, Position, areas_of, seat, stake
from campaign.games.origins.rules.factors import allocation_of, at_home
from campaign.games.origins.rules.victory import points_in

_LEAST_GRUDGE = 0.12
_YIELD = 0.07
"""The points that a factor yet to come may be expected to bring."""
_NC_FADES, _NU_FADES = 0.07, 0.4
"""How much each year left lengthens the odds against keeping such an objective."""


class Rival(Record):
    grudge: float
    """What it is worth to deny this power a point."""


class Standings(Position):
    rivals: Table[Rival]


@rule
def prospects(position: Position, theater: int, power: int) -> float:
    """The points that a power may be expected to end with. NC and NU start full, and wear away."""
    if seat(position, theater, power).home == NOWHERE:
        return 0.0
    today, last_day = position.now.day, position.theaters[theater].last_day
    years, held, unclaimed = last_day - today, 0.0, 0
    for area in areas_of(position, theater):
        own, points = stake(position, area, power), points_in(position, area, power)
        if own.aim == Aim.NO_CONTROL:
            held += points / (1 + _NC_FADES * years)
        elif own.aim == Aim.NO_UNDERSTANDING:
            held += points / (1 + _NU_FADES * years)
        else:
            held += points
            unclaimed += own.points * (not points and not area.control)
    factors = at_home(position, theater, power)
    for day in range(today + 1, last_day + 1):
        factors += allocation_of(position, theater, power, day)
    if power == position.rules.japan:
        held += position.course.withheld
        for city in position.cities:
            held += city.costs * city.fallen * years
    return held / HALVES + min(factors * _YIELD, 0.7 * unclaimed / HALVES)


@rule
def weigh_rivals(position: Standings, power: int) -> None:
    """The nearer a rival is to the lead, the more it is worth blocking; never one's own partner."""
    most, leader_s = 1.0, spite(position, power)
    for other in range(position.rules.powers):
        points = prospects(position, position.course.theater, other) if other != power else 0.0
        position.rivals[other].grudge, most = points, max(most, points)
    for other in range(position.rules.powers):
        share = position.rivals[other].grudge / most
        grudge = _LEAST_GRUDGE + (leader_s - _LEAST_GRUDGE) * share**8
        position.rivals[other].grudge = grudge * (other != position.powers[power].partner)


@rule
def deficit(position: Position, theater: int, power: int) -> float:
    """How far a power is likely to end behind the best of the others."""
    most = 0.0
    for other in range(position.rules.powers):
        if other != power:
            most = max(most, prospects(position, theater, other))
    return most - prospects(position, theater, power)
