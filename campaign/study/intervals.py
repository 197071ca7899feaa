"""Means and rates, with their 95% intervals."""

import math

import attrs

from campaign.engine.records import Array

_TAIL = 0.025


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
    """Student's interval. Values that are all alike get none, as its width would be zero."""
    from scipy.special import stdtrit

    centre, runs = float(values.mean()), len(values)
    if values.min() == values.max():
        return Estimate(centre, None, None)
    margin = float(stdtrit(runs - 1, 1 - _TAIL) * values.std(ddof=1)) / math.sqrt(runs)
    return Estimate(centre, centre - margin, centre + margin)
