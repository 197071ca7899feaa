"""What the `search` commander judges an operational position by."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from campaign.engine.records import NOBODY, Array
from campaign.games.operational.pieces import Berth, Role
from campaign.rules.pieces import Pile

_IN_PLAY = np.isin(range(1 + max(Berth)), [Pile.BOARD, Pile.READY, Pile.AT_SEA, Berth.ABOARD])
_FULL_VALUE = 30
_OVERSEAS = 50
"""Hexes to a place in another theater."""


def gauges(position: Any, side: int) -> tuple[list[float], float]:
    """The same of both camps. Their weights change as the game goes on."""
    units, places = position.array("units"), position.array("objectives")
    enemies = position.array("sides")["enemies"][side]
    units = units[_IN_PLAY[units["pile"]]]
    hostile = enemies >> units["side"] & 1 == 1
    lost = (places["owner"] != NOBODY) & (enemies >> np.maximum(places["owner"], 0) & 1 == 1)
    kept = (places["owner"] != NOBODY) & ~lost
    ours = _camp(position.array("hexes"), units[~hostile], places[kept], places[~kept])
    theirs = _camp(position.array("hexes"), units[hostile], places[lost], places[~lost])
    cursor = position.array("cursor")
    stage = (cursor["turn"] - 1) / max(1, position.array("last_turns")[cursor["theater"]])
    revolted = position.array("course")["revolt_turn"] > 0
    return [*ours, *theirs, float(revolted)], float(stage)


def _camp(hexes: Array, units: Array, held: Array, wanted: Array) -> Iterator[float]:
    strengths, supplies = units["strength"], int(np.sum(units["role"] == Role.SUPPLY.value))
    total = strengths.sum()
    yield np.log(3 + total)
    yield np.log1p(np.count_nonzero(units["fights"]))
    yield from (min(supplies, 1), min(supplies, 3))
    yield strengths[units["starving"] > 0].sum() / (1 + total)
    yield strengths[units["isolated"] | ~units["supplied"]].sum() / (1 + total)
    yield from (held["value"].sum() / _FULL_VALUE, np.sqrt(held["points"].sum()))
    troops = units[units["fights"] & (units["pile"] == Pile.BOARD.value)]
    yield from _pressure(hexes, troops, wanted[~wanted["burnt"]])


def _pressure(hexes: Array, troops: Array, places: Array) -> tuple[float, float]:
    """How far the troops are from the places that they want, and how hard they bear on them."""
    if not (len(troops) and len(places)):
        return 0, 0
    across, down = (hexes[axis][troops["hex"], None] - hexes[axis][places["hex"]] for axis in "qr")
    gaps = (abs(across) + abs(down) + abs(across + down)) / 2
    gaps[troops["theater"][:, None] != hexes["theater"][places["hex"]]] = _OVERSEAS
    weights = troops["strength"] + 0.01
    nearest = gaps.min(axis=1) @ weights / weights.sum()
    return np.log1p(nearest), np.log1p(weights @ (1 / (2 + gaps)) @ places["value"] / _FULL_VALUE)
