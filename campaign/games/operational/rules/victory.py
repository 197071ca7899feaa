"""Who holds each objective, and who wins."""

from campaign.engine.bits import among
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY
from campaign.games.operational.events import TAKEN
from campaign.games.operational.pieces import (
    Ending,
    Hex,
    Objective,
    Position,
    Role,
    are_enemies,
    can_revolt,
)
from campaign.games.operational.rules.sighting import reveal
from campaign.games.operational.rules.terrain import scar
from campaign.rules.pieces import Pile, stack
from campaign.rules.zones import in_enemy_zone


@rule
def holds(position: Position, side: int, place: Objective) -> bool:
    """Whether a side, or one that it is not fighting, held a place when that was last settled."""
    return place.holder != NOBODY and not are_enemies(position, side, place.holder)


@rule
def settle_holders(position: Position) -> None:
    """Any counter but an auxiliary holds its hex. So may the last side to have done so.

    Who holds a place is no secret, so hidden counters that make the difference are seen.
    """
    for place in position.objectives:
        if place.burnt:
            continue
        hex_ = position.hexes[place.hex]
        side = NOBODY if position.rules.must_occupy else place.owner
        for unit in stack(position, hex_):
            if unit.role != Role.AUXILIARY:
                side = unit.side
                break
        contested = side != NOBODY and place.exposed and in_enemy_zone(position, side, hex_)
        place.holder = NOBODY if contested else side
        if place.holder == NOBODY:
            continue
        if position.rules.must_occupy or side != place.owner:
            for unit in stack(position, hex_):
                reveal(position, unit)
        if place.owner == NOBODY or are_enemies(position, side, place.owner):
            _take(position, side, place)
            if place.burns and are_enemies(position, side, place.first_owner):
                lay_waste(position, hex_)


@rule
def _take(position: Position, side: int, place: Objective) -> None:
    place.owner = place.holder = side
    log(position, TAKEN, side, position.hexes[place.hex].objective)
    if place.fell == 0 and are_enemies(position, side, place.first_owner):
        place.fell = position.cursor.turn


@rule
def lay_waste(position: Position, hex_: Hex) -> None:
    """Scar a hex. An objective that burns goes for good to an enemy of its first owner."""
    scar(position, hex_)
    if hex_.objective != NOBODY and position.objectives[hex_.objective].burns:
        place = position.objectives[hex_.objective]
        place.burnt = True
        for side in range(len(position.sides)):
            lost = are_enemies(position, place.owner, place.first_owner)
            if are_enemies(position, side, place.first_owner) and not lost:
                _take(position, side, place)


@rule
def _win(position: Position, side: int, ending: int) -> None:
    """A side wins together with all that it is not fighting."""
    for other in range(len(position.sides)):
        position.sides[other].wins |= not are_enemies(position, side, other)
    position.course.ending = ending
    _close(position)


@rule
def _close(position: Position) -> None:
    position.now.over = True
    for side in range(len(position.sides)):
        position.sides[side].points = 0
        for place in position.objectives:
            position.sides[side].points += place.points * holds(position, side, place)


@rule
def check_sudden_win(position: Position, side: int) -> None:
    """After a side's turn: by holding all its decisive places long enough, or by annihilation.

    The turns that count are the first theater's.
    """
    needed = held = 0
    for place in position.objectives:
        needed += among(place.decisive, side)
        held += among(place.decisive, side) and holds(position, side, place)
    own = position.sides[side]
    own.held_turns = (own.held_turns + (position.cursor.theater == 0)) * (0 < needed == held)
    if own.held_turns >= position.rules.hold_turns:
        _win(position, side, Ending.OBJECTIVES)
    elif position.rules.annihilation:
        standing = 0
        for unit in position.units:
            standing |= (unit.fights and unit.pile == Pile.BOARD) << unit.side
        for each in range(len(position.sides)):
            if among(standing, each) and not standing & position.sides[each].enemies:
                _win(position, each, Ending.ANNIHILATION)


@rule
def _has_cleared(position: Position, side: int) -> bool:
    """An ally that a side has yet to turn on denies it the win, and counts as an intruder."""
    rules, waiting = position.rules, can_revolt(position, side)
    for unit in position.units:
        if are_enemies(position, side, unit.side) or (waiting and unit.side == rules.rebel):
            inside = unit.pile == Pile.BOARD and position.hexes[unit.hex].areas & rules.cleared != 0
            position.course.intruders += inside
    return not (position.course.intruders or waiting)


@rule
def count_victory(position: Position) -> None:
    """When time runs out: a side that has cleared its areas, the named side, or most points."""
    _close(position)
    best, tied = position.rules.otherwise, False
    if position.rules.clearer != NOBODY and _has_cleared(position, position.rules.clearer):
        best = position.rules.clearer
    if best == NOBODY:
        best = 0
        for side in range(len(position.sides)):
            if position.sides[side].points > position.sides[best].points:
                best = side
        for side in range(len(position.sides)):
            level = position.sides[side].points == position.sides[best].points
            tied |= level and are_enemies(position, best, side)
    if not tied:
        _win(position, best, Ending.TIME)
