"""Batches and studies as Matplotlib figures, made without pyplot."""

import io
import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import PercentFormatter

from campaign.engine.errors import CampaignError
from campaign.engine.result import DRAW
from campaign.report import outcomes
from campaign.report.forest import VARIANTS, Forest, clearest, other_forests, win_forests
from campaign.report.outcomes import Histogram, Slice
from campaign.report.terminal import printable
from campaign.study.results import Batch
from campaign.study.study import Study

INK, FAINT, RULE, BARS, CLEAR = "#1d2229", "#646b75", "#d9d7d0", "#8aa3bd", "#0f5c8c"
WIDTH, _ROW = 11.0, 0.27
"""Inches."""
_MOST_ROWS = 24
"""In each group of a forest plot."""
_DOTS: dict[bool, dict[str, Any]] = {
    True: {"marker": "o", "color": CLEAR},
    False: {"marker": "o", "color": FAINT, "markerfacecolor": "white"},
}


class Chart(Figure):
    """A figure that a notebook shows even if pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        self.savefig(picture := io.BytesIO(), format="png")
        return picture.getvalue()


def plot_batch(batch: Batch) -> Figure:
    """Win rates with their intervals, how the campaigns ended, and each measure's spread."""
    header = batch.header
    if not batch.ended:
        raise CampaignError("there is nothing to plot, as no run has ended")
    summed = outcomes.sum_up(header, ((name, batch.column(name)[None]) for name in header.measures))
    slices, spreads = summed.endings, summed.histograms
    top = 0.9 + _ROW * max(len(slices), len(header.sides) + 1)
    rows = math.ceil(len(spreads) / 4)
    figure = Chart(figsize=(WIDTH, 0.6 + top + 1.5 * rows), layout="constrained")
    upper, lower = figure.subfigures(2, height_ratios=[top, 1.5 * rows or 0.01], squeeze=False).flat
    _draw_wins(upper.add_subplot(1, 2, 1), batch)
    _draw_endings(upper.add_subplot(1, 2, 2), slices)
    for number, (measure, spread) in enumerate(spreads.items(), 1):
        _draw_histogram(lower.add_subplot(rows, 4, number), measure, spread)
    if spreads:
        figure.supxlabel("Shares of runs. The black line is the mean.", size=8.5, color=FAINT)
    return finish(figure, f"{header.title}: {_runs(batch.ended, batch.runs)}, seed {batch.seed}")


def plot_study(study: Study) -> Figure:
    """A forest plot for each side's win rate, and for the measures that changed most widely."""
    forests = win_forests(study)
    room = max(4, math.ceil(len(forests) / 4) * 4) - len(forests)
    forests += [forest for forest in other_forests(study) if forest.any_clear][:room]
    rows = _chosen_rows(forests[: len(study.scenario.sides)])
    across = min(4, len(forests))
    down = math.ceil(len(forests) / across)
    names = [_wrap(name or group, 44) for group, name in rows]
    pitch = _ROW + 0.12 * max(name.count("\n") for name in names)
    figure = Chart(figsize=(WIDTH, 1.1 + down * (0.9 + pitch * len(rows))))
    figure.set_layout_engine("constrained", wspace=0.05)
    for index, forest in enumerate(forests):
        axes = figure.add_subplot(down, across, index + 1)
        _draw_forest(axes, forest, rows)
        _name_rows(axes, names if index % across == 0 else [""] * len(names))
        for text, (_, name) in zip(axes.get_yticklabels(), rows, strict=True):
            text.set_fontweight("normal" if name else "bold")
    keys = [Line2D([], [], **_DOTS[clear]) for clear in (True, False)]
    words = ["a clear change, with its 95% interval", "not clear, given so many comparisons"]
    figure.legend(keys, words, loc="outside lower center", ncols=2, frameon=False, fontsize=9)
    played = (
        f"{len(study.variants)} variants, {_runs(study.pairs.runs, study.runs)}, seed {study.seed}"
    )
    every, shown = sum(map(len, forests[0].groups.values())), sum(bool(name) for _, name in rows)
    cut = f" (the {shown} clearest of {every})" * (shown < every)
    baseline = textwrap.shorten(study.baseline, 90, placeholder="...")
    return finish(figure, f"{study.scenario.title}: {played}", f"Differences from {baseline}{cut}")


def _runs(finished: int, runs: int) -> str:
    failed = f" ({runs - finished:,} more did not end)" * (finished < runs)
    return f"{finished:,} run{'s' * (finished != 1)}{failed}"


def _chosen_rows(wins: Sequence[Forest]) -> list[tuple[str, str]]:
    """Groups and labels, in order. A row with no label heads its group."""
    groups, kept, rows = wins[0].groups, clearest(wins, _MOST_ROWS), []
    for group in groups:
        members = [(group, name) for name in groups[group] if (group, name) in kept]
        rows += [(group, "")] * bool(members and group != VARIANTS) + members
    return rows


def _draw_forest(axes: Axes, forest: Forest, rows: Sequence[tuple[str, str]]) -> None:
    title = forest.title.replace(":", ":\n") if len(forest.title) > 19 else forest.title
    dress(axes, "\n".join(_wrap(line, 19) for line in title.splitlines()), size=9.5)
    axes.axvline(0, color=INK, linewidth=0.8)
    for y, (group, name) in enumerate(rows):
        if name:
            found = forest.groups[group][name]
            style = _DOTS[found.told_apart]
            axes.plot([found.low, found.mean, found.high], [y] * 3, markevery=[1], **style)
        else:
            axes.axhline(y, color=RULE, linewidth=0.8)
    axes.set_xticks(list(forest.ticks), list(forest.ticks.values()))
    axes.set_xlim(forest.reach)
    axes.set_xlabel("percentage points" if forest.percent else "change in the mean", size=8.5)
    axes.grid(axis="x", color=RULE, linewidth=0.5)


def _draw_wins(axes: Axes, batch: Batch) -> None:
    colours = outcomes.side_colours(batch.header.sides)
    rates = [batch.estimates[w if w == DRAW else f"win:{w}"] for w in colours]
    pale = [f"{colour}b0" for colour in colours.values()]
    dress(axes, "Who won, with 95% intervals")
    _draw_shares(axes, colours, [r.mean for r in rates], pale, [r.high for r in rates])
    for y, rate in enumerate(rates):
        axes.plot(np.array([rate.low, rate.high]), [y, y], "|-", color=INK, linewidth=1)


def _draw_endings(axes: Axes, slices: Sequence[Slice]) -> None:
    shares = [part.shares[0] for part in slices]
    dress(axes, "How campaigns ended")
    _draw_shares(axes, [s.name for s in slices], shares, [s.colour for s in slices], shares)


def _draw_shares(
    axes: Axes, names: Iterable[str], shares: list[float], colours: Iterable[str], ends: list[Any]
) -> None:
    """Bars, each with its share written beyond the given end."""
    axes.barh(range(len(shares)), shares, height=0.68, color=list(colours))
    for y, (share, end) in enumerate(zip(shares, ends, strict=True)):
        axes.text(end, y, f"  {share:.1%}", size=9, va="center")
    _name_rows(axes, [_wrap(name, 34) for name in names])
    axes.set_xlim(0, max(ends) * 1.15)
    axes.set_xticks(outcomes.round_ticks(0, min(1, max(ends) * 1.15), most=6))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _draw_histogram(axes: Axes, measure: str, spread: Histogram) -> None:
    dress(axes, _wrap(measure, 28), size=9.5)
    edges = spread.edges
    axes.bar(edges[:-1], spread.shares[0], np.diff(edges), align="edge", color=BARS, ec="w", lw=0.4)
    axes.axvline(spread.means[0], color=INK, linewidth=1)
    axes.set_xticks(list(spread.ticks), list(spread.ticks.values()))
    axes.set_yticks(outcomes.round_ticks(0, spread.shares.max(), most=3))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def dress(axes: Axes, title: str, size: float = 10.5) -> None:
    axes.set_title(title, loc="left", size=size, weight="bold", color=INK)
    axes.spines[["top", "right", "left"]].set_visible(False)
    axes.spines["bottom"].set_color(FAINT)
    axes.tick_params(labelsize=8.5, color=FAINT, labelcolor=INK, left=False)
    axes.set_axisbelow(True)


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names, size=9)
    axes.set_ylim(len(names) - 0.4, -0.6)


def _wrap(words: str, width: int) -> str:
    return textwrap.fill(printable(words), width, max_lines=3, placeholder="...")


def finish(figure: Figure, *title: str) -> Figure:
    """Add the title, and show every user's word as typed, never as mathematics or TeX."""
    figure.suptitle("\n".join(_wrap(line, 110) for line in title), size=12, color=INK)
    for text in figure.findobj(Text):
        text.set(parse_math=False, usetex=False)
    return figure
