"""A unit's reach, a supply trace and a distance field: ours and a peer's, on real positions."""

import functools
import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import campaign
from benchmarks import loops
from benchmarks.peers import PEERS
from benchmarks.timing import Ratio, clock_seconds
from benchmarks.travel import SHUT, Forces, Travel, Web
from campaign.board.arrays import Crossing, Road
from campaign.board.going import ANY_BANK, UNLIMITED, Meeting
from campaign.engine.records import Array
from campaign.games.fredericksburg import pieces as fredericksburg
from campaign.games.operational import pieces as operational
from campaign.games.operational.rules.supply import lifeline, trace_lines
from campaign.rules.fields import FAR
from campaign.rules.pieces import Pile
from campaign.rules.supply import trace_supply
from campaign.rules.weather import least_road, open_crossings

POSITIONS, ROUNDS, GOALS = 24, 5, 16


class Board:
    """A scenario's map, as the peers hold it."""

    def __init__(self, name: str) -> None:
        self.scenario = campaign.load(name)
        position = campaign.Game(self.scenario)._position()
        tables = position.array("hexes"), position.array("links")
        self.whole, self.roads = Web(*tables, Road.NONE), Web(*tables, Road.DIRT)
        self.peer = functools.cache(lambda library, web: PEERS[library](web))

    def record(self, count: int) -> list[campaign.Game]:
        """Games as a movement phase opens, evenly spread over scripted campaigns."""
        game_of = fredericksburg if self.scenario.name == "fredericksburg" else operational
        seen = []
        for run in range(1 + count // 4):
            game = campaign.Game(self.scenario, seed=1, run=run, log=False)
            while not game.done:
                now, units = map(game._position().array, ("now", "units"))
                afield = (units["side"] == now["side"]) & (units["pile"] == Pile.BOARD)
                if now["phase"] == game_of.Phase.MOVEMENT and np.count_nonzero(afield) > 1:
                    seen.append(game.fork())
                game.step()
        return [seen[index] for index in np.linspace(0, len(seen) - 1, count).astype(int)]


class Job:
    """Some searches for the side to move.

    `ours` and `theirs` are timed. `our_answers` and `their_answers` are a row of hexes a search.
    """

    count = 1

    def __init__(self, board: Board, game: campaign.Game) -> None:
        self.board, self.game, position = board, game, game._position()
        self.side = int(position.array("now")["side"])
        self.own = position.array("sides")[self.side].copy()
        self.rules, self.units = position.array("rules").copy(), position.array("units").copy()
        self.forces = Forces(*(position.array("hexes")[name].copy() for name in Forces._fields))
        self.first, self.end = int(self.own["first"]), int(self.own["end"])
        army = self.units[self.first : self.end]
        self.army = army[army["pile"] == Pile.BOARD]
        self.prepare(position)

    def prepare(self, position: Any) -> None:
        raise NotImplementedError

    def read(self, reader: Callable[[Any, Array], None], position: Any) -> Array:
        answer = np.zeros(self.board.whole.size, int)
        reader(position, answer)
        return answer

    def wary(self, **traits: int) -> Travel:
        enemy = {name: int(self.own[name]) for name in ("enemies", "enemy_zones")}
        return Travel(**enemy, **traits)


class Reach(Job):
    """Every unit's reach. A peer takes the units that travel alike as one batch."""

    kernel: Any

    def describe(self, position: Any) -> Iterator[tuple[Web, Travel, int, int]]:
        """Each search's links, traveller and allowance, and the unit's place in the army."""
        raise NotImplementedError

    def prepare(self, position: Any) -> None:
        batches = defaultdict(list)
        for web, travel, allowance, index in self.describe(position):
            apart = travel.bank != ANY_BANK and self.army["hex"][index]
            batches[web, travel, allowance, apart].append(index)
        self.batches = [(*key[:3], self.army["hex"][at], at) for key, at in batches.items()]
        self.count, self.call = len(self.army), position.layout.entry(self.kernel)

    def ours(self, position: Any) -> None:
        self.call(position, self.first, self.end)

    def our_answers(self, position: Any) -> Iterator[Array]:
        for unit in self.army["id"].tolist():
            self.call(position, unit, unit + 1)
            yield self.read(loops.read_reach, position)

    def exits(self, web: Web, travel: Travel, origins: Array, costs: Array) -> Array:
        """The costs of the first steps. A unit's own hex never holds it back."""
        return costs[web.out_of[origins]]

    def theirs(self, library: str) -> list[Any]:
        found = []
        for web, travel, allowance, origins, _ in self.batches:
            peer = self.board.peer(library, web)
            barred, stops = web.obstacles(travel, self.forces)
            costs = web.costs(travel, barred)
            if travel.bank != ANY_BANK:
                # A pontoon in the river may not come back through its own hex to the other bank.
                stops[origins] = True
            exits = self.exits(web, travel, origins, costs) if stops[origins].any() else None
            peer.load(web.halt(costs, stops))
            found.append(peer.each(origins, exits, allowance))
        return found

    def their_answers(self, library: str) -> Array:
        answers = np.zeros((self.count, self.board.whole.size), bool)
        for (web, _, allowance, _, at), batch in zip(
            self.batches, self.theirs(library), strict=True
        ):
            for index, found in zip(at, batch, strict=True):
                answers[index] |= self.board.peer(library, web).distances(found) <= allowance
        return answers


class BattleReach(Reach):
    """Fredericksburg's. A unit on a road has a second search, along roads with its bonus."""

    kernel = staticmethod(loops.battle_moves)

    def describe(self, position: Any) -> Iterator[tuple[Web, Travel, int, int]]:
        board, bonus = self.board, int(self.rules["road_bonus"])
        self.army = self.army[self.army["gift"] != fredericksburg.Gift.HIDES_STACK]
        for index, unit in enumerate(self.army):
            loops.describe_battle_move(position, int(unit["id"]))
            going, here = position.array("going"), board.whole.hexes[unit["hex"]]
            travel, allowance = Travel.of(going), int(going["allowance"])
            travel = travel if here["water"] else travel._replace(bank=ANY_BANK)
            yield board.whole, travel, allowance, index
            if here["road"] >= travel.least_road:
                yield board.roads, travel._replace(off_road=0), allowance + bonus, index

    def exits(self, web: Web, travel: Travel, origins: Array, costs: Array) -> Array:
        exits = super().exits(web, travel, origins, costs)
        if travel.bank != ANY_BANK:
            exits[web.hexes["region"][web.beyond[origins]] != travel.bank] = SHUT
        return exits


class OperationalReach(Reach):
    """That of an operational scenario with no road bonus and no ground that halts."""

    kernel = staticmethod(loops.operational_moves)

    def describe(self, position: Any) -> Iterator[tuple[Web, Travel, int, int]]:
        for index, unit in enumerate(self.army):
            self.kernel(position, int(unit["id"]), int(unit["id"]) + 1)
            travel = Travel.of(position.array("going"), by_hex_costs=True)
            yield self.board.whole, travel, int(unit["points_left"]), index

    def exits(self, web: Web, travel: Travel, origins: Array, costs: Array) -> Array:
        """No unit may slip between two hexes of one enemy unit's zone."""
        exits = super().exits(web, travel, origins, costs)
        if travel.zones and not self.rules["slipping"]:
            near, real = web.beyond[origins], web.out_of[origins] < len(web.to)
            open_ = real & ~web.hexes["sheltered"][near]
            enemy = open_ & (self.forces.troops[near] & travel.enemies != 0)
            enemy &= (self.forces.zones[origins] & travel.enemy_zones != 0)[:, None]
            unit, way = enemy.nonzero()
            beside = (web.beyond[near[unit, way]][:, None] == near[unit][:, :, None]).any(axis=2)
            slip, step = (beside & open_[unit]).nonzero()
            exits[unit[slip], step] = SHUT
        return exits


class Trace(Job):
    """The hexes in supply."""

    call: Any
    length: int

    def ours(self, position: Any) -> None:
        self.call(position, self.side, self.length)

    def our_answers(self, position: Any) -> Iterator[Array]:
        self.ours(position)
        yield self.read(loops.read_trace, position)

    def theirs(self, library: str) -> Array:
        raise NotImplementedError

    def flood(
        self, library: str, web: Web, travel: Travel, seeds: Array, length: float, free: bool
    ) -> Array:
        """Seeds that are not `free` count only if nothing obstructs them."""
        barred, stops = web.obstacles(travel, self.forces)
        seeds = seeds if free else seeds[~(barred[seeds] | stops[seeds])]
        stops[seeds] = False
        peer = self.board.peer(library, web)
        peer.load(web.halt(web.costs(travel, barred), stops))
        return peer.flood(seeds, length)

    def their_answers(self, library: str) -> Array:
        return np.isin(np.arange(self.board.whole.size), self.theirs(library))[None]


class RoadTrace(Trace):
    """Fredericksburg's: along roads from a friendly edge, and then a few hexes across country."""

    def prepare(self, position: Any) -> None:
        self.call, self.length = (
            position.layout.entry(trace_supply),
            int(self.rules["supply_range"]),
        )
        hexes, least = self.board.whole.hexes, least_road(position)
        self.home = np.flatnonzero(
            (hexes["edges"] & self.own["edges"] != 0) & (hexes["road"] >= least)
        )
        bridges = int(self.own["crossings"] & Crossing.BRIDGE)
        self.by_road = self.wary(
            least_road=least, off_road=0, crossings=bridges, zones=Meeting.BARRED
        )
        self.by_path = self.wary(crossings=open_crossings(position, self.side), water=Meeting.STOP)

    def theirs(self, library: str) -> Array:
        roads = self.flood(library, self.board.roads, self.by_road, self.home, SHUT, False)
        return self.flood(library, self.board.whole, self.by_path, roads, self.length, True)


class LineTrace(Trace):
    """An operational scenario's: from supply units and sources, stopping in enemy zones."""

    def prepare(self, position: Any) -> None:
        self.call, self.length = position.layout.entry(trace_lines), lifeline(position)
        self.call(position, self.side, 0)
        self.sources = np.flatnonzero(self.read(loops.read_trace, position))
        self.travel = self.wary(zones=Meeting.STOP)

    def theirs(self, library: str) -> Array:
        length = SHUT if self.length == UNLIMITED else self.length
        return self.flood(library, self.board.whole, self.travel, self.sources, length, True)


class Fields(Job):
    """Distances over the whole map from hexes where units stand. The costs never change."""

    def prepare(self, position: Any) -> None:
        web, travel = self.board.whole, Travel(pays_for_terrain=1, off_road=2, water=Meeting.STOP)
        self.goals = np.setdiff1d(self.units["hex"][self.units["pile"] == Pile.BOARD], web.water)[
            :GOALS
        ]
        barred, stops = web.obstacles(travel, self.forces)
        self.count, self.costs = len(self.goals), web.halt(web.costs(travel, barred), stops)

    def ours(self, position: Any) -> None:
        loops.fill_fields(position, self.goals)

    def our_answers(self, position: Any) -> Iterator[Array]:
        for index in range(self.count):
            loops.fill_fields(position, self.goals[index : index + 1])
            yield self.read(loops.read_field, position)

    def theirs(self, library: str) -> Any:
        return self.board.peer(library, self.board.whole).each(self.goals, None, SHUT)

    def their_answers(self, library: str) -> Array:
        peer = self.board.peer(library, self.board.whole)
        peer.load(self.costs)
        return np.minimum([peer.distances(found) for found in self.theirs(library)], FAR)


CASES = {
    "A unit's reach, `fredericksburg`": (BattleReach, "fredericksburg", 5),
    "A unit's reach, `red-guard`": (OperationalReach, "red-guard", 5),
    "A supply trace, `fredericksburg`": (RoadTrace, "fredericksburg", 3),
    "A supply trace, `afrika-korps`": (LineTrace, "afrika-korps", 3),
    "A supply trace, `red-guard`": (LineTrace, "red-guard", 3),
    "A distance field, `fredericksburg`": (Fields, "fredericksburg", 3),
    "A distance field, `red-guard`": (Fields, "red-guard", 3),
}


def jobs_of(case: str, positions: int) -> list[Any]:
    kind, name, _ = CASES[case]
    board = Board(name)
    return [kind(board, game) for game in board.record(positions)]


def disagreeing(job: Any) -> list[str]:
    """The peers whose answers are not ours."""
    ours = list(job.our_answers(job.game._position()))
    return [name for name in PEERS if not np.array_equal(ours, job.their_answers(name))]


def _seconds(jobs: list[Any], library: str | None) -> list[float]:
    """A pass over the positions. Each is laid out afresh, so that no answer can be reused."""
    if library:
        return [clock_seconds(functools.partial(job.theirs, library)) for job in jobs]
    return [clock_seconds(functools.partial(job.ours, job.game._position())) for job in jobs]


def ratios() -> Iterator[Ratio]:
    for case, (_, _, target) in CASES.items():
        jobs = jobs_of(case, POSITIONS)
        if wrong := {name for job in jobs for name in disagreeing(job)}:
            raise SystemExit(f"{case}: other answers from {', '.join(sorted(wrong))}")
        passes = defaultdict(list)
        for _, library in itertools.product(range(ROUNDS), (None, *PEERS)):
            passes[library].append(_seconds(jobs, library))
        count = sum(job.count for job in jobs)
        best = {name: np.min(times, axis=0).sum() / count for name, times in passes.items()}
        yield Ratio(case, best.pop(None), best, target)
