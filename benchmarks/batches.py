"""What workers gain a batch, and what `out` costs it in time and memory."""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from unittest import mock

import loky
import numpy as np

import campaign
from campaign.cli.dispatch import dispatch
from campaign.study.plan import Plan
from campaign.study.table import Chunk

NAME = "fredericksburg"
SECONDS = 60
"""How long the batch takes one worker."""


def seconds(runs: int, workers: int, out: Path | None = None) -> tuple[float, float]:
    """A batch's time by the clock, and the part of it that this process spent on games."""
    play, playing = Plan.play, 0.0

    def timed(plan: Plan, hand: Iterable[int]) -> Chunk:
        nonlocal playing
        chunk = play(plan, hand)
        playing += chunk.seconds
        return chunk

    started = time.perf_counter()
    with mock.patch.object(Plan, "play", timed if workers == 1 else play):
        campaign.run(campaign.load(NAME), runs=runs, workers=workers, out=out)
    return time.perf_counter() - started, playing


def ceiling(runs: int) -> float:
    """What this machine gains from a second busy process, with nothing to share out or start."""

    def work() -> float:
        return seconds(runs, 1)[0]

    with loky.ProcessPoolExecutor(2) as pool:
        together(pool.submit, lambda: seconds(200, 1)[0])
        return 2 * work() / together(pool.submit, work)


def together(submit: Callable[..., loky.Future], work: Callable[[], float]) -> float:
    return max(future.result() for future in [submit(work), submit(work)])


def peak_megabytes(runs: int, out: Path) -> float:
    command = [sys.executable, "-m", "benchmarks.batches", str(runs), str(out)]
    return float(subprocess.run(command, capture_output=True, check=True).stdout.split()[-1])


def store_copies(runs: str, out: str) -> None:
    """The whole `run` command, but with rows drawn from 500 real games, to reach a million soon."""
    real = campaign.run(campaign.load(NAME), runs=500, workers=1).table.chunk(0, 500).measures
    dice = np.random.default_rng(1)

    def copies(_plan: Plan, hand: Iterable[int]) -> Chunk:
        numbers = np.array(hand)
        return Chunk(numbers, dice.choice(real, len(numbers)), {}, len(numbers) / 2_000)

    with mock.patch.object(Plan, "play", copies):
        dispatch(["run", NAME, "--runs", runs, "--workers", "1", "--out", out])
    unit = 1e6 if sys.platform == "darwin" else 1e3
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        sizes = (10_000, 100_000, 1_000_000)
        # These come first because a child's peak starts from its parent's.
        for suffix in (".parquet", ".csv"):
            peaks = (peak_megabytes(runs, Path(folder, f"{runs}{suffix}")) for runs in sizes)
            told = (f"{mb:.0f} MB for {runs:,}" for runs, mb in zip(sizes, peaks, strict=True))
            print(f"Peak memory with {suffix}: {', '.join(told)} runs")
        seconds(10, 1)
        runs = int(SECONDS * 200 / seconds(200, 1)[0])
        one, games = seconds(runs, 1, Path(folder, "one.parquet"))
        print(f"One worker, {runs:,} runs to Parquet: {one / games:.3f} times the games' own time")
        two, _ = seconds(runs, 2, Path(folder, "two.parquet"))
        print(f"Two workers: {one / two:.2f} times as fast ({one:.1f} s and {two:.1f} s)")
        print(f"Two unrelated processes: {ceiling(runs // 8):.2f} times as fast")


if __name__ == "__main__":
    store_copies(*sys.argv[1:]) if sys.argv[1:] else main()
