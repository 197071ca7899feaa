"""How outcomes were spread, in shapes and colours that stay alike from variant to variant."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, product

import attrs
import numpy as np
from matplotlib import colormaps
from matplotlib.colors import to_hex, to_rgb
from matplotlib.ticker import MaxNLocator

from campaign.engine.records import Array
from campaign.engine.result import DRAW
from campaign.report.batch_tables import coalitions
from campaign.study.header import Header
from campaign.study.results import is_rate

_COLOURS = ("#24598f", "#b5482a", "#2b7a57", "#77509c", "#a87a00", "#12808f", "#b03f78", "#6b5138")
_JOINT, _JOINT_COLOUR, _DRAW_COLOUR = "joint win", "#454b54", "#c9c6bd"
_MOST_BINS = 32
_Tally = Counter[tuple[str, str]]


@attrs.frozen
class Slice:
    """One way for a campaign to end."""

    name: str
    colour: str
    shares: tuple[float, ...]
    """Its share of each variant's runs."""

    @property
    def ink(self) -> str:
        """A colour that can be read on it."""
        return "#ffffff" if np.dot(to_rgb(self.colour), (0.3, 0.59, 0.11)) < 0.55 else "#1d2229"


@attrs.frozen
class Histogram:
    """One measure's values, in bins that all variants share."""

    edges: Array
    shares: Array
    """A row a variant, and a column a bin."""
    means: Array

    @property
    def ticks(self) -> dict[float, str]:
        return {t: f"{t:z,.0f}" for t in round_ticks(self.edges[0], self.edges[-1], whole=True)}

    def place(self, value: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        return float((value - self.edges[0]) / (self.edges[-1] - self.edges[0]))

    def heights(self, variant: int) -> list[list[int]]:
        """A variant's bins and the first variant's, in hundredths of the tallest, rounded up."""
        shares = self.shares[[variant, 0]]
        heights: list[list[int]] = np.ceil(shares / shares.max() * 100).astype(int).tolist()
        return heights


@attrs.frozen
class Outcomes:
    endings: list[Slice]
    histograms: dict[str, Histogram]
    """One for each measure that is neither a yes or no, nor the code of an ending."""


def round_ticks(low: float, high: float, most: int = 4, *, whole: bool = False) -> list[float]:
    """Round numbers between two bounds, for an axis."""
    locator = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1)
    return [float(tick) for tick in locator.tick_values(low, high) if low <= tick <= high]


def side_colours(sides: Sequence[str]) -> dict[str, str]:
    """A colour for each side, and one for a draw."""
    return dict(zip(sides, cycle(_COLOURS))) | {DRAW: _DRAW_COLOUR}


def sum_up(header: Header, columns: Iterable[tuple[str, Array]]) -> Outcomes:
    """`columns` gives each measure in turn, with a row a variant and a column a run."""
    wins, histograms = [], {}
    for name, values in columns:
        if name == header.ending:
            endings = values
        elif name.startswith("win:"):
            wins.append(values.astype(bool))
        elif name != DRAW and not is_rate(header, name):
            histograms[name] = histogram(values)
    tallies = _tallies(header, np.stack(wins), endings)
    if len(header.sides) == 2:
        return Outcomes(list(_by_winner(header, tallies)), histograms)
    return Outcomes(list(_by_coalition(header, tallies) or _by_ending(header, tallies)), histograms)


def histogram(values: Array) -> Histogram:
    """Each bin holds equally many whole numbers, so that none stands taller by rounding."""
    span = math.ceil(np.ptp(values)) + 1
    width = math.ceil(span / _MOST_BINS)
    edges = values.min() - 0.5 + width * np.arange(math.ceil(span / width) + 1)
    shares = [np.histogram(row, edges)[0] / len(row) for row in values]
    return Histogram(edges, np.array(shares), values.mean(axis=1))


def _by_ending(header: Header, tallies: list[_Tally]) -> Iterator[Slice]:
    """A slice for each ending that came about, darker for each later one."""
    endings = list(dict.fromkeys(header.ending_names))
    for ending, depth in zip(endings, np.linspace(0.2, 0.95, len(endings)), strict=True):
        if keys := {key for tally in tallies for key in tally if key[1] == ending}:
            yield _slice(ending, to_hex(colormaps["YlOrBr"](depth)), keys, tallies)


def _by_coalition(header: Header, tallies: list[_Tally]) -> list[Slice]:
    """A slice for each coalition and ending, or none if sides win alone."""
    seen = sorted({key for tally in tallies for key in tally})
    colours = side_colours(coalitions(winner for winner, _ in seen))
    if len(colours) == 1:
        return []
    endings = sorted({ending for _, ending in seen}, key=header.ending_names.index)
    slices = []
    for winner, ending in seen:
        colour = _tint(colours[winner], (endings.index(ending) + 1) / len(endings))
        slices.append(_slice(f"{winner}: {ending}", colour, {(winner, ending)}, tallies))
    return slices


def _by_winner(header: Header, tallies: list[_Tally]) -> Iterator[Slice]:
    """Two sides stand at opposite ends, each paler towards the draws in the middle."""
    seen = {key for tally in tallies for key in tally}
    endings = list(dict.fromkeys(header.ending_names))
    won = [ending for ending in endings if any(e == ending and w != DRAW for w, e in seen)]
    colours = side_colours(header.sides) | {_JOINT: _JOINT_COLOUR}
    first, second = header.sides
    order = [*product([first], reversed(endings)), *product([DRAW, _JOINT, second], endings)]
    for winner, ending in filter(seen.__contains__, order):
        depth = 1 if winner == DRAW else (won.index(ending) + 1) / len(won)
        name = ending if ending == winner else f"{winner}: {ending}"
        yield _slice(name, _tint(colours[winner], depth), {(winner, ending)}, tallies)


def _tallies(header: Header, won: Array, endings: Array) -> list[_Tally]:
    """Each variant's runs by winner and ending. Two sides of two are a joint win."""
    sides, names = header.sides, header.ending_names
    who = np.tensordot(1 << np.arange(len(sides)), won, 1)
    winners = {
        bits: "+".join(sorted(it for n, it in enumerate(sides) if bits >> n & 1)) or DRAW
        for bits in np.unique(who).tolist()
    }
    winners |= {0b11: _JOINT} if len(sides) == 2 else {}
    return [
        Counter((winners[w], names[e]) for w, e in zip(ws.tolist(), es.tolist(), strict=True))
        for ws, es in zip(who, endings, strict=True)
    ]


def _slice(name: str, colour: str, keys: set[tuple[str, str]], tallies: list[_Tally]) -> Slice:
    shares = (sum(tally[key] for key in keys) / tally.total() for tally in tallies)
    return Slice(name, colour, tuple(shares))


def _tint(colour: str, depth: float) -> str:
    """The colour itself at depth 1, and paler towards 0."""
    red, green, blue = (1 - (1 - part) * (0.12 + 0.88 * depth) for part in to_rgb(colour))
    return to_hex((red, green, blue))
