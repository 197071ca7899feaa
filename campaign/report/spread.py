"""The sprites on a table, kept up to date at the cost of what changes and not of all there is."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Collection, Iterator

from campaign.report.map_tracing import Point
from campaign.report.sprites import FANNED, Key, Sprite, ground, lying, markers, stakes
from campaign.report.table_plan import Plan
from campaign.report.tabletop import Tabletop

_Rank = tuple[int, str]
"""A counter's strength, negated, and its id. The least is on top of its stack."""
_Laid = Iterator[tuple[Key, Sprite | None]]


def sprites(plan: Plan, table: Tabletop) -> dict[Key, Sprite]:
    """All that shows."""
    spread = Spread(plan, table)
    spread.refresh(table.units)
    return spread.sprites


class Spread:
    """It begins bare, and catches up with its table when it is refreshed."""

    def __init__(self, plan: Plan, table: Tabletop) -> None:
        self.sprites: dict[Key, Sprite] = {}
        self._plan, self._table = plan, table
        self._stacks = defaultdict[Point, list[_Rank]](list)
        self._spots: dict[str, Point] = {}
        self._bridges: dict[str, str] = {}
        """The hex of each unit that is laid as one."""
        self._terrain: dict[str, str] = {}
        self._scarred: set[Point] = set()
        self._markers: dict[Key, Sprite] = {}

    def refresh(self, units: Collection[str]) -> dict[Key, Sprite | None]:
        """Each sprite that is new or differs, and None for each that is gone.

        Of the units, only those named may have changed.
        """
        laid = (*self._ground(), *self._mark(units), *self._restack(units))
        changes = {key: sprite for key, sprite in laid if sprite != self.sprites.get(key)}
        for key, sprite in changes.items():
            if sprite:
                self.sprites[key] = sprite
            else:
                del self.sprites[key]
        return changes

    def _ground(self) -> _Laid:
        if self._table.terrain == self._terrain:
            return
        for hex_, terrain in self._table.terrain.items():
            if terrain != self._terrain.get(hex_):
                self._terrain[hex_] = terrain
                self._scarred.add(self._plan.spots[hex_])
                yield ("ground", hex_), ground(self._plan, hex_, terrain)

    def _mark(self, units: Collection[str]) -> _Laid:
        plan, table, earlier = self._plan, self._table, self._markers
        for id_ in units:
            self._bridges.pop(id_, None)
            if table.units[id_].laid:
                self._bridges[id_] = table.units[id_].place
        self._markers = dict(markers(plan, table, set(self._bridges.values()), self._scarred))
        self._markers.update(stakes(plan, table))
        yield from (dict.fromkeys(earlier) | self._markers).items()

    def _restack(self, units: Collection[str]) -> _Laid:
        """Below the fan, a counter looks the same whatever comes and goes around it."""
        stirred = defaultdict[Point, set[_Rank]](set)
        for id_ in units:
            rank = -self._table.counters[id_].strength, id_
            if spot := self._spots.pop(id_, None):
                stack = self._stacks[spot]
                del stack[bisect_left(stack, rank)]
                stirred[spot].discard(rank)
            if spot := self._spot(id_):
                self._spots[id_], stack = spot, self._stacks[spot]
                insort(stack, rank)
                stirred[spot].update((rank, *stack[FANNED : FANNED + 1]))
            else:
                yield ("unit", id_), None
        for spot, ranks in stirred.items():
            stack = self._stacks[spot]
            for rank in sorted(ranks.union(stack[:FANNED])):
                counter, unit = self._table.counters[rank[1]], self._table.units[rank[1]]
                depth = bisect_left(stack, rank)
                yield ("unit", counter.id), lying(counter, unit, spot, depth, len(stack))

    def _spot(self, id_: str) -> Point | None:
        """A pile has a stack for each side."""
        place = self._table.units[id_].place
        if place in self._plan.trays:
            return self._plan.seat(place, self._table.counters[id_].side)
        return self._plan.spots.get(place)
