"""The one search behind movement, retreats and supply lines.

Describe how the searcher travels in `position.going`, then `start`, `seed` and `spread`. The work
is in proportion to the hexes reached, whatever the size of the board.
"""

from campaign.board.arrays import BoardPosition, Crossing, Hex, Road, links
from campaign.engine import records
from campaign.engine.kernels import rule
from campaign.engine.records import Array, Code, Numbers, Record
from campaign.engine.tables import span

UNLIMITED = 1 << 30
ANY_BANK = -1
_LAST_SEARCH = 2**31 - 1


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
    enemies: int
    """A bit for each enemy side. Their combat units always bar the way."""
    enemy_counters: int
    """The `Meeting` with their other counters."""
    enemy_zones: int
    """The enemy's bytes of `Hex.zones`."""
    zones: int
    """The `Meeting` with their zones of control."""


class Search(Record):
    number: int
    found: int


class SearchPosition(BoardPosition):
    going: Going
    search: Search
    found: Numbers
    queue: Numbers


def search_scratch(hexes: int) -> dict[str, Array]:
    """The scratch tables of a search."""
    return {
        "going": records.single(Going),
        "search": records.single(Search),
        "found": records.numbers(hexes),
        "queue": records.numbers(1 << hexes.bit_length()),
    }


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
    going.crossings = going.ferries = going.enemies = going.enemy_zones = 0


@rule
def start(position: SearchPosition) -> None:
    """Forget the last search."""
    if position.search.number == _LAST_SEARCH:
        position.search.number = 0
        for hex_ in position.hexes:
            hex_.search = 0
    position.search.number += 1
    position.search.found = 0


@rule
def seed(position: SearchPosition, hex_: Hex, stopped: bool) -> None:
    """Start from a hex that this search has not yet reached."""
    hex_.search, hex_.spent, hex_.stopped = position.search.number, 0, stopped
    position.found[position.search.found] = hex_.id
    position.search.found += 1


@rule
def is_reached(position: SearchPosition, hex_: Hex) -> bool:
    return hex_.search == position.search.number


@rule
def reached(position: SearchPosition) -> Numbers:
    """The hexes reached, the seeds first."""
    return span(position.found, 0, position.search.found)


@rule
def meeting(going: Going, hex_: Hex) -> int:
    """The worst of what a hex holds for a searcher."""
    worst: int = Meeting.PASS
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
def _may_land(going: Going, hex_: Hex, spent: int) -> bool:
    """Whether a step may lead from water into a hex."""
    any_bank = spent > 0 or going.bank == ANY_BANK
    return not hex_.water and (any_bank or going.bank == hex_.region)


@rule
def spread(position: SearchPosition) -> None:
    """Reach every hex within the allowance of a seed, each at its least cost.

    Costs differ little, so a queue that revisits the odd hex is faster than a heap.
    """
    going, hexes, queue, found = position.going, position.hexes, position.queue, position.found
    number, count, wrap = position.search.number, position.search.found, len(queue) - 1
    allowance, least_road, off_road = going.allowance, going.least_road, going.off_road
    head = tail = 0
    for id_ in reached(position):
        if not hexes[id_].stopped:
            queue[tail] = id_
            tail += 1
    while head < tail:
        here = hexes[queue[head & wrap]]
        head += 1
        here.queued = False
        so_far, afloat = here.spent, here.water
        for link in links(position, here):
            there = hexes[link.to]
            known = there.search == number
            if known and there.spent <= so_far + 1:
                continue
            spent = so_far + 1
            if link.road < least_road:
                if off_road == 0:
                    continue
                pays = going.pays_for_terrain and there.road < least_road
                spent = so_far + off_road * (there.cost if pays else 1)
            if spent > allowance or (known and there.spent <= spent):
                continue
            if afloat and not _may_land(going, there, so_far):
                continue
            if not known:
                met = meeting(going, there)
                if met == Meeting.BARRED:
                    continue
                there.search, there.stopped = number, met == Meeting.STOP
                found[count] = link.to
                count += 1
            there.spent = spent
            if spent < allowance and not there.stopped and not there.queued:
                there.queued = True
                queue[tail & wrap] = link.to
                tail += 1
    position.search.found = count


@rule
def search_from(position: SearchPosition, hex_: Hex) -> None:
    """Search from one hex, which never holds the searcher back."""
    start(position)
    seed(position, hex_, False)
    spread(position)
