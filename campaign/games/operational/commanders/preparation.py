"""Before a unit is on the board: buying it, choosing it as a replacement, and placing it."""

from campaign.board.arrays import distance
from campaign.engine.dice import pick
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.operational.commanders import intelligence as know
from campaign.games.operational.commanders.plans import Staff
from campaign.games.operational.commanders.staff import clear_tasks, discomfort
from campaign.games.operational.pieces import (
    Unit,
    are_enemies,
    command,
    forces_of,
    is_hostile,
    is_open_to,
    kind_of,
)
from campaign.games.operational.rules import deployment, movement, replacements
from campaign.rules.fields import FAR
from campaign.rules.movement import reachable
from campaign.rules.pieces import Pile, army
from campaign.rules.zones import has_enemy_troops, in_enemy_zone

_SPOTTERS = 2
_DRAWS = 200
"""Counters that are looked at before the shopping is given up."""


@rule
def _is_spotter(position: Staff, unit: Unit) -> bool:
    return kind_of(position, unit).spots > 1 - kind_of(position, unit).orbits


@rule
def _is_stranded(position: Staff, unit: Unit) -> bool:
    """Whether its side's areas have no ground that it could stand on."""
    for hex_ in position.hexes:
        if hex_.areas & position.charters[unit.side].deploys and is_open_to(position, unit, hex_):
            return False
    return not kind_of(position, unit).orbits


@rule
def _has_berth(position: Staff, unit: Unit) -> bool:
    """Whether the carriers bought have room for one more unit, or another can be bought."""
    room, offer = 0, NOBODY
    for other in army(position, unit.side):
        kind = kind_of(position, other)
        if other.pile == Pile.READY:
            room += kind.carries - (kind.cargo and _is_stranded(position, other))
        elif kind.carries and not deployment.why_not_buy(position, other, False):
            both = deployment.cost_of(position, other, False) + deployment.cost_of(
                position, unit, False
            )
            if both <= position.sides[unit.side].funds and (
                offer == NOBODY or not pick(position, 8)
            ):
                offer = other.id
    return room > 0 or (
        offer != NOBODY and not deployment.buy(position, position.units[offer], False)
    )


@rule
def _is_wanted(position: Staff, unit: Unit, late: bool) -> bool:
    """What is bought should fight or fire. A carrier that does not fight is taken now and then."""
    kind = kind_of(position, unit)
    if kind.carries and not unit.fights:
        return not pick(position, 2)
    if not (unit.strength or kind.missiles):
        return False
    return late or not _is_stranded(position, unit) or (kind.cargo and _has_berth(position, unit))


@rule
def shop(position: Staff, side: int) -> None:
    """Draw counters from the box: spotters if the enemy hides, some for later, then the rest."""
    units, own = army(position, side), position.sides[side]
    spotters = (_SPOTTERS + pick(position, 3)) * know.enemy_hides(position, side)
    for_now = own.funds * (55 + pick(position, 36)) // 100
    for _ in range(_DRAWS * (own.funds > 0 and len(units) > 0)):
        unit = units[pick(position, len(units))]
        late = position.charters[side].late_percent > 0 and own.funds > for_now
        if spotters and own.funds > for_now // 2:
            spotters -= _is_spotter(position, unit) and not deployment.buy(position, unit, False)
        elif not deployment.why_not_buy(position, unit, late) and _is_wanted(position, unit, late):
            deployment.buy(position, unit, late)


@rule
def enemy_ground(position: Staff, side: int) -> int:
    """Any hex of the areas in which an enemy sets up, or NOWHERE."""
    areas = 0
    for other in range(len(position.sides)):
        areas |= position.charters[other].deploys * are_enemies(position, side, other)
    return know.some_hex_in(position, areas, position.cursor.theater)


@rule
def some_objective(position: Staff, side: int, ours: bool, number: int) -> int:
    """The hex of an objective that a side has, or lacks, counting round; or NOWHERE."""
    count = 0
    for place in position.objectives:
        count += know.is_here(position, place) and know.is_ours(position, side, place) == ours
    left = number % max(1, count)
    for place in position.objectives:
        if know.is_here(position, place) and know.is_ours(position, side, place) == ours:
            if left == 0:
                return place.hex
            left -= 1
    return NOWHERE


@rule
def _place_near(position: Staff, unit: Unit, goal: int) -> None:
    """With no goal, it is left to the referee."""
    if goal == NOWHERE:
        return
    deployment.find_sites(position, unit)
    best, least = NOWHERE, 10 * FAR
    for id_ in reachable(position):
        hex_ = position.hexes[id_]
        cost = 8 * distance(hex_, position.hexes[goal]) - 3 * hex_.defence
        if cost < least and not movement.why_not_stand(position, unit, hex_):
            cost += discomfort(position, unit, hex_)
            if cost < least:
                best, least = id_, cost
    if best != NOWHERE:
        deployment.deploy(position, unit, position.hexes[best])


@rule
def set_up(position: Staff, side: int) -> None:
    """An attacker faces the enemy, on a broad front or in one body. A defender mans his places.

    Spotters go forward as a picket, and the other counters that do not fight stay behind.
    """
    for force in forces_of(position, side):
        shop(position, force)
    know.gather(position, side)
    clear_tasks(position, side)
    target, guards = some_objective(position, side, False, pick(position, FAR)), 0
    for unit in command(position, side):
        if not deployment.may_be_placed(position, unit):
            continue
        spreads = position.charters[side].spreads and target != NOWHERE
        goal = (
            enemy_ground(position, side) if unit.fights and _is_spotter(position, unit) else NOWHERE
        )
        if spreads and unit.fights and goal == NOWHERE:
            goal = some_objective(position, side, False, pick(position, FAR))
        if goal == NOWHERE and (target == NOWHERE or not unit.fights):
            goal, guards = some_objective(position, side, True, guards), guards + 1
        _place_near(position, unit, target if goal == NOWHERE else goal)


@rule
def raise_partisans(position: Staff, side: int) -> None:
    """Each rises near a valuable enemy objective that is not yet beset, or is empty."""
    for unit in command(position, side):
        if deployment.may_be_placed(position, unit):
            goal = NOWHERE
            most = -FAR
            for place in position.objectives:
                hex_ = position.hexes[place.hex]
                if know.is_here(position, place) and is_hostile(position, side, hex_):
                    worth = (
                        place.value + pick(position, 4) - 6 * has_enemy_troops(position, side, hex_)
                    )
                    worth -= 8 * in_enemy_zone(position, place.owner, hex_) + 20 * (
                        not hex_.areas & kind_of(position, unit).rises_in
                    )
                    if worth > most:
                        goal, most = place.hex, worth
            _place_near(position, unit, goal)
            position.tasks[unit.id].done = unit.pile == Pile.BOARD


@rule
def take_replacements(position: Staff, side: int) -> None:
    """The strongest that can be had; but the weakest, of an ally that is soon to be fought."""
    while position.sides[side].replacements or len(position.tickets):
        best, most = NOBODY, -FAR
        for unit in command(position, side):
            if unit.pile != Pile.BOARD and not replacements.why_not_rebuild(position, unit):
                worth = -unit.strength if know.is_expendable(position, unit) else unit.strength
                worth -= 3 * (not unit.fights)
                if worth > most:
                    best, most = unit.id, worth
        if best == NOBODY:
            return
        replacements.rebuild(position, position.units[best])
