"""Who must fight, and how the referee divides the battles that are left to it."""

from campaign.board.arrays import links
from campaign.board.search import is_reached, reached, seed, start
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY, Numbers
from campaign.games.operational.pieces import (
    Hex,
    Position,
    Role,
    Unit,
    are_enemies,
    command,
    engaged,
    is_afield,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules.battles import (
    are_opposed,
    factors_of,
    is_attacker,
    is_fresh,
    join,
    opposition,
    why_not_fight,
)
from campaign.rules.combat import TOO_WEAK, odds_column
from campaign.rules.pieces import stack
from campaign.rules.zones import has_enemy_troops, in_enemy_zone


@rule
def note_obligations(position: Position) -> None:
    """Every unit in an enemy zone must attack, and every enemy whose zone that is be attacked."""
    for unit in position.units:
        unit.owes = False
    if not position.rules.compulsory:
        return
    for unit in command(position, position.cursor.player):
        if unit.fights and is_afield(position, unit):
            # An automatic victory is its attack, but excuses no other enemy that it stood beside.
            here = position.hexes[unit.stood if unit.fought else unit.hex]
            unit.owes = in_enemy_zone(position, unit.side, here)
            for link in links(position, here):
                if unit.owes and not position.hexes[link.to].sheltered:
                    _oblige(position, position.hexes[link.to])


@rule
def _oblige(position: Position, hex_: Hex) -> None:
    if has_enemy_troops(position, position.cursor.player, hex_):
        for enemy in stack(position, hex_):
            enemy.owes = enemy.fights


@rule
def is_drawn_in(position: Position, enemy: Unit) -> bool:
    """An attack into a fortress must fight its whole garrison, and a sortie all next to it."""
    here = position.hexes[enemy.hex]
    for other in stack(position, here):
        if other.engaged and here.sheltered:
            return True
    for link in links(position, here):
        if position.hexes[link.to].sheltered:
            for other in stack(position, position.hexes[link.to]):
                if other.engaged and is_attacker(position, other):
                    return True
    return False


@rule
def prize_beside(position: Position, unit: Unit) -> int:
    """An enemy supply unit next to a unit, or NOBODY."""
    for link in links(position, position.hexes[unit.hex]):
        for other in stack(position, position.hexes[link.to]):
            if other.role == Role.SUPPLY and are_enemies(position, unit.side, other.side):
                return other.id
    return NOBODY


@rule
def _could_fight(position: Position, unit: Unit, counting_engaged: bool) -> bool:
    opposed = opposition(position, unit, counting_engaged)
    if is_attacker(position, unit):
        return opposed > 0 or prize_beside(position, unit) != NOBODY
    return odds_column(position, opposed, factors_of(position, unit), 0) != TOO_WEAK


@rule
def battlefield(position: Position) -> Numbers:
    """The hexes of the battle's combat units, and those next to them. It is good until a search."""
    start(position)
    for id_ in engaged(position):
        unit = position.units[id_]
        if unit.engaged and unit.fights:
            _take_in(position, position.hexes[unit.hex])
            for link in links(position, position.hexes[unit.hex]):
                _take_in(position, position.hexes[link.to])
    return reached(position)


@rule
def _take_in(position: Position, hex_: Hex) -> None:
    if hex_.troops and not is_reached(position, hex_):
        seed(position, hex_, False)


@rule
def why_not_divide(position: Position) -> int:
    """A battle may not take the last opponents from a unit that must fight, and otherwise could."""
    if position.rules.obliges:
        for id_ in battlefield(position):
            for unit in stack(position, position.hexes[id_]):
                if not unit.engaged and is_fresh(position, unit) and _is_left_out(position, unit):
                    return Refusal.LEAVES_UNFOUGHT
    return ALLOWED


@rule
def _is_left_out(position: Position, unit: Unit) -> bool:
    drawn_in = not is_attacker(position, unit) and is_drawn_in(position, unit)
    if (unit.owes or drawn_in) and not _could_fight(position, unit, False):
        return not unit.owes or _could_fight(position, unit, True)
    return False


@rule
def oblige_those_drawn_in(position: Position) -> None:
    if position.rules.obliges:
        for id_ in battlefield(position):
            for unit in stack(position, position.hexes[id_]):
                if is_fresh(position, unit) and not is_attacker(position, unit):
                    unit.owes |= is_drawn_in(position, unit)


@rule
def _opponents(position: Position, unit: Unit) -> int:
    """How many fresh opponents that must fight are next to a unit, outside the present battle."""
    count = 0
    for link in links(position, position.hexes[unit.hex]):
        for other in stack(position, position.hexes[link.to]):
            counts = other.owes or is_attacker(position, other)
            if counts and is_fresh(position, other) and not other.engaged:
                count += are_opposed(position, unit, other)
    return count


@rule
def _join_dependants(position: Position, attackers: bool) -> bool:
    """Add the units of one side that must fight, and would be left with nobody else to."""
    joined = False
    for unit in position.units:
        if unit.owes and is_attacker(position, unit) == attackers and is_fresh(position, unit):
            if _opponents(position, unit) == 0:
                joined |= join(position, unit) == ALLOWED
    return joined


@rule
def _join_one(position: Position, owing: bool) -> bool:
    """Add one attacker: one that must fight, or else one that need not."""
    for unit in command(position, position.cursor.player):
        if unit.owes == owing and join(position, unit) == ALLOWED:
            return True
    return False


@rule
def _oblige_garrisons(position: Position) -> None:
    """A unit that must attack, and has nobody else left, attacks the fortress beside it."""
    for unit in command(position, position.cursor.player):
        if unit.owes and is_fresh(position, unit) and _opponents(position, unit) == 0:
            for link in links(position, position.hexes[unit.hex]):
                if prize_beside(position, unit) == NOBODY:
                    _oblige(position, position.hexes[link.to])


@rule
def make_up_compulsory_battle(position: Position) -> bool:
    """Make up one of the battles that must still be fought, leaving the rest possible.

    It is one defender against those who have no other, or else one attacker against such
    defenders. More attackers join if the odds need them.
    """
    if not position.rules.obliges:
        return False
    _oblige_garrisons(position)
    for defender in position.units:
        if defender.owes and not is_attacker(position, defender) and not join(position, defender):
            owing = _join_dependants(position, True) or _join_one(position, True)
            _join_dependants(position, False)
            while why_not_fight(position) in (Refusal.NO_BATTLE, Refusal.TOO_WEAK):
                if not _join_one(position, owing):
                    break
            _join_dependants(position, False)
            return True
    return False
