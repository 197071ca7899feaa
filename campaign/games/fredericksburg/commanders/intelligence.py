"""What a side can see of the enemy, gathered once a phase. Hidden units are only guessed at."""

from campaign.board.arrays import distance
from campaign.board.search import reached
from campaign.engine.kernels import rule
from campaign.engine.records import NOWHERE, Numbers
from campaign.engine.tables import span
from campaign.games.fredericksburg.commanders.plans import FAR, Staff
from campaign.games.fredericksburg.commanders.routes import field_to
from campaign.games.fredericksburg.pieces import Bank, Hex, Kind, Unit
from campaign.games.fredericksburg.rules.battle import days_since_battle
from campaign.games.fredericksburg.rules.combat import ground_multiple
from campaign.games.fredericksburg.rules.engagement import leads_stack
from campaign.games.fredericksburg.rules.victory import points_of
from campaign.rules.pieces import Pile, army, stack
from campaign.rules.supply import trace_supply

_HIDDEN_GUESS = 12
_FURTHEST_LIFELINE = 30


@rule
def seen_strength(position: Staff, hex_: Hex) -> int:
    """The factors that the enemy can count in a hex, with a guess for a face-down stack."""
    factors, hides = 0, False
    for unit in stack(position, hex_):
        factors += 0 if unit.hidden else unit.strength
        hides |= unit.hidden
    return factors + _HIDDEN_GUESS * hides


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


@rule
def foes(position: Staff) -> Numbers:
    return span(position.foes, 0, position.desk.foes)


@rule
def nearest_foe(position: Staff, hex_: Hex) -> tuple[int, int]:
    """The nearest enemy stack, and its distance."""
    nearest, gap = NOWHERE, FAR
    for id_ in foes(position):
        far = distance(hex_, position.hexes[id_])
        if far < gap:
            nearest, gap = id_, far
    return nearest, gap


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
def survey_supply(position: Staff, side: int) -> None:
    """On a battle's last day, find how far each hex is from a supply road."""
    last_day = position.course.in_battle and days_since_battle(position) == 0
    position.desk.minds_supply = last_day and position.rules.needs_supply
    if position.desk.minds_supply:
        trace_supply(position, side, position.rules.supply_range + _FURTHEST_LIFELINE)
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
    """The hex on an edge that is soonest reached from another."""
    field, best = field_to(position, hex_id, False), hex_id
    least = FAR
    for id_ in position.rim:
        if position.hexes[id_].edges & edge and field[id_] < least:
            best, least = id_, field[id_]
    return best
