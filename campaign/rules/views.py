"""The parts of a side's view that hex-and-counter games share."""

import functools
from collections.abc import Sequence

from campaign.engine.codes import Names
from campaign.engine.position import Tables
from campaign.engine.records import Array
from campaign.engine.view import UnitView
from campaign.rules.pieces import Pile

_PILES = {number: name for number, name in Pile.words().items() if number != Pile.BOARD}
_FIELDS = ["id", "side", "strength", "hex", "pile", "disrupted", "hidden", "fitness"]
_unit_view = functools.lru_cache(4096)(UnitView)
"""Most units are as they were at the last look."""


def unit_views(names: Names, kinds: Sequence[str], units: Array, side: str) -> dict[str, UnitView]:
    """Every unit but those that another side has hidden."""
    ids, hexes, sides = names.words["unit"], names.words["hex"], names.words["side"]
    return {
        ids[n]: _unit_view(
            ids[n], sides[owner], kinds[n], strength, hexes.get(hex_), _PILES.get(pile), *marks
        )
        for n, owner, strength, hex_, pile, *marks in units[_FIELDS].tolist()
        if not marks[1] or sides[owner] == side
    }


def weather_of(names: Names, position: Tables) -> str:
    return names.words["condition"][int(position.array("sky")["condition"])]
