"""Resolving combats in bulk, three ways that give the same answers.

Each takes the same attacks, and for each finds the odds column, shifts it, rolls its keyed die and
looks up the result. The compiled way uses the very rules that resolve combat in play.
"""

from bisect import bisect_right
from fractions import Fraction

import numpy as np

import campaign
from campaign.engine import records
from campaign.engine.dice import face, mix
from campaign.engine.kernels import rule
from campaign.engine.position import Layout
from campaign.engine.records import Array, Int8, Int16, Record, Table
from campaign.rules.bulk import resolve_in_bulk
from campaign.rules.combat import TOO_WEAK, CombatPosition, cell_at, faces, odds_column

KEY = 1862
_MASK = 2**64 - 1
_GOLDEN, _FIRST, _SECOND = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


class Attack(Record):
    attack: Int16
    defence: Int16
    shift: Int8
    result: Int8


class Attacks(CombatPosition):
    attacks: Table[Attack]


@rule
def resolve_all(position: Attacks, key: int) -> None:
    sides = faces(position)
    for index in range(len(position.attacks)):
        it = position.attacks[index]
        column = odds_column(position, it.attack, it.defence, it.shift)
        roll = position.throws[face(mix(key, index), sides) - 1].roll
        cell = cell_at(position, max(column, 0), roll)
        it.result = TOO_WEAK if column == TOO_WEAK else cell.result


class Bulk:
    """Random attacks on Fredericksburg's table."""

    def __init__(self, count: int) -> None:
        tables = campaign.load("fredericksburg").ruleset.spec.combat.tables()
        chance = np.random.default_rng(1)
        attacks = self.attacks = records.blank(Attack, count)
        attacks["attack"], attacks["defence"] = chance.integers(1, (60, 30), (count, 2)).T
        attacks["shift"] = chance.random(count) < 0.1
        self.columns = [attacks[name].copy() for name in ("attack", "defence", "shift")]
        state = dict(zip(("attacks", "defences", "shifts"), self.columns, strict=True))
        state["results"] = records.numbers(count)
        layout = Layout(state=state, fixed=tables, scratch={}, lay_out=lambda _: None)
        self.position = layout.open(layout.start)
        self.odds = [Fraction(*column) for column in tables["columns"].tolist()]
        self.results = tables["cells"]["result"].reshape(-1, len(self.odds))
        self.rows = list(zip(*(column.tolist() for column in self.columns), strict=True))

    def compiled(self) -> Array:
        resolve_in_bulk(self.position, KEY)
        return self.position.array("results")

    def plain_python(self) -> list[int]:
        odds, table, results = [float(o) for o in self.odds], self.results.tolist(), []
        for index, (attack, defence, shift) in enumerate(self.rows):
            reached = bisect_right(odds, attack / defence)
            bits = (KEY + (index + 1) * _GOLDEN) & _MASK
            bits = ((bits ^ (bits >> 30)) * _FIRST) & _MASK
            bits = ((bits ^ (bits >> 27)) * _SECOND) & _MASK
            row = table[(((bits ^ (bits >> 31)) >> 32) * len(table)) >> 32]
            results.append(row[min(reached + shift, len(odds)) - 1] if reached else TOO_WEAK)
        return results

    def vectorised_numpy(self) -> Array:
        attack, defence, shift = self.columns
        reached = np.zeros(len(attack), np.int8)
        for odds in self.odds:
            reached += attack * odds.denominator >= defence * odds.numerator
        bits = np.arange(1, len(attack) + 1, dtype=np.uint64)
        bits *= _GOLDEN
        bits += KEY
        for distance, factor in ((30, _FIRST), (27, _SECOND)):
            bits ^= bits >> distance
            bits *= factor
        bits ^= bits >> 31
        bits >>= 32
        bits *= len(self.results)
        bits >>= 32
        cells = bits.astype(np.int16) * len(self.odds)
        cells += np.clip(reached + shift, 1, len(self.odds)) - 1
        return np.where(reached, self.results.take(cells), TOO_WEAK)
