"""The scripted commander's battles: dividing them, and their losses, retreats and advances."""

from campaign.board.arrays import links
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.operational.commanders import intelligence as know
from campaign.games.operational.commanders.appraisal import battle_worth
from campaign.games.operational.commanders.plans import Foe, Staff
from campaign.games.operational.commanders.skirmishing import call_for_support, fight_at_will
from campaign.games.operational.pieces import Unit, command, engaged, leader_of
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules import aftermath, battles, combat
from campaign.games.operational.rules.contact import are_adjacent
from campaign.rules.fields import FAR
from campaign.rules.movement import reachable
from campaign.rules.pieces import FULLY_FIT, stack
from campaign.rules.retreat import may_end_retreat
from campaign.rules.zones import in_enemy_zone


@rule
def _beside(position: Staff, unit: Unit, foe: Foe) -> bool:
    fresh = battles.is_fresh(position, unit) and not unit.engaged
    return fresh and are_adjacent(position, position.hexes[unit.hex], position.hexes[foe.hex])


@rule
def _must_fight(position: Staff, side: int, foe: Foe) -> bool:
    owed = False
    for unit in stack(position, position.hexes[foe.hex]):
        owed |= battles.is_fresh(position, unit) and (
            unit.owes or foe.hex == position.plans[side].storming
        )
    return owed


@rule
def _appraise(position: Staff, side: int) -> None:
    """Give each stack that must be attacked the worth of doing so with all that are beside it."""
    for foe in know.foes(position):
        attack, fresh = 0, False
        for unit in stack(position, position.hexes[foe.hex]):
            fresh |= battles.is_fresh(position, unit)
        for link in links(position, position.hexes[foe.hex]):
            for unit in stack(position, position.hexes[link.to]):
                if (
                    fresh
                    and battles.is_attacker(position, unit)
                    and battles.is_fresh(position, unit)
                ):
                    attack += unit.strength * unit.fitness
        foe.promise = battle_worth(position, side, foe, attack // FULLY_FIT) if attack else -FAR
        if not _must_fight(position, side, foe):
            foe.promise = -FAR


@rule
def _weakest_beside(position: Staff, side: int, foe: Foe, sole: bool) -> int:
    """If `sole`, only a unit that has no other battle to join."""
    best = NOBODY
    for unit in command(position, side):
        if _beside(position, unit, foe) and (
            best == NOBODY or unit.strength < position.units[best].strength
        ):
            elsewhere = False
            for other in know.foes(position):
                elsewhere |= (
                    other.hex != foe.hex and other.promise > -FAR and _beside(position, unit, other)
                )
            if not (sole and elsewhere):
                best = unit.id
    return best


@rule
def _fight(position: Staff, side: int, foe: Foe) -> bool:
    """Attack with those who have no other battle, and only as many more as the worst odds need."""
    for unit in stack(position, position.hexes[foe.hex]):
        battles.join(position, unit)
    for sole in (True, False):
        while sole or battles.why_not_fight(position) in (Refusal.NO_BATTLE, Refusal.TOO_WEAK):
            weakest = _weakest_beside(position, side, foe, sole)
            if weakest == NOBODY or battles.join(position, position.units[weakest]):
                break
    call_for_support(position, side, foe)
    if combat.resolve(position) == ALLOWED:
        return True
    battles.drop_battle(position)
    return False


@rule
def give_battle(position: Staff, side: int) -> None:
    """Fight one battle, or end the phase."""
    battles.drop_battle(position)
    position.desk.offensive = True
    bound = position.rules.compulsory
    if not (_fight_as_bound(position, side) if bound else fight_at_will(position, side)):
        combat.finish(position)


@rule
def _fight_as_bound(position: Staff, side: int) -> bool:
    """Fight the least promising battle first, as a soak-off, so that the best gets all the rest."""
    know.gather(position, side)
    _appraise(position, side)
    for _ in range(position.desk.foes):
        worst = NOBODY
        for index in range(position.desk.foes):
            promise = position.foes[index].promise
            if promise > -FAR and (worst == NOBODY or promise < position.foes[worst].promise):
                worst = index
        if worst == NOBODY:
            break
        if _fight(position, side, position.foes[worst]):
            return True
        position.foes[worst].promise = -FAR
    return False


@rule
def _cost_of_the_rest(position: Staff, first: Unit) -> int:
    """What would still have to be lost after a unit: one more if that will do, or else several."""
    debt = position.cursor.debt - battles.factors_of(position, first)
    least = FAR if debt > 0 else 0
    for id_ in engaged(position):
        unit = position.units[id_]
        if unit.id != first.id and aftermath.why_not_lose(position, unit) == ALLOWED:
            units = (debt - 1) // max(1, battles.factors_of(position, unit)) + 1
            least = min(least, max(0, units) * know.worth_of(unit) + (units > 1) * units)
    return least


@rule
def take_loss(position: Staff) -> None:
    """Pay what is owed as cheaply as can be."""
    best, least = NOBODY, 0
    for id_ in engaged(position):
        unit = position.units[id_]
        if aftermath.why_not_lose(position, unit) == ALLOWED:
            cost = know.worth_of(unit) + _cost_of_the_rest(position, unit)
            cost -= FAR * know.is_expendable(position, unit)
            if best == NOBODY or cost < least:
                best, least = unit.id, cost
    combat.lose(position, position.units[best])


@rule
def route(position: Staff, side: int, unit: Unit) -> None:
    """Retreat one's own unit away from the enemy, to good ground; and the enemy's into the open."""
    aftermath.find_retreats(position, unit)
    best, most = NOWHERE, -FAR
    for id_ in reachable(position):
        hex_ = position.hexes[id_]
        if may_end_retreat(position, unit, hex_):
            safety = 2 * hex_.defence + (hex_.troops != 0)
            for link in links(position, hex_):
                safety -= in_enemy_zone(position, unit.side, position.hexes[link.to])
            worth = safety if leader_of(position, unit) == side else -safety
            if worth > most:
                best, most = id_, worth
    combat.retreat(position, unit, position.hexes[best])


@rule
def follow_up(position: Staff) -> None:
    """Advance, the strongest first, on to an objective or on to ground at least as good."""
    best, to, most = NOBODY, NOWHERE, 0
    for id_ in engaged(position):
        unit = position.units[id_]
        if unit.engaged and unit.hex != NOWHERE and unit.defence > most:
            here = position.hexes[unit.hex]
            for link in links(position, here):
                hex_ = position.hexes[link.to]
                gains = hex_.defence >= here.defence or know.value_of(position, hex_) > 0
                gains &= (
                    know.value_of(position, here) <= know.value_of(position, hex_)
                    or here.top != unit.id
                )
                if gains and not (
                    here.sheltered or aftermath.why_not_advance(position, unit, hex_)
                ):
                    best, to, most = unit.id, link.to, unit.defence
    if best == NOBODY:
        combat.finish(position)
    else:
        combat.advance(position, position.units[best], position.hexes[to])
