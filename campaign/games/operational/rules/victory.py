"""Who holds each objective, and who wins."""

from campaign.engine.bits import among
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY
from campaign.games.operational.events import TAKEN
from campaign.games.operational.pieces import Ending, Objective, Position, are_enemies
from campaign.rules.pieces import Pile
from campaign.rules.zones import in_enemy_zone


@rule
def holds(position: Position, side: int, place: Objective) -> bool:
    """Whether a side, or one that it is not fighting, held a place when that was last settled."""
    return place.holder != NOBODY and not are_enemies(position, side, place.holder)


@rule
def settle_holders(position: Position) -> None:
    """Any counter holds its hex. Where the rules allow, so does the last side to have done so."""
    for index in range(len(position.objectives)):
        place = position.objectives[index]
        hex_ = position.hexes[place.hex]
        side = NOBODY if position.rules.must_occupy else place.owner
        if hex_.top != NOBODY:
            side = position.units[hex_.top].side
        contested = side != NOBODY and place.exposed and in_enemy_zone(position, side, hex_)
        place.holder = NOBODY if contested else side
        if place.holder == NOBODY or place.holder == place.owner:
            continue
        if place.owner == NOBODY or are_enemies(position, side, place.owner):
            place.owner = side
            log(position, TAKEN, side, index)
            if place.fell == 0 and are_enemies(position, side, place.first_owner):
                place.fell = position.cursor.turn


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
def count_victory(position: Position) -> None:
    """When time runs out the scenario's named side wins, or else the one with the most points."""
    _close(position)
    best, tied = position.rules.otherwise, False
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
