"""A combat results table, as a scenario gives it."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import Literal

import attrs

from campaign.engine import records
from campaign.engine.errors import unknown
from campaign.engine.records import Array
from campaign.engine.ruleset import Source
from campaign.rules.combat import Cell, Column, Effect

_Effects = tuple[Literal["retreat", "disrupt", "eliminate", "exchange", "halve"], ...]
MOST_FACES = 1000


@attrs.frozen
class Outcome:
    """What one result does to each side."""

    attacker: _Effects = ()
    defender: _Effects = ()


@attrs.frozen(kw_only=True)
class CombatTable(Source):
    """Odds such as "3-1" or "3:2", worst first, and a row of results for each face of the die."""

    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    results: dict[str, Outcome]

    def __attrs_post_init__(self) -> None:
        try:
            ratios = [ratio(column) for column in self.columns]
        except ValueError as error:
            raise ValueError(f"columns: {error}") from None
        if not ratios or any(worse >= better for worse, better in pairwise(ratios)):
            raise ValueError("columns: list the odds from the worst to the best")
        if not 1 <= len(self.rows) <= MOST_FACES:
            raise ValueError(f"rows: give one for each face of the die, from 1 to {MOST_FACES:,}")
        for number, row in enumerate(self.rows):
            if len(row) != len(ratios):
                raise ValueError(f"rows[{number}]: {len(row)} results for {len(ratios)} columns")
            for result in row:
                if result not in self.results:
                    raise ValueError(f"rows[{number}]: {unknown('result', result, self.results)}")

    def effects(self) -> set[str]:
        """All that its results can do."""
        return {effect for it in self.results.values() for effect in it.attacker + it.defender}

    def tables(self) -> dict[str, Array]:
        """The `columns` and `cells` of a `CombatPosition`."""
        cells = {
            name: {"result": n, "attacker": _bits(it.attacker), "defender": _bits(it.defender)}
            for n, (name, it) in enumerate(self.results.items())
        }
        columns = (
            {"attack": r.numerator, "defence": r.denominator} for r in map(ratio, self.columns)
        )
        return {
            "columns": records.table(Column, columns),
            "cells": records.table(Cell, (cells[name] for row in self.rows for name in row)),
        }


def ratio(odds: str) -> Fraction:
    if match := re.fullmatch(r"\s*([1-9]\d{0,2})\s*[-:\N{EN DASH}]\s*([1-9]\d{0,2})\s*", odds):
        return Fraction(int(match[1]), int(match[2]))
    raise ValueError(f'"{odds}" is not odds such as "3-1" or "3:2"')


def _bits(effects: _Effects) -> int:
    return sum(Effect[name.upper()] for name in set(effects))
