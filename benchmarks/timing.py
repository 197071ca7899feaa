"""Clocks, and the table that the ratios are printed in."""

import resource
import sys
import time
from collections.abc import Callable

import attrs

HEADING = "| Work | Ours | Beside | Ratio | Target | |\n|---|--:|---|--:|--:|---|"


def cpu_seconds(work: Callable[[], object], times: int = 1) -> float:
    """The mean CPU time of a call."""
    started = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - started) / times


def clock_seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def spell(seconds: float) -> str:
    """A time to three figures, in a unit that suits it."""
    for unit, size in (("s", 1.0), ("ms", 1e-3)):
        if seconds >= 0.9995 * size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.3g} µs"


def cost_cell(seconds: float, peak: int | None = None) -> str:
    """A time, with a process's peak memory as the system counts it: by default, this one's."""
    peak = peak or resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"{spell(seconds)}, {peak / (1e6 if sys.platform == 'darwin' else 1e3):,.0f} MB"


@attrs.frozen
class Ratio:
    """A row of the table: our time, and the times of what it is measured beside."""

    work: str
    ours: float
    others: dict[str, float]
    target: float | None = None
    """How many times faster than the fastest of the others it should be."""

    def __str__(self) -> str:
        others = sorted(self.others.items(), key=lambda other: other[1])
        ratio = others[0][1] / self.ours
        cells = [
            self.work,
            spell(self.ours),
            ", ".join(f"{name} {spell(seconds)}" for name, seconds in others),
            f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.3g}",
            f"{self.target:,.4g}" if self.target else "",
            ("met" if ratio >= self.target else "missed") if self.target else "",
        ]
        return f"| {' | '.join(cells)} |"
