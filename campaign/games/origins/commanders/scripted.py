"""The `scripted` commander of any power.

It spends its factors where each brings most: on its own objectives, on keeping others from Control,
and on stacks big enough to remove the leader's. It attacks when it expects to gain.
"""

from campaign.engine.intents import boldness, gives_battle, intended_objective, least_odds
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY, NOWHERE
from campaign.engine.tables import span
from campaign.games.origins.commanders import appraisal, japan, standings, temper
from campaign.games.origins.commanders.appraisal import Cabinet, kill_chance, worth, years_left
from campaign.games.origins.orders import ATTACK
from campaign.games.origins.pieces import EUROPE, PACIFIC, Aim, Area, Phase, areas_of, seat, stake
from campaign.games.origins.rules import attacks, china_war, claims, factors
from campaign.games.origins.rules.referee import list_orders

_FACTOR = 0.12
"""What one factor is worth while there are years left to use it."""
_DEVOTION = 10
"""How many times more a policy's objective counts for."""
_PRECISION = 10
"""An attack is not worth making for less than one part in so many of a point."""


@rule
def command_by_script(position: Cabinet) -> None:
    now = position.now
    power = now.side
    if now.phase == Phase.WAR:
        china_war.wage(position)
    elif now.phase == Phase.TRANSFER:
        _transfer(position, power)
    else:
        standings.weigh_rivals(position, power)
        if now.phase == Phase.PLACEMENT:
            _place(position, power)
        elif now.phase == Phase.ATTACKS:
            _attack(position, power)
        else:
            _share(position, power)
    now.side = NOBODY


@rule
def _best_addition(position: Cabinet, power: int, area: Area, most: int) -> None:
    """Find the number of factors to add that brings most for each. Worth comes in steps."""
    outlook, own = position.outlooks[area.id], stake(position, area, power)
    outlook.extra, outlook.rate = 0, 0.0
    held = outlook.planned + own.factors * (area.owner != power)
    before, marker = worth(position, power, area, held), appraisal.marker_cost(position, own.aim)
    victim, menace = outlook.victim, outlook.menace
    for total in (1, marker, menace // 2 + 1, menace + 1, 2 * victim, 3 * victim, 5 * victim):
        if held < total <= held + most:
            rate = outlook.taste * (worth(position, power, area, total) - before) / (total - held)
            if rate > outlook.rate:
                outlook.extra, outlook.rate = total - held, rate


@rule
def _plan(position: Cabinet, power: int, free: int) -> None:
    """Set factors aside for the best use, then the next best, until they are better saved."""
    least = temper.saving_rate(position, power) if years_left(position) else 0.0
    while free:
        best, most = NOWHERE, least
        for area in areas_of(position, position.course.theater):
            if position.outlooks[area.id].rate > most:
                best, most = area.id, position.outlooks[area.id].rate
        if best == NOWHERE:
            return
        outlook = position.outlooks[best]
        if outlook.extra <= free:
            free -= outlook.extra
            outlook.planned += outlook.extra
        _best_addition(position, power, position.areas[best], free)


@rule
def _place(position: Cabinet, power: int) -> None:
    theater = position.course.theater
    if power == position.rules.japan:
        japan.conduct_war(position)
    free = factors.at_home(position, theater, power)
    kept = japan.garrison(position, free) if power == position.rules.china else 0
    for area in areas_of(position, theater):
        outlook = position.outlooks[area.id]
        outlook.rate, outlook.planned = 0.0, kept * (area.owner == power)
        if area.owner == power or factors.why_not_enter(position, power, area) == ALLOWED:
            outlook.taste = temper.taste(position, power, area.id)
            outlook.taste *= _DEVOTION if area.id == intended_objective(position, power) else 1
            appraisal.survey(position, power, area)
            _best_addition(position, power, area, free - kept)
    _plan(position, power, free - kept)
    for area in areas_of(position, theater):
        if area.owner != power and position.outlooks[area.id].planned:
            factors.place(position, power, area, position.outlooks[area.id].planned)


@rule
def _spoils(position: Cabinet, power: int, area: Area, victim: int, origin: Area) -> float:
    """What it is worth to remove a stack, from an origin just surveyed."""
    outlook, ours = position.outlooks[origin.id], stake(position, origin, power)
    harm = appraisal.harm_of(position, power, area, victim)
    if claims.may_share(position, power, origin):
        # Half is to be had without a fight, so only the other half is to be won.
        return (harm + outlook.prize) / 2
    if ours.aim == Aim.CONTROL:
        chance = appraisal.control_chance(position, outlook.rivals - 1, 0.6)
        return harm + outlook.prize * chance * (ours.factors >= position.rules.control)
    if stake(position, area, victim).aim == Aim.CONTROL:
        return harm
    # The victim is in the way of any claimant too.
    return harm - appraisal.block_worth(outlook, max(1, outlook.blockers), 0.0)


@rule
def _at_stake(position: Cabinet, power: int, origin: Area) -> float:
    """What a power's own stack is worth to it, in an area just surveyed."""
    outlook, ours = position.outlooks[origin.id], stake(position, origin, power)
    if ours.aim == Aim.CONTROL:
        share = 0.5 if claims.may_share(position, power, origin) else 0.3
    else:
        share = 1.0 if ours.factors >= position.rules.understanding else 0.0
    blocks = appraisal.block_worth(outlook, outlook.blockers, 1.0)
    return outlook.prize * share + blocks + appraisal.army_worth(position, power, origin)


@rule
def _gain(position: Cabinet, power: int, area: Area, victim: int, origin: Area) -> float:
    """What an attack is expected to bring, less what it puts at risk in an origin just surveyed."""
    if victim == position.powers[power].partner:
        return 0.0
    ours, theirs = stake(position, origin, power), stake(position, area, victim)
    factor, at_stake = _FACTOR * min(years_left(position), 1), _at_stake(position, power, origin)
    prize = _spoils(position, power, area, victim, origin)
    prize += factor * theirs.factors * position.rivals[victim].grudge
    marker = appraisal.marker_cost(position, ours.aim)
    broken = ours.factors - theirs.factors < (marker if ours.factors >= marker else 1)
    chances = position.chances[attacks.column_of(position, power, area, victim, origin)]
    risk = chances.backfires * (at_stake + factor * ours.factors)
    risk += chances.exchanges * (at_stake * broken + factor * theirs.factors)
    return chances.kills * prize - risk * temper.dread(position, power)


@rule
def _is_wanted(position: Cabinet, power: int, area: int, victim: int, origin: int) -> bool:
    """Whether a policy's intent allows an attack. A cautious power wants two to one."""
    ours = stake(position, position.areas[origin], power).factors
    theirs = stake(position, position.areas[area], victim).factors
    least = least_odds(position, power, 20 * (boldness(position, power) < 0))
    return gives_battle(position, power, True) and 10 * ours >= least * theirs


@rule
def _attack(position: Cabinet, power: int) -> None:
    """Make the attacks that promise a gain, the best first. An order's spare field holds it."""
    list_orders(position)
    choices, position.now.listed = span(position.orders, 0, position.now.listed), 0
    areas, surveyed = position.areas, NOWHERE
    for order in choices:
        order.d = 0
        if order.kind == ATTACK and _is_wanted(position, power, order.a, order.b, order.c):
            if order.c != surveyed:
                surveyed = order.c
                appraisal.survey(position, power, areas[surveyed])
            gain = _gain(position, power, areas[order.a], order.b, areas[order.c])
            order.d = int(_PRECISION * gain)
    while True:
        best = choices[0]
        for order in choices:
            if order.d > best.d:
                best = order
        if best.d <= 0:
            return
        best.d = 0
        attacks.attack(position, power, areas[best.a], best.b, areas[best.c])


@rule
def _share(position: Cabinet, power: int) -> None:
    """Take half now, unless the whole is likely later, or a rival would gain far more."""
    for area in areas_of(position, position.course.theater):
        if claims.why_not_share(position, power, area) == ALLOWED:
            appraisal.survey(position, power, area)
            outlook, ours = position.outlooks[area.id], stake(position, area, power).factors
            clears = kill_chance(position, ours, outlook.victim) if outlook.victim else 0.0
            hopeful = years_left(position) > 0 and clears > 0.6
            if not hopeful and outlook.harm <= 2 * outlook.prize:
                claims.share(position, power, area)


@rule
def _transfer(position: Cabinet, power: int) -> None:
    """Shift all that is allowed to the board on which the power is nearer the lead."""
    behind = standings.deficit(position, EUROPE, power)
    to = PACIFIC if standings.deficit(position, PACIFIC, power) < behind else EUROPE
    allowed = seat(position, 1 - to, power).transferable
    if allowed:
        factors.transfer(position, power, to, allowed)
