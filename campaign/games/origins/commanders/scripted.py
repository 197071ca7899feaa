"""The `scripted` commander of any power.

It spends its factors where each brings most: on its own objectives, on keeping others from Control,
and on stacks big enough to remove the leader's. It attacks when it expects to gain.
"""

from campaign.engine.dice import pick
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.engine.tables import span
from campaign.games.origins.commanders import appraisal, japan
from campaign.games.origins.commanders.appraisal import Cabinet, kill_chance, worth, years_left
from campaign.games.origins.orders import ATTACK
from campaign.games.origins.pieces import Aim, Area, Phase, areas_of, seat, stake
from campaign.games.origins.rules import attacks, china_war, claims, factors, victory
from campaign.games.origins.rules.referee import list_orders

_SAVING_RATE = 0.03
"""Points a factor: below this, factors are kept at home for a later year."""
_FACTOR = 0.06
"""What one factor is worth while there are years left to use it."""


@rule
def command_by_script(position: Cabinet) -> None:
    now = position.now
    power = now.side
    if now.phase == Phase.WAR:
        china_war.wage(position)
    elif now.phase == Phase.TRANSFER:
        _transfer(position, power)
    else:
        appraisal.weigh_rivals(position, power)
        if now.phase == Phase.PLACEMENT:
            _place(position, power)
        elif now.phase == Phase.ATTACKS:
            _attack(position, power)
        else:
            _share(position, power)
    now.side = NOBODY


@rule
def _best_addition(position: Cabinet, power: int, area: Area, held: int, most: int) -> None:
    """Find the number of factors to add that brings most for each. Worth comes in steps."""
    outlook = position.outlooks[area.id]
    outlook.extra, outlook.rate = 0, 0.0
    before, marker, victim = (
        worth(position, power, area, held),
        position.rules.control,
        outlook.victim,
    )
    for total in (1, marker, outlook.menace + 1, 2 * victim, 3 * victim, 5 * victim):
        if held < total <= held + most:
            rate = outlook.taste * (worth(position, power, area, total) - before) / (total - held)
            if rate > outlook.rate:
                outlook.extra, outlook.rate = total - held, rate


@rule
def _place(position: Cabinet, power: int) -> None:
    theater = position.course.theater
    if power == position.rules.japan:
        japan.conduct_war(position)
    free = factors.at_home(position, theater, power)
    kept = japan.garrison(position, free) if power == position.rules.china else 0
    for area in areas_of(position, theater):
        position.outlooks[area.id].rate = 0.0
        if area.owner == power or factors.why_not_enter(position, power, area) == ALLOWED:
            appraisal.survey(position, power, area)
            position.outlooks[area.id].taste = 0.7 + pick(position, 61) / 100
            held = kept if area.owner == power else stake(position, area, power).factors
            _best_addition(position, power, area, held, free - kept)
    free -= kept
    while free:
        best, most = NOBODY, _SAVING_RATE if years_left(position) else 0.0
        for area in areas_of(position, theater):
            if position.outlooks[area.id].rate > most:
                best, most = area.id, position.outlooks[area.id].rate
        if best == NOBODY:
            return
        area, extra = position.areas[best], position.outlooks[best].extra
        if extra <= free:
            free -= extra
            if area.owner == power:
                kept += extra
            else:
                factors.place(position, power, area, extra)
        held = kept if area.owner == power else stake(position, area, power).factors
        _best_addition(position, power, area, held, free)


@rule
def _gain(position: Cabinet, power: int, area: Area, victim: int, origin: Area) -> float:
    """What an attack is expected to bring, less what it puts at risk."""
    ours, theirs = stake(position, origin, power).factors, stake(position, area, victim).factors
    chances = position.chances[attacks.column_of(position, power, area, victim, origin)]
    appraisal.survey(position, power, origin)
    outlook, factor = position.outlooks[origin.id], _FACTOR * min(years_left(position), 1)
    prize = appraisal.harm_of(position, power, area, victim)
    if prize == 0 and victim == position.powers[power].partner:
        return 0.0
    prize += factor * theirs * position.rivals[victim].grudge
    at_stake, marker = outlook.block, position.rules.control
    if stake(position, origin, power).aim == Aim.CONTROL:
        outlook.rivals -= 1
        prize += outlook.prize * appraisal.control_chance(position, outlook, 0.6) * (ours >= marker)
        at_stake += outlook.prize * 0.3
    elif ours >= marker:
        at_stake += outlook.prize
    if power == position.rules.japan:
        at_stake += appraisal.war_worth(position, power, origin, victim)
    exchange = factor * theirs + at_stake * (ours - theirs < min(ours, marker))
    risk = chances.backfires * (at_stake + factor * ours) + chances.exchanges * exchange
    return chances.kills * prize - risk


@rule
def _attack(position: Cabinet, power: int) -> None:
    """Make the attacks that promise a gain, the best first."""
    list_orders(position)
    choices, position.now.listed = span(position.orders, 0, position.now.listed), 0
    areas = position.areas
    for order in choices:
        order.d = 0
        if order.kind == ATTACK:
            order.d = int(1000 * _gain(position, power, areas[order.a], order.b, areas[order.c]))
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
    """Take half now, unless the whole is likely later, or the other half helps a rival more."""
    for area in areas_of(position, position.course.theater):
        if claims.why_not_share(position, power, area) == ALLOWED:
            appraisal.survey(position, power, area)
            outlook, ours = position.outlooks[area.id], stake(position, area, power).factors
            clears = kill_chance(position, ours, outlook.victim) if outlook.victim else 0.0
            hopeful = years_left(position) > 0 and clears > 0.6
            if not hopeful and outlook.harm <= outlook.prize + 0.5:
                claims.share(position, power, area)


@rule
def _transfer(position: Cabinet, power: int) -> None:
    """Shift all that is allowed to the board on which the power is nearer the lead."""
    to = int(_deficit(position, 1, power) < _deficit(position, 0, power))
    allowed = seat(position, 1 - to, power).transferable
    if allowed:
        factors.transfer(position, power, to, allowed)


@rule
def _deficit(position: Cabinet, theater: int, power: int) -> int:
    most = 0
    for other in range(position.rules.powers):
        most = max(most, victory.points_of(position, theater, other) * (other != power))
    return most - victory.points_of(position, theater, power)
