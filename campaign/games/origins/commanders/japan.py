"""The scripted powers' conduct of the Sino-Japanese War."""

from campaign.engine.intents import gives_battle
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.games.origins.commanders.appraisal import Cabinet, years_left
from campaign.games.origins.commanders.temper import expects_war, price_of_war
from campaign.games.origins.pieces import HALVES, PACIFIC, home_of, stake
from campaign.games.origins.rules import china_war
from campaign.games.origins.rules.factors import allocation_of, at_home, place
from campaign.games.origins.rules.victory import points_in


@rule
def _spoils(position: Cabinet) -> float:
    """The points expected from rolling every year that is left, and from Control of China."""
    rules, years, points, cities = position.rules, years_left(position), 0.0, 0.0
    for number in range(len(position.cities)):
        stands = 1.0
        for rolls in range(1, years + 2):
            stands *= 1 - china_war.falls_on(position, number, rolls) / china_war.FACES
            points += (1 - stands) * position.cities[number].costs / HALVES * (rolls <= years)
        cities += 1 - stands
    field, denied = home_of(position, PACIFIC, rules.china), 0.0
    for other in range(rules.powers):
        if other != rules.japan:
            denied = max(denied, points_in(position, field, other) * position.rivals[other].grudge)
    controls = min(1.0, max(0.0, 0.7 + 0.4 * (cities - rules.war_control)))
    return points + controls * denied / HALVES


@rule
def _wants_war(position: Cabinet) -> bool:
    """War, if its spoils outweigh what the factors that it needs would bring in diplomacy."""
    rules = position.rules
    field, manchuria = home_of(position, PACIFIC, rules.china), position.areas[rules.forfeit]
    gain = -points_in(position, field, rules.japan) / HALVES
    if manchuria.control == 1 << rules.china | 1 << rules.japan:
        gain += points_in(position, manchuria, rules.japan) / HALVES
    needed = at_home(position, PACIFIC, rules.china) + 1
    if needed <= at_home(position, PACIFIC, rules.japan):
        for day in range(position.now.day + 1, rules.last_day + 1):
            needed += allocation_of(position, PACIFIC, rules.china, day) * 2 // 3
        gain += max(0.0, _spoils(position) - needed * price_of_war(position, rules.japan))
    return gain > 0.25


@rule
def conduct_war(position: Cabinet) -> None:
    """Japan weighs war against diplomacy. At war it first outnumbers China in China, if it can."""
    china, japan = position.rules.china, position.rules.japan
    may_declare = china_war.why_not_declare(position, japan) == ALLOWED
    if may_declare and gives_battle(position, japan, _wants_war(position)):
        china_war.declare(position, japan)
    field = home_of(position, PACIFIC, china)
    useful = years_left(position) > 0 or position.course.war_rolls > 0
    if position.course.at_war and useful:
        needed = at_home(position, PACIFIC, china) + 1 - stake(position, field, japan).factors
        if 0 < needed <= at_home(position, PACIFIC, japan):
            place(position, japan, field, needed)


@rule
def garrison(position: Cabinet, free: int) -> int:
    """What China keeps at home: enough to deny Japan its roll, or else to attack the invader.

    On the eve of war, a wary China saves all that it has.
    """
    rules = position.rules
    if not position.course.at_war:
        eve = 0 <= rules.first_war_day - position.now.day <= 1
        return free if eve and expects_war(position, rules.china) else 0
    if years_left(position) == 0:
        return 0
    invaders = stake(position, home_of(position, PACIFIC, rules.china), rules.japan).factors
    most = invaders + at_home(position, PACIFIC, rules.japan)
    return most if free >= most else min(free, 2 * invaders) * (free >= invaders)
