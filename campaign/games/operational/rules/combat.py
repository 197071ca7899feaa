"""Fighting a battle, from the roll until each loss, retreat and advance has been ordered."""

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
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules import (
    aftermath,
    battles,
    obligations,
    revolt,
    seizure,
    supply,
)
from campaign.games.operational.rules.battles import is_attacker
from campaign.games.operational.rules.contact import enter
from campaign.games.operational.rules.losses import remove
from campaign.games.operational.rules.sighting import reveal
from campaign.rules.cards import play_cards
from campaign.rules.combat import Cell, Effect, cell_at, modifier_for, throw_dice
from campaign.rules.events import ADVANCED, COMBAT, RETREATED, Cause
from campaign.rules.luck import Force, note_luck
from campaign.rules.retreat import may_end_retreat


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
            trapped = trapped and not aftermath.can_retreat(position, unit)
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
    cursor, first = position.cursor, battles.first_defender(position)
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
        aftermath.apply_result(position, 0, Effect.ELIMINATE, attack, defence)
        return
    cell = _roll(position, column, attack, defence)
    if cursor.revolting and not (cell.attacker | cell.defender) & Effect.ELIMINATE:
        aftermath.apply_result(position, Effect.EXCHANGE, Effect.EXCHANGE, attack, defence)
    else:
        aftermath.apply_result(position, cell.attacker, cell.defender, attack, defence)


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
    cursor, first = position.cursor, battles.first_defender(position)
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
def lose(position: Position, unit: Unit) -> int:
    refusal = aftermath.why_not_lose(position, unit)
    if refusal:
        return refusal
    position.cursor.debt -= battles.factors_of(position, unit)
    remove(position, unit, Cause.COMBAT)
    settle(position)
    return ALLOWED


@rule
def retreat(position: Position, unit: Unit, hex_: Hex) -> int:
    aftermath.find_retreats(position, unit)
    if not may_end_retreat(position, unit, hex_):
        return Refusal.BAD_RETREAT
    unit.retreating = False
    enter(position, unit, hex_, RETREATED)
    if is_attacker(position, unit):
        aftermath.leave_battle(position, unit)
    settle(position)
    return ALLOWED


@rule
def advance(position: Position, unit: Unit, hex_: Hex) -> int:
    refusal = aftermath.why_not_advance(position, unit, hex_)
    if refusal:
        return refusal
    enter(position, unit, hex_, ADVANCED)
    aftermath.leave_battle(position, unit)
    settle(position)
    return ALLOWED


@rule
def settle(position: Position) -> None:
    """Go on until somebody must decide: through this battle, then any left to the referee."""
    cursor = position.cursor
    while True:
        if cursor.stage == Stage.LOSING:
            if aftermath.awaits_losses(position):
                return
            cursor.stage = Stage.RETREATING
        if cursor.stage == Stage.RETREATING:
            if aftermath.awaits_retreat(position):
                return
            cursor.stage = Stage.ADVANCING
        if cursor.stage == Stage.ADVANCING:
            if aftermath.awaits_advance(position):
                return
            aftermath.close_battle(position)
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
        aftermath.close_battle(position)
    else:
        position.cursor.winding_up = True
        battles.drop_battle(position)
    settle(position)
