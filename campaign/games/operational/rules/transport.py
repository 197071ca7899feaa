"""Being taken somewhere: aboard a carrier, or by rail."""

from campaign.board.going import Meeting, go_freely
from campaign.board.search import seed, spread, start
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.operational.events import ENTRAINED, LOADED, UNLOADED
from campaign.games.operational.pieces import (
    Berth,
    Hex,
    Phase,
    Position,
    Unit,
    command,
    is_afield,
    is_hostile,
    kind_of,
    leader_of,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules import movement
from campaign.games.operational.rules.contact import enter
from campaign.games.operational.rules.sighting import reveal
from campaign.rules.movement import in_reach, keep_reach
from campaign.rules.pieces import Pile, army
from campaign.rules.placement import forget_reach, to_pile
from campaign.rules.weather import least_road
from campaign.rules.zones import heed_enemy, in_enemy_zone


@rule
def load_of(position: Position, carrier: Unit) -> int:
    count = 0
    for unit in army(position, carrier.side):
        count += unit.pile == Berth.ABOARD and unit.carrier == carrier.id
    return count


@rule
def why_not_load(position: Position, unit: Unit, carrier: Unit) -> int:
    if not (kind_of(position, unit).cargo and is_afield(position, carrier)):
        return Refusal.NO_BERTH
    if position.now.phase == Phase.DEPLOYMENT:
        beside = unit.pile == Pile.READY and unit.theater == carrier.theater
    else:
        beside = unit.hex == carrier.hex and not unit.moved
    suits = beside and unit.side == carrier.side
    fits = suits and load_of(position, carrier) < kind_of(position, carrier).carries
    return ALLOWED if fits else Refusal.NO_BERTH


@rule
def load(position: Position, unit: Unit, carrier: Unit) -> int:
    """Cargo is off the board: it does not fight, and is lost with its carrier."""
    refusal = why_not_load(position, unit, carrier)
    if refusal:
        return refusal
    unit.carrier, position.cursor.unit = carrier.id, NOBODY
    to_pile(position, unit, Berth.ABOARD, LOADED)
    forget_reach(position)
    return ALLOWED


@rule
def why_not_unload(position: Position, unit: Unit) -> int:
    aboard = unit.pile == Berth.ABOARD and unit.carrier != NOBODY
    if not (aboard and is_afield(position, position.units[unit.carrier])):
        return Refusal.NOT_ABOARD
    return movement.why_not_stand(position, unit, position.hexes[position.units[unit.carrier].hex])


@rule
def unload(position: Position, unit: Unit) -> int:
    """It moves no further in this phase, but may fight. It is seen if its carrier is."""
    refusal = why_not_unload(position, unit)
    if refusal:
        return refusal
    carrier, unit.moved, unit.stopped = position.units[unit.carrier], True, True
    if not carrier.unseen:
        reveal(position, unit)
    enter(position, unit, position.hexes[carrier.hex], UNLOADED)
    return ALLOWED


@rule
def _is_train(position: Position, unit: Unit) -> bool:
    return kind_of(position, unit).railway and not movement.why_not_stir(position, unit)


@rule
def find_journeys(position: Position, unit: Unit) -> int:
    """Find a unit's reach by rail, and return the rail unit that would take it, or NOBODY.

    The line keeps out of enemy zones and objectives, and is no longer than the rail unit's
    movement. That unit must be within the same reach.
    """
    able = unit.fights and unit.supplied and not movement.why_not_stir(position, unit)
    if not able or position.now.phase != Phase.MOVEMENT:
        return NOBODY
    here = position.hexes[unit.hex]
    if here.road and not in_enemy_zone(position, unit.side, here):
        for train in command(position, leader_of(position, unit)):
            if _is_train(position, train):
                _search_line(position, unit, train.points_left)
                if in_reach(position, position.hexes[train.hex]):
                    return train.id
    return NOBODY


@rule
def _search_line(position: Position, unit: Unit, length: int) -> None:
    go_freely(position.going, length)
    position.going.off_road, position.going.least_road = 0, least_road(position)
    heed_enemy(position, unit.side, Meeting.BARRED, Meeting.BARRED)
    start(position)
    seed(position, position.hexes[unit.hex], False)
    for place in position.objectives:
        hex_ = position.hexes[place.hex]
        if is_hostile(position, unit.side, hex_) and hex_.id != unit.hex:
            seed(position, hex_, True)
    spread(position)
    keep_reach(position)
    forget_reach(position)


@rule
def why_not_alight(position: Position, unit: Unit, hex_: Hex) -> int:
    """Whether a journey just found can end in a hex."""
    if is_hostile(position, unit.side, hex_):
        return Refusal.OUT_OF_REACH
    return movement.why_not_end_in(position, unit, hex_)


@rule
def entrain(position: Position, unit: Unit, hex_: Hex) -> int:
    """The rail unit ends in the same hex, and both have moved."""
    number = find_journeys(position, unit)
    refusal = Refusal.NO_TRAIN if number == NOBODY else why_not_alight(position, unit, hex_)
    if refusal:
        return refusal
    position.cursor.unit = NOBODY
    for traveller in (unit, position.units[number]):
        traveller.moved = traveller.stopped = True
        if traveller.hex != hex_.id:
            position.course.unit_moves += 1
            enter(position, traveller, hex_, ENTRAINED)
    return ALLOWED
