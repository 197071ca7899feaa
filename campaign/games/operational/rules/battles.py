"""Making up a battle: who may fight whom, who must, and at what odds."""

from campaign.board.arrays import distance, links
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.operational.pieces import (
    Position,
    SupplyBy,
    Unit,
    are_enemies,
    command,
    engaged,
    is_afield,
    kind_of,
    leader_of,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules.contact import are_adjacent
from campaign.games.operational.rules.supply import feeder
from campaign.rules.combat import TOO_WEAK, odds_column
from campaign.rules.pieces import FULLY_FIT, stack
from campaign.rules.weather import Hardship, weather_does


@rule
def is_attacker(position: Position, unit: Unit) -> bool:
    return leader_of(position, unit) == position.cursor.player


@rule
def is_fresh(position: Position, unit: Unit) -> bool:
    """Whether a combat unit has yet to fight, and is on one side or the other of this phase."""
    if not unit.fights or unit.fought or not is_afield(position, unit):
        return False
    return is_attacker(position, unit) or are_enemies(position, position.cursor.player, unit.side)


@rule
def can_support(position: Position, unit: Unit) -> bool:
    """Whether a unit could add its strength to an attack from afar."""
    able = kind_of(position, unit).support_range > 0 and not unit.fought
    return able and is_attacker(position, unit) and is_afield(position, unit)


@rule
def are_opposed(position: Position, one: Unit, other: Unit) -> bool:
    return is_attacker(position, one) != is_attacker(position, other)


@rule
def factors_of(position: Position, unit: Unit) -> int:
    """In hundredths. The ground multiplies a defence, wherever the attacker stands.

    In the revolt, neither ground nor supply counts.
    """
    if position.cursor.revolting:
        return FULLY_FIT * (unit.strength if is_attacker(position, unit) else unit.defence)
    if is_attacker(position, unit):
        return unit.strength * unit.fitness
    return unit.defence * unit.fitness * position.hexes[unit.hex].defence


@rule
def handicapped(position: Position, attack: int) -> int:
    """The player's attack factors, with any handicap."""
    favoured = not are_enemies(position, 0, position.cursor.player)
    return attack + attack * position.rules.handicap * favoured // 100


@rule
def committed(position: Position) -> tuple[int, int]:
    """The factors on each side of the battle being made up, in hundredths, with no handicap."""
    attack = defence = 0
    for id_ in engaged(position):
        unit = position.units[id_]
        if unit.engaged and unit.hex >= 0:
            attack += factors_of(position, unit) * is_attacker(position, unit)
            defence += factors_of(position, unit) * (not is_attacker(position, unit))
    return attack, defence


@rule
def plain_attack(position: Position) -> int:
    """The attackers' whole factors, with no handicap."""
    return committed(position)[0] // FULLY_FIT


@rule
def strengths(position: Position) -> tuple[int, int]:
    """The attack and the defence of the battle being made up."""
    attack, defence = committed(position)
    return handicapped(position, attack) // FULLY_FIT, max(defence // FULLY_FIT, int(defence > 0))


@rule
def surprise(position: Position) -> int:
    """The columns by which the player's attacks shift up."""
    return position.charters[position.cursor.player].surprise * (position.cursor.turn == 1)


@rule
def column_for(position: Position, attack: int, defence: int) -> int:
    cursor = position.cursor
    shift = surprise(position) - weather_does(position, Hardship.BLINDS)
    return odds_column(position, attack, defence, 0 if cursor.revolting else shift)


@rule
def needs_feeding(position: Position, column: int) -> bool:
    """Attacks at the worst odds are free."""
    return position.rules.supply_by == SupplyBy.UNITS and column >= position.rules.free_columns


@rule
def why_not_fight(position: Position) -> int:
    """What is wrong with the battle in itself."""
    attack, defence = strengths(position)
    if defence == 0 or not has_attackers(position):
        return Refusal.NO_BATTLE
    column = column_for(position, attack, defence)
    if column == TOO_WEAK:
        return Refusal.TOO_WEAK
    unfed = needs_feeding(position, column) and feeder(position, position.cursor.player) == NOBODY
    return Refusal.NO_SUPPLY if unfed else ALLOWED


@rule
def first_defender(position: Position) -> Unit:
    for id_ in engaged(position):
        if position.units[id_].engaged and not is_attacker(position, position.units[id_]):
            return position.units[id_]
    return position.units[0]


@rule
def has_attackers(position: Position) -> bool:
    for id_ in engaged(position):
        unit = position.units[id_]
        if unit.engaged and unit.fights and is_attacker(position, unit):
            return True
    return False


@rule
def _can_reach(position: Position, attacker: Unit, defender: Unit) -> bool:
    here, there = position.hexes[attacker.hex], position.hexes[defender.hex]
    if attacker.fights:
        return are_adjacent(position, here, there)
    return distance(here, there) <= kind_of(position, attacker).support_range


@rule
def why_not_join(position: Position, unit: Unit) -> int:
    """Every attacker must be next to every defender, or support from within its range."""
    if unit.engaged:
        return Refusal.CANNOT_FIGHT
    supports = can_support(position, unit) and has_attackers(position)
    if not (supports or (is_fresh(position, unit) and opposition(position, unit, True))):
        return Refusal.CANNOT_FIGHT
    for id_ in engaged(position):
        other = position.units[id_]
        if other.engaged and are_opposed(position, unit, other):
            attacks = is_attacker(position, unit)
            if not _can_reach(position, unit if attacks else other, other if attacks else unit):
                return Refusal.CANNOT_FIGHT
    return ALLOWED


@rule
def enlist(position: Position, unit: Unit) -> None:
    """Add a unit to the battle, keeping those in it in the order of their ids."""
    index = position.tally.engaged
    while index and position.engaged[index - 1] > unit.id:
        position.engaged[index] = position.engaged[index - 1]
        index -= 1
    position.engaged[index], unit.engaged = unit.id, True
    position.tally.engaged += 1


@rule
def join(position: Position, unit: Unit) -> int:
    refusal = why_not_join(position, unit)
    if refusal == ALLOWED:
        enlist(position, unit)
    return refusal


@rule
def drop_battle(position: Position) -> None:
    for id_ in engaged(position):
        position.units[id_].engaged = False
    position.tally.engaged = 0


@rule
def opposition(position: Position, unit: Unit, counting_engaged: bool) -> int:
    """The factors, in hundredths and at least 1 a unit, of the fresh opponents next to a unit."""
    total = 0
    for link in links(position, position.hexes[unit.hex]):
        for other in stack(position, position.hexes[link.to]):
            free = counting_engaged or not other.engaged
            if free and is_fresh(position, other) and are_opposed(position, unit, other):
                total += max(1, factors_of(position, other))
    return total


@rule
def utmost_attack(position: Position, defender: Unit) -> int:
    """All that could be brought against a unit, with support and any handicap, in hundredths."""
    total = opposition(position, defender, True)
    if total and position.rules.has_support:
        for unit in command(position, position.cursor.player):
            if (
                not unit.fights
                and can_support(position, unit)
                and _can_reach(position, unit, defender)
            ):
                total += factors_of(position, unit)
    return handicapped(position, total)


@rule
def has_battle(position: Position) -> bool:
    return position.tally.engaged > 0
