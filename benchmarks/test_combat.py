"""The combat hot path beside plain Python and vectorised NumPy."""

import numpy as np
import pytest

from benchmarks.combat import Bulk
from benchmarks.skirmishes import Skirmishes

WAYS = ["compiled", "vectorised_numpy", "plain_python"]


@pytest.mark.parametrize("count", [1_000, 100_000])
@pytest.mark.parametrize("way", WAYS)
def test_odds_shift_die_and_result(benchmark, way, count):
    benchmark.group = f"{count:,} combats"
    bulk = Bulk(count)
    expected = bulk.compiled().copy()
    assert np.array_equal(benchmark(getattr(bulk, way)), expected)
    assert len(set(expected)) == 7


@pytest.fixture(scope="module")
def skirmishes():
    return Skirmishes(across=30)


@pytest.mark.parametrize("way", WAYS)
def test_with_losses_and_retreats(benchmark, way, skirmishes):
    benchmark.group = "900 combats with losses and retreats"
    skirmishes.reset()
    expected = np.array(skirmishes.compiled())
    outcome = benchmark.pedantic(getattr(skirmishes, way), setup=skirmishes.reset, rounds=30)
    assert np.array_equal(outcome, expected)
    assert 0 < np.sum(expected[0] == -1) < np.sum(expected[0] != skirmishes.start)
