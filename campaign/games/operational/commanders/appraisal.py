"""What things are worth to the commander, in combat factors: ground, a battle, a supply unit."""

from campaign.engine.intents import boldness, gives_battle, least_odds
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY
from campaign.games.operational.commanders import intelligence as know
from campaign.games.operational.commanders.plans import Foe, Staff
from campaign.games.operational.pieces import Delivery, Hex, is_afield
from campaign.games.operational.rules import battles
from campaign.games.operational.rules.combat import is_sure
from campaign.rules.combat import TOO_WEAK
from campaign.rules.pieces import army

_NOT_TO_BE_HAD = 1e6
_PROGRESS = 3
"""To a side that time is against, for each stack in its way. A turn of attacks costs it as much."""
_SIEGE = 0.6
"""Such a side has more to take after a fortress, and must not spend its army on it."""
_DEARNESS = 1.2
"""Of one's own factor, in the enemy's."""
_CAUTION = 1.3
"""How much dearer still, if the whole army is at stake."""


@rule
def _ground_worth(position: Staff, side: int, hex_: Hex) -> float:
    """What it is worth to clear a hex. When time presses, any enemy is in the way."""
    keenness = 1.0 if position.desk.offensive else 0.4
    worth = know.value_of(position, hex_) + _PROGRESS * position.desk.pressed
    keenness *= _SIEGE if hex_.sheltered and position.desk.pressed else 1.0
    return worth * know.daring(position, side) * keenness


@rule
def _grief(position: Staff, side: int, factors: int) -> float:
    """A loss costs more the more of the army it is, to a side that has something to lose."""
    style, share = boldness(position, side), min(1.0, factors / max(1, position.desk.strength))
    wary = style < 0 or (style == 0 and not position.desk.pressed)
    caution = _CAUTION * wary * min(1.0, 3 * know.time_left(position))
    return factors * (_DEARNESS * (1 - style / 5) + caution * share)


@rule
def battle_worth(position: Staff, side: int, foe: Foe, attack: int) -> float:
    """What an attack is expected to gain, less what it is expected to lose."""
    stake, attack = attack, battles.handicapped(position, attack)
    column, hex_ = battles.column_for(position, attack, foe.defence), position.hexes[foe.hex]
    # What is starving will fall without a battle.
    share = 0.2 if foe.starving else 1.0
    worth, ground = share * foe.worth, share * _ground_worth(position, side, hex_)
    wanted = 10 * attack >= least_odds(position, side, 0) * foe.defence
    if column == TOO_WEAK or not (wanted and gives_battle(position, side, True)):
        return -attack - 1.0
    if is_sure(position, attack, foe.defence):
        return worth + ground
    chances = position.chances[column]
    trapped = 1.0 if hex_.sheltered else 0.3
    gain = chances.kills * (worth + ground) + chances.repels * (trapped * worth + ground)
    swap = (
        worth + ground * (attack > foe.defence) - _grief(position, side, min(attack, foe.defence))
    )
    return gain + chances.exchanges * swap - chances.dies * _grief(position, side, stake)


@rule
def _famine(position: Staff, side: int) -> float:
    """What a side expects to lose by having no supply, judging by how the ships have fared."""
    own, course, turns = position.sides[side], position.course, position.rules.isolation_turns
    if turns == 0 or own.delivery == Delivery.EVERY_TURN or own.cargoes:
        return 0.0
    sunk = (course.ships_sunk + 1) / (course.ships_sunk + course.ships_arrived + 2)
    worth = 0
    for unit in army(position, side):
        worth += know.worth_of(unit) * is_afield(position, unit)
    return worth * (sunk**turns if own.delivery == Delivery.SHIPS else 1.0)


@rule
def supply_cost(position: Staff, side: int) -> float:
    """Supply is hoarded while it is scarce, and the last unit keeps the army alive."""
    if not know.uses_supply_units(position) or position.desk.feeder != NOBODY:
        return 0.0
    in_hand = know.supplies_in_hand(position, side)
    if in_hand == 0:
        return _NOT_TO_BE_HAD
    if in_hand == 1:
        return position.plans[side].thrift + 2 * _famine(position, side)
    plenty = in_hand >= position.sides[side].supply_limit
    if plenty:
        return _PROGRESS if position.desk.pressed else 0.5
    return position.plans[side].thrift / in_hand
