"""What a batch adds to its games, and what a second worker gains it."""

import functools
from collections.abc import Iterator

import loky

import campaign
from benchmarks.timing import Ratio, clock_seconds, cpu_seconds

SHORT_GAMES, ROUNDS = 10_000, 7
SECONDS = 60
"""How long the shared batch takes one worker."""


def overhead() -> Iterator[Ratio]:
    """The shortest game shipped. The loop keeps nothing."""
    scenario = campaign.load("origins-europe")

    def loop() -> None:
        for run in range(SHORT_GAMES):
            campaign.play(scenario, run=run, log=False)

    batch = functools.partial(campaign.run, scenario, runs=SHORT_GAMES, workers=1)
    batch(runs=100)
    rounds = [(cpu_seconds(batch), cpu_seconds(loop)) for _ in range(ROUNDS)]
    ours, bare = map(min, zip(*rounds, strict=True))
    yield Ratio(
        f"A batch of {SHORT_GAMES:,} `origins-europe`", ours, {"a bare loop": bare}, 1 / 1.05
    )


def _seconds(runs: int, workers: int = 1) -> float:
    scenario = campaign.load("fredericksburg")
    return clock_seconds(lambda: campaign.run(scenario, runs=runs, workers=workers))


def workers() -> Iterator[Ratio]:
    """By the clock, with the worker's start. Unrelated processes show the machine's limit."""
    _seconds(50)
    runs = int(SECONDS * 300 / _seconds(300))
    one = _seconds(runs)
    yield Ratio(f"Two workers, {runs:,} `fredericksburg`", _seconds(runs, 2), {"one": one}, 1.9)
    with loky.ProcessPoolExecutor(2) as pool:
        list(pool.map(_seconds, [300, 300]))
        apart = sum(pool.map(_seconds, [runs // 4] * 2))
    yield Ratio("Two unrelated processes, at their pace", apart, {"one": one})
