"""How many runs a study plays, and how many make its win rates as precise as was asked."""

import math
import numbers
from collections.abc import Sequence

import attrs
import numpy as np

from campaign.engine.errors import CampaignError
from campaign.engine.options import whole
from campaign.engine.records import Array
from campaign.study import intervals
from campaign.study.table import MOST_RUNS

_FINEST, _COARSEST = 0.001, 0.5
_USUAL_RUNS, _FIRST_RUNS = 1_000, 100
_GROWTH = 4
"""A stage is at most so many times the last, since few runs give a loose estimate."""
_LEAST_GROWTH = 1.02
_Z = 1.96


@attrs.frozen
class Schedule:
    """How long a study plays: a number of runs, or in stages until it has a precision."""

    runs: int | None
    precision: float | None

    @classmethod
    def of(cls, runs: object, precision: object) -> Schedule:
        """From a user's arguments."""
        count = None if runs is None else whole(runs, 1, MOST_RUNS, "runs")
        if precision is None:
            return cls(count or _USUAL_RUNS, None)
        if not (isinstance(precision, numbers.Real) and _FINEST <= float(precision) <= _COARSEST):
            raise CampaignError(
                f"precision must be a number from {_FINEST} to {_COARSEST}, not {precision!r};"
                " 0.01 is one point of a win rate"
            )
        return cls(count, float(precision))

    @property
    def most(self) -> int:
        return self.runs or MOST_RUNS

    def first(self, stored: int = 0) -> int:
        """The runs of the first stage. A study that was stopped takes up its last stage again."""
        return self.most if self.precision is None else min(self.most, max(_FIRST_RUNS, stored))

    def next(self, played: int, needed: int) -> int:
        """The runs to have played after the next stage: no more than now, if they are enough."""
        if needed <= played:
            return played
        return min(self.most, _GROWTH * played, max(needed, math.ceil(_LEAST_GROWTH * played)))


def runs_needed(wins: Sequence[Array], precision: float) -> int:
    """Enough runs for each win rate, and each difference from the first variant's.

    `wins` has an array a side, with a row a variant and a column a run. The answer rests on the
    most spread that the runs leave likely, so a streak of like games cannot end a study. It never
    asks whether a difference is clear, which would favour the studies where luck made it look so.
    """
    variance = max(_most_variance(rows) for rows in wins)
    # The second term pays for the padding of differences, and for the exactness of rates.
    return math.ceil(variance * (_Z / precision) ** 2 + 2 * _Z / precision)


def _most_variance(rows: Array) -> float:
    runs, variances = rows.shape[1], []
    for row in rows:
        rate = intervals.rate(int(row.sum()), runs)
        nearest_even = float(np.clip(0.5, rate.low, rate.high))
        variances.append(nearest_even * (1 - nearest_even))
        # A difference's variance is at most the share of pairs that differ.
        variances.append(intervals.rate(int((row != rows[0]).sum()), runs).high or 0)
    return max(variances)
