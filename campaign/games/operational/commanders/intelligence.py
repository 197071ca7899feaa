"""What the commander sees of the enemy and the ground, gathered once a phase."""

from campaign.board.arrays import distance, links
from campaign.board.going import go_freely
from campaign.engine.dice import pick
from campaign.engine.intents import boldness
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, NOWHERE, Numbers, Table
from campaign.engine.tables import span
from campaign.games.operational.commanders.plans import Foe, Staff
from campaign.games.operational.commanders.squares import (
    fill,
    scale_for,
    square_at,
    square_of,
    squares_within,
)
from campaign.games.operational.pieces import (
    Hex,
    Objective,
    Role,
    SupplyBy,
    Unit,
    are_enemies,
    is_afield,
    leader_of,
)
from campaign.games.operational.rules.supply import supplies
from campaign.rules.fields import FAR, field_in, fill_field
from campaign.rules.pieces import FULLY_FIT, Pile, stack
from campaign.rules.zones import has_enemy_troops, in_enemy_zone

_DRAWS = 200
_STYLE = 1.8
"""How many times more daring a bold commander is, and a cautious one less."""


@rule
def field_to(position: Staff, goal: int) -> Numbers:
    """Distances to a hex, in half hexes: 1 along a road, and 2 or more off it.

    It is good until the next call.
    """
    slots = len(position.field_keys)
    slot = goal if goal < slots else goal % slots
    if position.field_keys[slot] != goal:
        go_freely(position.going, 0)
        position.going.pays_for_terrain, position.going.off_road = True, 2
        fill_field(position, slot, goal, goal)
    return field_in(position, slot)


@rule
def is_shut_in(position: Staff, side: int, hex_: Hex) -> bool:
    if not hex_.sheltered:
        return False
    for link in links(position, hex_):
        near = position.hexes[link.to]
        if not in_enemy_zone(position, side, near) and not has_enemy_troops(position, side, near):
            return False
    return True


@rule
def gather(position: Staff, side: int) -> None:
    """List the enemy's stacks that can be seen, and his other counters that have no escort."""
    desk = position.desk
    desk.foes = desk.prizes = desk.strength = 0
    desk.survey += 1
    for unit in position.units:
        if not is_afield(position, unit):
            continue
        desk.strength += unit.strength * (leader_of(position, unit) == side)
        if unit.unseen or not are_enemies(position, side, unit.side):
            continue
        hex_ = position.hexes[unit.hex]
        if hex_.troops and foe_in(position, hex_) == NOBODY:
            position.notes[hex_.id].foe = desk.foes
            size_up(position, position.foes[desk.foes], hex_)
            desk.foes += 1
        elif unit.role != Role.LEADER and not hex_.troops:
            position.prizes[desk.prizes] = unit.hex
            desk.prizes += 1
    _map_foes(position)


@rule
def foe_in(position: Staff, hex_: Hex) -> int:
    """The number of the listed stack in a hex, or NOBODY."""
    number = position.notes[hex_.id].foe
    return (
        number if number < position.desk.foes and position.foes[number].hex == hex_.id else NOBODY
    )


@rule
def _map_foes(position: Staff) -> None:
    """List each threat under every square that it reaches into, those of one square together."""
    reach, ends = 0, position.dens
    for foe in foes(position):
        reach = max(reach, foe.reach + position.rules.road_bonus)
    scale = position.desk.den_scale = scale_for(reach)
    fill(ends, 0)
    for listing in (False, True):
        for foe in foes(position):
            road = position.rules.road_bonus - 2 * position.hexes[foe.hex].to_road
            road = max(0, road) * (not foe.shut_in)
            for across in squares_within(foe.q, foe.reach + road, scale):
                for down in squares_within(foe.r, foe.reach + road, scale):
                    square = square_at(across, down)
                    ends[square] += -1 if listing else 1
                    if listing:
                        threat = position.threats[ends[square]]
                        threat.q, threat.r, threat.attack = foe.q, foe.r, foe.attack
                        threat.reach, threat.road_reach = foe.reach, road
        if not listing:
            for square in range(1, len(ends)):
                ends[square] += ends[square - 1]


@rule
def _can_be_starved(position: Staff, hex_: Hex) -> bool:
    """Whether a hex is a fortress that is no port or source."""
    if hex_.objective != NOBODY:
        place = position.objectives[hex_.objective]
        if place.ports or place.sources:
            return False
    return hex_.sheltered and position.rules.isolation_turns > 0


@rule
def size_up(position: Staff, foe: Foe, hex_: Hex) -> None:
    attack = defence = 0
    foe.hex, foe.worth, foe.reach, foe.starving = hex_.id, 0, 0, _can_be_starved(position, hex_)
    for unit in stack(position, hex_):
        if unit.unseen:
            continue
        attack += unit.strength * unit.fitness
        defence += unit.defence * unit.fitness
        foe.worth += worth_of(unit)
        foe.starving |= unit.starving > 0
        foe.reach = max(foe.reach, unit.movement * unit.fights + 1)
    foe.attack, foe.defence = attack // FULLY_FIT, max(1, defence * hex_.defence // FULLY_FIT)
    foe.shut_in = is_shut_in(position, position.units[hex_.top].side, hex_)
    foe.q, foe.r, foe.reach = hex_.q, hex_.r, 1 if foe.shut_in else foe.reach


@rule
def worth_of(unit: Unit) -> int:
    """In combat factors. Any unit is worth one more, since it can hold a hex."""
    return (
        (unit.strength + unit.defence) // 2 + 1 if unit.fights else 2 * (unit.role != Role.LEADER)
    )


@rule
def value_of(position: Staff, hex_: Hex) -> int:
    """Of the objective in a hex, or 0."""
    if hex_.objective == NOBODY or position.objectives[hex_.objective].burnt:
        return 0
    return position.objectives[hex_.objective].value


@rule
def foes(position: Staff) -> Table[Foe]:
    return span(position.foes, 0, position.desk.foes)


@rule
def prizes(position: Staff) -> Numbers:
    return span(position.prizes, 0, position.desk.prizes)


@rule
def threat_at(position: Staff, hex_: Hex) -> int:
    """The attack factors that could come next to a hex, by the road if that runs near both."""
    note, desk = position.notes[hex_.id], position.desk
    if note.survey != desk.survey:
        total, square = 0, square_of(hex_, desk.den_scale)
        for threat in span(position.threats, position.dens[square], position.dens[square + 1]):
            by_road = max(0, threat.road_reach - 2 * hex_.to_road)
            total += threat.attack * (distance(hex_, threat) <= threat.reach + by_road)
        note.survey, note.threat = desk.survey, total
    return note.threat


@rule
def defence_of(position: Staff, side: int, hex_: Hex) -> int:
    """Of a side's friends in a hex."""
    total = 0
    for unit in stack(position, hex_):
        total += unit.defence * (not are_enemies(position, side, unit.side))
    return total * hex_.defence


@rule
def gap_to_enemy(position: Staff, hex_: Hex) -> int:
    gap = FAR
    for foe in foes(position):
        gap = min(gap, distance(hex_, foe))
    return gap


@rule
def strength_near(position: Staff, hex_: Hex, radius: int) -> int:
    total = 0
    for foe in foes(position):
        total += foe.defence * (distance(hex_, foe) <= radius)
    return total


@rule
def balance(position: Staff, side: int) -> float:
    """A side's attack factors over its enemies', counting those about to come on."""
    ours = theirs = 1
    for unit in position.units:
        in_play = unit.pile == Pile.BOARD or unit.pile == Pile.READY or unit.pile == Pile.AT_SEA
        if in_play and unit.theater == position.cursor.theater:
            ours += unit.strength * (not are_enemies(position, side, unit.side))
            theirs += unit.strength * (are_enemies(position, side, unit.side) and not unit.unseen)
    return ours / theirs


@rule
def supplies_in_hand(position: Staff, side: int) -> int:
    count = 0
    for unit in supplies(position, side):
        count += unit.pile != Pile.SPARE and not unit.used
    return count


@rule
def uses_supply_units(position: Staff) -> bool:
    return position.rules.supply_by == SupplyBy.UNITS


@rule
def is_here(position: Staff, place: Objective) -> bool:
    """Whether an objective is in the present theater, and still stands."""
    return position.hexes[place.hex].theater == position.cursor.theater and not place.burnt


@rule
def is_ours(position: Staff, side: int, place: Objective) -> bool:
    free = not has_enemy_troops(position, side, position.hexes[place.hex])
    return free and place.owner != NOBODY and not are_enemies(position, side, place.owner)


@rule
def enemy_hides(position: Staff, side: int) -> bool:
    for other in range(len(position.sides)):
        if position.charters[other].hides and are_enemies(position, side, other):
            return True
    return False


@rule
def time_left(position: Staff) -> float:
    """As a share of the game."""
    return 1 - (position.cursor.turn - 1) / max(1, position.last_turns[position.cursor.theater])


@rule
def is_expendable(position: Staff, unit: Unit) -> bool:
    """Whether a unit is an ally's that its leader means to be rid of."""
    leader = leader_of(position, unit)
    return (
        unit.side == position.rules.rebel and leader != unit.side and position.plans[leader].purging
    )


@rule
def daring(position: Staff, side: int) -> float:
    """The plan's, as the style in force changes it."""
    style = boldness(position, side)
    return position.plans[side].daring * (_STYLE if style > 0 else 1 / _STYLE if style else 1.0)


@rule
def is_pressed(position: Staff, side: int) -> bool:
    """Whether a side would fail to win if time ran out now."""
    if position.rules.otherwise != NOBODY:
        return are_enemies(position, side, position.rules.otherwise)
    lead = 0
    for place in position.objectives:
        if place.owner != NOBODY:
            lead += -place.points if are_enemies(position, side, place.owner) else place.points
    return lead <= 0


@rule
def walk(position: Staff, at: int, goal: int, length: int) -> int:
    """Where the best way over bare ground leads from a hex, within some half hexes."""
    field = field_to(position, goal)
    least, before = field[at] - length, NOWHERE
    while at != before:
        before = at
        for link in links(position, position.hexes[before]):
            at = link.to if least <= field[link.to] < field[at] else at
    return at


@rule
def some_hex_in(position: Staff, areas: int, theater: int) -> int:
    """Any hex of some areas, or NOWHERE if none turns up."""
    for _ in range(_DRAWS * (areas != 0)):
        hex_ = position.hexes[pick(position, len(position.hexes))]
        if hex_.areas & areas and hex_.theater == theater:
            return hex_.id
    return NOWHERE
