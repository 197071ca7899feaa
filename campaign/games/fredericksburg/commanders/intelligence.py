"""What a side can see of the enemy, gathered once a phase. Hidden units are only guessed at."""

from campaign.board.arrays import distance
from campaign.board.search import reached, seed, start
from campaign.engine.kernels import rule
from campaign.engine.records import Numbers
from campaign.engine.tables import span
from campaign.games.fredericksburg.commanders.plans import Staff
from campaign.games.fredericksburg.commanders.routes import field_to
from campaign.games.fredericksburg.commanders.temper import daring
from campaign.games.fredericksburg.pieces import UNION, Bank, Hex, Kind, Unit
from campaign.games.fredericksburg.rules.battle import days_since_battle, is_night
from campaign.games.fredericksburg.rules.combat import ground_multiple
from campaign.games.fredericksburg.rules.engagement import leads_stack
from campaign.games.fredericksburg.rules.victory import points_of
from campaign.rules.fields import FAR
from campaign.rules.pieces import FULLY_FIT, Pile, army, stack
from campaign.rules.supply import trace_paths, trace_roads

_HIDDEN_GUESS = 12
_TRUSTS_BRIDGES = 90
_STRIKING_DISTANCE = 5
_HEAVIEST_ATTACK = 55
_FURTHEST_LIFELINE = 30


@rule
def seen_strength(position: Staff, hex_: Hex) -> int:
    """The factors that the enemy can count in a hex, with a guess for a face-down stack."""
    factors, hides = 0, False
    for unit in stack(position, hex_):
        factors += 0 if unit.hidden else unit.strength * unit.fitness
        hides |= unit.hidden
    return factors // FULLY_FIT + _HIDDEN_GUESS * hides


@rule
def seen_defence(position: Staff, hex_: Hex) -> int:
    return seen_strength(position, hex_) * ground_multiple(position, hex_)


@rule
def find_foes(position: Staff, side: int) -> None:
    """List the hexes that hold enemy combat units, in the board's order."""
    count = 0
    for unit in army(position, 1 - side):
        if leads_stack(position, unit) and position.hexes[unit.hex].troops:
            index = count
            while index and position.foes[index - 1] > unit.hex:
                position.foes[index] = position.foes[index - 1]
                index -= 1
            position.foes[index] = unit.hex
            count += 1
    position.desk.foes = count
    for index in range(count):
        position.menace[index] = seen_strength(position, position.hexes[position.foes[index]])


@rule
def foes(position: Staff) -> Numbers:
    return span(position.foes, 0, position.desk.foes)


@rule
def gap_to_enemy(position: Staff, hex_: Hex) -> int:
    gap = FAR
    for id_ in foes(position):
        gap = min(gap, distance(hex_, position.hexes[id_]))
    return gap


@rule
def strength_near(position: Staff, hex_: Hex, radius: int) -> int:
    """The enemy's defence within a radius, counting for less the further off it is."""
    total = 0
    for id_ in foes(position):
        far = distance(hex_, position.hexes[id_])
        if far <= radius:
            total += seen_defence(position, position.hexes[id_]) * (radius + 1 - far)
    return total // (radius + 1)


@rule
def strength_round(position: Staff, hex_: Hex) -> int:
    """The enemy factors that could strike at a hex next turn. Those over a river count half."""
    total = 0
    for index in range(position.desk.foes):
        foe = position.hexes[position.foes[index]]
        if distance(hex_, foe) <= _STRIKING_DISTANCE:
            total += position.menace[index] >> (foe.region != hex_.region)
    return total


@rule
def peril(position: Staff, unit: Unit, hex_: Hex) -> int:
    """The odds at which the enemy could attack a unit in a hex, if they are 2 to 1 or more."""
    attack = strength_round(position, hex_)
    if attack == 0:
        return 0
    defence = unit.strength
    for other in stack(position, hex_):
        defence += other.strength * (other.id != unit.id and other.side == unit.side)
    odds = min(attack, _HEAVIEST_ATTACK) // max(1, defence * ground_multiple(position, hex_))
    return min(odds, 6) if odds > 1 else 0


@rule
def survey_supply(position: Staff, side: int) -> None:
    """On a battle's last day, or when units suffer, find how far each hex is from supply."""
    last_day = position.course.in_battle and days_since_battle(position) == 0
    position.desk.last_day = last_day
    suffering = False
    for unit in army(position, side):
        suffering |= unit.pile == Pile.BOARD and unit.fitness < FULLY_FIT and not unit.supplied
    closing = last_day and position.cursor.turn >= position.plans[side].lingers
    position.desk.minds_supply = (closing or suffering) and position.rules.needs_supply
    position.desk.safe_in_zones = last_day and is_night(position, position.cursor.turn)
    if position.desk.minds_supply:
        trace_roads(position, side)
        if closing and side == UNION and daring(position, side) < _TRUSTS_BRIDGES:
            # One brigade beside the bridge in the last turn would cut every road beyond it.
            roads = reached(position)
            start(position)
            for id_ in roads:
                if position.hexes[id_].region != Bank.SOUTH:
                    seed(position, position.hexes[id_], False)
        trace_paths(position, side, position.rules.supply_range + _FURTHEST_LIFELINE)
        for id_ in range(len(position.lifeline)):
            position.lifeline[id_] = position.rules.supply_range + _FURTHEST_LIFELINE + 1
        for id_ in reached(position):
            position.lifeline[id_] = position.hexes[id_].spent


@rule
def shortfall(position: Staff, hex_id: int) -> int:
    """How many hexes too far from supply a hex is, when that matters."""
    if not position.desk.minds_supply:
        return 0
    return max(0, position.lifeline[hex_id] - position.rules.supply_range)


@rule
def turns_left(position: Staff) -> int:
    """In this battle, counting the present one."""
    return (1 - days_since_battle(position)) * position.rules.turns - max(0, position.cursor.turn)


@rule
def lead_of(position: Staff, side: int) -> int:
    """A side's lead if the points were counted now. Hiding a unit does not hide its point."""
    return points_of(position, side) - points_of(position, 1 - side)


@rule
def is_foot(unit: Unit) -> bool:
    return unit.kind == Kind.INFANTRY and unit.pile == Pile.BOARD


@rule
def is_south(position: Staff, unit: Unit) -> bool:
    return unit.pile == Pile.BOARD and position.hexes[unit.hex].region == Bank.SOUTH


@rule
def foot_strength(position: Staff, side: int) -> int:
    """A side's infantry factors on the board, which the order of appearance and losses tell."""
    factors = 0
    for unit in army(position, side):
        factors += unit.strength * is_foot(unit)
    return factors


@rule
def hexes_to_base(position: Staff, hex_id: int) -> int:
    """How far a hex is from the south edge."""
    return position.to_south[hex_id]


@rule
def nearest_on_edge(position: Staff, hex_id: int, edge: int) -> int:
    """The hex on an edge that is soonest reached from another, and not too near the enemy."""
    field, best = field_to(position, hex_id, False), hex_id
    least = FAR
    for id_ in position.rim:
        if position.hexes[id_].edges & edge and field[id_] < least:
            cost = field[id_] + strength_round(position, position.hexes[id_]) // 8
            if cost < least:
                best, least = id_, cost
    return best
