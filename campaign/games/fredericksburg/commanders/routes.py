"""Finding the way: distances over the bare ground, and the best crossing for a unit."""

from campaign.board.arrays import Crossing
from campaign.board.going import Meeting, go_freely
from campaign.engine.kernels import rule
from campaign.engine.records import NOWHERE, Numbers
from campaign.games.fredericksburg.commanders.plans import CROSSING_FIELDS, Staff
from campaign.games.fredericksburg.pieces import UNION, Unit
from campaign.games.fredericksburg.rules.ground import is_wheeled, shuns_fords, takes_boats
from campaign.rules.fields import FAR, field_in, fill_field
from campaign.rules.pieces import army, stack
from campaign.rules.weather import open_crossings
from campaign.rules.zones import has_enemy_troops, in_enemy_zone

_CONTESTED = 8


@rule
def _field(position: Staff, goal: int, wheels: bool, slot: int) -> Numbers:
    """Distances to a hex, on its own bank, in half hexes: 1 along a road, and 2 or more off it."""
    key, going = 2 * goal + wheels, position.going
    if position.field_keys[slot] != key:
        go_freely(going, 0)
        going.pays_for_terrain, going.off_road, going.water = True, 2, Meeting.STOP
        going.rough = Meeting.BARRED if wheels else Meeting.PASS
        fill_field(position, slot, key, goal)
    return field_in(position, slot)


@rule
def field_to(position: Staff, goal: int, wheels: bool) -> Numbers:
    """The field of a goal. It is good until the next call."""
    slots = len(position.field_keys) - CROSSING_FIELDS
    return _field(position, goal, wheels, CROSSING_FIELDS + (2 * goal + wheels) % slots)


@rule
def crossing_field(position: Staff, crossing: int, wheels: bool) -> Numbers:
    """The field of a river hex, which can be held at the same time as a goal's."""
    return _field(position, crossing, wheels, (2 * crossing + wheels) * 37 % CROSSING_FIELDS)


@rule
def needs_roads(position: Staff, unit: Unit, goal: int) -> bool:
    """Whether to route a unit round the woods: it has wheels, and there is such a route."""
    hex_ = position.hexes[goal]
    same_bank = hex_.region == position.hexes[unit.hex].region
    if not is_wheeled(unit) or (hex_.rough and not hex_.road):
        return False
    return not same_bank or field_to(position, goal, True)[unit.hex] < FAR


@rule
def _detour(position: Staff, unit: Unit, goal: int, crossing: int) -> int:
    hex_ = position.hexes[crossing]
    length = crossing_field(position, crossing, is_wheeled(unit))[unit.hex]
    length += crossing_field(position, crossing, False)[goal]
    if in_enemy_zone(position, unit.side, hex_) or has_enemy_troops(position, unit.side, hex_):
        length += _CONTESTED
    for other in stack(position, hex_):
        length += other.load
    return length


@rule
def best_crossing(position: Staff, unit: Unit, goal: int) -> int:
    """The ford, pontoon or boat by which a unit gets soonest to the other bank, or NOWHERE."""
    best, least = NOWHERE, FAR
    if open_crossings(position, unit.side) & Crossing.FORD and not shuns_fords(position, unit):
        for site in position.sites:
            length = _detour(position, unit, goal, site.hex) if site.ford else FAR
            if length < least:
                best, least = site.hex, length
    if unit.side == UNION:
        for train in army(position, UNION):
            if train.crossings == Crossing.BRIDGE or (train.crossings and takes_boats(unit)):
                slow = _CONTESTED * (train.crossings != Crossing.BRIDGE)
                length = slow + _detour(position, unit, goal, train.hex)
                if length < least:
                    best, least = train.hex, length
    return best
