"""Intervals, against SciPy's and against what they claim to cover."""

import numpy as np
import pytest
from scipy import stats

from campaign.study import intervals


@pytest.mark.parametrize(("hits", "runs"), [(0, 1), (1, 1), (0, 50), (3, 50), (999, 1000)])
def test_a_rate_has_the_exact_binomial_interval(hits, runs):
    expected = stats.binomtest(hits, runs).proportion_ci(method="exact")
    rate = intervals.rate(hits, runs)
    assert (rate.mean, rate.low, rate.high) == pytest.approx((hits / runs, *expected))


@pytest.mark.parametrize("runs", [1, 10, 100, 1000])
def test_rates_are_covered_95_times_in_100_even_near_0_and_1(runs):
    hits = np.arange(runs + 1)
    low, high = np.array([(r.low, r.high) for r in (intervals.rate(h, runs) for h in hits)]).T
    rare = np.geomspace(1e-5, 0.5, 150)
    for truth in (*rare, *(1 - rare)):
        covering = hits[(low <= truth) & (truth <= high)]
        assert stats.binom.pmf(covering, runs, truth).sum() >= 0.95


def test_a_mean_of_many_runs_has_little_more_than_students_interval():
    values = np.random.default_rng(1).poisson(20, 2000)
    student = stats.ttest_1samp(values, 0).confidence_interval()
    mean = intervals.mean(values)
    assert mean.mean == pytest.approx(np.mean(student))
    assert 1 < (mean.high - mean.low) / (student.high - student.low) < 1.03


def test_the_mean_of_a_count_is_covered_about_95_times_in_100():
    samples = np.random.default_rng(1).poisson(2, (2000, 200))
    covered = [mean.low <= 2 <= mean.high for mean in map(intervals.mean, samples)]
    assert 0.95 <= np.mean(covered) <= 0.98


def test_the_mean_of_a_rare_count_is_covered_and_not_below_0():
    samples = np.random.default_rng(1).poisson(0.02, (1000, 200))
    means = [intervals.count(values, intervals.span_of(values)) for values in samples]
    assert np.mean([0 <= mean.low <= 0.02 <= mean.high for mean in means]) >= 0.95


@pytest.mark.parametrize("values", [[7], [7, 7, 7]])
def test_values_without_spread_claim_no_interval(values):
    assert intervals.mean(np.array(values)) == intervals.Estimate(7, None, None)
