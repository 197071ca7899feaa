"""What a stack of factors is worth to a scripted power, in objective points."""

import numpy as np

from campaign.engine import records
from campaign.engine.bits import among, count, members
from campaign.engine.kernels import inlined_rule, rule
from campaign.engine.records import NOBODY, Array, Int32, Numbers, Record, Table
from campaign.games.origins.commanders.standings import Rival, Standings
from campaign.games.origins.pieces import HALVES, PACIFIC, Aim, Area, stake
from campaign.games.origins.rules.attacks import protected_from
from campaign.games.origins.rules.claims import could_control, may_understand
from campaign.games.origins.rules.factors import allocation_of, is_battlefield
from campaign.rules.combat import TOO_WEAK, Effect, odds_column

_WAR_ROLL = 3.0
"""What a year's roll on the war table is worth."""
_PROTECTION = 0.2
"""What it is worth that a power may no longer attack."""
_REBUILT = 0.25
"""The part of an Understanding's worth that is lost if it is broken in time to make it again."""
_HASTE = 0.2
"""The part of an Understanding's worth that is lost for each year that it must still be held."""
_PERMANENCE = 2.2
"""How many times its points Control counts for: it cannot be lost, and shuts out every rival."""
_DUELS = 1024


class Chances(Record):
    """For one column of the conflict table."""

    kills: float
    backfires: float
    exchanges: float


class Duel(Record):
    attack: Int32
    defence: Int32
    kills: float


class Outlook(Record):
    """One area, as the power to decide sees it."""

    prize: float
    """What the right marker here would bring."""
    threat: float
    """What it would cost if another power took Control."""
    blockers: int
    """The other stacks in its way. One that it may not attack counts as two."""
    harm: float
    """What it is worth to remove the stack most worth attacking."""
    victim: int
    """That stack's factors."""
    menace: int
    """The most factors with which the power may be attacked."""
    rivals: int
    """The other powers with factors here. One that may not be attacked counts as three."""
    shareable: bool
    """Whether one of them has enough factors to share Control."""
    taste: float
    """A whim, so that runs differ."""
    planned: int
    """The factors set aside for it in this placement."""
    extra: int
    """The best number of factors to add."""
    rate: float
    """What each of those would bring."""


class Cabinet(Standings):
    chances: Table[Chances]
    duels: Table[Duel]
    outlooks: Table[Outlook]
    concerned: Numbers
    """For each area, the powers with an objective or a home there."""


def chance_table(cells: Array, columns: int) -> Array:
    grid, chances = cells.reshape(-1, columns), records.blank(Chances, columns)
    chances["kills"] = np.mean(grid["defender"] != 0, axis=0)
    chances["backfires"] = np.mean(grid["attacker"] & Effect.ELIMINATE != 0, axis=0)
    chances["exchanges"] = np.mean(grid["attacker"] & Effect.EXCHANGE != 0, axis=0)
    return chances


def concern_table(areas: Array, stakes: Array) -> Array:
    aims = stakes["aim"].reshape(len(areas), -1) != Aim.NONE
    powers = np.arange(aims.shape[1])
    return np.asarray((aims | (areas["owner"][:, None] == powers)) @ (1 << powers), np.int32)


def scratch_tables(powers: int, areas: int) -> dict[str, Array]:
    return {
        "rivals": records.blank(Rival, powers),
        "outlooks": records.blank(Outlook, areas),
        "duels": records.blank(Duel, _DUELS),
    }


@rule
def years_left(position: Cabinet) -> int:
    """After this one, in the present theater."""
    return position.theaters[position.course.theater].last_day - position.now.day


@rule
def marker_cost(position: Cabinet, aim: int) -> int:
    return position.rules.control if aim == Aim.CONTROL else position.rules.understanding


@rule
def kill_chance(position: Cabinet, attack: int, defence: int) -> float:
    """The same few strengths meet again and again, so each answer is kept."""
    known = position.duels[(attack * 32 + defence) & (_DUELS - 1)]
    if known.attack != attack or known.defence != defence:
        _work_out(position, known, attack, defence)
    return known.kills


@rule
def _work_out(position: Cabinet, duel: Duel, attack: int, defence: int) -> None:
    column = odds_column(position, attack, defence, 0)
    duel.attack, duel.defence = attack, defence
    duel.kills = 0.0 if column == TOO_WEAK else position.chances[column].kills


@rule
def harm_of(position: Cabinet, power: int, area: Area, victim: int) -> float:
    """What it is worth to a power that another's factors leave an area."""
    own, theirs = stake(position, area, power), stake(position, area, victim)
    if victim == position.powers[power].partner:
        return 0.0
    worth, grudge = 0.0, position.rivals[victim].grudge
    if theirs.aim == Aim.UNDERSTANDING or theirs.aim == Aim.CONTROL:
        enough = theirs.factors >= marker_cost(position, theirs.aim)
        lasts = _REBUILT if theirs.aim == Aim.UNDERSTANDING and years_left(position) > 1 else 1.0
        worth = grudge * theirs.points / HALVES * lasts * (1.0 if enough else 0.1)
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
def army_worth(position: Cabinet, power: int, area: Area) -> float:
    """What a belligerent's own factors in China are worth to it, at war or on the eve of it."""
    rules = position.rules
    if power == rules.china and area.owner == power:
        near = position.now.day >= rules.first_war_day - 1
        return _WAR_ROLL * (near and years_left(position) > 0)
    return _WAR_ROLL * (power == rules.japan and is_battlefield(position, area))


@rule
def _strength(position: Cabinet, power: int, other: int, area: Area) -> int:
    """The factors that a rival is likely to have in an area once it has placed."""
    theirs, at_home = stake(position, area, other), area.owner == other
    if other < power:
        return theirs.factors
    income = allocation_of(position, area.theater, other, position.now.day)
    if at_home:
        return income // 3
    return theirs.factors + income // (3 if theirs.aim == Aim.CONTROL else 8)


@rule
def _prize(position: Cabinet, power: int, area: Area) -> float:
    own = stake(position, area, power)
    if may_understand(position, area, power):
        shields = area.owner != NOBODY and years_left(position) > 0
        lasts = max(0.1, 1 - _HASTE * years_left(position))
        return own.points / HALVES * lasts + _PROTECTION * shields
    return _PERMANENCE * own.points / HALVES * (own.aim == Aim.CONTROL and not area.control)


@rule
def _survey_threat(position: Cabinet, power: int, area: Area, claimant: int) -> None:
    """Note a rival's bid for Control, if it is the worst so far, and who stands in its way."""
    own, theirs = stake(position, area, power), stake(position, area, claimant)
    points = position.rivals[claimant].grudge * theirs.points
    # Control shuts out the power's own marker too, but guarding that pays only in the Pacific.
    points += own.points * (own.aim == Aim.NO_CONTROL or area.theater == PACIFIC)
    threat = points / HALVES * (0.8 if theirs.factors else 0.5)
    outlook = position.outlooks[area.id]
    if threat > outlook.threat:
        others = area.present & ~(1 << power | 1 << claimant)
        immune = others & protected_from(position, claimant, area)
        outlook.threat, outlook.blockers = threat, count(others) + count(immune)


@rule
def survey(position: Cabinet, power: int, area: Area) -> None:
    """Work out a power's outlook in an area."""
    outlook = position.outlooks[area.id]
    outlook.prize, outlook.threat, outlook.harm = _prize(position, power, area), 0.0, 0.0
    outlook.blockers = outlook.victim = outlook.menace = outlook.rivals = 0
    outlook.shareable = False
    if area.control and not is_battlefield(position, area):
        return
    others, partner = area.present & ~(1 << power), position.powers[power].partner
    immune = others & protected_from(position, power, area)
    outlook.rivals = count(others) + 2 * count(immune)
    for other in members((others | position.concerned[area.id]) & ~(1 << power)):
        outlook.shareable |= could_control(position, area, other)
        if other != partner:
            if stake(position, area, other).aim == Aim.CONTROL:
                _survey_threat(position, power, area, other)
            may_attack = not among(protected_from(position, other, area), power)
            outlook.menace = max(
                outlook.menace, _strength(position, power, other, area) * may_attack
            )
    for other in members(others & ~immune):
        harm, factors = (
            harm_of(position, power, area, other) + 0.01,
            stake(position, area, other).factors,
        )
        if other != partner and harm * outlook.victim >= outlook.harm * factors:
            outlook.harm, outlook.victim = harm, factors


@rule
def block_worth(outlook: Outlook, blockers: int, survives: float) -> float:
    """What one more stack in a claimant's way is worth, beside so many others.

    A claimant attacks only one stack a year, so the second in its way counts however small it is.
    """
    return outlook.threat * max(survives, 0.6 * (blockers > 0)) / max(1, blockers) ** 3


@rule
def control_chance(position: Cabinet, rivals: int, clears: float) -> float:
    """The chance of Control in time, given that of clearing one rival, which takes a year."""
    if rivals == 0:
        return 1.0
    return 0.0 if rivals > years_left(position) + 1 else clears * 0.25 ** (rivals - 1)


@inlined_rule
def worth(position: Cabinet, power: int, area: Area, factors: int) -> float:
    """What so many factors would bring in an area just surveyed."""
    if factors == 0:
        return 0.0
    outlook, rules = position.outlooks[area.id], position.rules
    survives = 1.0 - 0.75 * kill_chance(position, outlook.menace, factors)
    clears = kill_chance(position, factors, outlook.victim) * (outlook.victim > 0)
    # In the Pacific, the powers that place ahead of the Axis count on each other to join a block.
    joined = 0.8 * ((area.theater == PACIFIC) & (power < rules.germany))
    total = block_worth(outlook, outlook.blockers, max(survives, joined))
    total += outlook.harm * clears * clears
    aim, chance = stake(position, area, power).aim, 1.0
    if aim == Aim.CONTROL:
        chance = control_chance(position, outlook.rivals, clears * clears)
        if outlook.shareable:
            chance = max(chance, 0.5 / outlook.rivals)
    return total + outlook.prize * chance * survives * (factors >= marker_cost(position, aim))
