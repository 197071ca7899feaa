"""Simulated ladders and curves whose truth is known. Run it to print the manual's tables."""

from collections import Counter

import numpy as np

from campaign.study import ratings
from campaign.study.matches import shares_of
from campaign.study.seating import lineups_of
from campaign.study.tuning import Goal, Trial, tune

LADDERS = {
    "Two seats, ratings 0, 100 and -200": ([0, 100, -200], [80, -80], 0.5),
    "The same, with all luck shared in a run": ([0, 100, -200], [80, -80], 1),
    "Two seats, ratings 0 and 800": ([0, 800], [80, -80], 0.5),
    "Seven seats, ratings 0 and 150": ([0, 150], [200, 100, 0, 0, -50, -100, -150], 0.5),
}
CURVES = {
    "Rises gently": lambda x: 0.3 + x / 250,
    "Falls steeply": lambda x: 1 / (1 + np.exp((x - 71) / 3)),
    "A hump that reaches 60%": lambda x: 0.2 + 0.4 * np.exp(-(((x - 43) / 6) ** 2)),
    "Jumps from 35% to 65%": lambda x: 0.35 if x < 58 else 0.65,
    "Flat at 35%": lambda x: 0.35,
    "Flat at 44%, just outside": lambda x: 0.44,
    "Flat at 46%, just inside": lambda x: 0.46,
}


def simulate_ladder(rated, advantages, shared, runs, random):
    """Who sat where, and the shares. `shared` is the chance that a game has its run's luck."""
    seated = np.array(lineups_of(range(len(rated)), len(advantages)))
    strength = (np.array(rated)[seated] + advantages) / ratings.ELO
    luck = np.where(
        random.random((runs, len(seated), 1)) < shared,
        random.gumbel(size=(runs, 1, len(advantages))),
        random.gumbel(size=(runs, *seated.shape)),
    )
    played = strength + luck
    return seated, shares_of(played == played.max(axis=2, keepdims=True))


def holds(estimate, truth):
    above = estimate.low is None or estimate.low <= truth
    return above and (estimate.high is None or truth <= estimate.high)


def coverage(rated, advantages, shared, runs, ladders):
    """How often the ratings' intervals held the truth, and how often the seats' did."""
    random, policies, seats = np.random.default_rng(1), [], []
    for seed in range(ladders):
        found = ratings.rate(*simulate_ladder(rated, advantages, shared, runs, random), seed)
        policies += map(holds, found[0][1:], rated[1:], strict=True)
        seats += map(holds, found[1], advantages, strict=True)
    return np.mean(policies), np.mean(seats)


def tune_curve(curve, seed, games=10_000, least=0, most=100):
    """Half the runs have the same luck at every value."""

    def stage(number):
        def play(value, runs):
            shared = np.random.default_rng([seed, number]).random((runs, 2))
            own = np.random.default_rng([seed, number, 1, value - least]).random(runs)
            luck = np.where(shared[:, 0] < 0.5, shared[:, 1], own)
            return Trial.of((luck < curve(value)).astype(float))

        return play

    return tune(Goal(0.5, 0.05, least, most, least, games), stage(0), stage(1))


def outcomes(curve, searches):
    """An outcome counts as wrong if what it claims is false."""
    counts = Counter()
    reachable = any(abs(curve(value) - 0.5) <= 0.05 for value in range(101))
    for seed in range(searches):
        tuning = tune_curve(curve, seed)
        is_near = abs(curve(tuning.nearest) - 0.5) <= 0.05
        is_right = {"found": is_near, "unsettled": True}.get(tuning.outcome, not reachable)
        counts[tuning.outcome if is_right else "wrong"] += 1
    return counts


if __name__ == "__main__":
    for name, curve in CURVES.items():
        print(name, dict(outcomes(curve, 200)), flush=True)
    for name, truth in LADDERS.items():
        for runs in (20, 200):
            shown = ", ".join(f"{share:.1%}" for share in coverage(*truth, runs, 200))
            print(f"{name}; {runs} runs: {shown}", flush=True)
