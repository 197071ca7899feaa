"""Supply models: how fit each unit is from date to date, and which pass a battle's last check."""

import datetime
from typing import Any

import attrs
import numpy as np
from numpy.typing import ArrayLike, NDArray

from campaign.board.search import is_reached
from campaign.engine.clock import DAY
from campaign.engine.codes import Names
from campaign.engine.dice import Dice, Stream
from campaign.engine.errors import CampaignError
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.models import BuiltIn, Model, describe, own_copy, parameter
from campaign.engine.options import whole
from campaign.engine.records import NOBODY, Array
from campaign.rules.events import FITNESS
from campaign.rules.pieces import FULLY_FIT, Pile, army
from campaign.rules.supply import SupplyPosition, trace_supply

SUPPLY_EFFECTS = ("unit_memory", "side_memory", "units.fitness", "units.attacks")
_FURTHEST = 1_000_000


def supply_state(units: int, sides: int) -> dict[str, Array]:
    """What a game keeps for its supply model."""
    return {"unit_memory": np.zeros(units), "side_memory": np.zeros(8 * sides)}


class Lines(Dice):
    """One side's supply, as a model sees it. Each array has an entry for each of its units."""

    def __init__(self, position: Any, side: int, quartermaster: Quartermaster) -> None:
        super().__init__(position, Stream.SUPPLY, side)
        self._side, self._quartermaster = side, quartermaster
        own = self._table("sides")[side]
        self._span = slice(int(own["first"]), int(own["end"]))
        self._units = self._table("units")[self._span]

    @property
    def side(self) -> str:
        return self._quartermaster.names.words["side"][self._side]

    @property
    def date(self) -> datetime.date:
        return self._quartermaster.first + datetime.timedelta(self._state.words[DAY])

    @property
    def weather(self) -> str:
        return self._quartermaster.names.words["condition"][int(self._table("sky")["condition"])]

    @property
    def units(self) -> list[str]:
        """The units' ids."""
        return [self._quartermaster.names.words["unit"][id_] for id_ in self._units["id"].tolist()]

    @property
    def on_board(self) -> Array:
        return np.array(self._units["pile"] == Pile.BOARD.value)

    @property
    def attacks(self) -> Array:
        """Attacks and bombardments made since the model was last asked."""
        return self._units["attacks"].astype(int)

    @property
    def formation(self) -> Array:
        """The index, in these arrays, of the unit that heads each one's corps or division."""
        heads = self._units["formation"]
        return np.where(heads == NOBODY, self._units["id"], heads) - self._span.start

    @property
    def memory(self) -> Array:
        """A number for each unit, zero at first, that the game keeps for the model."""
        return self._table("unit_memory")[self._span]

    @property
    def side_memory(self) -> Array:
        """Eight more numbers, for the side as a whole."""
        return self._table("side_memory")[8 * self._side :][:8]

    def traced(self, reach: int | None = None) -> NDArray[np.bool_]:
        """Which units are off the board, or within `supply_range` (or `reach`) of a supply road."""
        hexes = self._quartermaster.reach if reach is None else whole(reach, 0, _FURTHEST, "reach")
        _mark_supplied(self._layout.open(self._state), self._side, hexes)
        return self._units["supplied"].copy()


@attrs.frozen
class RoadSupply(BuiltIn):
    """The published rule: at a battle's end, a short path to a supply road."""

    name = "road"

    def supplied(self, lines: Lines) -> ArrayLike:
        return lines.traced()


@attrs.frozen
class NoSupply(BuiltIn):
    """Every unit is always supplied."""

    name = "none"

    def supplied(self, lines: Lines) -> ArrayLike:
        return True


@attrs.frozen
class DailySupply(BuiltIn):
    """Traced every morning. Each morning running that it is cut off costs a unit `penalty`.

    A unit cut off at a battle's end is lost only if it has been so for `endurance` mornings.
    """

    name = "daily"
    penalty: float = parameter(0.25, 0, 1)
    endurance: int = parameter(2, 0, 1000)

    def each_date(self, lines: Lines) -> ArrayLike:
        mornings = lines.memory
        mornings[:] = np.where(lines.traced(), 0, mornings + 1)
        return np.maximum(1 - self.penalty * mornings, 0)

    def supplied(self, lines: Lines) -> ArrayLike:
        return lines.traced() | (lines.memory < self.endurance)


@attrs.frozen
class Depots(BuiltIn):
    """Each formation's depot holds `stock` loads, and a unit's attack or bombardment spends one.

    With its depot empty, a formation fights at the share `empty`. Each morning a depot gains
    `refill` loads, if one of its units on the board can trace supply or none is on the board.
    """

    name = "depots"
    stock: int = parameter(6, 1, 10_000)
    refill: int = parameter(2, 0, 10_000)
    empty: float = parameter(0.5, 0, 1)

    def after_attacks(self, lines: Lines) -> ArrayLike:
        spent, formation = lines.memory, lines.formation
        np.minimum(spent + np.bincount(formation, lines.attacks, len(spent)), self.stock, out=spent)
        return np.where(spent[formation] < self.stock, 1, self.empty)

    def each_date(self, lines: Lines) -> ArrayLike:
        self.after_attacks(lines)
        spent, formation, afield = lines.memory, lines.formation, lines.on_board
        if spent.any():
            served = np.bincount(formation, afield & lines.traced(), len(spent)) > 0
            served |= np.bincount(formation, afield, len(spent)) == 0
            np.maximum(spent - self.refill * served, 0, out=spent)
        return np.where(spent[formation] < self.stock, 1, self.empty)


SUPPLY_OPTION = Model(
    (RoadSupply, NoSupply, DailySupply, Depots),
    default="road",
    help="What keeps a unit in supply",
    methods=("each_date", "after_attacks", "supplied"),
)


@attrs.frozen
class Quartermaster:
    """Asks a supply model, checks its answers, and puts them into effect."""

    model: Any
    reach: int
    names: Names
    first: datetime.date

    def has(self, method: str) -> bool:
        return hasattr(self.model, method)

    def each_date(self, side: int, position: Any) -> None:
        self._set_fitness("each_date", Lines(position, side, self))

    def after_attacks(self, position: Any) -> None:
        """Ask about each side that has attacked since the model was last asked about it."""
        units = position.array("units")
        sides = sorted({*units["side"][units["attacks"] > 0].tolist()})
        for lines in [Lines(position, side, self) for side in sides]:
            self._set_fitness("after_attacks", lines)

    def check(self, side: int, position: Any) -> None:
        """Mark the units that pass. A model without `supplied` leaves the published rule."""
        lines = Lines(position, side, self)
        passed = self._ask("supplied", lines) if self.has("supplied") else lines.traced()
        lines._units["supplied"] = passed > 0

    def _set_fitness(self, method: str, lines: Lines) -> None:
        units, percents = lines._units, np.rint(self._ask(method, lines) * FULLY_FIT)
        units["attacks"] = 0
        for index in np.flatnonzero(percents != units["fitness"]).tolist():
            position = lines._layout.open(lines._state)
            _set_fitness(position, lines._span.start + index, int(percents[index]))

    def _ask(self, method: str, lines: Lines) -> Array:
        answer = getattr(own_copy(lines._state, "supply", self.model), method)(lines)
        shares = np.empty(len(lines._units))
        try:
            shares[:] = answer
        except TypeError, ValueError:
            shares[:] = np.nan
        if not ((shares >= 0) & (shares <= 1)).all():
            raise CampaignError(
                f"supply {describe(self.model)}, on {lines.date}: {method} must return a share from"
                f" 0 to 1, or one for each of {len(shares)} units, not {answer!r:.200}"
            )
        return shares


@rule
def _mark_supplied(position: SupplyPosition, side: int, reach: int) -> None:
    trace_supply(position, side, reach)
    for unit in army(position, side):
        unit.supplied = unit.pile != Pile.BOARD or is_reached(position, position.hexes[unit.hex])


@rule
def _set_fitness(position: SupplyPosition, id_: int, percent: int) -> None:
    unit = position.units[id_]
    unit.fitness = percent
    if unit.fights and unit.pile != Pile.SPARE:
        log(position, FITNESS, id_, unit.side, percent)
