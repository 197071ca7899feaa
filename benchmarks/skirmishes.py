"""Combats with their losses and retreats applied, three ways that end in the same position.

The skirmishes lie far apart on one open board, so that NumPy can take them all at once. In each,
one unit attacks another, and a friend of either may stand across the other's retreat. A retreat
ends in the first legal hex in the board's order.
"""

from collections.abc import Callable, Iterator

import numpy as np

from benchmarks.combat import KEY, Attacks, Bulk, resolve_all
from benchmarks.timing import Ratio, clock_seconds
from campaign.board.arrays import board_tables
from campaign.board.going import go_freely
from campaign.board.graph import lay_out
from campaign.engine import records
from campaign.engine.kernels import rule
from campaign.engine.position import Layout
from campaign.engine.records import NOBODY, NOWHERE, Array, Table
from campaign.engine.setup import engine_scratch, engine_state
from campaign.rules.combat import TOO_WEAK, Cell, Effect, suffer
from campaign.rules.events import RETREATED, Cause
from campaign.rules.movement import reachable
from campaign.rules.pieces import Hex, HexPosition, Side, Unit, enmity, hex_scratch
from campaign.rules.placement import eliminate, lay_out_units, to_hex
from campaign.rules.retreat import find_retreat, may_end_retreat

SPACING = 10
UNITS = 4
"""In each skirmish: the attacker, the defender, and a friend of each."""
Outcome = tuple[list[int], list[bool]]
"""Each unit's hex, and whether it is disrupted."""


class Field(Attacks, HexPosition):
    effects: Table[Cell]
    """By result."""


@rule
def _retreat(position: Field, unit: Unit) -> None:
    go_freely(position.going, 0)
    find_retreat(position, unit, 2)
    best = len(position.hexes)
    for id_ in reachable(position):
        if id_ < best and may_end_retreat(position, unit, position.hexes[id_]):
            best = id_
    if best == len(position.hexes):
        eliminate(position, unit, Cause.NO_RETREAT)
    else:
        to_hex(position, unit, position.hexes[best], RETREATED)


@rule
def fight_all(position: Field, key: int) -> None:
    resolve_all(position, key)
    for index in range(len(position.attacks)):
        if position.attacks[index].result != TOO_WEAK:
            cell = position.effects[position.attacks[index].result]
            unit = position.units[UNITS * index + (cell.defender != 0)]
            suffer(position, unit, cell.attacker | cell.defender)
            if unit.retreating:
                _retreat(position, unit)


class Skirmishes:
    def __init__(self, across: int) -> None:
        self.bulk, width = Bulk(across**2), across * SPACING
        board = lay_out([["clear"] * width] * width, str)
        hexes, links = board_tables(board, Hex, lambda _: {"cost": 1})
        ends = zip(hexes["first_link"], hexes["end_link"], strict=True)
        self.around = [links["to"][first:end].tolist() for first, end in ends]
        self.table = np.array([(row * 6)[:6] for row in self.around])
        chance, middles = np.random.default_rng(2), np.arange(SPACING // 2, width, SPACING)
        self.start = np.concatenate(
            [self._place(row * width + column, chance) for row in middles for column in middles]
        )
        self.shaken = (chance.random(len(self.start)) < 0.2) & (np.arange(len(self.start)) % 4 == 1)
        units = records.blank(Unit, len(self.start))
        units["id"], units["hex"], units["disrupted"] = range(len(units)), self.start, self.shaken
        units["side"], units["next"] = units["id"] % 2, NOBODY
        units["fights"] = units["load"] = 1
        tables = self.bulk.position.layout.fixed
        self.effects = np.unique(tables["cells"])
        self.layout = Layout(
            state={
                **engine_state([0]),
                "units": units,
                "sides": records.table(Side, [enmity([1 - s]) | {"stacking": 1} for s in (0, 1)]),
                "attacks": self.bulk.attacks,
            },
            fixed={**tables, "links": links, "effects": self.effects},
            scratch={**engine_scratch(0, 0), **hex_scratch(hexes)},
            lay_out=lay_out_units,
        )
        self.reset()

    def _place(self, middle: int, chance: np.random.Generator) -> list[int]:
        attacker, friend = chance.choice(self.around[middle], 2, replace=False)
        free = {*self.around[attacker]} - {middle, friend}
        return [attacker, middle, friend, chance.choice(sorted(free))]

    def reset(self) -> None:
        """Set the position up again. Like the engine, the others are given the zones."""
        self.position = self.layout.open(self.layout.start.copy())
        hexes = self.position.array("hexes")
        zones = [hexes["zones"] >> (8 * side) & 0xFF > 0 for side in (0, 1)]
        held = [hexes["troops"] >> side & 1 > 0 for side in (0, 1)]
        self.barred = np.array([zones[1 - side] | held[1 - side] for side in (0, 1)])
        self.held = np.array(held)
        self.sets = [[{*np.flatnonzero(a).tolist()} for a in b] for b in (self.barred, self.held)]

    def compiled(self) -> tuple[Array, Array]:
        fight_all(self.position, KEY)
        units = self.position.array("units")
        return units["hex"], units["disrupted"]

    def plain_python(self) -> Outcome:
        hexes, shaken, (barred, held) = self.start.tolist(), self.shaken.tolist(), self.sets
        table, around = self.effects.tolist(), self.around
        retreat, disrupt, kill = map(int, (Effect.RETREAT, Effect.DISRUPT, Effect.ELIMINATE))
        for index, result in enumerate(self.bulk.plain_python()):
            if result == TOO_WEAK:
                continue
            _, attacker, defender = table[result]
            side, effects = defender != 0, attacker | defender
            unit = UNITS * index + side
            here = hexes[unit]
            if effects & kill or (effects & disrupt and shaken[unit]):
                hexes[unit] = NOWHERE
            elif effects & retreat:
                steps = [near for near in around[here] if near not in barred[side]]
                ends = {far for near in steps for far in around[near]}.difference(around[here])
                hexes[unit] = min(ends - barred[side] - held[side], default=NOWHERE)
            shaken[unit] = hexes[unit] != NOWHERE and (shaken[unit] or effects & disrupt != 0)
        return hexes, shaken

    def vectorised_numpy(self) -> tuple[Array, Array]:
        hexes, shaken, results = self.start.copy(), self.shaken.copy(), self.bulk.vectorised_numpy()
        fought = np.flatnonzero(results != TOO_WEAK)
        cells = self.effects[results[fought]]
        side, effects = (cells["defender"] != 0).astype(int), cells["attacker"] | cells["defender"]
        unit, disrupts = UNITS * fought + side, effects & Effect.DISRUPT != 0
        near = self.table[hexes[unit]]
        far = self.table[near]
        legal = ~self.barred[side[:, None], near][:, :, None]
        legal = legal & ~(self.barred | self.held)[side[:, None, None], far]
        legal &= (far[..., None] != near[:, None, None, :]).all(axis=3)
        ends = np.where(legal, far, len(self.table)).min(axis=(1, 2))
        dies = (effects & Effect.ELIMINATE != 0) | (disrupts & shaken[unit])
        dies |= ends == len(self.table)
        hexes[unit], shaken[unit] = np.where(dies, NOWHERE, ends), ~dies & (shaken[unit] | disrupts)
        return hexes, shaken


def _ratio(work: str, combats: Bulk | Skirmishes, reset: Callable[[], object]) -> Ratio:
    """The best of many tries, of two ways that must agree."""
    answers, seconds = [], []
    for way in (combats.compiled, combats.vectorised_numpy):
        reset()
        answers.append(np.array(way()))
        seconds.append(min((reset(), clock_seconds(way))[1] for _ in range(200)))
    if not np.array_equal(*answers):
        raise SystemExit(f"{work}: other answers from NumPy")
    return Ratio(work, seconds[0], {"NumPy": seconds[1]}, 2.5)


def ratios() -> Iterator[Ratio]:
    for count in (1_000, 100_000):
        yield _ratio(f"Odds, die and result of {count:,} combats", Bulk(count), lambda: None)
    skirmishes = Skirmishes(across=30)
    yield _ratio("900 combats with losses and retreats", skirmishes, skirmishes.reset)
