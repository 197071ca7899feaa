"""Means and rates, with their 95% intervals."""

import math

import attrs
import numpy as np

from campaign.engine.records import Array

_TAIL = 0.025
_PADDING = 4
"""How many imagined runs widen an interval: two far above the mean, and two as far below."""
_FEW = 10
"""Fewer unusual runs than this say too little about how far out the next could lie."""


@attrs.frozen
class Estimate:
    """A mean and its 95% interval. The bounds are None if the runs give nothing to judge by."""

    mean: float
    low: float | None
    high: float | None


def rate(hits: int, runs: int) -> Estimate:
    """Clopper and Pearson's interval, which covers at least 95% of the time at every true rate."""
    from scipy.special import betaincinv

    misses = runs - hits
    low = betaincinv(hits, misses + 1, _TAIL) if hits else 0
    high = betaincinv(hits + 1, misses, 1 - _TAIL) if misses else 1
    return Estimate(hits / runs, float(low), float(high))


def mean(values: Array) -> Estimate:
    """The interval of `count`. Values that are all alike get none, as nothing gives its scale."""
    if values.min() == values.max():
        return Estimate(float(values[0]), None, None)
    return count(values, span_of(values))


def span_of(counts: Array) -> float:
    """How far apart two counts are taken to be able to lie: twice as far as any two did."""
    return 2 * max(1.0, float(np.ptp(counts)))


def count(values: Array, span: float) -> Estimate:
    """The padded interval of a mean. It stops at 0 if no value is below 0."""
    sample = Sample.of(values, span)
    low = sample.mean - sample.margin
    return Estimate(
        sample.mean, low if values.min() < 0 else max(low, 0.0), sample.mean + sample.margin
    )


@attrs.frozen
class Sample:
    """One number a run, such as a paired difference, with Student's interval padded.

    Student's own has no width if the numbers are all alike, and too little if they seldom differ.
    So imagined runs are added to the spread, as Bonett and Price add them to paired rates.
    """

    runs: int
    mean: float
    squares: float
    """The sum of squared deviations from the mean."""
    reach: float
    """How far from the mean the imagined runs lie."""

    @classmethod
    def of(cls, values: Array, span: float) -> Sample:
        """`span` is how far from the usual value a run could lie, if too few are there to show."""
        unusual = np.abs(values - np.median(values))
        reach = max(float(unusual.max()), span if np.count_nonzero(unusual) < _FEW else 0)
        return cls(len(values), float(values.mean()), float(values.var()) * len(values), reach)

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        return math.sqrt(self.squares + _PADDING * self.reach**2) / self.runs

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval."""
        from scipy.special import stdtrit

        return float(stdtrit(self._freedom, 1 - _TAIL)) * self.error

    @property
    def p_value(self) -> float:
        """Two-sided, for a true mean of 0. It is below 0.05 when the interval leaves out 0."""
        from scipy.special import stdtr

        return float(2 * stdtr(self._freedom, -abs(self.mean) / self.error))

    def runs_to_show(self, gap: float, level: float) -> int:
        """The runs that would tell a true mean of `gap` from 0, four times in five."""
        from scipy.special import ndtri

        square = float((ndtri(1 - level / 2) + ndtri(0.8)) / gap) ** 2
        # The root of: runs ** 2 = square * (variance * runs + padding).
        half = square * self.squares / self.runs / 2
        return math.ceil(half + math.sqrt(half**2 + square * _PADDING * self.reach**2))

    @property
    def _freedom(self) -> int:
        return self.runs + _PADDING - 1
