"""Zero-sum games in which both players choose at once."""

import math
from typing import Any

import attrs
import numpy as np

from campaign.engine.errors import CampaignError
from campaign.engine.records import Array

MOST_CHOICES = 1000


@attrs.frozen
class Solution:
    """A game's value to the row player, and an optimal mix for each. There may be others."""

    value: float
    row: tuple[float, ...]
    column: tuple[float, ...]


def solve(matrix: Any) -> Solution:
    """Solve a matrix of what the column player pays the row player, who maximises."""
    from scipy.optimize import linprog

    payoffs = _checked(matrix)
    rows, columns = payoffs.shape
    # The solver's tolerances are absolute, so it is given payoffs of a usual size.
    size = np.abs(payoffs).max() or 1.0
    middle = np.median(payoffs / size)
    offsets = payoffs / size - middle
    spreads = np.abs(offsets[offsets != 0])
    unit = max(np.median(spreads), spreads.max() / 1e12) if spreads.size else 1.0
    answer = linprog(
        c=np.append(np.zeros(rows), -1),
        A_ub=np.column_stack([-offsets.T / unit, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
        bounds=[(0, None)] * rows + [(None, None)],
    )
    if answer.x is None or not answer.success:
        raise CampaignError(f"the matrix could not be solved: {answer.message}")
    row, column = _mix(answer.x[:-1]), _mix(-answer["ineqlin"].marginals)
    return Solution(float(row @ payoffs @ column), tuple(row.tolist()), tuple(column.tolist()))


def _mix(weights: Array) -> Array:
    positive = np.where(weights > 0, weights, 0.0)
    return positive / float(positive.sum())


def _checked(matrix: Any) -> Array:
    try:
        rows = [list(row) for row in (np.asarray(matrix) if hasattr(matrix, "shape") else matrix)]
    except TypeError:
        raise CampaignError("a matrix is a list of rows, each a list of numbers") from None
    width = len(rows[0]) if rows else 0
    if not (1 <= len(rows) <= MOST_CHOICES and 1 <= width <= MOST_CHOICES):
        raise CampaignError(f"a matrix has from 1 to {MOST_CHOICES:,} rows, and as many columns")
    for number, row in enumerate(rows, 1):
        if len(row) != width:
            raise CampaignError(f"row {number} has {len(row)} payoffs, but row 1 has {width}")
        for place, payoff in enumerate(row, 1):
            if not _is_finite(payoff):
                raise CampaignError(f"row {number}, column {place}: {payoff!r} is no finite number")
    return np.array(rows, float)


def _is_finite(payoff: Any) -> bool:
    try:
        return math.isfinite(payoff)
    except TypeError, ValueError, OverflowError:
        return False
