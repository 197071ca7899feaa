"""The rules of travel as a cost for each link, worked out in NumPy for the peers.

What depends only on the map and the kind of traveller is kept. What depends on the position is
worked out each time, from the zones and counters that the game already has for each hex.
"""

import functools
from typing import NamedTuple, Self

import numpy as np

from campaign.board.arrays import Crossing, Road
from campaign.board.going import ANY_BANK, Meeting
from campaign.engine.records import Array

SHUT = float("inf")
_AFLOAT = int(Crossing.BRIDGE | Crossing.BOAT)


class Travel(NamedTuple):
    """A kind of traveller. `campaign.board.search.Going` explains the fields."""

    pays_for_terrain: int = 0
    least_road: int = Road.DIRT
    off_road: int = 1
    rough: int = Meeting.PASS
    crossings: int = 0
    ferries: int = 0
    water: int = Meeting.BARRED
    bank: int = ANY_BANK
    halts: int = Meeting.PASS
    mode: int = 0
    enemies: int = 0
    enemy_counters: int = Meeting.PASS
    enemy_zones: int = 0
    zones: int = Meeting.PASS
    by_hex_costs: bool = False
    """An operational move takes its costs from the hexes. Other searches take the links'."""

    @classmethod
    def of(cls, going: Array, by_hex_costs: bool = False) -> Self:
        return cls(*(int(going[name]) for name in cls._fields[:-1]), by_hex_costs)


class Forces(NamedTuple):
    """What stands on each hex in one position."""

    zones: Array
    counters: Array
    troops: Array
    crossings: Array


class Web:
    """A board's links, or only those along roads. Costs have one spare place, for no link."""

    def __init__(self, hexes: Array, links: Array, least_road: int) -> None:
        self.hexes, self.size = hexes.copy(), len(hexes)
        kept = links["road"] >= least_road
        self.of = np.repeat(hexes["id"], hexes["end_link"] - hexes["first_link"])[kept]
        self.links, self.to, self.road = links[kept], links["to"][kept], links["road"][kept]
        self.starts = np.searchsorted(self.of, np.arange(self.size + 1)).astype(np.int32)
        self.places = np.column_stack([hexes["q"], hexes["r"]]).astype(int)
        self.out_of, self.into = self._links_by(self.of), self._links_by(self.to)
        self.beyond = np.append(self.to, np.int32(0))[self.out_of]
        self.water = np.flatnonzero(hexes["water"])
        self.ground = functools.cache(self._ground)

    def _links_by(self, ends: Array) -> Array:
        order = np.argsort(ends, kind="stable")
        table = np.full((self.size, 6), len(ends))
        table[ends[order], np.arange(len(ends)) - np.searchsorted(ends[order], ends[order])] = order
        return table

    def triples(self) -> list[tuple[int, int, int]]:
        return list(zip(self.of.tolist(), self.to.tolist(), range(len(self.to)), strict=True))

    def _ground(self, travel: Travel) -> tuple[Array, Array]:
        """The links' costs on an empty board, and the hexes whose ground ends a move."""
        hexes = self.hexes
        roadless = hexes["road"] < travel.least_road
        met = np.maximum(hexes["rough"] * roadless * travel.rough, hexes["halts"] * travel.halts)
        met[hexes["closed"] & travel.mode != 0] = Meeting.BARRED
        ground = np.where(self.links["road_there"] < travel.least_road, self.links["cost"], 1)
        ground = hexes["cost"][self.to] if travel.by_hex_costs else ground
        ground = ground if travel.pays_for_terrain else 1
        costs = np.where(self.road >= travel.least_road, 1.0, (travel.off_road or SHUT) * ground)
        costs[met[self.to] == Meeting.BARRED] = SHUT
        costs[hexes["water"][self.of] & hexes["water"][self.to]] = SHUT
        return np.append(costs, SHUT), met == Meeting.STOP

    def obstacles(self, travel: Travel, forces: Forces) -> tuple[Array, Array]:
        """The hexes that cannot be entered, and those that end a move, as masks."""
        barred, stops = np.zeros(self.size, bool), self.ground(travel)[1].copy()
        by_meeting = {Meeting.BARRED: barred, Meeting.STOP: stops}
        if travel.enemies:
            barred |= forces.troops & travel.enemies != 0
        if travel.enemy_counters:
            by_meeting[travel.enemy_counters] |= forces.counters & travel.enemies != 0
        if travel.zones:
            by_meeting[travel.zones] |= forces.zones & travel.enemy_zones != 0
        if self.water.size:
            ways = forces.crossings[self.water]
            taken = forces.counters[self.water] & travel.enemies != 0
            borne = (ways & travel.ferries != 0) | taken & (ways & _AFLOAT != 0)
            wet = ways & travel.crossings == 0
            stops[self.water[wet]] = True
            by_meeting[travel.water][self.water[wet & ~borne]] = True
        return barred, stops

    def costs(self, travel: Travel, barred: Array) -> Array:
        costs = self.ground(travel)[0].copy()
        costs[self.into[barred.nonzero()[0]]] = SHUT
        return costs

    def halt(self, costs: Array, stops: Array) -> Array:
        """Shut the links out of the hexes that end a move."""
        costs[self.out_of[stops.nonzero()[0]]] = SHUT
        return costs
