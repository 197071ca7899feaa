"""Choosing battles where none is compulsory."""

from campaign.board.arrays import links
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.operational.commanders import intelligence as know
from campaign.games.operational.commanders.appraisal import battle_worth
from campaign.games.operational.commanders.plans import Foe, Staff
from campaign.games.operational.commanders.plotting import wants_losses
from campaign.games.operational.pieces import Hex, command, is_afield
from campaign.games.operational.rules import battles, combat
from campaign.rules.pieces import stack
from campaign.rules.zones import has_enemy_troops

_PASSES = 3
_GOOD_ODDS = 3


@rule
def _is_enough(position: Staff, foe: Foe) -> bool:
    """Whether the battle has reached the table's best column."""
    attack, _ = battles.strengths(position)
    return battles.column_for(position, attack, foe.defence) == len(position.columns) - 1


@rule
def call_for_support(position: Staff, side: int, foe: Foe) -> None:
    """Add aircraft in range, until the odds are the best that they could make them."""
    if not position.rules.has_support or not battles.has_attackers(position):
        return
    attack, _ = battles.strengths(position)
    spare = 0
    for unit in command(position, side):
        if not unit.fights and unit.strength and not battles.why_not_join(position, unit):
            spare += unit.strength
    best = battles.column_for(position, attack + spare, foe.defence)
    for unit in command(position, side):
        if battles.column_for(position, attack, foe.defence) == best:
            return
        if not unit.fights and unit.strength and battles.join(position, unit) == ALLOWED:
            attack += unit.strength


@rule
def _make_up(position: Staff, foe: Foe, only_expendable: bool) -> None:
    """Attack a stack with those beside it, the strongest first, up to the best odds."""
    hex_ = position.hexes[foe.hex]
    for unit in stack(position, hex_):
        battles.join(position, unit)
    while battles.has_battle(position) and not _is_enough(position, foe):
        best, most = NOBODY, 0
        for link in links(position, hex_):
            for unit in stack(position, position.hexes[link.to]):
                free = battles.is_fresh(position, unit) and not unit.engaged
                if free and battles.is_attacker(position, unit) and unit.strength > most:
                    if know.is_expendable(position, unit) or not only_expendable:
                        best, most = unit.id, unit.strength
        if best == NOBODY or battles.join(position, position.units[best]):
            return


@rule
def _try(position: Staff, side: int, hex_: Hex, pass_: int) -> bool:
    """First the battles at good odds, then any worth fighting, then those meant to be lost."""
    foe, sacrifice = position.foes[0], pass_ == _PASSES - 1
    know.size_up(position, foe, hex_)
    _make_up(position, foe, sacrifice)
    attack, _ = battles.strengths(position)
    if attack >= _GOOD_ODDS * foe.defence or pass_ > 0:
        if not sacrifice:
            call_for_support(position, side, foe)
        attack, _ = battles.strengths(position)
        wanted = sacrifice or battle_worth(position, side, foe, attack) > 0
        if wanted and combat.resolve(position) == ALLOWED:
            return True
    battles.drop_battle(position)
    return False


@rule
def fight_at_will(position: Staff, side: int) -> bool:
    """Go on through the units from where the last battle was found, and fight the next."""
    plan, units = position.plans[side], command(position, side)
    if plan.battle_tick != position.now.tick:
        plan.battle_tick, plan.battle_step, plan.strength = position.now.tick, 0, 0
        for unit in units:
            plan.strength += unit.strength * is_afield(position, unit)
    position.desk.strength, position.desk.foes = plan.strength, 0
    while 0 <= plan.battle_step < len(units) * _PASSES:
        pass_, unit = plan.battle_step // len(units), units[plan.battle_step % len(units)]
        plan.battle_step += 1
        if not (unit.strength and battles.is_fresh(position, unit)):
            continue
        if pass_ == _PASSES - 1 and not (
            know.is_expendable(position, unit) and wants_losses(position, side)
        ):
            continue
        for link in links(position, position.hexes[unit.hex]):
            hex_ = position.hexes[link.to]
            if has_enemy_troops(position, side, hex_) and _try(position, side, hex_, pass_):
                return True
    return False
