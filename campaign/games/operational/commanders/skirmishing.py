"""Choosing battles where none is compulsory."""

from campaign.board.arrays import links
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.operational.commanders import intelligence as know
from campaign.games.operational.commanders.appraisal import battle_worth
from campaign.games.operational.commanders.plans import Foe, Staff
from campaign.games.operational.commanders.plotting import wants_losses
from campaign.games.operational.pieces import Hex, Unit, command, is_afield
from campaign.games.operational.rules import battles, combat
from campaign.rules.pieces import army, stack
from campaign.rules.zones import has_enemy_troops

_PASSES = 3
_GOOD_ODDS = 3
_RUINOUS = 0.3


@rule
def _column(position: Staff, foe: Foe, factors: int) -> int:
    return battles.column_for(position, battles.handicapped(position, factors), foe.defence)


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
    attack, spare = battles.plain_attack(position), 0
    for unit in command(position, side):
        if not unit.fights and unit.strength and not battles.why_not_join(position, unit):
            spare += unit.strength
    best = _column(position, foe, attack + spare)
    for unit in command(position, side):
        if _column(position, foe, attack) == best:
            return
        if not unit.fights and unit.strength and battles.join(position, unit) == ALLOWED:
            attack += unit.strength


@rule
def _make_up(position: Staff, foe: Foe) -> None:
    """Attack a stack with those beside it, the strongest first, up to the best odds."""
    hex_ = position.hexes[foe.hex]
    for unit in stack(position, hex_):
        battles.join(position, unit)
    while battles.has_battle(position) and not _is_enough(position, foe):
        best, most = NOBODY, 0
        for link in links(position, hex_):
            for unit in stack(position, position.hexes[link.to]):
                free = battles.is_fresh(position, unit) and not (
                    unit.engaged or _is_doomed(position, unit)
                )
                if free and battles.is_attacker(position, unit) and unit.strength > most:
                    best, most = unit.id, unit.strength
        if best == NOBODY or battles.join(position, position.units[best]):
            return


@rule
def _is_doomed(position: Staff, unit: Unit) -> bool:
    return know.is_expendable(position, unit) and position.desk.wants_losses


@rule
def _throw_away(position: Staff, foe: Foe) -> bool:
    """Make up an attack by as many of the ally's units as are still likely to be lost in it."""
    for unit in stack(position, position.hexes[foe.hex]):
        battles.join(position, unit)
    attack = 0
    for fighters in (True, False):
        for unit in army(position, position.rules.rebel):
            column = _column(position, foe, attack + unit.strength)
            chances = position.chances[max(0, column)]
            ruinous = chances.dies + chances.exchanges >= _RUINOUS
            if unit.fights == fighters and ruinous and battles.join(position, unit) == ALLOWED:
                attack += unit.strength
    return attack > 0


@rule
def _try(position: Staff, side: int, hex_: Hex, pass_: int) -> bool:
    """First the battles that are meant to be lost, then those at good odds, then any worth it."""
    foe = position.foes[0]
    know.size_up(position, foe, hex_)
    if pass_ == 0:
        wanted = _throw_away(position, foe)
    else:
        _make_up(position, foe)
        wanted = pass_ > 1 or battles.strengths(position)[0] >= _GOOD_ODDS * foe.defence
        if wanted:
            call_for_support(position, side, foe)
            wanted = battle_worth(position, side, foe, battles.plain_attack(position)) > 0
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
    position.desk.wants_losses = wants_losses(position, side)
    while 0 <= plan.battle_step < len(units) * _PASSES:
        pass_, unit = plan.battle_step // len(units), units[plan.battle_step % len(units)]
        plan.battle_step += 1
        if not (unit.strength and battles.is_fresh(position, unit)):
            continue
        if plan.sparing if pass_ else not _is_doomed(position, unit):
            continue
        for link in links(position, position.hexes[unit.hex]):
            hex_ = position.hexes[link.to]
            if has_enemy_troops(position, side, hex_) and _try(position, side, hex_, pass_):
                return True
    return False
