"""What the commander sees of the enemy and the ground, gathered once a phase."""

from campaign.board.arrays import distance, links
from campaign.board.search import go_freely
from campaign.engine.kernels import rule
from campaign.engine.records import Numbers, Table
from campaign.engine.tables import span
from campaign.games.operational.commanders.plans import Foe, Staff
from campaign.games.operational.pieces import Hex, Role, SupplyBy, Unit, are_enemies, is_afield
from campaign.games.operational.rules.supply import supplies
from campaign.rules.fields import FAR, field_in, fill_field
from campaign.rules.pieces import FULLY_FIT, Pile, stack
from campaign.rules.zones import has_enemy_troops, in_enemy_zone


@rule
def field_to(position: Staff, goal: int) -> Numbers:
    """Distances to a hex, in half hexes: 1 along a road, and 2 or more off it.

    It is good until the next call.
    """
    slot = goal % len(position.field_keys)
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
    """List the enemy's stacks, and his supply units that have no escort."""
    desk = position.desk
    desk.foes = desk.prizes = desk.strength = 0
    for unit in position.units:
        desk.strength += unit.strength * (unit.side == side and is_afield(position, unit))
        if not (is_afield(position, unit) and are_enemies(position, side, unit.side)):
            continue
        hex_ = position.hexes[unit.hex]
        if hex_.top == unit.id and hex_.troops:
            _note(position, position.foes[desk.foes], hex_)
            desk.foes += 1
        elif unit.role == Role.SUPPLY and not hex_.troops:
            position.prizes[desk.prizes] = unit.hex
            desk.prizes += 1


@rule
def _can_be_starved(position: Staff, hex_: Hex) -> bool:
    """Whether a hex is a fortress that is no port or source."""
    for place in position.objectives:
        if place.hex == hex_.id and (place.ports or place.sources):
            return False
    return hex_.sheltered and position.rules.isolation_turns > 0


@rule
def _note(position: Staff, foe: Foe, hex_: Hex) -> None:
    attack = defence = 0
    foe.hex, foe.worth, foe.reach, foe.starving = hex_.id, 0, 0, _can_be_starved(position, hex_)
    for unit in stack(position, hex_):
        attack += unit.strength * unit.fitness
        defence += unit.defence * unit.fitness
        foe.worth += worth_of(unit)
        foe.starving |= unit.starving > 0
        foe.reach = max(foe.reach, unit.movement * unit.fights + 1)
    foe.attack, foe.defence = attack // FULLY_FIT, max(1, defence * hex_.defence // FULLY_FIT)
    foe.shut_in = is_shut_in(position, position.units[hex_.top].side, hex_)
    foe.reach = 1 if foe.shut_in else foe.reach


@rule
def worth_of(unit: Unit) -> int:
    """In combat factors. Any unit is worth one more, since it can hold a hex."""
    return (
        (unit.strength + unit.defence) // 2 + 1 if unit.fights else 2 * (unit.role == Role.SUPPLY)
    )


@rule
def value_of(position: Staff, hex_: Hex) -> int:
    """Of the objective in a hex, or 0."""
    for place in position.objectives:
        if place.hex == hex_.id:
            return place.value
    return 0


@rule
def foes(position: Staff) -> Table[Foe]:
    return span(position.foes, 0, position.desk.foes)


@rule
def prizes(position: Staff) -> Numbers:
    return span(position.prizes, 0, position.desk.prizes)


@rule
def threat_at(position: Staff, hex_: Hex) -> int:
    """The attack factors that could come next to a hex, by the road if that runs near both."""
    total = 0
    for foe in foes(position):
        den = position.hexes[foe.hex]
        by_road = max(0, position.rules.road_bonus - 2 * den.to_road - 2 * hex_.to_road)
        total += foe.attack * (distance(hex_, den) <= foe.reach + by_road * (not foe.shut_in))
    return total


@rule
def defence_of(position: Staff, hex_: Hex) -> int:
    total = 0
    for unit in stack(position, hex_):
        total += unit.defence
    return total * hex_.defence


@rule
def gap_to_enemy(position: Staff, hex_: Hex) -> int:
    gap = FAR
    for foe in foes(position):
        gap = min(gap, distance(hex_, position.hexes[foe.hex]))
    return gap


@rule
def strength_near(position: Staff, hex_: Hex, radius: int) -> int:
    total = 0
    for foe in foes(position):
        total += foe.defence * (distance(hex_, position.hexes[foe.hex]) <= radius)
    return total


@rule
def balance(position: Staff, side: int) -> float:
    """A side's attack factors over its enemies', counting those about to come on."""
    ours = theirs = 1
    for unit in position.units:
        in_play = unit.pile == Pile.BOARD or unit.pile == Pile.READY or unit.pile == Pile.AT_SEA
        if in_play and unit.theater == position.cursor.theater:
            ours += unit.strength * (not are_enemies(position, side, unit.side))
            theirs += unit.strength * are_enemies(position, side, unit.side)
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
