"""Resolving many combats at once, by the rules of play, in loops that the compiler vectorises."""

from campaign.engine.dice import face, mix
from campaign.engine.kernels import rule
from campaign.engine.records import Numbers
from campaign.engine.tables import span
from campaign.rules.arithmetic import reaches, shifted
from campaign.rules.combat import (
    TOO_WEAK,
    CombatPosition,
    cell_at,
    faces,
    modifier_for,
    odds_column,
)

_BLOCK = 2048
"""Few enough combats to stay in the nearest cache from one pass to the next."""


class BulkPosition(CombatPosition):
    """A number in each table for each combat. Strengths are 1 or more."""

    attacks: Numbers
    defences: Numbers
    shifts: Numbers
    results: Numbers
    """The result's number, or TOO_WEAK. It has 32 bits, as it holds the working too."""


@rule
def resolve_in_bulk(position: BulkPosition, key: int) -> None:
    """Each combat rolls the die of its own number under the key."""
    if position.reading.leftovers or len(position.clashes):
        _resolve_one_by_one(position, key)
        return
    for start in range(0, len(position.results), _BLOCK):
        end = min(start + _BLOCK, len(position.results))
        work = span(position.results, start, end)
        attacks, defences = span(position.attacks, start, end), span(position.defences, start, end)
        _count_columns(position, attacks, defences, work)
        _find_cells(position, span(position.shifts, start, end), key, start, work)
        cells = position.cells
        for n in range(len(work)):
            work[n] = cells[max(work[n], 0)].result | min(work[n], 0)


@rule
def _resolve_one_by_one(position: BulkPosition, key: int) -> None:
    pairs = len(position.clashes)
    for n in range(len(position.results)):
        attack, defence, own = position.attacks[n], position.defences[n], mix(key, n)
        column = odds_column(position, attack, defence, position.shifts[n])
        edge = position.clashes[face(mix(own, 1), pairs) - 1].edge if pairs else 0
        roll = position.throws[face(own, faces(position)) - 1].roll
        roll += modifier_for(position, attack, defence, edge)
        result = cell_at(position, max(column, 0), roll).result
        position.results[n] = TOO_WEAK if column == TOO_WEAK else result


@rule
def _count_columns(
    position: BulkPosition, attacks: Numbers, defences: Numbers, reached: Numbers
) -> None:
    for n in range(len(reached)):
        reached[n] = 0
    for column in position.columns:
        needed, against = column.attack, column.defence
        for n in range(len(reached)):
            reached[n] += reaches(attacks[n], defences[n], needed, against)


@rule
def _find_cells(
    position: BulkPosition, shifts: Numbers, key: int, start: int, work: Numbers
) -> None:
    sides, width = faces(position), len(position.columns)
    for n in range(len(work)):
        column = shifted(work[n], shifts[n], width)
        cell = (face(mix(key, start + n), sides) - 1) * width + column
        work[n] = TOO_WEAK if column == TOO_WEAK else cell
