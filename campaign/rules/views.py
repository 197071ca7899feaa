"""The parts of a side's view that hex-and-counter games share."""

import functools
from collections.abc import Sequence

from campaign.engine.codes import Names
from campaign.engine.position import Tables
from campaign.engine.view import UnitView

_FIELDS = ["id", "side", "strength", "hex", "pile", "disrupted", "hidden", "unseen", "fitness"]
_unit_view = functools.lru_cache(4096)(UnitView)
"""Most units are as they were at the last look."""


def unit_views(
    names: Names, kinds: Sequence[str], position: Tables, side: str
) -> dict[str, UnitView]:
    """Every unit but those that an enemy has hidden."""
    ids, hexes, sides, places = (names.words[it] for it in ("unit", "hex", "side", "place"))
    enemies = int(position.array("sides")["enemies"][names.number("side", side)])
    rows = position.array("units")[_FIELDS].tolist()
    return {
        ids[n]: _unit_view(
            ids[n],
            sides[owner],
            kinds[n],
            strength,
            hexes.get(at),
            places[-pile] if pile else None,
            disrupted,
            hidden or unseen,
            fitness,
        )
        for n, owner, strength, at, pile, disrupted, hidden, unseen, fitness in rows
        if not ((hidden or unseen) and enemies >> owner & 1)
    }


def weather_of(names: Names, position: Tables) -> str:
    return names.words["condition"][int(position.array("sky")["condition"])]
