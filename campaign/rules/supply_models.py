"""Supply models: which units count as supplied when the rules ask."""

from collections.abc import Mapping
from typing import ClassVar, Protocol

import attrs
import numpy as np
from numpy.typing import NDArray

from campaign.board.search import is_reached
from campaign.engine.kernels import rule
from campaign.engine.position import Layout, State
from campaign.rules.pieces import Pile, army
from campaign.rules.supply import SupplyPosition, trace_supply


class Lines:
    """One side's lines of supply, as a model sees them. Arrays have an entry for each unit."""

    def __init__(self, layout: Layout, state: State, side: int, reach: int) -> None:
        self._layout, self._state, self._side, self._reach = layout, state, side, reach
        first, end = layout.array(state, "sides")[["first", "end"]][side].tolist()
        self._units = layout.array(state, "units")[first:end]

    def traced(self) -> NDArray[np.bool_]:
        """Which units are within the supply range of a supply road, or off the board."""
        _mark_supplied(self._layout.open(self._state), self._side, self._reach)
        return self._units["supplied"].copy()

    def everyone(self) -> NDArray[np.bool_]:
        return np.ones(len(self._units), bool)


class SupplyModel(Protocol):
    """A supply rule. It is frozen, so that all the games of a scenario can share it."""

    def supplied(self, lines: Lines) -> NDArray[np.bool_]:
        """Which of a side's units pass the check at the end of a battle."""


@attrs.frozen
class RoadSupply:
    """The published rule: a short path to a supply road."""

    name: ClassVar[str] = "road"

    def supplied(self, lines: Lines) -> NDArray[np.bool_]:
        return lines.traced()


@attrs.frozen
class NoSupply:
    """Every unit is always supplied."""

    name: ClassVar[str] = "none"

    def supplied(self, lines: Lines) -> NDArray[np.bool_]:
        return lines.everyone()


SUPPLY_MODELS: Mapping[str, SupplyModel] = {m.name: m for m in (RoadSupply(), NoSupply())}


def check_supply(model: SupplyModel, reach: int, side: int, position: SupplyPosition) -> None:
    """Ask a model, and mark each of the side's units with its answer."""
    assert position.state is not None
    lines = Lines(position.layout, position.state, side, reach)
    lines._units["supplied"] = model.supplied(lines)


@rule
def _mark_supplied(position: SupplyPosition, side: int, reach: int) -> None:
    trace_supply(position, side, reach)
    for unit in army(position, side):
        unit.supplied = unit.pile != Pile.BOARD or is_reached(position, position.hexes[unit.hex])
