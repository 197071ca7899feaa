"""What the `search` commander judges a position by."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from campaign.games.fredericksburg.pieces import UNION, Kind
from campaign.games.fredericksburg.rules.victory import points_of
from campaign.rules.pieces import FULLY_FIT, Pile

_CLEAR_LEAD = 6


def gauges(position: Any, side: int) -> tuple[list[float], float]:
    """The points, and the state of both armies. Their weights change through a battle's day."""
    points, course, rules = (
        position.layout.entry(points_of),
        position.array("course"),
        position.array("rules"),
    )
    lead = points(position, side) - points(position, 1 - side)
    standing = [
        2 * np.clip(lead / _CLEAR_LEAD, -1, 1),
        np.sign(lead),
        position.array("now")["day"] / rules["last_day"],
        course["initiator"] == side,
        min(int(course["battles"]), 2) / 2,
    ]
    sequence = position.array("sequence")
    turn = sequence["turn"][position.array("now")["tick"] % len(sequence)]
    return [*standing, *_army(position, side), *_army(position, 1 - side)], (turn + 1) / rules[
        "turns"
    ]


def _army(position: Any, side: int) -> Iterator[float]:
    """Each is scaled to be about 1 when it matters."""
    units, sides, hexes = position.array("units"), position.array("sides"), position.array("hexes")
    units = units[sides["first"][side] : sides["end"][side]]
    factors, piles = units["strength"] * (units["fitness"] / FULLY_FIT), units["pile"]
    afield, raiding = piles == Pile.BOARD.value, piles == sides["base"][1 - side]
    lost = (piles == Pile.WRECKED.value) | (piles == Pile.ELIMINATED.value)
    over, leaders = afield & (units["bank"] != side), units["kind"] == Kind.HEADQUARTERS.value
    rows = 2 * hexes["r"][units["hex"]] + hexes["q"][units["hex"]]
    first, last = (2 * hexes["r"][end] + hexes["q"][end] for end in (0, -1))
    south = (rows - first) / max(1, last - first)
    depth = (south if side == UNION else 1 - south) ** 3 * over
    yield from (factors @ afield / 100, factors @ lost / 30, factors @ units["disrupted"] / 30)
    yield from (factors @ over / 50, factors @ depth / 20, factors @ raiding / 20)
    yield from (depth @ leaders / 2, np.max(depth * units["fights"]))
    yield from (float(np.sum(leaders & raiding)) / 2, float(np.sum(leaders & lost)))
    yield np.count_nonzero(units["crossings"]) / 3
