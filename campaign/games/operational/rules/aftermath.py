"""What follows a battle's result: who must lose, who must retreat and who may advance."""

from campaign.board.going import go_freely
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.operational.pieces import (
    Hex,
    Position,
    Stage,
    Unit,
    engaged,
    is_open_to,
    kind_of,
    leader_of,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules import battles
from campaign.games.operational.rules.battles import is_attacker
from campaign.games.operational.rules.contact import sweep_behind
from campaign.games.operational.rules.losses import remove
from campaign.games.operational.rules.victory import lay_waste
from campaign.rules.combat import Effect
from campaign.rules.events import Cause
from campaign.rules.pieces import FULLY_FIT, Pile
from campaign.rules.placement import forget_reach
from campaign.rules.retreat import find_retreat, has_retreat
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
def apply_result(
    position: Position, on_attacker: int, on_defender: int, attack: int, defence: int
) -> None:
    """In an exchange the side with fewer factors loses all, and the other at least as many."""
    cursor = position.cursor
    cursor.victim = leader_of(position, battles.first_defender(position))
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
def leave_battle(position: Position, unit: Unit) -> None:
    unit.engaged = False
    sweep_behind(position, unit)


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
def awaits_losses(position: Position) -> bool:
    for id_ in engaged(position):
        if position.cursor.debt > 0 and why_not_lose(position, position.units[id_]) == ALLOWED:
            return True
    return False


@rule
def awaits_retreat(position: Position) -> bool:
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
def awaits_advance(position: Position) -> bool:
    for number in engaged(position):
        enemy = position.units[number]
        if enemy.engaged and not (is_attacker(position, enemy) or position.cursor.revolting):
            for id_ in engaged(position):
                if not why_not_advance(position, position.units[id_], position.hexes[enemy.stood]):
                    return True
    return False


@rule
def close_battle(position: Position) -> None:
    for id_ in engaged(position):
        if position.units[id_].engaged:
            sweep_behind(position, position.units[id_])
    battles.drop_battle(position)
    position.cursor.stage = Stage.CHOOSING
