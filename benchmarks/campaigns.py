"""Whole campaigns beside the yardstick, in CPU time on one core."""

import statistics
import time
from collections.abc import Iterator

import campaign
from benchmarks import yardstick
from benchmarks.timing import Ratio

ROUNDS = 5
CAMPAIGNS = {
    "fredericksburg": (200, 100),
    "afrika-korps": (100, 100),
    "red-guard": (40, 100),
    "ice-war": (40, 100),
    "origins": (1_000, 1_500),
}
"""The games in a round, and the target."""


def measure(scenario: campaign.Scenario, seed: int, games: int) -> tuple[float, float]:
    """The mean CPU seconds, and unit moves, of a campaign between the default commanders."""
    started, moves = time.process_time(), 0
    for run in range(games):
        moves += campaign.play(scenario, seed=seed, run=run, log=False).measures.get(
            "unit_moves", 0
        )
    return (time.process_time() - started) / games, moves / games


def ratios() -> Iterator[Ratio]:
    """A campaign that misses its target may match Fredericksburg's cost of a move instead."""
    a_move = {}
    for name, (games, target) in CAMPAIGNS.items():
        scenario = campaign.load(name)
        measure(scenario, 0, games // 4)
        rounds = [
            (yardstick.seconds_per_campaign(1), *measure(scenario, seed, games))
            for seed in range(1, ROUNDS + 1)
        ]
        slow, fast, moves = map(statistics.mean, zip(*rounds, strict=True))
        yield Ratio(f"A campaign of `{name}`", fast, {"the yardstick": slow}, target)
        if moves and a_move and slow / fast < target:
            yield Ratio(f"Or each of its {moves:,.0f} unit moves", fast / moves, a_move, 1)
        if not a_move:
            a_move = {f"each of Fredericksburg's {moves:,.0f},": fast / moves}
