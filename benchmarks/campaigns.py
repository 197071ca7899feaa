"""Whole campaigns beside the yardstick, in CPU time on one core."""

import statistics
import time

import campaign
from benchmarks import yardstick
from campaign.catalog import shipped

ROUNDS, GAMES = 5, 200
YARDSTICK_MOVES = 10_000


def measure(scenario: campaign.Scenario, seed: int) -> tuple[float, float]:
    """The mean CPU seconds, and unit moves, of a campaign between the default commanders."""
    started = time.process_time()
    results = [campaign.play(scenario, seed=seed, run=run, log=False) for run in range(GAMES)]
    seconds = (time.process_time() - started) / GAMES
    return seconds, statistics.mean(result.measures.get("unit_moves", 0) for result in results)


def main() -> None:
    for name in shipped():
        scenario = campaign.load(name)
        measure(scenario, seed=0)
        rounds = [
            (yardstick.seconds_per_campaign(1), *measure(scenario, seed))
            for seed in range(1, ROUNDS + 1)
        ]
        slow, fast, moves = map(statistics.mean, zip(*rounds, strict=True))
        print(
            f"{name}: {fast * 1000:.2f} ms a campaign, {slow / fast:,.0f} times faster than the"
            f" yardstick's {slow * 1000:.0f} ms; {moves:,.0f} unit moves to its {YARDSTICK_MOVES:,}"
        )


if __name__ == "__main__":
    main()
