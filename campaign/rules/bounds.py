"""What the saved games of hex-and-counter rulesets must keep to."""

from collections.abc import Collection, Mapping

import numpy as np

from campaign.engine.codes import Names
from campaign.engine.position import Tables
from campaign.engine.records import NOBODY, NOWHERE
from campaign.engine.setup import Bounds
from campaign.rules.pieces import FULLY_FIT, Pile

WEATHER_EFFECTS = ("weather_memory",)


def hex_bounds(names: Names, limits: Mapping[str, range], constants: Collection[str]) -> Bounds:
    """A ruleset's own, with those of the tables that all share."""
    conditions = range(len(names.words["condition"]))
    shared = {
        "units.hex": places(names),
        "units.next": counters(names),
        "units.pile": range(len(Pile)),
        "units.fitness": range(FULLY_FIT + 1),
        "sky.condition": conditions,
        "sky.forced": conditions,
    }
    fixed = ("units.id", "units.formation", "sides.first", "sides.end")
    return Bounds(shared | dict(limits), {*fixed, *constants}, is_each_in_one_place)


def places(names: Names) -> range:
    """Any hex, or NOWHERE."""
    return range(NOWHERE, len(names.words["hex"]))


def counters(names: Names) -> range:
    """Any unit, or NOBODY."""
    return range(NOBODY, len(names.words["unit"]))


def is_each_in_one_place(tables: Tables) -> bool:
    units = tables.array("units")
    return np.array_equal(units["pile"] == Pile.BOARD.value, units["hex"] != NOWHERE)
