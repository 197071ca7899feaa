"""Fighting a battle: the roll, then losses, retreats and the advance."""

from campaign.board.search import go_freely
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.operational.events import SURE_RESULT
from campaign.games.operational.pieces import (
    Hex,
    Phase,
    Position,
    Stage,
    Unit,
    engaged,
    is_open_to,
    kind_of,
    leader_of,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules import battles, obligations, revolt, seizure, supply
from campaign.games.operational.rules.battles import is_attacker
from campaign.games.operational.rules.contact import enter, sweep_behind
from campaign.games.operational.rules.losses import remove
from campaign.games.operational.rules.sighting import reveal
from campaign.games.operational.rules.victory import lay_waste
from campaign.rules.cards import play_cards
from campaign.rules.combat import Cell, Effect, cell_at, modifier_for, throw_dice
from campaign.rules.events import ADVANCED, COMBAT, RETREATED, Cause
from campaign.rules.luck import Force, note_luck
from campaign.rules.pieces import FULLY_FIT, Pile
from campaign.rules.placement import forget_reach
from campaign.rules.retreat import find_retreat, has_retreat, may_end_retreat
from campaign.rules.stacking import has_room
from campaign.rules.zones import has_enemy_troops


@rule
def find_retreats(position: Position, unit: Unit) -> None:
    go_freely(position.going, 0)
    position.going.mode = kind_of(position, unit).mode
    forget_reach(position)
    find_retreat(position, unit, position.rules.retreat)


@rule
def can_retreat(position: Position, unit: Unit) -> bool:
    find_retreats(position, unit)
    return has_retreat(position, unit, False)


@rule
def is_sure(position: Position, attack: int, defence: int) -> bool:
    return position.rules.sure_ratio > 0 and attack >= position.rules.sure_ratio * defence


@rule
def _why_not_overrun(position: Position) -> int:
    """An automatic victory in movement needs sure odds, or lesser ones if nobody could retreat."""
    attack, defence = battles.strengths(position)
    ratio = position.rules.trapped_ratio
    trapped = ratio > 0 and attack >= ratio * defence
    for unit in position.units:
        if is_attacker(position, unit) or not battles.is_fresh(position, unit):
            continue
        if unit.engaged:
            trapped = trapped and not can_retreat(position, unit)
        elif obligations.is_drawn_in(position, unit):
            return Refusal.LEAVES_UNFOUGHT
    sure = trapped or is_sure(position, attack, defence)
    return ALLOWED if sure else Refusal.NO_AUTOMATIC_VICTORY


@rule
def why_not_resolve(position: Position) -> int:
    refusal = battles.why_not_fight(position)
    if refusal:
        return refusal
    if position.now.phase == Phase.COMBAT:
        return obligations.why_not_divide(position)
    return _why_not_overrun(position)


@rule
def resolve(position: Position) -> int:
    refusal = why_not_resolve(position)
    if refusal:
        return refusal
    _fight(position)
    settle(position)
    return ALLOWED


@rule
def _first_defender(position: Position) -> Unit:
    for id_ in engaged(position):
        if position.units[id_].engaged and not is_attacker(position, position.units[id_]):
            return position.units[id_]
    return position.units[0]


@rule
def _force(position: Position, side: int, strength: int) -> Force:
    """One side of the battle. Allies who defend together share the first defender's luck."""
    factors = 0
    for id_ in engaged(position):
        unit = position.units[id_]
        if unit.engaged and is_attacker(position, unit) == (side == position.cursor.player):
            factors += unit.strength
    return side, strength, factors, 0


@rule
def _fight(position: Position) -> None:
    """Attackers forced into a battle that they may not fight die before it."""
    cursor, first = position.cursor, _first_defender(position)
    attack, defence = battles.strengths(position)
    if battles.why_not_fight(position):
        log(position, SURE_RESULT, cursor.player, first.hex, attack, defence, False)
        for id_ in engaged(position):
            if is_attacker(position, position.units[id_]):
                remove(position, position.units[id_], Cause.NO_ATTACK)
        battles.drop_battle(position)
        return
    overrun = position.now.phase != Phase.COMBAT and not cursor.revolting
    column = battles.column_for(position, attack, defence)
    if not cursor.revolting:
        _commit(position, column, overrun)
    position.course.attacks += 1
    if overrun or is_sure(position, attack, defence):
        log(position, SURE_RESULT, cursor.player, first.hex, attack, defence, True)
        _apply(position, 0, Effect.ELIMINATE, attack, defence)
        return
    cell = _roll(position, column, attack, defence)
    if cursor.revolting and not (cell.attacker | cell.defender) & Effect.ELIMINATE:
        _apply(position, Effect.EXCHANGE, Effect.EXCHANGE, attack, defence)
    else:
        _apply(position, cell.attacker, cell.defender, attack, defence)


@rule
def _commit(position: Position, column: int, overrun: bool) -> None:
    """The battle uses up its supply, and its units' turn. It gives away hidden support."""
    cursor = position.cursor
    if battles.needs_feeding(position, column):
        feeder = position.units[supply.feeder(position, cursor.player)]
        position.sides[cursor.player].supplies_used += not feeder.used
        feeder.used = True
    obligations.oblige_those_drawn_in(position)
    for id_ in engaged(position):
        unit = position.units[id_]
        reveal(position, unit)
        unit.fought, unit.moved, unit.stood = True, True, unit.hex
        unit.overrun = overrun and not is_attacker(position, unit)
        cursor.overruns += unit.overrun


@rule
def _roll(position: Position, column: int, attack: int, defence: int) -> Cell:
    cursor, first = position.cursor, _first_defender(position)
    # The cards' draw is that of the revolt's die, so in the revolt they have other subjects.
    edge = play_cards(position, cursor.player, first.id + len(position.units) * cursor.revolting)
    modifier = modifier_for(position, attack, defence, edge)
    die = throw_dice(position, first.id, 1 if cursor.revolting else 0) + modifier
    cell = cell_at(position, column, die)
    attacker = _force(position, cursor.player, attack)
    note_luck(position, column, modifier, die, attacker, _force(position, first.side, defence))
    log(position, COMBAT, cursor.player, first.hex, attack, defence, column, die, cell.result)
    return cell


@rule
def _apply(
    position: Position, on_attacker: int, on_defender: int, attack: int, defence: int
) -> None:
    """In an exchange the side with fewer factors loses all, and the other at least as many."""
    cursor = position.cursor
    cursor.victim = leader_of(position, _first_defender(position))
    cursor.stage, cursor.debt, debtor = Stage.LOSING, 0, cursor.player
    if (on_attacker | on_defender) & Effect.EXCHANGE:
        cursor.debt = FULLY_FIT * min(attack, defence) * (attack != defence)
        on_attacker |= Effect.ELIMINATE * (attack <= defence)
        on_defender |= Effect.ELIMINATE * (defence <= attack)
        debtor = debtor if attack > defence else cursor.victim
    elif on_attacker & Effect.HALVE:
        cursor.debt = FULLY_FIT * battles.plain_attack(position) // 2
    elif on_defender & Effect.HALVE:
        cursor.debt, debtor = FULLY_FIT * defence // 2, cursor.victim
    position.now.side = debtor
    for id_ in engaged(position):
        unit = position.units[id_]
        effects = on_attacker if is_attacker(position, unit) else on_defender
        unit.retreating = effects & Effect.RETREAT != 0 and unit.fights
        if effects & Effect.ELIMINATE:
            remove(position, unit, Cause.COMBAT)
    if position.rules.scars and on_defender & Effect.ELIMINATE and not cursor.revolting:
        for id_ in engaged(position):
            unit = position.units[id_]
            held = has_enemy_troops(position, cursor.player, position.hexes[unit.stood])
            if not (held or is_attacker(position, unit)):
                lay_waste(position, position.hexes[unit.stood])


@rule
def why_not_lose(position: Position, unit: Unit) -> int:
    owes = is_attacker(position, unit) == (position.now.side == position.cursor.player)
    return ALLOWED if unit.engaged and unit.pile == Pile.BOARD and owes else Refusal.NOT_IN_BATTLE


@rule
def lose(position: Position, unit: Unit) -> int:
    refusal = why_not_lose(position, unit)
    if refusal:
        return refusal
    position.cursor.debt -= battles.factors_of(position, unit)
    remove(position, unit, Cause.COMBAT)
    settle(position)
    return ALLOWED


@rule
def _leave_battle(position: Position, unit: Unit) -> None:
    unit.engaged = False
    sweep_behind(position, unit)


@rule
def retreat(position: Position, unit: Unit, hex_: Hex) -> int:
    find_retreats(position, unit)
    if not may_end_retreat(position, unit, hex_):
        return Refusal.BAD_RETREAT
    unit.retreating = False
    enter(position, unit, hex_, RETREATED)
    if is_attacker(position, unit):
        _leave_battle(position, unit)
    settle(position)
    return ALLOWED


@rule
def why_not_advance(position: Position, unit: Unit, hex_: Hex) -> int:
    able = (
        unit.engaged and unit.fights and unit.pile == Pile.BOARD and not position.cursor.revolting
    )
    if not (able and is_attacker(position, unit) and is_open_to(position, unit, hex_)):
        return Refusal.CANNOT_ADVANCE
    emptied = False
    for id_ in engaged(position):
        enemy = position.units[id_]
        emptied |= enemy.engaged and enemy.stood == hex_.id and not is_attacker(position, enemy)
    if not emptied or not hex_.invites_advance or has_enemy_troops(position, unit.side, hex_):
        return Refusal.CANNOT_ADVANCE
    fits = has_room(position, unit.side, hex_, unit.load, False, False)
    return ALLOWED if fits else Refusal.OVERSTACKED


@rule
def advance(position: Position, unit: Unit, hex_: Hex) -> int:
    refusal = why_not_advance(position, unit, hex_)
    if refusal:
        return refusal
    enter(position, unit, hex_, ADVANCED)
    _leave_battle(position, unit)
    settle(position)
    return ALLOWED


@rule
def _awaits_losses(position: Position) -> bool:
    for id_ in engaged(position):
        if position.cursor.debt > 0 and why_not_lose(position, position.units[id_]) == ALLOWED:
            return True
    return False


@rule
def _awaits_retreat(position: Position) -> bool:
    """A unit with no retreat is eliminated. Where the winner routes it, he must leave it alive."""
    cursor = position.cursor
    for id_ in engaged(position):
        unit = position.units[id_]
        if unit.retreating:
            if can_retreat(position, unit):
                winner = cursor.victim if is_attacker(position, unit) else cursor.player
                cursor.unit = unit.id
                position.now.side = (
                    winner if position.rules.winner_routes else leader_of(position, unit)
                )
                return True
            remove(position, unit, Cause.NO_RETREAT)
    cursor.unit, position.now.side = NOBODY, cursor.player
    return False


@rule
def _awaits_advance(position: Position) -> bool:
    for number in engaged(position):
        enemy = position.units[number]
        if enemy.engaged and not (is_attacker(position, enemy) or position.cursor.revolting):
            for id_ in engaged(position):
                if not why_not_advance(position, position.units[id_], position.hexes[enemy.stood]):
                    return True
    return False


@rule
def settle(position: Position) -> None:
    """Go on until somebody must decide: through this battle, then any left to the referee."""
    cursor = position.cursor
    while True:
        if cursor.stage == Stage.LOSING:
            if _awaits_losses(position):
                return
            cursor.stage = Stage.RETREATING
        if cursor.stage == Stage.RETREATING:
            if _awaits_retreat(position):
                return
            cursor.stage = Stage.ADVANCING
        if cursor.stage == Stage.ADVANCING:
            if _awaits_advance(position):
                return
            _close_battle(position)
        if cursor.revolting:
            if revolt.make_up_battle(position):
                _fight(position)
                continue
            revolt.conclude(position)
        if not cursor.winding_up:
            return
        if not obligations.make_up_compulsory_battle(position):
            seizure.seize_the_rest(position)
            position.now.side = NOBODY
            return
        _fight(position)


@rule
def _close_battle(position: Position) -> None:
    for id_ in engaged(position):
        if position.units[id_].engaged:
            sweep_behind(position, position.units[id_])
    battles.drop_battle(position)
    position.cursor.stage = Stage.CHOOSING


@rule
def declare_revolt(position: Position) -> int:
    """All other play stops until it has been fought out. Only an elimination is not an exchange."""
    refusal = revolt.why_not_revolt(position, position.now.side)
    if refusal:
        return refusal
    revolt.declare(position, position.now.side)
    settle(position)
    return ALLOWED


@rule
def finish(position: Position) -> None:
    """`Done` ends an advance; or else the referee divides what must still be fought."""
    if position.cursor.stage == Stage.ADVANCING:
        _close_battle(position)
    else:
        position.cursor.winding_up = True
        battles.drop_battle(position)
    settle(position)
