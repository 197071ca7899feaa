"""Paired differences, and which of them are told apart from none once all are counted."""

from collections.abc import Iterable, Mapping, Sequence

import attrs
import numpy as np

from campaign.engine.records import Array
from campaign.study.contrasts import Contrast
from campaign.study.intervals import Sample, span_of

WINS_LEVEL, OTHERS_LEVEL = 0.04, 0.01
"""A study takes a 5% risk of any false finding, and spends most of it on who wins."""
POINT = 0.01
"""The least change in a win rate that is thought worth more runs."""


@attrs.frozen
class Column:
    """One measure in every variant: a row a variant, and a column a run."""

    values: Array
    is_rate: bool
    is_win: bool = False

    @property
    def span(self) -> float:
        """How far apart two games can be: 1 for a rate."""
        return 1 if self.is_rate else span_of(self.values)


@attrs.frozen
class Difference:
    """A mean difference over the same runs, with a 95% interval for it on its own."""

    mean: float
    low: float
    high: float
    told_apart: bool
    """Whether it is clearly not 0, allowing for every other comparison in the study."""
    p_value: float
    """Before that allowance."""
    runs_to_settle: int | None
    """For a win rate not told apart, about how many runs in all would show a change of the size
    seen, or of one point if that is more. None if those have been played."""


def judge(
    contrasts: Sequence[Contrast], columns: Iterable[tuple[str, Column]]
) -> list[dict[str, Difference]]:
    """For each contrast, the difference that it makes to each measure."""
    samples: dict[str, list[Sample]] = {}
    rates, wins = set(), {}
    for name, column in columns:
        samples[name] = [sample(contrast, column) for contrast in contrasts]
        if column.is_rate:
            rates.add(name)
        if column.is_win:
            wins[name] = column.values
    questions = _questions(wins)
    wins_bar = holm([s.p_value for name in questions for s in samples[name]], WINS_LEVEL)
    others = [s.p_value for name in samples if name not in wins for s in samples[name]]
    others_bar = holm(others, OTHERS_LEVEL)
    return [
        {
            name: _difference(
                samples[name][index],
                wins_bar if name in wins else others_bar,
                limit=_most(contrast) if name in rates else np.inf,
                is_win=name in wins,
            )
            for name in samples
        }
        for index, contrast in enumerate(contrasts)
    ]


def sample(contrast: Contrast, column: Column) -> Sample:
    """A contrast taken run by run, so that luck which the variants share drops out."""
    total = sum(sign * row for sign, row in zip(contrast.signs, column.values, strict=True) if sign)
    values = np.divide(total, contrast.repeats)
    return Sample.of(values, column.span * _most(contrast) + abs(float(np.median(values))))


def holm(p_values: Sequence[float], level: float) -> float:
    """Holm's step-down: the bar that p-values must be under, for this risk of any false one."""
    for rank, p_value in enumerate(sorted(p_values)):
        if p_value >= (bar := level / (len(p_values) - rank)):
            return bar
    return level


def _questions(wins: Mapping[str, Array]) -> list[str]:
    """If one of two sides always wins, their win rates are a single question."""
    mirrored = len(wins) == 2 and bool(np.all(sum(wins.values()) == 1))
    return list(wins)[: 1 if mirrored else None]


def _most(contrast: Contrast) -> float:
    """The most that a contrast of rates can be."""
    return contrast.signs.count(1) / contrast.repeats


def _difference(found: Sample, bar: float, *, limit: float, is_win: bool) -> Difference:
    margin, p_value = found.margin, found.p_value
    told_apart = p_value < bar
    needed = found.runs_to_show(max(abs(found.mean), POINT), bar) if is_win else 0
    return Difference(
        found.mean,
        max(found.mean - margin, -limit),
        min(found.mean + margin, limit),
        told_apart,
        p_value,
        needed if needed > found.runs and not told_apart else None,
    )
