"""How many runs make the intervals of the win rates as narrow as was asked."""

import math
from collections.abc import Sequence

import numpy as np

from campaign.engine.records import Array
from campaign.study import intervals

FINEST, COARSEST = 0.001, 0.5
FIRST_RUNS = 100
_GROWTH = 4
"""A stage is at most so many times the last, since few runs give a loose estimate."""
_LEAST_GROWTH = 1.02
_Z = 1.96


def runs_needed(wins: Sequence[Array], precision: float) -> int:
    """Enough runs for each win rate, and each difference from the first variant's.

    `wins` has an array a side, with a row a variant and a column a run. The answer rests on the
    most spread that the runs leave likely, so a streak of like games cannot end a study. It never
    asks whether a difference is clear, which would favour the studies where luck made it look so.
    """
    variance = max(_most_variance(rows) for rows in wins)
    # The second term pays for the padding of differences, and for the exactness of rates.
    return math.ceil(variance * (_Z / precision) ** 2 + 2 * _Z / precision)


def next_stage(played: int, needed: int, most: int) -> int:
    """The runs to have played at the next look: no more than now, if they are enough."""
    if needed <= played:
        return played
    return min(most, _GROWTH * played, max(needed, math.ceil(_LEAST_GROWTH * played)))


def _most_variance(rows: Array) -> float:
    runs, variances = rows.shape[1], []
    for row in rows:
        rate = intervals.rate(int(row.sum()), runs)
        nearest_even = float(np.clip(0.5, rate.low, rate.high))
        variances.append(nearest_even * (1 - nearest_even))
        # A difference's variance is at most the share of pairs that differ.
        variances.append(intervals.rate(np.count_nonzero(row != rows[0]), runs).high or 0)
    return max(variances)
