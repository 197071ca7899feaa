"""A combat results table, as a scenario gives it."""

import re
from fractions import Fraction
from itertools import pairwise, product
from typing import Literal

import attrs

from campaign.engine import records
from campaign.engine.errors import unknown
from campaign.engine.options import Choice, Switch
from campaign.engine.records import Array
from campaign.engine.ruleset import Source
from campaign.rules.arithmetic import Cell, Column, Effect, Leftovers, Reading, Throw
from campaign.rules.tactics import clash_table

_Effects = tuple[Literal["retreat", "disrupt", "eliminate", "exchange", "halve"], ...]
_Rows = tuple[tuple[str, ...], ...]
MOST_FACES = 1000
MOST_EXTRA_ROWS = 100
LEFTOVERS_OPTION = Choice(
    tuple(Leftovers.words().values()), "none", "How factors beyond the odds column modify the roll"
)
CARDS_OPTION = Switch(False, "Whether both sides play 1776's tactical cards, by the optimal mix")
_HARM = {"retreat": 1, "disrupt": 1, "exchange": 2, "halve": 2, "eliminate": 4}


@attrs.frozen
class Outcome:
    """What one result does to each side."""

    attacker: _Effects = ()
    defender: _Effects = ()

    @property
    def merit(self) -> int:
        """A rank, which is higher the better it is for the attacker."""
        return sum(_HARM[it] for it in self.defender) - sum(_HARM[it] for it in self.attacker)


@attrs.frozen(kw_only=True)
class CombatTable(Source):
    """Odds such as "3-1" or "3:2", worst first, and a row of results for each roll of the dice."""

    columns: tuple[str, ...]
    rows: _Rows
    results: dict[str, Outcome]
    dice: str = ""
    """Such as "2d6", or "1d10-1" for 0 to 9. If not given, one die with a face for each row."""
    modifier: int = 0
    """Added to every roll."""
    below: _Rows = ()
    above: _Rows = ()
    """Rows that only a modified roll reaches, the lowest first."""

    def __attrs_post_init__(self) -> None:
        try:
            ratios = [ratio(column) for column in self.columns]
        except ValueError as error:
            raise ValueError(f"columns: {error}") from None
        if not ratios or any(worse >= better for worse, better in pairwise(ratios)):
            raise ValueError("columns: list the odds from the worst to the best")
        if not 1 <= len(self.rows) <= MOST_FACES:
            raise ValueError(f"rows: give one for each face of the die, from 1 to {MOST_FACES:,}")
        if len(self.rows) != (rolls := len(rolls_of(self.thrown))):
            raise ValueError(f"rows: {self.dice} needs {rolls}, not {len(self.rows)}")
        if abs(self.modifier) > MOST_EXTRA_ROWS:
            raise ValueError(f"modifier: must be from -{MOST_EXTRA_ROWS} to {MOST_EXTRA_ROWS}")
        for part in ("below", "rows", "above"):
            self._check_rows(part)

    def _check_rows(self, part: str) -> None:
        if part != "rows" and len(getattr(self, part)) > MOST_EXTRA_ROWS:
            raise ValueError(f"{part}: give at most {MOST_EXTRA_ROWS} rows")
        for number, row in enumerate(getattr(self, part)):
            place = f"{part}[{number}]"
            if len(row) != len(self.columns):
                raise ValueError(f"{place}: {len(row)} results for {len(self.columns)} columns")
            for result in row:
                if result not in self.results:
                    raise ValueError(f"{place}: {unknown('result', result, self.results)}")

    @property
    def thrown(self) -> str:
        """Its dice."""
        return self.dice or f"1d{len(self.rows)}"

    @property
    def favour(self) -> int:
        """1 if its higher rolls are on the whole better for the attacker, or else -1."""
        merits = [sum(self.results[name].merit for name in row) for row in self.rows]
        slope = sum(merit * (2 * n + 1 - len(merits)) for n, merit in enumerate(merits))
        return 1 if slope > 0 else -1

    def effects(self) -> set[str]:
        """All that its results can do."""
        return {effect for it in self.results.values() for effect in it.attacker + it.defender}

    def tables(self, leftovers: str = "none", cards: bool = False) -> dict[str, Array]:
        """Those of a `CombatPosition`."""
        cells = {
            name: {
                "result": n,
                "attacker": Effect.bits(it.attacker),
                "defender": Effect.bits(it.defender),
            }
            for n, (name, it) in enumerate(self.results.items())
        }
        columns = (
            {"attack": r.numerator, "defence": r.denominator} for r in map(ratio, self.columns)
        )
        rows = self.below + self.rows + self.above
        lowest = rolls_of(self.thrown)[0] - len(self.below)
        printed = records.table(Cell, (cells[name] for row in rows for name in row))
        rolls = [total + self.modifier for total in throws_of(self.thrown)]
        by_throw = printed.reshape(len(rows), -1).take([r - lowest for r in rolls], 0, mode="clip")
        return {
            "columns": records.table(Column, columns),
            "printed": printed,
            "reading": records.single(
                Reading, lowest=lowest, favour=self.favour, leftovers=Leftovers[leftovers.upper()]
            ),
            "throws": records.table(Throw, ({"roll": roll} for roll in rolls)),
            "cells": by_throw.ravel(),
            "clashes": clash_table(cards),
        }


def throws_of(dice: str) -> list[int]:
    """The total of each equally likely way in which dice such as "2d6" can fall."""
    match = re.fullmatch(r"\s*([1-9]?)d([1-9]\d{0,3})(-1)?\s*", dice, re.IGNORECASE)
    if not match or int(match[2]) ** int(match[1] or 1) > MOST_FACES:
        wanted = f'"1d6", "2d6" or "1d10", with at most {MOST_FACES:,} ways to fall'
        raise ValueError(f'dice: "{dice}" is not dice such as {wanted}')
    falls = product(range(1, int(match[2]) + 1), repeat=int(match[1] or 1))
    return [sum(fall) + int(match[3] or 0) for fall in falls]


def rolls_of(dice: str) -> range:
    throws = throws_of(dice)
    return range(throws[0], throws[-1] + 1)


def ratio(odds: str) -> Fraction:
    if match := re.fullmatch(r"\s*([1-9]\d{0,2})\s*[-:\N{EN DASH}]\s*([1-9]\d{0,2})\s*", odds):
        return Fraction(int(match[1]), int(match[2]))
    raise ValueError(f'"{odds}" is not odds such as "3-1" or "3:2"')
