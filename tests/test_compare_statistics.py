"""A comparison's intervals and findings, on made-up games whose truth is known."""

import numpy as np
import pytest
from scipy import stats

from benchmarks import coverage
from campaign.study import contrasts, precision
from campaign.study.differences import Column, holm, judge

PAIR = list(contrasts.against_baseline([{"a": 0}, {"a": 1}]))
UNSEEN = "Count of 0, to which 1% of runs add about 30"


@pytest.fixture
def random():
    return np.random.default_rng(1)


def win_difference(values):
    return judge(PAIR, [("win", Column(np.array(values), True, True))])[0]["win"]


@pytest.mark.parametrize("runs", [5, 40])
def test_a_difference_in_win_rates_is_covered_95_times_in_100_at_worst(runs):
    assert coverage.least_coverage(runs) >= 0.95


@pytest.mark.parametrize("name", coverage.WORLDS)
def test_intervals_cover(name, random):
    runs = 1000 if name == UNSEEN else 200
    assert coverage.coverage(coverage.WORLDS[name], runs, 1000, random) >= 0.935


def test_intervals_are_no_wider_than_they_need_be(random):
    assert coverage.coverage(coverage.flips(0.35, 0.25, 0.15), 1000, 1000, random) <= 0.965


@pytest.mark.parametrize("gained", [0.005, 0.03, 0.3])
def test_intervals_cover_when_precision_ends_the_study(gained, random):
    world = coverage.flips(0, gained, 0)
    assert coverage.coverage_at_precision(world, 0.02, 600, random) >= 0.935


def test_a_streak_of_like_games_does_not_end_a_study():
    assert precision.runs_needed([np.zeros((2, 400), int)], 0.01) > 700


@pytest.mark.parametrize("wanted", [0.2, 0.05, 0.01])
def test_enough_runs_always_give_the_precision(wanted, random):
    for _ in range(100):
        world = coverage.flips(*random.dirichlet([0.3] * 4)[:3])
        values = coverage.play_to_precision(world, wanted, random)
        found = win_difference(values)
        assert found.high - found.low <= 2 * wanted
        rate = stats.binomtest(int(values[0].sum()), values.shape[1]).proportion_ci()
        assert rate.high - rate.low <= 2 * wanted


@pytest.mark.parametrize("is_rate", [True, False])
def test_no_pair_differs_and_still_there_is_an_interval(is_rate):
    found = judge(PAIR, [("m", Column(np.ones((2, 1000), int), is_rate))])[0]["m"]
    rule_of_three = 3 / 1000
    assert found.low == -found.high < -rule_of_three
    assert not found.told_apart


def test_a_difference_in_rates_stays_within_1():
    found = win_difference([[0, 0], [1, 1]])
    assert (found.low, found.mean, found.high) == (-1, 1, 1)


def test_holm_steps_down_and_stops_at_the_first_that_fails():
    assert holm([0.04, 0.001, 0.03, 0.015], 0.05) == 0.025
    assert holm([0.04, 0.001], 0.05) == 0.05


@pytest.mark.parametrize("sides", [2, 7])
def test_a_study_of_nothing_seldom_finds_something(sides, random):
    assert coverage.false_findings(sides, 200, 150, random) <= 0.07


def test_the_runs_said_to_settle_a_difference_do_so_four_times_in_five(random):
    typical = np.repeat([[0, 1, 0], [1, 0, 0]], [25, 15, 60], axis=1)
    runs = win_difference(typical).runs_to_settle
    world = coverage.flips(0, 0.25, 0.15)
    settled = [win_difference(world.play(random, runs)).told_apart for _ in range(500)]
    assert np.mean(settled) == pytest.approx(0.8, abs=0.05)


def test_effects_of_three_factors_average_over_the_others():
    grid = [{"a": a, "b": b, "c": c} for a in (0, 1, 2) for b in (0, 1) for c in (0, 1)]
    values = np.array([[3 * g["a"] + 5 * g["b"] + 8 * (g["a"] == 2) * g["c"]] for g in grid])
    asked = list(contrasts.effects(grid))
    found = judge(asked, [("m", Column(values, is_rate=False))])
    means = {tuple(c.change.items()): f["m"].mean for c, f in zip(asked, found, strict=True)}
    assert {change: mean for change, mean in means.items() if mean} == {
        (("a", 1),): 3,
        (("a", 2),): 6 + 8 / 2,
        (("b", 1),): 5,
        (("c", 1),): pytest.approx(8 / 3),
        (("a", 2), ("c", 1)): 8,
    }
