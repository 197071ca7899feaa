"""Commanders' distance fields. They depend on the map alone, so games and variants share them."""

from functools import partial

import numpy as np

from campaign.board.search import SearchPosition, measure_from
from campaign.engine import records
from campaign.engine.kernels import rule
from campaign.engine.position import Common
from campaign.engine.records import NOBODY, Array, Numbers
from campaign.engine.tables import span

FAR = 10_000
"""The distance to what cannot be reached."""
_BUDGET = 6_000_000


class FieldPosition(SearchPosition):
    field_keys: Numbers
    fields: Numbers


def common_fields(hexes: int, wanted: int, reserved: int = 0) -> Common:
    """Room for the fields wanted, as far as a few megabytes go, and for some more."""
    return Common(partial(_field_tables, hexes, reserved + max(1, min(wanted, _BUDGET // hexes))))


def _field_tables(hexes: int, slots: int) -> dict[str, Array]:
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
