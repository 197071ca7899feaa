"""Whole combat tables as stacked bars, a bar for each column."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from campaign.engine.errors import CampaignError
from campaign.odds.attacks import Table
from campaign.report.charts import Chart
from campaign.report.terminal import printable

MOST_TABLES = 4
_LEAST_LABELLED = 0.05


def plot_tables(tables: Sequence[Table], modifier: int) -> Figure:
    """Blue is good for the attacker, and red is bad."""
    if len(tables) > MOST_TABLES:
        raise CampaignError(f"a chart holds at most {MOST_TABLES} tables, not {len(tables)}")
    widths = [min(max(4.5, 0.5 * len(table.printed.columns)), 20) for table in tables]
    figure = Chart(figsize=(0.8 + sum(widths), 4.8), layout="constrained")
    panels = figure.subplots(1, len(tables), sharey=True, squeeze=False, width_ratios=widths)
    for axes, table in zip(panels.flat, tables, strict=True):
        _draw(axes, table, modifier)
    panels.flat[0].set_ylabel("Chance of each result (%)")
    return figure


def _draw(axes: Axes, table: Table, modifier: int) -> None:
    columns, results = table.columns(modifier=modifier), table.printed.results
    seen = {name for chances in columns.values() for name in chances}
    names = sorted(seen, key=lambda name: (-results[name].merit, name))
    bottoms, handles = np.zeros(len(columns)), []
    for rank, name in enumerate(names):
        merit = results[name].merit
        shares = np.array([float(chances.get(name, 0)) for chances in columns.values()])
        ties = sum(results[other].merit == merit for other in names[:rank])
        style: dict[str, Any] = {"color": _colour(merit), "hatch": "/" * ties, "edgecolor": "white"}
        bars = axes.bar(list(columns), shares, 0.86, bottoms, **style)
        labels = [f"{100 * share:.0f}" if share >= _LEAST_LABELLED else "" for share in shares]
        ink = "white" if abs(merit) > 2 else "black"
        axes.bar_label(bars, labels, label_type="center", size=8, color=ink)
        bottoms = bottoms + shares
        handles.append(bars)
    rules = [table.printed.thrown + f" {modifier:+}" * bool(modifier), *["cards"] * table.cards]
    title = f"{table.name} ({', '.join(rules)}; {table.printed.provenance})"
    axes.set_title(printable(title), loc="left", size=11, parse_math=False)
    axes.set_ylim(0, 1)
    axes.yaxis.set_major_formatter(PercentFormatter(1, symbol=""))
    axes.spines[["top", "right"]].set_visible(False)
    key = axes.legend(
        handles,
        map(printable, names),
        loc="upper center",
        bbox_to_anchor=(0.5, -0.07),
        ncols=min(6, len(names)),
        frameon=False,
        columnspacing=1,
        handlelength=1.2,
        fontsize=9,
    )
    for text in key.get_texts():
        text.set_parse_math(False)


def _colour(merit: int) -> Any:
    return colormaps["RdBu"](0.5 + np.clip(merit, -4, 4) * 0.11) if merit else "#cfcdc6"
