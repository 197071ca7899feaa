"""The exact chances of an attack, by reading the table for every fall of the dice and cards."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

from campaign.engine.records import Array
from campaign.rules.arithmetic import cell_at, leftover_edge


def plain_table(array: Callable[[str], Array]) -> Any:
    """A position's combat tables as Python objects, which `arithmetic` reads as a kernel does."""

    def rows(name: str) -> list[SimpleNamespace]:
        fields, values = array(name).dtype.names or (), array(name).ravel().tolist()
        return [SimpleNamespace(**dict(zip(fields, row, strict=True))) for row in values]

    tables = {name: rows(name) for name in ("columns", "printed", "throws", "clashes")}
    return SimpleNamespace(**tables, reading=rows("reading")[0])


def result_chances(
    table: Any, column: int, attack: int, defence: int, modifier: int = 0
) -> dict[int, Fraction]:
    """The chance of each result that can come, by its number."""
    leftovers = leftover_edge(table, attack, defence)
    edges = Counter([clash.edge for clash in table.clashes] or [0])
    ways: Counter[int] = Counter()
    for throw in table.throws:
        for edge, count in edges.items():
            roll = throw.roll + modifier + table.reading.favour * (leftovers + edge)
            ways[cell_at(table, column, roll).result] += count
    return {result: Fraction(count, ways.total()) for result, count in ways.items()}
