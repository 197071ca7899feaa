"""The scripted commanders' fire, attacks, retreats and advances."""

from campaign.engine.intents import boldness, gives_battle, least_odds
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOWHERE
from campaign.games.fredericksburg.commanders.intelligence import (
    find_foes,
    foes,
    gap_to_enemy,
    seen_defence,
    seen_strength,
)
from campaign.games.fredericksburg.commanders.plans import Staff
from campaign.games.fredericksburg.pieces import UNION, Hex, Phase, Unit
from campaign.games.fredericksburg.rules import artillery, engagement, retreats
from campaign.games.fredericksburg.rules.combat import attack_on, ground_multiple
from campaign.games.fredericksburg.rules.command import may_join_pile
from campaign.rules.fields import FAR
from campaign.rules.movement import reachable
from campaign.rules.pieces import army, pile_beyond, stack
from campaign.rules.retreat import may_end_retreat
from campaign.rules.zones import has_zone, in_enemy_zone

_FAIR_ODDS = 10
"""In tenths: an attack that costs no move is worth making at these odds, if not cautious."""


@rule
def _is_spare(position: Staff, unit: Unit) -> bool:
    """Attached guns that are about to attack are kept for the attack."""
    return position.now.phase == Phase.DEFENSIVE_FIRE or not retreats.is_engaged(position, unit)


@rule
def _worth_of_fire(position: Staff, side: int, foe: Hex) -> int:
    """The chance to disrupt, times what would be disrupted; the more if it is in contact."""
    factors = 0
    for unit in army(position, side):
        if artillery.fire_factors(position, unit, foe) and _is_spare(position, unit):
            factors += unit.guns
    steady = False
    for unit in stack(position, foe):
        steady |= has_zone(unit) or unit.hidden
    needed = artillery.roll_needed(position, factors, foe)
    if needed <= 0 or not steady or engagement.why_not_target(position, foe):
        return 0
    in_contact = in_enemy_zone(position, 1 - side, foe)
    return needed * (seen_strength(position, foe) + 20 * in_contact)


@rule
def _odds(position: Staff, side: int, foe: Hex) -> int:
    """In tenths, or 0 if the stack cannot be attacked."""
    if not engagement.faces_enemy(position, 1 - side, foe):
        return 0
    if engagement.why_not_target(position, foe):
        return 0
    attack, shift = attack_on(position, side, foe, False)
    return 10 * attack // max(1, seen_defence(position, foe)) + 10 * shift


@rule
def _best_target(position: Staff, side: int, attacking: bool) -> int:
    best, most = NOWHERE, 0
    find_foes(position, side)
    for id_ in foes(position):
        foe = position.hexes[id_]
        worth = _odds(position, side, foe) if attacking else _worth_of_fire(position, side, foe)
        if worth > most:
            best, most = id_, worth
    least = least_odds(position, side, _FAIR_ODDS * (1 + (boldness(position, side) < 0)))
    keen = gives_battle(position, side, True) and most >= least
    optional = attacking and not keen and engagement.why_not_cease(position) == ALLOWED
    return NOWHERE if optional else best


@rule
def engage(position: Staff, side: int) -> None:
    """Make the best bombardment or attack that is left, or end the phase."""
    attacking = position.now.phase == Phase.COMBAT
    if position.cursor.target == NOWHERE:
        best = _best_target(position, side, attacking)
        if best == NOWHERE:
            engagement.cease(position)
            return
        engagement.target(position, position.hexes[best])
    factors = 0
    for unit in army(position, side):
        if attacking:
            engagement.commit(position, unit)
        elif factors <= position.rules.best_bombardment and _is_spare(position, unit):
            factors += unit.guns * (engagement.commit(position, unit) == ALLOWED)
    if engagement.why_not_resolve(position):
        for unit in army(position, side):
            engagement.commit(position, unit)
    engagement.resolve(position)


@rule
def withdraw(position: Staff, unit: Unit) -> None:
    """Retreat away from the enemy, to friends or good ground; off the board as a last resort."""
    find_foes(position, unit.side)
    retreats.find_retreats(position, unit)
    best, best_edge, most = NOWHERE, 0, -FAR
    for id_ in reachable(position):
        hex_ = position.hexes[id_]
        edge, worth = 0, -FAR
        if may_end_retreat(position, unit, hex_):
            worth = 2 * min(gap_to_enemy(position, hex_), 4) + ground_multiple(position, hex_)
            worth += (hex_.troops != 0) * (1 if unit.fights else 6) + (hex_.road != 0)
            worth -= 6 * (hex_.halts or hex_.water)
        elif hex_.may_exit:
            edge = hex_.edges & -hex_.edges
            worth = may_join_pile(position, unit, pile_beyond(edge)) - 100
        if worth > most:
            best, best_edge, most = id_, edge, worth
    retreats.retreat(position, unit, position.hexes[best], best_edge)


@rule
def _leaves_alone(position: Staff, unit: Unit) -> bool:
    """Whether a unit is the only guard of a headquarters."""
    guards = others = 0
    for other in stack(position, position.hexes[unit.hex]):
        guards += other.fights
        others += not other.fights
    return guards == 1 and others > 0 and not position.hexes[unit.hex].water


@rule
def follow_up(position: Staff, side: int) -> None:
    """The Union takes the ground that it wins. The Confederates do not leave better for it."""
    target = position.hexes[position.cursor.target]
    for unit in army(position, side):
        if unit.committed and unit.fights and not target.halts and not target.water:
            here = position.hexes[unit.hex]
            gains = side == UNION or ground_multiple(position, target) > ground_multiple(
                position, here
            )
            if (
                gains
                and not _leaves_alone(position, unit)
                and retreats.advance(position, unit) == ALLOWED
            ):
                return
    retreats.close_engagement(position)
