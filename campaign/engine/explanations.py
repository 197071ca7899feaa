"""Answers to a user's questions about a position."""

from collections.abc import Mapping
from fractions import Fraction

import attrs


@attrs.frozen
class SupplyLine:
    """Whether a unit can trace supply now, and why."""

    unit: str
    supplied: bool
    path: tuple[str, ...]
    """From the unit's hex to where its supply comes from."""
    cut_by: tuple[str, ...]
    """Hexes that the enemy holds or controls, without which there would be a path."""

    def __str__(self) -> str:
        if self.supplied:
            return f"{self.unit} is in supply, by {' '.join(self.path)}"
        if self.cut_by:
            return f"{self.unit} is out of supply: the enemy cuts it off at {' '.join(self.cut_by)}"
        return f"{self.unit} is out of supply: it would have none in range even with no enemy"


@attrs.frozen
class Odds:
    """How an attack's odds are reached, and what can come of it."""

    attackers: Mapping[str, float]
    defenders: Mapping[str, float]
    """The factors that each counts for, after ground and fitness."""
    attack: int
    defence: int
    notes: tuple[str, ...]
    """Whatever multiplies, shifts or forbids."""
    column: str | None
    """None if there is no roll."""
    chances: Mapping[str, Fraction]

    def __str__(self) -> str:
        sums = [
            f"{total} ({', '.join(f'{name} {factors:g}' for name, factors in parts.items())})"
            for total, parts in ((self.attack, self.attackers), (self.defence, self.defenders))
        ]
        chances = ", ".join(f"{result} {chance}" for result, chance in self.chances.items())
        roll = [f"the {self.column} column: {chances}"] if self.column else []
        return "; ".join([" against ".join(sums), *self.notes, *roll])
