"""Fighting a battle: the roll, then losses, retreats and the advance."""

from campaign.board.search import go_freely
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.operational.events import SURE_RESULT
from campaign.games.operational.pieces import Hex, Phase, Position, Role, Stage, Unit, is_afield
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules import battles, supply
from campaign.games.operational.rules.battles import is_attacker
from campaign.games.operational.rules.contact import are_adjacent, enter, sweep_front
from campaign.rules.cards import play_cards
from campaign.rules.combat import Effect, cell_at, modifier_for, throw_dice
from campaign.rules.events import ADVANCED, COMBAT, RETREATED, Cause
from campaign.rules.luck import Force, note_luck
from campaign.rules.movement import reachable
from campaign.rules.pieces import FULLY_FIT, Pile, army, stack
from campaign.rules.placement import eliminate, forget_reach
from campaign.rules.retreat import find_retreat, may_end_retreat
from campaign.rules.stacking import has_room
from campaign.rules.zones import has_enemy_troops


@rule
def find_retreats(position: Position, unit: Unit) -> None:
    go_freely(position.going, 0)
    forget_reach(position)
    find_retreat(position, unit, position.rules.retreat)


@rule
def can_retreat(position: Position, unit: Unit) -> bool:
    find_retreats(position, unit)
    for id_ in reachable(position):
        if may_end_retreat(position, unit, position.hexes[id_]):
            return True
    return False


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
        elif battles.is_drawn_in(position, unit):
            return Refusal.LEAVES_UNFOUGHT
    sure = trapped or is_sure(position, attack, defence)
    return ALLOWED if sure else Refusal.NO_AUTOMATIC_VICTORY


@rule
def why_not_resolve(position: Position) -> int:
    refusal = battles.why_not_fight(position)
    if refusal:
        return refusal
    if position.now.phase == Phase.COMBAT:
        return battles.why_not_divide(position)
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
    for unit in position.units:
        if unit.engaged and not is_attacker(position, unit):
            return unit
    return position.units[0]


@rule
def _force(position: Position, side: int, strength: int) -> Force:
    """One side of the battle. Allies who defend together share the first defender's luck."""
    factors = 0
    for unit in position.units:
        if unit.engaged and is_attacker(position, unit) == (side == position.cursor.player):
            factors += unit.strength
    return side, strength, factors, 0


@rule
def _fight(position: Position) -> None:
    """Attackers forced into a battle that they may not fight die before it."""
    cursor, first = position.cursor, _first_defender(position)
    attack, defence = battles.strengths(position)
    column, forced = battles.column_for(position, attack, defence), battles.why_not_fight(position)
    if forced:
        log(position, SURE_RESULT, cursor.player, first.hex, attack, defence, False)
        for unit in army(position, cursor.player):
            if unit.engaged:
                eliminate(position, unit, Cause.NO_ATTACK)
        battles.drop_battle(position)
        return
    if battles.needs_feeding(position, column):
        feeder = position.units[supply.feeder(position, cursor.player)]
        position.sides[cursor.player].supplies_used += not feeder.used
        feeder.used = True
    for unit in position.units:
        if battles.is_fresh(position, unit) and not is_attacker(position, unit):
            unit.owes |= battles.is_drawn_in(position, unit)
    for unit in position.units:
        if unit.engaged:
            unit.fought, unit.moved, unit.stood = True, True, unit.hex
            unit.overrun = position.now.phase != Phase.COMBAT and not is_attacker(position, unit)
            cursor.overruns += unit.overrun
    position.course.attacks += 1
    if position.now.phase != Phase.COMBAT or is_sure(position, attack, defence):
        log(position, SURE_RESULT, cursor.player, first.hex, attack, defence, True)
        _apply(position, 0, Effect.ELIMINATE, attack, defence)
        return
    edge = play_cards(position, cursor.player, first.id)
    modifier = modifier_for(position, attack, defence, edge)
    die = throw_dice(position, first.id, 0) + modifier
    cell = cell_at(position, column, die)
    attacker = _force(position, cursor.player, attack)
    note_luck(position, column, modifier, die, attacker, _force(position, first.side, defence))
    log(position, COMBAT, cursor.player, first.hex, attack, defence, column, die, cell.result)
    _apply(position, cell.attacker, cell.defender, attack, defence)


@rule
def _apply(
    position: Position, on_attacker: int, on_defender: int, attack: int, defence: int
) -> None:
    """In an exchange the side with fewer factors loses all, and the other at least as many."""
    cursor = position.cursor
    cursor.stage, cursor.debt, debtor = Stage.LOSING, 0, cursor.player
    if (on_attacker | on_defender) & Effect.EXCHANGE:
        cursor.debt = FULLY_FIT * min(attack, defence) * (attack != defence)
        on_attacker |= Effect.ELIMINATE * (attack <= defence)
        on_defender |= Effect.ELIMINATE * (defence <= attack)
        debtor = debtor if attack > defence else _first_defender(position).side
    elif on_attacker & Effect.HALVE:
        cursor.debt = FULLY_FIT * attack // 2
    elif on_defender & Effect.HALVE:
        cursor.debt, debtor = FULLY_FIT * defence // 2, _first_defender(position).side
    position.now.side, cursor.victim = debtor, _first_defender(position).side
    for unit in position.units:
        if unit.engaged:
            effects = on_attacker if is_attacker(position, unit) else on_defender
            unit.retreating = effects & Effect.RETREAT != 0
            if effects & Effect.ELIMINATE:
                eliminate(position, unit, Cause.COMBAT)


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
    eliminate(position, unit, Cause.COMBAT)
    settle(position)
    return ALLOWED


@rule
def retreat(position: Position, unit: Unit, hex_: Hex) -> int:
    find_retreats(position, unit)
    if not may_end_retreat(position, unit, hex_):
        return Refusal.BAD_RETREAT
    unit.retreating = False
    unit.engaged &= not is_attacker(position, unit)
    enter(position, unit, hex_, RETREATED)
    settle(position)
    return ALLOWED


@rule
def why_not_advance(position: Position, unit: Unit, hex_: Hex) -> int:
    if not (unit.engaged and is_attacker(position, unit) and unit.pile == Pile.BOARD):
        return Refusal.CANNOT_ADVANCE
    emptied = False
    for enemy in position.units:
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
    unit.engaged = False
    enter(position, unit, hex_, ADVANCED)
    settle(position)
    return ALLOWED


@rule
def _awaits_losses(position: Position) -> bool:
    for unit in position.units:
        if position.cursor.debt > 0 and why_not_lose(position, unit) == ALLOWED:
            return True
    return False


@rule
def _awaits_retreat(position: Position) -> bool:
    """A unit with no retreat is eliminated. Where the winner routes it, he must leave it alive."""
    cursor = position.cursor
    for unit in position.units:
        if unit.retreating:
            if can_retreat(position, unit):
                winner = cursor.victim if is_attacker(position, unit) else cursor.player
                cursor.unit = unit.id
                position.now.side = winner if position.rules.winner_routes else unit.side
                return True
            eliminate(position, unit, Cause.NO_RETREAT)
    cursor.unit, position.now.side = NOBODY, cursor.player
    return False


@rule
def _awaits_advance(position: Position) -> bool:
    for enemy in position.units:
        if enemy.engaged and not is_attacker(position, enemy):
            for unit in army(position, position.cursor.player):
                if why_not_advance(position, unit, position.hexes[enemy.stood]) == ALLOWED:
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
        if not cursor.winding_up:
            return
        if not battles.make_up_compulsory_battle(position):
            _seize_the_rest(position)
            position.now.side = NOBODY
            return
        _fight(position)


@rule
def _close_battle(position: Position) -> None:
    """Supply whose escort has gone is taken by whoever now stands next to it."""
    battles.drop_battle(position)
    position.cursor.stage = Stage.CHOOSING
    for side in range(len(position.sides)):
        sweep_front(position, side)


@rule
def finish(position: Position) -> None:
    """`Done` ends an advance; or else the referee divides what must still be fought."""
    position.cursor.winding_up |= position.cursor.stage == Stage.CHOOSING
    battles.drop_battle(position)
    settle(position)


@rule
def why_not_seize(position: Position, unit: Unit, prize: Unit) -> int:
    """One unit may take an escorted supply as its attack, if the escort has also been fought."""
    able = battles.is_fresh(position, unit) and not battles.has_attackers(position)
    if not (able and prize.role == Role.SUPPLY and is_afield(position, prize)):
        return Refusal.NO_SEIZURE
    hex_ = position.hexes[prize.hex]
    if not has_enemy_troops(position, unit.side, hex_):
        return Refusal.NO_SEIZURE
    for escort in stack(position, hex_):
        if escort.fights and not escort.fought:
            return Refusal.NO_SEIZURE
    if not are_adjacent(position, position.hexes[unit.hex], hex_):
        return Refusal.NO_SEIZURE
    unit.engaged = True
    refusal = battles.why_not_divide(position)
    unit.engaged = False
    return refusal


@rule
def seize(position: Position, unit: Unit, prize: Unit) -> int:
    refusal = why_not_seize(position, unit, prize)
    if refusal:
        return refusal
    unit.fought = True
    supply.capture(position, unit.side, prize, position.hexes[unit.hex], False)
    return ALLOWED


@rule
def _seize_the_rest(position: Position) -> None:
    """A unit that must attack, and was kept out of the battle to take a supply, takes it."""
    for unit in army(position, position.cursor.player):
        if unit.owes and battles.is_fresh(position, unit):
            prize = battles.prize_beside(position, unit)
            if prize != NOBODY:
                seize(position, unit, position.units[prize])
