"""Contrasts: the sums and differences of variants that a study reports."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

import attrs

DIFFERENCE, MAIN, INTERACTION = "difference", "main", "interaction"

type Levels = Mapping[str, str | int | float]
"""The value of each factor in one variant."""


@attrs.frozen
class Contrast:
    """What a change does: the variants with it less those without, averaged over the rest."""

    kind: str
    change: Levels
    """The values that stand in for the baseline's."""
    signs: tuple[int, ...] = attrs.field(repr=False)
    """For each variant, 1 if it is added, -1 if it is taken away, or 0."""

    @property
    def repeats(self) -> int:
        """How many settings of the other factors it averages."""
        return self.signs.count(1) // (2 if self.kind == INTERACTION else 1)


def against_baseline(grid: Sequence[Levels]) -> Iterator[Contrast]:
    """Each variant but the first, less the first."""
    for index, levels in enumerate(grid[1:], 1):
        change = {name: value for name, value in levels.items() if value != grid[0][name]}
        signs = (-1, *(int(other == index) for other in range(1, len(grid))))
        yield Contrast(DIFFERENCE, change, signs)


def effects(grid: Sequence[Levels]) -> Iterator[Contrast]:
    """With several factors, each value's main effect, then the interaction of each pair."""
    values = {name: list(dict.fromkeys(levels[name] for levels in grid)) for name in grid[0]}
    factors = [name for name in values if len(values[name]) > 1]
    if len(factors) < 2:
        return
    for size, kind in ((1, MAIN), (2, INTERACTION)):
        for names in itertools.combinations(factors, size):
            for chosen in itertools.product(*(values[name][1:] for name in names)):
                change = dict(zip(names, chosen, strict=True))
                yield Contrast(kind, change, tuple(_sign(each, grid[0], change) for each in grid))


def _sign(levels: Levels, baseline: Levels, change: Levels) -> int:
    sign = 1
    for name, value in change.items():
        sign *= (levels[name] == value) - (levels[name] == baseline[name])
    return sign
