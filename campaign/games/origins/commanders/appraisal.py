"""What a stack of factors is worth to a scripted power, in objective points."""

import numpy as np

from campaign.engine import records
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, NOWHERE, Array, Record, Table
from campaign.games.origins.pieces import HALVES, Aim, Area, Position, seat, stake
from campaign.games.origins.rules.attacks import is_bound
from campaign.games.origins.rules.claims import may_understand
from campaign.games.origins.rules.factors import allocation_of, is_battlefield
from campaign.games.origins.rules.victory import points_of
from campaign.rules.combat import TOO_WEAK, Effect, odds_column

_GRUDGE, _LEADER_S_GRUDGE = 0.15, 0.9
_WAR_ROLL = 3.0
"""What a year's roll on the war table is worth."""
_PROTECTION = 0.8
"""What it is worth that a power may no longer attack."""


class Chances(Record):
    """For one column of the conflict table."""

    kills: float
    backfires: float
    exchanges: float


class Rival(Record):
    grudge: float
    """What it is worth to deny this power a point."""


class Outlook(Record):
    """One area, as the power to decide sees it."""

    prize: float
    """What the right marker here would bring."""
    block: float
    """What it is worth that no other power takes Control."""
    harm: float
    victim: int
    """The factors of the stack most worth attacking, and above, the worth of removing it."""
    menace: int
    """The factors with which it may be attacked."""
    rivals: int
    taste: float
    extra: int
    """The best number of factors to add, and below, what each would bring."""
    rate: float


class Cabinet(Position):
    chances: Table[Chances]
    rivals: Table[Rival]
    outlooks: Table[Outlook]


def chance_table(cells: Array, columns: int) -> Array:
    grid, chances = cells.reshape(-1, columns), records.blank(Chances, columns)
    chances["kills"] = np.mean(grid["defender"] != 0, axis=0)
    chances["backfires"] = np.mean(grid["attacker"] & Effect.ELIMINATE != 0, axis=0)
    chances["exchanges"] = np.mean(grid["attacker"] & Effect.EXCHANGE != 0, axis=0)
    return chances


def scratch_tables(powers: int, areas: int) -> dict[str, Array]:
    return {"rivals": records.blank(Rival, powers), "outlooks": records.blank(Outlook, areas)}


@rule
def years_left(position: Cabinet) -> int:
    """After this one, in the present theater."""
    return position.theaters[position.course.theater].last_day - position.now.day


@rule
def weigh_rivals(position: Cabinet, power: int) -> None:
    """The nearer a rival is to the lead, the more it is worth blocking; never one's own partner."""
    theater, most = position.course.theater, 1.0
    for other in range(position.rules.powers):
        plays = other != power and seat(position, theater, other).home != NOWHERE
        position.rivals[other].grudge = points_of(position, theater, other) if plays else 0
        most = max(most, position.rivals[other].grudge)
    for other in range(position.rules.powers):
        share = position.rivals[other].grudge / most
        grudge = _GRUDGE + (_LEADER_S_GRUDGE - _GRUDGE) * share**4
        position.rivals[other].grudge = grudge * (other != position.powers[power].partner)


@rule
def kill_chance(position: Cabinet, attack: int, defence: int) -> float:
    column = odds_column(position, attack, defence, 0)
    return 0.0 if column == TOO_WEAK else position.chances[column].kills


@rule
def harm_of(position: Cabinet, power: int, area: Area, victim: int) -> float:
    """What it is worth to a power that another's factors leave an area."""
    own, theirs = stake(position, area, power), stake(position, area, victim)
    if victim == position.powers[power].partner:
        return 0.0
    worth, grudge = 0.0, position.rivals[victim].grudge
    if theirs.aim == Aim.UNDERSTANDING or theirs.aim == Aim.CONTROL:
        worth = grudge * theirs.points / HALVES * min(1.0, theirs.factors / position.rules.control)
    if theirs.aim == Aim.UNDERSTANDING and theirs.factors >= position.rules.understanding:
        worth += own.points / HALVES * (own.aim == Aim.NO_UNDERSTANDING)
        worth += _PROTECTION * (area.owner == power and years_left(position) > 0)
    if theirs.aim == Aim.CONTROL and own.aim == Aim.NO_CONTROL:
        worth += own.points / HALVES * 0.4
    return worth + war_worth(position, power, area, victim)


@rule
def war_worth(position: Cabinet, power: int, area: Area, victim: int) -> float:
    """What the war adds to the worth of clearing a belligerent out of China."""
    rules = position.rules
    if not is_battlefield(position, area) or years_left(position) == 0:
        return 0.0
    if victim == rules.japan:
        return _WAR_ROLL * (1.0 if power == rules.china else position.rivals[victim].grudge)
    return _WAR_ROLL * (power == rules.japan and victim == rules.china)


@rule
def _reinforcement(position: Cabinet, power: int, other: int, area: Area) -> int:
    """The factors that a rival may yet bring to an area before it attacks this year."""
    if other < power:
        return 0
    eager = area.owner == other or stake(position, area, other).aim == Aim.CONTROL
    return allocation_of(position, area.theater, other, position.now.day) // (3 if eager else 8)


@rule
def survey(position: Cabinet, power: int, area: Area) -> None:
    """Work out a power's outlook in an area."""
    own, outlook = stake(position, area, power), position.outlooks[area.id]
    outlook.prize = outlook.block = outlook.harm = 0.0
    outlook.victim = outlook.menace = outlook.rivals = 0
    if may_understand(position, area, power):
        shields = area.owner != NOBODY and years_left(position) > 0
        outlook.prize = own.points / HALVES + _PROTECTION * shields
    elif own.aim == Aim.CONTROL and not area.control:
        outlook.prize = own.points / HALVES
    blockers = 0
    for other in range(position.rules.powers):
        theirs = stake(position, area, other)
        if other == power or area.control or (theirs.aim == Aim.NONE and area.owner != other):
            continue
        blockers += theirs.factors > 0 and theirs.aim != Aim.CONTROL
        outlook.rivals += theirs.factors > 0
        if theirs.aim == Aim.CONTROL and other != position.powers[power].partner:
            stakes = position.rivals[other].grudge * theirs.points
            stakes += own.points * (own.aim == Aim.NO_CONTROL)
            outlook.block = max(outlook.block, stakes / HALVES * (0.8 if theirs.factors else 0.4))
        if not is_bound(position, other, power, area):
            coming = 0 if area.owner == other else theirs.factors
            outlook.menace = max(
                outlook.menace, coming + _reinforcement(position, power, other, area)
            )
        if theirs.factors and not is_bound(position, power, other, area):
            harm = harm_of(position, power, area, other) + 0.01
            if harm * outlook.victim >= outlook.harm * theirs.factors:
                outlook.harm, outlook.victim = harm, theirs.factors
    outlook.block /= (1 + blockers) ** 2


@rule
def control_chance(position: Cabinet, outlook: Outlook, clears: float) -> float:
    """The chance of Control in time, given that of clearing one rival, which takes a year."""
    if outlook.rivals == 0:
        return 1.0
    if outlook.rivals > years_left(position) + 1:
        return 0.0
    return clears * 0.45 ** (outlook.rivals - 1)


@rule
def worth(position: Cabinet, power: int, area: Area, factors: int) -> float:
    """What so many factors would bring in an area just surveyed."""
    if factors == 0:
        return 0.0
    outlook, rules = position.outlooks[area.id], position.rules
    survives = 1.0 - 0.75 * kill_chance(position, outlook.menace, factors)
    clears = kill_chance(position, factors, outlook.victim) if outlook.victim else 0.0
    total = outlook.block * survives + outlook.harm * clears * clears
    if stake(position, area, power).aim == Aim.CONTROL:
        chance = control_chance(position, outlook, clears * clears)
        total += outlook.prize * max(chance, 0.2) * survives * (factors >= rules.control)
    else:
        total += outlook.prize * survives * (factors >= rules.understanding)
    return total
