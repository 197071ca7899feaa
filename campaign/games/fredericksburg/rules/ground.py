"""How each kind of unit takes the ground, and what happens when it enters a hex."""

from campaign.board.arrays import Crossing
from campaign.board.going import Meeting, go_freely
from campaign.board.search import reached, search_from
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.records import NOWHERE
from campaign.games.fredericksburg.events import EMPLACED
from campaign.games.fredericksburg.pieces import UNION, Bank, Hex, Kind, Position, Unit
from campaign.games.fredericksburg.rules.jackson import reveal_stack
from campaign.rules.events import PUSHED, Cause
from campaign.rules.pieces import stack
from campaign.rules.placement import eliminate, recount, set_disrupted, to_hex
from campaign.rules.stacking import has_room
from campaign.rules.weather import Hardship, least_road, open_crossings, weather_does
from campaign.rules.zones import has_enemy_counters, heed_enemy, in_enemy_zone

_FURTHEST_PUSH = 12


@rule
def is_train(unit: Unit) -> bool:
    return unit.kind == Kind.PONTOON or unit.kind == Kind.BOAT


@rule
def is_wheeled(unit: Unit) -> bool:
    return unit.kind == Kind.ARTILLERY or is_train(unit)


@rule
def takes_boats(unit: Unit) -> bool:
    """Union cavalry crosses only at fords and pontoons."""
    return unit.kind != Kind.CAVALRY


@rule
def shuns_fords(position: Position, unit: Unit) -> bool:
    """Burnside's foible: no ford for Union infantry, guns or pontoons until a battle is over."""
    foot_or_wheels = unit.kind in (Kind.INFANTRY, Kind.ARTILLERY, Kind.PONTOON)
    return unit.side == UNION and foot_or_wheels and position.course.battles == 0


@rule
def go_as(position: Position, unit: Unit) -> None:
    """Describe a unit's move in a battle.

    It stops in an enemy zone, in the ditch, on a boat, and where it overruns lone headquarters,
    pontoons or boats. Confederate cavalry may swim into any river hex, and stops there. So do
    pontoons and boats, which leave it only for the bank that they came from, as do the other
    Confederates who have gone into it to take one.
    """
    going = position.going
    go_freely(going, unit.movement)
    going.pays_for_terrain, going.halts = True, Meeting.STOP
    going.least_road = least_road(position)
    crossings = open_crossings(position, unit.side)
    going.crossings = crossings & (Crossing.FORD | Crossing.BRIDGE)
    going.ferries = crossings & Crossing.FERRY if takes_boats(unit) else 0
    heed_enemy(position, unit.side, Meeting.STOP, Meeting.BARRED)
    if is_train(unit):
        going.water, going.bank = Meeting.STOP, unit.bank
    elif unit.kind == Kind.CAVALRY and unit.side != UNION:
        going.water = Meeting.STOP
    elif unit.side != UNION and not position.hexes[unit.hex].crossings & Crossing.FORD:
        going.bank = unit.bank
    go_with(position, unit)


@rule
def go_with(position: Position, unit: Unit) -> None:
    """Hold the move described to what one more unit can do."""
    going, mud = position.going, weather_does(position, Hardship.MUD)
    going.allowance = min(going.allowance, unit.movement)
    if is_wheeled(unit):
        going.rough = Meeting.BARRED
        going.off_road *= not mud
    elif mud and unit.fights and going.off_road:
        going.off_road = 2
    if shuns_fords(position, unit):
        going.crossings &= ~Crossing.FORD
    if unit.fights:
        going.enemy_counters = Meeting.STOP


@rule
def emplace(position: Position, unit: Unit) -> None:
    """Make a pontoon or boat in a river hex a way over it."""
    if not unit.crossings:
        log(position, EMPLACED, unit.id, unit.side, unit.hex)
    unit.crossings = (
        Crossing.BRIDGE if unit.kind == Kind.PONTOON else Crossing.BOAT | Crossing.FERRY
    )
    recount(position, position.hexes[unit.hex])


@rule
def enter(position: Position, unit: Unit, hex_: Hex, event: int) -> None:
    """Put a unit in a hex. Enemy counters there are lost, and in a battle the ditch disrupts."""
    if has_enemy_counters(position, unit.side, hex_):
        for enemy in stack(position, hex_):
            eliminate(position, enemy, Cause.OVERRUN)
    to_hex(position, unit, hex_, event)
    if hex_.water:
        _take_to_water(position, unit, hex_)
    if hex_.halts and position.cursor.turn >= 0:
        set_disrupted(position, unit, True)
    if unit.side == UNION and unit.kind == Kind.INFANTRY and hex_.region == Bank.SOUTH:
        position.course.union_crossed = True


@rule
def _take_to_water(position: Position, unit: Unit, hex_: Hex) -> None:
    """A boat is ready at once, and carries one unit a turn."""
    if unit.kind == Kind.BOAT:
        emplace(position, unit)
        return
    fords = 0 if shuns_fords(position, unit) else Crossing.FORD
    dry_shod = hex_.crossings & open_crossings(position, unit.side) & (fords | Crossing.BRIDGE)
    if not dry_shod and not is_train(unit):
        for boat in stack(position, hex_):
            if boat.crossings & Crossing.FERRY:
                boat.crossings = Crossing.BOAT
                recount(position, hex_)
                return


@rule
def push_aside(position: Position, unit: Unit) -> None:
    """Move a counter to the nearest hex with room, out of enemy zones if it can be."""
    here = position.hexes[unit.hex]
    reveal_stack(position, here)
    go_as(position, unit)
    going = position.going
    going.allowance, going.off_road, going.pays_for_terrain = _FURTHEST_PUSH, 1, False
    going.crossings, going.ferries, going.water = 0, 0, Meeting.BARRED
    heed_enemy(position, unit.side, Meeting.PASS, Meeting.BARRED)
    search_from(position, here)
    refuge = NOWHERE
    for id_ in reached(position):
        hex_ = position.hexes[id_]
        if id_ != here.id and has_room(position, unit.side, hex_, unit.load, True, False):
            safe = not in_enemy_zone(position, unit.side, hex_)
            if safe or refuge == NOWHERE:
                refuge = id_
            if safe:
                break
    unit.by_road = False
    if refuge == NOWHERE:
        eliminate(position, unit, Cause.NO_RETREAT)
    else:
        enter(position, unit, position.hexes[refuge], PUSHED)
