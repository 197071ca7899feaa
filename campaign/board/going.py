"""How something travels: what bars it, what stops it, and what each step costs it."""

from campaign.board.arrays import Crossing, Hex, Link, Road
from campaign.engine.kernels import rule
from campaign.engine.records import Code, Record

UNLIMITED = 1 << 23
ANY_BANK = -1
FORBIDDEN = 2 * UNLIMITED


class Meeting(Code):
    """What an obstacle does to a searcher, mildest first."""

    PASS = 0
    STOP = 1
    BARRED = 2


class Going(Record):
    """How something travels."""

    allowance: int
    pays_for_terrain: bool
    least_road: int
    """Worse roads than this do not count."""
    off_road: int
    """Multiplies the cost of a step that follows no road. Zero forbids the step."""
    rough: int
    """The `Meeting` with rough ground that has no road."""
    crossings: int
    """The crossings that it may pass over."""
    ferries: int
    """The crossings that it may only stop on."""
    water: int
    """The `Meeting` with any other water hex."""
    bank: int
    """The only region that it may land in from the water hex it starts in, or ANY_BANK."""
    halts: int
    """The `Meeting` with ground that halts."""
    mode: int
    """Its bit of `Hex.closed`, if it has one."""
    enemies: int
    """A bit for each enemy side. Their combat units always bar the way."""
    enemy_counters: int
    """The `Meeting` with their other counters."""
    enemy_zones: int
    """The enemy's bytes of `Hex.zones`."""
    zones: int
    """The `Meeting` with their zones of control."""


@rule
def go_freely(going: Going, allowance: int) -> None:
    """Begin a `Going` in which every hex costs 1, and only water bars the way."""
    going.allowance = allowance
    going.pays_for_terrain = False
    going.least_road = Road.DIRT
    going.off_road = 1
    going.water = Meeting.BARRED
    going.bank = ANY_BANK
    going.rough = going.halts = going.enemy_counters = going.zones = Meeting.PASS
    going.crossings = going.ferries = going.mode = going.enemies = going.enemy_zones = 0


@rule
def meeting(going: Going, hex_: Hex) -> int:
    """The worst of what a hex holds for a searcher."""
    worst: int = Meeting.PASS
    if hex_.closed & going.mode:
        return Meeting.BARRED
    if hex_.water and not hex_.crossings & going.crossings:
        worst = Meeting.STOP if hex_.crossings & going.ferries else going.water
    if hex_.counters & going.enemies:
        if hex_.troops & going.enemies:
            return Meeting.BARRED
        if hex_.crossings & (Crossing.BRIDGE | Crossing.BOAT):
            # The enemy's own bridge bears whoever comes to take it.
            worst = min(worst, Meeting.STOP)
        worst = max(worst, going.enemy_counters)
    if hex_.rough and hex_.road < going.least_road:
        worst = max(worst, going.rough)
    if hex_.halts:
        worst = max(worst, going.halts)
    if hex_.zones & going.enemy_zones:
        worst = max(worst, going.zones)
    return worst


@rule
def gait_of(going: Going) -> tuple[int, int, int]:
    """The worst road that counts, the worst that eases the ground beyond, and the cost off them."""
    easing = going.least_road if going.pays_for_terrain else Road.NONE
    return going.least_road, easing, going.off_road if going.off_road else FORBIDDEN


@rule
def step_cost(gait: tuple[int, int, int], link: Link) -> int:
    least_road, easing, off_road = gait
    return (
        1 if link.road >= least_road else off_road * (link.cost if link.road_there < easing else 1)
    )
