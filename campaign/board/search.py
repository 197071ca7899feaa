"""The search behind movement, retreats and supply lines.

Describe how the searcher travels in `position.going`, then `start`, `seed` and `spread`. The work
is in proportion to the hexes reached, whatever the size of the board.
"""

import numpy as np

from campaign.board.arrays import BoardPosition, Hex, Link, distance, links
from campaign.board.going import (
    ANY_BANK,
    FORBIDDEN,
    UNLIMITED,
    Going,
    Meeting,
    gait_of,
    meeting,
    step_cost,
)
from campaign.engine import records
from campaign.engine.kernels import inlined_rule, rule
from campaign.engine.records import Array, Numbers, Record
from campaign.engine.tables import span

_HEX_BITS = 24
_HEX_MASK = (1 << _HEX_BITS) - 1
_LAST_SEARCH = 2**31 - 1


class Search(Record):
    number: int
    found: int
    zero: int


class SearchPosition(BoardPosition):
    going: Going
    search: Search
    found: Numbers
    queue: Numbers
    best: Numbers


def search_scratch(hexes: int) -> dict[str, Array]:
    """The scratch tables of a search."""
    return {
        "going": records.single(Going),
        "search": records.single(Search),
        "found": records.numbers(hexes),
        "queue": records.numbers(16 << hexes.bit_length()),
        "best": np.zeros(hexes, np.int64),
    }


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
def _may_land(position: SearchPosition, spent: int, link: Link) -> bool:
    """Whether a step may be taken from a water hex: not to another, if water is any obstacle."""
    there, going = position.hexes[link.to], position.going
    if there.water:
        return going.water == Meeting.PASS
    return spent > 0 or going.bank == ANY_BANK or going.bank == there.region


@rule
def _check_room(position: SearchPosition, waiting: int, here: Hex) -> None:
    if waiting + here.end_link - here.first_link >= len(position.queue):
        raise OverflowError("a search outgrew its queue")


@rule
def spread(position: SearchPosition) -> None:
    """Reach every hex within the allowance of a seed, each at its least cost.

    The loops over links have no branch that the processor could guess wrong: they always write to
    the queue, and then count the entry only if it is wanted.
    """
    # Each search counts up from further below the last, so that `best` is never cleared.
    position.search.zero -= FORBIDDEN
    for index in range(position.search.found):
        id_ = position.queue[index] = position.found[index]
        position.best[id_], position.hexes[id_].spent = position.search.zero, -1
    if position.going.off_road == 1 and not position.going.pays_for_terrain:
        _flood(position)
    else:
        _relax(position)


@inlined_rule
def _admit(position: SearchPosition, here: Hex) -> bool:
    """Reach a hex, unless it is barred."""
    met = meeting(position.going, here)
    if met != Meeting.BARRED:
        seed(position, here, met == Meeting.STOP)
    return met != Meeting.BARRED


@rule
def _flood(position: SearchPosition) -> None:
    """Where every step costs 1, the first way to a hex is the best."""
    hexes, queue, best, zero = position.hexes, position.queue, position.best, position.search.zero
    allowance, head, tail, spent = position.going.allowance, 0, position.search.found, 0
    while head < tail:
        ring, head = span(queue, head, tail), tail
        for id_ in ring:
            here = hexes[id_]
            if spent and not _admit(position, here):
                continue
            here.spent = spent
            if here.stopped or spent == allowance:
                continue
            afloat = here.water
            for link in links(position, here):
                to = link.to
                if not afloat or _may_land(position, here.spent, link):
                    is_new = best[to] != zero
                    best[to], queue[tail] = zero, to
                    tail += is_new
        spent += 1


@rule
def _relax(position: SearchPosition) -> None:
    """Costs differ little, so a queue that revisits the odd hex is faster than a heap."""
    hexes, queue, best, zero = position.hexes, position.queue, position.best, position.search.zero
    wrap, head, tail = len(queue) - 1, 0, position.search.found
    most, gait = zero + position.going.allowance, gait_of(position.going)
    number = position.search.number
    while head < tail:
        id_ = queue[head & wrap]
        head += 1
        here, so_far = hexes[id_], best[id_]
        if here.search != number:
            if not _admit(position, here):
                best[id_] = zero
                continue
        elif here.spent == so_far - zero:
            continue
        here.spent = so_far - zero
        if here.stopped or so_far == most:
            continue
        _check_room(position, tail - head, here)
        afloat = here.water
        for link in links(position, here):
            if not afloat or _may_land(position, here.spent, link):
                to, cost = link.to, so_far + step_cost(gait, link)
                known = best[to]
                better = (cost < known) & (cost <= most)
                best[to], queue[tail & wrap] = cost if better else known, to
                tail += better


@rule
def search_from(position: SearchPosition, hex_: Hex) -> None:
    """Search from one hex, which never holds the searcher back."""
    start(position)
    seed(position, hex_, False)
    spread(position)


@rule
def search_in_order(position: SearchPosition, origin: Hex, aim: int, around: int) -> None:
    """Search over dry land, reaching the cheapest hexes first.

    Given a hex to `aim` for, it does only enough to settle those within `around` of it. The queue
    holds a cost and a hex in each entry, and is sifted once for each movement point.
    """
    going, hexes, queue, best = position.going, position.hexes, position.queue, position.best
    start(position)
    seed(position, origin, False)
    position.search.zero -= FORBIDDEN
    zero, allowance, wrap, head, tail = position.search.zero, going.allowance, len(queue) - 1, 0, 1
    target = hexes[max(aim, 0)]
    pays, least_road = going.pays_for_terrain, going.least_road
    off_road = going.off_road if going.off_road else UNLIMITED
    best[origin.id], queue[0], beyond = zero, origin.id, zero + allowance + 1
    for spent in range(allowance + 1):
        end, due, slack = tail, head, allowance - spent + around
        for index in range(head, end):
            entry = queue[index & wrap]
            cost, id_ = entry >> _HEX_BITS, entry & _HEX_MASK
            queue[tail & wrap], queue[due & wrap] = entry, id_
            tail += cost > spent
            near = aim < 0 or distance(hexes[id_], target) <= slack
            due += (cost == spent) & (best[id_] == zero + spent) & near
        for index in range(head, due):
            here = hexes[queue[index & wrap]]
            if spent and not _admit(position, here):
                continue
            here.spent = spent
            if here.stopped or spent == allowance:
                continue
            _check_room(position, tail - head, here)
            for link in links(position, here):
                to = link.to
                ground = off_road * (hexes[to].cost if pays else 1)
                cost, known = spent + (1 if link.road >= least_road else ground), best[to]
                better = zero + cost < min(known, beyond)
                best[to], queue[tail & wrap] = (
                    zero + cost if better else known,
                    cost << _HEX_BITS | to,
                )
                tail += better
        head = end
        if aim >= 0 and around == 0 and is_reached(position, target):
            return


@rule
def measure_from(position: SearchPosition, origin: Hex, distances: Numbers, far: int) -> None:
    """Write the least cost to every hex, or `far`, over ground with no counters in the way.

    Taking the cheapest first, as `search_in_order` does, passes through each hex once.
    """
    going, queue, gait = position.going, position.queue, gait_of(position.going)
    for id_ in range(len(distances)):
        distances[id_] = far
    wrap, head, tail, spent = len(queue) - 1, 0, 1, 0
    distances[origin.id], queue[0] = 0, origin.id
    while head < tail:
        end, due = tail, head
        for index in range(head, end):
            id_ = queue[index & wrap]
            known = distances[id_]
            queue[tail & wrap] = queue[due & wrap] = id_
            tail += known > spent
            due += known == spent
        for index in range(head, due):
            id_ = queue[index & wrap]
            here = position.hexes[id_]
            met = meeting(going, here) if spent else Meeting.PASS
            if met != Meeting.PASS:
                distances[id_] = -1 if met == Meeting.BARRED else spent
                continue
            _check_room(position, tail - head, here)
            afloat = here.water
            for link in links(position, here):
                if not afloat or _may_land(position, spent, link):
                    to, cost = link.to, spent + step_cost(gait, link)
                    known = distances[to]
                    distances[to], queue[tail & wrap] = min(cost, known), to
                    tail += cost < known
        head, spent = end, spent + 1
    for id_ in range(len(distances)):
        distances[id_] = far if distances[id_] < 0 else distances[id_]
