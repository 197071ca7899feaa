"""The search for a move whose road bonus mixes freely with its other steps.

Two things are spent, movement points and bonus steps, so the cheapest way to a hex is not always
the best way through it. Each hex is therefore passed through again whenever a dearer way has
spent less in all. It meets obstacles just as `spread` does, and leaves its hexes in the same place.
"""

import numpy as np

from campaign.board.arrays import Hex, distance, links
from campaign.board.going import FORBIDDEN, Meeting, meeting
from campaign.board.search import SearchPosition, seed, start
from campaign.engine import records
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, NOWHERE, Array, Int16, Int32, Numbers, Record, Table

MOST_ALLOWANCE = 120
"""Movement points, or bonus steps."""
_MOST_WAYS = 1_000_000
_FURTHEST_ROAD = 16
_NEVER = 30_000


class Way(Record):
    """One way of getting to a hex."""

    hex: Int32
    next: Int32
    """Another way that costs as many movement points."""
    bonus: Int16
    scrambled: bool
    """Whether it has had its one step off the road, on to or off a road over halting ground."""
    halted: bool


class Passing(Record):
    """The best ways found to a hex."""

    bonus: Int16
    """The bonus steps of the way that costs fewest movement points."""
    total: Int16
    unscrambled_total: Int16


class RoadPosition(SearchPosition):
    ways: Table[Way]
    first_way: Numbers
    last_way: Numbers
    """The ends of a queue for each number of movement points spent."""
    passings: Table[Passing]


def measure_road_distances(hexes: Array, sides: Array) -> None:
    """Fill in each hex's `to_road`, as far as is any use to know."""
    origins = np.repeat(hexes["id"], hexes["end_link"] - hexes["first_link"])
    near = hexes["road"] > 0
    for _ in range(_FURTHEST_ROAD):
        hexes["to_road"] += ~near
        near[sides["to"][near[origins]]] = True


def road_scratch(hexes: int) -> dict[str, Array]:
    return {
        "ways": records.room(Way, min(40 * hexes, _MOST_WAYS)),
        "first_way": records.numbers(MOST_ALLOWANCE + 1),
        "last_way": records.numbers(MOST_ALLOWANCE + 1),
        "passings": records.blank(Passing, hexes),
    }


@rule
def _arrive(position: RoadPosition, way: Way, spent: int) -> bool:
    """Record a way's arrival. Return whether it is worth following further."""
    here, passing = position.hexes[way.hex], position.passings[way.hex]
    met = meeting(position.going, here)
    if met == Meeting.BARRED:
        return False
    if here.search != position.search.number:
        seed(position, here, True)
        here.spent, passing.bonus = spent, way.bonus
        passing.total = passing.unscrambled_total = _NEVER
    elif spent == here.spent:
        passing.bonus = min(passing.bonus, way.bonus)
    if way.halted or met == Meeting.STOP:
        return False
    here.stopped, total = False, spent + way.bonus
    if total >= (passing.total if way.scrambled else passing.unscrambled_total):
        return False
    passing.total = min(passing.total, total)
    if not way.scrambled:
        passing.unscrambled_total = total
    return True


@rule
def _is_new(position: RoadPosition, to: int, spent: int, total: int, hindered: int) -> bool:
    """Whether a way is in some respect better than the last one queued for its hex."""
    last = position.best[to] - position.search.zero
    if (
        last < FORBIDDEN
        and last >> 12 <= spent
        and last >> 2 & 1023 <= total
        and last & 3 <= hindered
    ):
        return False
    position.best[to] = position.search.zero + (spent << 12 | total << 2 | hindered)
    return True


@rule
def _enqueue(position: RoadPosition, number: int, spent: int) -> None:
    """Oldest first: taking the newest would pass through a web of roads over and over."""
    if position.first_way[spent] == NOBODY:
        position.first_way[spent] = number
    else:
        position.ways[position.last_way[spent]].next = number
    position.last_way[spent], position.ways[number].next = number, NOBODY


@rule
def _is_settled(position: RoadPosition, hex_: Hex) -> bool:
    """Whether no dearer way could do better, by getting there without being halted."""
    if hex_.search != position.search.number:
        return False
    return not (hex_.stopped and hex_.halts and hex_.road)


@rule
def _follow(
    position: RoadPosition, way: Way, spent: int, bonus: int, vetoed: int, count: int
) -> int:
    """Queue the ways that go on from one, by links not vetoed. Return how many ways there are."""
    going, here, ways = position.going, position.hexes[way.hex], position.ways
    allowance, least_road, off_road = going.allowance, going.least_road, going.off_road
    steep = here.halts and here.road != 0 and going.pays_for_terrain
    may_leave_road = off_road > 0 and spent < allowance and not (steep and way.scrambled)
    if count + here.end_link - here.first_link > len(ways):
        raise OverflowError("a search outgrew its table of ways")
    for link in links(position, here):
        barred, vetoed = vetoed & 1, vetoed >> 1
        cost, used, scrambled, halted = spent, way.bonus + 0, way.scrambled, False
        if link.road >= least_road:
            cost, used = cost + (used == bonus), min(used + 1, bonus)
        elif may_leave_road:
            there = position.hexes[link.to]
            cost += off_road * (there.cost if going.pays_for_terrain else 1)
            halts = there.halts & going.pays_for_terrain
            halted = halts & (scrambled | steep | (there.road == 0))
            scrambled |= steep | halts
            if there.to_road > allowance - cost:
                # With no road left in reach, ways that differ only in what they saved are alike.
                used, scrambled = bonus, True
        else:
            continue
        if barred or cost > allowance:
            continue
        if _is_new(position, link.to, cost, cost + used, scrambled + halted):
            onward = ways[count]
            onward.hex, onward.bonus = link.to, used
            onward.scrambled, onward.halted = scrambled, halted
            _enqueue(position, count, cost)
            count += 1
    return count


@rule
def search_by_road(
    position: RoadPosition, origin: Hex, bonus: int, vetoed: int, aim: int, around: int
) -> None:
    """Reach what `position.going` can, with some bonus steps along roads.

    Halting ground ends a move that enters it off the road, except that once in a move a unit may
    step on to, or off, a road that runs over it. `vetoed` has a bit for each link by which the
    origin may not be left. Given a hex to `aim` for, the search does only enough to settle
    the hexes within `around` of it.
    """
    allowance, first_way = position.going.allowance, position.first_way
    start(position)
    position.search.zero -= FORBIDDEN
    seed(position, origin, False)
    way, passing = position.ways[0], position.passings[origin.id]
    way.hex, way.bonus, way.scrambled = origin.id, 0, False
    passing.bonus = passing.total = passing.unscrambled_total = 0
    for spent in range(allowance + 1):
        first_way[spent] = NOBODY
    count = _follow(position, way, 0, bonus, vetoed, 1)
    for spent in range(allowance + 1):
        while first_way[spent] != NOBODY:
            way = position.ways[first_way[spent]]
            first_way[spent], here = way.next, position.hexes[way.hex]
            left = allowance - spent
            left += (bonus - way.bonus) * (here.to_road <= left)
            if aim != NOWHERE and distance(here, position.hexes[aim]) > left + around:
                continue
            if _arrive(position, way, spent) and (spent < allowance or way.bonus < bonus):
                count = _follow(position, way, spent, bonus, 0, count)
        if aim != NOWHERE and not around and _is_settled(position, position.hexes[aim]):
            return
