"""Movement: a unit's move, and the further hexes that a leader can take it."""

from campaign.board.arrays import links
from campaign.board.going import Meeting, go_freely
from campaign.board.road_search import search_by_road
from campaign.board.search import search_in_order
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY, NOWHERE
from campaign.games.operational.pieces import (
    Hex,
    Phase,
    Position,
    Role,
    Unit,
    command,
    is_afield,
    is_open_to,
    kind_of,
)
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules.contact import are_adjacent, enter
from campaign.rules.events import MOVED, PUSHED
from campaign.rules.movement import in_reach, keep_reach, reachable
from campaign.rules.pieces import FULLY_FIT, stack
from campaign.rules.placement import forget_reach
from campaign.rules.stacking import has_room, is_within_limit
from campaign.rules.weather import Hardship, least_road, weather_does
from campaign.rules.zones import has_enemy_troops, heed_enemy, in_enemy_zone

_FURTHEST_PUSH = 12


@rule
def rest(position: Position, unit: Unit) -> None:
    """Give a unit its movement points. Weather that slows halves both those and the road bonus."""
    slowed = weather_does(position, Hardship.SLOWS)
    points = (unit.movement * unit.fitness + FULLY_FIT - 1) // FULLY_FIT
    unit.points_left = (points + slowed) >> slowed
    unit.bonus_left = position.rules.road_bonus >> slowed


@rule
def refresh(position: Position, side: int) -> None:
    """As a movement phase opens."""
    for unit in command(position, side):
        unit.moved = position.now.phase == Phase.EXPLOITATION and not unit.exploits
        unit.stopped = unit.escorted = unit.exchanged = False
        rest(position, unit)
    for unit in position.units:
        unit.overrun = unit.declined = False
    position.cursor.overruns = 0


@rule
def _slips(position: Position, side: int, origin: Hex) -> int:
    """The links by which a unit would step between two hexes of one enemy unit's zone."""
    vetoed, bit = 0, 1
    if position.rules.slipping or not in_enemy_zone(position, side, origin):
        return 0
    for step in links(position, origin):
        there = position.hexes[step.to]
        for link in links(position, origin):
            enemy = position.hexes[link.to]
            controls = has_enemy_troops(position, side, enemy) and not enemy.sheltered
            if controls and not there.sheltered and are_adjacent(position, enemy, there):
                vetoed |= bit
        bit <<= 1
    return vetoed


@rule
def _search(
    position: Position, unit: Unit, origin: Hex, points: int, bonus: int, aim: int, around: int = 0
) -> None:
    """Only a combat unit may enter a hex of enemy counters that do not fight."""
    going, kind = position.going, kind_of(position, unit)
    go_freely(going, points)
    going.pays_for_terrain, going.least_road = not kind.ignores_terrain, least_road(position)
    muddy = going.pays_for_terrain and weather_does(position, Hardship.MUD)
    going.mode, going.off_road = kind.mode, 0 if kind.railway else 1 + muddy
    zones = Meeting.PASS if kind.ignores_zones else Meeting.STOP
    heed_enemy(position, unit.side, zones, Meeting.PASS if unit.fights else Meeting.BARRED)
    slips = 0 if kind.ignores_zones else _slips(position, unit.side, origin)
    if slips or position.rules.has_road_rules:
        search_by_road(position, origin, bonus, slips, aim, around)
    else:
        search_in_order(position, origin, aim, around)
    keep_reach(position)
    forget_reach(position)


@rule
def find_moves(position: Position, unit: Unit, origin: Hex, aim: int) -> None:
    """Find a unit's reach from a hex: all of it, or enough to tell whether `aim` is in it."""
    key = unit.id * len(position.hexes) + origin.id
    if position.marks.reach_of != key or position.marks.reach_search != position.search.number:
        _search(position, unit, origin, unit.points_left, unit.bonus_left, aim)
        if aim == NOWHERE:
            position.marks.reach_of, position.marks.reach_search = key, position.search.number


@rule
def search_near(position: Position, unit: Unit, origin: Hex, target: Hex) -> None:
    """Find enough of a unit's reach to tell which of the hexes next to a target are in it."""
    _search(position, unit, origin, unit.points_left, unit.bonus_left, target.id, 1)


@rule
def why_not_stir(position: Position, unit: Unit) -> int:
    if not is_afield(position, unit):
        return Refusal.NOT_ON_BOARD
    return Refusal.HAS_MOVED if unit.moved else ALLOWED


@rule
def why_not_stand(position: Position, unit: Unit, hex_: Hex) -> int:
    """Others may pass over a defender that has been overrun, but not stop there."""
    if not is_open_to(position, unit, hex_):
        return Refusal.CLOSED_GROUND
    if position.cursor.overruns:
        for other in position.units:
            if other.overrun and other.stood == hex_.id:
                return Refusal.OVERRUN_HEX
    fits = has_room(position, unit.side, hex_, unit.load, False, False)
    return ALLOWED if fits else Refusal.OVERSTACKED


@rule
def why_not_end_in(position: Position, unit: Unit, hex_: Hex) -> int:
    """Whether a move can end in a hex, given the reach just found."""
    if not in_reach(position, hex_) or hex_.id == unit.hex:
        return Refusal.OUT_OF_REACH
    return why_not_stand(position, unit, hex_)


@rule
def go_to(position: Position, unit: Unit, hex_: Hex) -> None:
    """Make a move that has just been found and checked. A leader may go on with what is left."""
    unit.stopped = hex_.stopped
    unit.points_left -= hex_.spent
    unit.bonus_left -= position.passings[hex_.id].bonus
    unit.moved = unit.role != Role.LEADER or unit.stopped
    position.cursor.unit = NOBODY
    position.course.unit_moves += 1
    forget_reach(position)
    enter(position, unit, hex_, MOVED)


@rule
def move(position: Position, unit: Unit, hex_: Hex) -> int:
    refusal = why_not_stir(position, unit)
    if refusal:
        return refusal
    find_moves(position, unit, position.hexes[unit.hex], hex_.id)
    refusal = why_not_end_in(position, unit, hex_)
    if refusal:
        return refusal
    go_to(position, unit, hex_)
    return ALLOWED


@rule
def disperse(position: Position, side: int) -> None:
    """A stack may start the game over the limit. Any excess left is pushed to the nearest room."""
    for unit in command(position, side):
        if is_afield(position, unit) and unit.fights:
            here = position.hexes[unit.hex]
            if not is_within_limit(position, side, here):
                _search(position, unit, here, _FURTHEST_PUSH, 0, NOWHERE)
                for id_ in reachable(position):
                    if why_not_end_in(position, unit, position.hexes[id_]) == ALLOWED:
                        enter(position, unit, position.hexes[id_], PUSHED)
                        break


@rule
def escort_of(position: Position, unit: Unit) -> int:
    """A leader who could take a unit further: once a turn, before or after the unit's own move."""
    free = not (unit.escorted or unit.stopped or unit.fought) and unit.role != Role.LEADER
    if free and is_afield(position, unit) and position.now.phase == Phase.MOVEMENT:
        for leader in stack(position, position.hexes[unit.hex]):
            able = leader.side == unit.side and not leader.moved and leader.points_left > 0
            if leader.role == Role.LEADER and able:
                return leader.id
    return NOBODY


@rule
def find_escorted_moves(position: Position, unit: Unit, leader: Unit) -> None:
    points = min(position.rules.escort, leader.points_left)
    _search(position, unit, position.hexes[unit.hex], points, 0, NOWHERE)


@rule
def escort(position: Position, unit: Unit, hex_: Hex) -> int:
    """The hexes cost the leader's movement points, and none of the unit's."""
    if escort_of(position, unit) == NOBODY:
        return Refusal.NO_LEADER
    leader = position.units[escort_of(position, unit)]
    find_escorted_moves(position, unit, leader)
    refusal = why_not_end_in(position, unit, hex_)
    if refusal:
        return refusal
    moved, points = unit.moved, unit.points_left
    go_to(position, unit, hex_)
    unit.moved, unit.points_left, unit.escorted = moved or unit.stopped, points, True
    go_to(position, leader, hex_)
    return ALLOWED
