"""How often the intervals of a comparison hold the truth, on made-up games whose truth is known."""

import argparse
from collections.abc import Callable, Iterator

import attrs
import numpy as np
from scipy import stats

from campaign.engine.records import Array
from campaign.study import contrasts, precision
from campaign.study.differences import Column, judge, sample

RUNS = (20, 100, 1_000)
type Random = np.random.Generator

_PAIR = next(contrasts.against_baseline([{"a": 0}, {"a": 1}]))
_OUTCOMES = np.array([[1, 0, 1, 0], [1, 1, 0, 0]])
_SQUARE = [{"a": a, "b": b} for a in (0, 1) for b in (0, 1)]
_MAIN, _, _INTERACTION = contrasts.effects(_SQUARE)


@attrs.frozen
class World:
    """One measure in each variant, and the true value of a contrast."""

    play: Callable[[Random, int], Array]
    truth: float
    is_rate: bool = True
    contrast: contrasts.Contrast = _PAIR

    def covers(self, values: Array) -> bool:
        found = sample(self.contrast, Column(values, self.is_rate))
        return abs(found.mean - self.truth) <= found.margin


def flips(both: float, gained: float, lost: float) -> World:
    """Pairs of games: the chance that both are won, only the second, and only the first."""
    chances = [both, gained, lost, 1 - both - gained - lost]
    return World(
        lambda random, runs: _OUTCOMES[:, random.choice(4, runs, p=chances)], gained - lost
    )


def counts(usual: float, chance: float, extra: float) -> World:
    """A Poisson count, to which the variant sometimes adds a geometric number of mean `extra`."""

    def play(random: Random, runs: int) -> Array:
        first = random.poisson(usual, runs)
        added = (random.random(runs) < chance) * random.geometric(1 / extra, runs)
        return np.array([first, first + added])

    return World(play, chance * extra, is_rate=False)


def square(rates: list[float], shared: float, contrast: contrasts.Contrast) -> World:
    """Four variants with these win rates, which share their luck in some of the runs."""

    def play(random: Random, runs: int) -> Array:
        luck = np.where(random.random(runs) < shared, random.random(runs), random.random((4, runs)))
        return (luck < np.array(rates)[:, None]).astype(int)

    return World(play, np.dot(contrast.signs, rates) / contrast.repeats, contrast=contrast)


WORLDS = {
    "Win rate 50% to 60%, 40% of pairs differ": flips(0.35, 0.25, 0.15),
    "Win rate 50% to 52%, 2% of pairs differ": flips(0.5, 0.02, 0),
    "Win rate 50% to 50.3%, 0.3% of pairs differ": flips(0.5, 0.003, 0),
    "Win rate 0.5% to 1.5%": flips(0, 0.015, 0.005),
    "Win rate 99% to 96%": flips(0.96, 0, 0.03),
    "Count of 20, to which half the runs add about 4": counts(20, 0.5, 4),
    "Count of 20, to which 1% of runs add about 5": counts(20, 0.01, 5),
    "Count of 0, to which 2% of runs add about 2": counts(0, 0.02, 2),
    "Count of 0, to which 1% of runs add about 30": counts(0, 0.01, 30),
    "Main effect, win rates 40% to 70%": square([0.4, 0.5, 0.45, 0.7], 0.5, _MAIN),
    "Interaction, win rates 40% to 70%": square([0.4, 0.5, 0.45, 0.7], 0.5, _INTERACTION),
    "Interaction, win rates 1% to 3%": square([0.01, 0.01, 0.01, 0.03], 0.9, _INTERACTION),
}


def coverage(world: World, runs: int, trials: int, random: Random) -> float:
    return float(np.mean([world.covers(world.play(random, runs)) for _ in range(trials)]))


def play_to_precision(world: World, wanted: float, random: Random) -> Array:
    schedule = precision.Schedule(None, wanted)
    values = world.play(random, played := schedule.first())
    while (runs := schedule.next(played, precision.runs_needed([values], wanted))) > played:
        values, played = np.hstack([values, world.play(random, runs - played)]), runs
    return values


def coverage_at_precision(world: World, wanted: float, trials: int, random: Random) -> float:
    studies = (play_to_precision(world, wanted, random) for _ in range(trials))
    return float(np.mean([world.covers(values) for values in studies]))


def least_coverage(runs: int) -> float:
    """The worst coverage of a difference in win rates over a grid of truths, summed exactly."""
    tables = np.array([(g, k) for g in range(runs + 1) for k in range(runs + 1 - g)])
    counted = np.column_stack([tables, runs - tables.sum(axis=1)])
    found = [
        sample(_PAIR, Column(np.repeat(_OUTCOMES[:, 1:], row, axis=1), True)) for row in counted
    ]
    means, margins = np.array([(each.mean, each.margin) for each in found]).T
    chances = [0, *np.geomspace(0.002, 0.1, 20), *np.linspace(0.12, 0.98, 30)]
    return min(
        float(
            stats.multinomial.pmf(counted, runs, [gained, lost, 1 - gained - lost])
            @ (np.abs(means - (gained - lost)) <= margins)
        )
        for gained in chances
        for lost in chances
        if lost <= gained < 0.999 - lost
    )


def false_findings(sides: int, runs: int, trials: int, random: Random) -> float:
    """The share of 2 by 2 studies with ten more measures that find a change where there is none."""
    asked = [*contrasts.against_baseline(_SQUARE), *contrasts.effects(_SQUARE)]

    def columns() -> Iterator[tuple[str, Column]]:
        winners = random.integers(sides, size=(4, runs))
        for side in range(sides):
            yield f"win:{side}", Column((winners == side).astype(int), is_rate=True, is_win=True)
        for number in range(10):
            yield f"count {number}", Column(random.poisson(2**number, (4, runs)), is_rate=False)

    studies = (judge(asked, columns()) for _ in range(trials))
    fooled = [any(d.told_apart for found in study for d in found.values()) for study in studies]
    return float(np.mean(fooled))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=4_000)
    trials, random = parser.parse_args().trials, np.random.default_rng(1)
    print(f"| Truth | {' | '.join(f'{runs:,} runs' for runs in RUNS)} | `precision=0.02` |")
    print("|---|--:|--:|--:|--:|")
    for name, world in WORLDS.items():
        cells = [f"{coverage(world, runs, trials, random):.1%}" for runs in RUNS]
        if world.is_rate:
            cells.append(f"{coverage_at_precision(world, 0.02, trials, random):.1%}")
        print(f"| {name} | {' | '.join(cells)} |{' |' * (not world.is_rate)}", flush=True)
    for runs in RUNS[:2]:
        print(f"Least exact coverage of a win difference, {runs} runs: {least_coverage(runs):.1%}")
    for sides in (2, 7):
        share = false_findings(sides, RUNS[-1], trials // 2, random)
        print(f"Studies of {sides} sides with any false finding: {share:.1%}")


if __name__ == "__main__":
    main()
