"""Taking a supply unit from under its escort, as an attack."""

from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.operational.pieces import (
    Position,
    Role,
    Unit,
    command,
    is_afield,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules import battles, obligations, supply
from campaign.games.operational.rules.contact import are_adjacent
from campaign.rules.pieces import stack
from campaign.rules.zones import has_enemy_troops


@rule
def why_not_seize(position: Position, unit: Unit, prize: Unit) -> int:
    """One unit may take an escorted supply as its attack, if the escort has also been fought."""
    able = battles.is_fresh(position, unit) and not battles.has_battle(position)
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
    battles.enlist(position, unit)
    refusal = obligations.why_not_divide(position)
    battles.drop_battle(position)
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
def seize_the_rest(position: Position) -> None:
    """A unit that must attack, and was kept out of the battle to take a supply, takes it."""
    for unit in command(position, position.cursor.player):
        if unit.owes and battles.is_fresh(position, unit):
            prize = obligations.prize_beside(position, unit)
            if prize != NOBODY:
                seize(position, unit, position.units[prize])
