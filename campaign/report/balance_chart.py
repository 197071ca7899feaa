"""A search for balance as a Matplotlib figure."""

from collections.abc import Collection
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from campaign.engine.events import side_name
from campaign.report.charts import BARS, CLEAR, FAINT, RULE, WIDTH, Chart, dress, finish
from campaign.report.terminal import printable
from campaign.study.balance import Balance
from campaign.study.tuning import Trials

_FRESH = "#b3471d"
_NEIGHBOURS, _CROWDED = 4, 0.15
"""If so many values on each side of the best take up so little of the axis, they get a close-up."""


def plot_balance(found: Balance) -> Figure:
    """The whole range, and beside it the values round the best if they would be crowded."""
    goal, values = found.tuning.goal, list(found.tuning.searched)
    at = values.index(found.nearest)
    near = sorted(values, key=lambda value: abs(value - values[at]))[: 2 * _NEIGHBOURS]
    panels = {f"{side_name(found.side)}'s win rate": values}
    if max(near) - min(near) < _CROWDED * (goal.most - goal.least):
        panels["Close-up"] = near
    figure = Chart(figsize=(WIDTH, 5), layout="constrained")
    for number, (title, shown) in enumerate(panels.items(), 1):
        axes = figure.add_subplot(1, len(panels), number)
        dress(axes, printable(title))
        _draw_curve(axes, found, shown)
    keys = figure.axes[0].get_legend_handles_labels()
    figure.legend(*keys, loc="outside lower center", ncols=3, frameon=False, fontsize=9)
    played = f"{found.scenario.title}: {found.games:,} games, seed {found.seed}"
    return finish(figure, played, found.verdict[0], *(w.split(". ")[0] for w in found.warnings))


def _draw_curve(axes: Axes, found: Balance, shown: Collection[int]) -> None:
    goal = found.tuning.goal
    band = max(0, goal.target - goal.tolerance), min(1, goal.target + goal.tolerance)
    axes.axhspan(*band, color=BARS, alpha=0.25, linewidth=0, label="the target, and its tolerance")
    axes.axhline(goal.target, color=FAINT, linewidth=0.8)
    searched = {"fmt": "o:", "color": CLEAR, "markersize": 4, "linewidth": 1}
    fresh = {"fmt": "D", "color": _FRESH, "markersize": 6, "linewidth": 2, "capsize": 5}
    _draw_rates(axes, found.tuning.searched, shown, label="search, with 95% intervals", **searched)
    _draw_rates(axes, found.tuning.confirmed, shown, label="fresh runs", zorder=3, **fresh)
    axes.set_xlabel(printable(found.option), size=9.5)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y", color=RULE, linewidth=0.5)


def _draw_rates(axes: Axes, trials: Trials, shown: Collection[int], **style: Any) -> None:
    kept = {value: trial for value, trial in trials.items() if value in shown}
    errors = [[abs(it.bounds[end] - it.rate) for it in kept.values()] for end in (0, 1)]
    axes.errorbar(list(kept), [trial.rate for trial in kept.values()], errors, **style)
