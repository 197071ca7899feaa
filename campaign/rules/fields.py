"""Distance fields for commanders. They depend on the map alone, so they outlive a game."""

import numpy as np

from campaign.board.search import SearchPosition, measure_from
from campaign.engine import records
from campaign.engine.kernels import rule
from campaign.engine.records import NOBODY, Array, Numbers
from campaign.engine.tables import span

FAR = 10_000
"""The distance to what cannot be reached."""
_BUDGET = 6_000_000


class FieldPosition(SearchPosition):
    field_keys: Numbers
    fields: Numbers


def field_scratch(hexes: int, wanted: int, reserved: int = 0) -> dict[str, Array]:
    """Room for the fields wanted, as far as a few megabytes go, and for some more."""
    slots = reserved + max(1, min(wanted, _BUDGET // hexes))
    return {
        "field_keys": records.numbers(slots, NOBODY),
        "fields": np.zeros(slots * hexes, np.int16),
    }


@rule
def field_in(position: FieldPosition, slot: int) -> Numbers:
    size = len(position.hexes)
    return span(position.fields, slot * size, (slot + 1) * size)


@rule
def fill_field(position: FieldPosition, slot: int, key: int, goal: int) -> None:
    """Keep in a slot the distances from a goal, for `position.going`."""
    measure_from(position, position.hexes[goal], field_in(position, slot), FAR)
    position.field_keys[slot] = key
