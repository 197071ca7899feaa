"""Rolling many combats on a table, by the compiled rules of play."""

from typing import Any

import numpy as np

from campaign.engine import records
from campaign.engine.dice import mix
from campaign.engine.errors import CampaignError
from campaign.engine.options import whole
from campaign.engine.play import LARGEST_KEY
from campaign.engine.position import Layout, Position
from campaign.engine.records import Array
from campaign.odds.attacks import AUTOMATIC, MOST_FACTORS, MOST_SHIFT, Table
from campaign.rules.bulk import resolve_in_bulk


def resolve(table: Table, attacks: Any, defences: Any, shifts: Any, seed: int) -> Array:
    try:
        given = np.broadcast_arrays(*np.atleast_1d(attacks, defences, shifts))
    except ValueError:
        raise CampaignError("attacks, defences and shifts must be of one length") from None
    state = {
        "attacks": _numbers("attacks", given[0], 1, MOST_FACTORS),
        "defences": _numbers("defences", given[1], 1, MOST_FACTORS),
        "shifts": _numbers("shifts", given[2], -MOST_SHIFT, MOST_SHIFT),
        "results": records.numbers(given[0].size),
    }
    fixed = table.printed.tables(table.leftovers, table.cards)
    layout = Layout(state=state, fixed=fixed, scratch={}, lay_out=lambda _: None)
    # `layout.open` would make a cycle, and leave these arrays to the garbage collector.
    position: Any = Position(layout)
    position.show(layout.start)
    resolve_in_bulk(position, mix(0, whole(seed, 0, LARGEST_KEY, "seed")))
    results = position.array("results")
    if table.sure_ratio:
        sure = state["attacks"] >= table.sure_ratio * state["defences"]
        results[sure] = len(table.printed.results)
    # TOO_WEAK, being -1, takes the last name.
    names = np.array([*table.printed.results, AUTOMATIC, ""], object)
    return np.reshape(names[results], given[0].shape)


def _numbers(name: str, values: Array, least: int, most: int) -> Array:
    if values.size and (
        values.dtype.kind not in "iu" or values.min() < least or values.max() > most
    ):
        raise CampaignError(f"{name} must be whole numbers from {least:,} to {most:,}")
    return values.astype(np.int32).ravel()
