"""Supply ships. Each is a clock of its own, and a model says each day how its voyage goes."""

import datetime
import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from numbers import Integral, Real
from typing import Any

import attrs

from campaign.engine.clock import DAY
from campaign.engine.dice import Dice, Stream
from campaign.engine.errors import CampaignError, unknown
from campaign.engine.kernels import rule
from campaign.engine.models import BuiltIn, describe, own_copy, parameter
from campaign.engine.position import Position
from campaign.engine.records import Array, Code, Int8, Int16, Record, Table
from campaign.rules.luck import note_voyage

SHIPS = 6
"""The most that can be at sea at once."""
_MOST_FIGURE = 100


class Fate(Code):
    ARRIVED = 0
    SUNK = 1
    AT_SEA = 2


class Hull(Record):
    fate: Int8
    side: Int8
    turn: Int16
    """The turn that its cargo is meant for."""
    sailed: Int16


class ShipPosition(Position):
    hulls: Table[Hull]


@attrs.frozen
class Period:
    """From a turn on, a ship is sunk with a chance such as "2/6" or "0.3"."""

    turn: int
    sunk: str

    def __attrs_post_init__(self) -> None:
        if self.turn < 1:
            raise ValueError(f"turn: the first is 1, not {self.turn}")
        try:
            valid = len(self.sunk) < 20 and "e" not in self.sunk.lower() and 0 <= self.chance <= 1
        except ValueError, ZeroDivisionError:
            valid = False
        if not valid:
            raise ValueError(f'sunk: "{self.sunk}" is not a chance such as "2/6" or "0.3"')

    @property
    def chance(self) -> float:
        return float(Fraction(self.sunk))


def risks_by_turn(periods: Sequence[Period], turns: int) -> tuple[float, ...]:
    """The chance of sinking on each turn from 0: none before the first period."""
    changes, risks = {period.turn: period.chance for period in periods}, [0.0]
    for turn in range(1, turns + 1):
        risks.append(changes.get(turn, risks[-1]))
    return tuple(risks)


class Ship(Dice):
    """A ship on one day of its voyage, as a supply model sees it."""

    def __init__(self, position: Any, hull: int, shipping: Shipping) -> None:
        _, side, turn, sailed = position.array("hulls")[hull].item()
        super().__init__(position, Stream.SUPPLY, turn * len(shipping.sides) + side)
        day, self._hull = position.state.words[DAY], hull
        self.side: str = shipping.sides[side]
        self.turn: int = turn
        self.date, self.days_at_sea = shipping.dates[day], day - sailed
        self.risk = shipping.risks[turn]
        """The chance of sinking that the scenario's own table gives for its turn."""

    @property
    def memory(self) -> Array:
        """Eight numbers, zero at first, that the game keeps for the model."""
        return self._table("ship_memory")[:8]

    @property
    def log_book(self) -> Array:
        """One number, zero when it sails, that the game keeps for this ship."""
        return self._table("ship_memory")[8 + self._hull :][:1]


@attrs.frozen
class ShipTable(BuiltIn):
    """One roll on the day that it sails, against a chance for each turn."""

    name = "table"
    label: str = attrs.field(repr=False)
    risks: tuple[float, ...]
    foretells: bool = attrs.field(default=False, repr=False)

    def __str__(self) -> str:
        return self.label

    def peril(self, ship: Ship) -> float:
        return self.risks[ship.turn]

    def sail(self, ship: Ship) -> str:
        return "sunk" if ship.chance() < self.peril(ship) else "arrived"


@attrs.frozen
class Convoys(BuiltIn):
    """A ship sails a turn early, and needs `days` days of fair weather to cross.

    A storm, with the chance `storms`, wastes a day. Each day at sea it may be intercepted, so
    that a crossing without storms has the table's risk. Up to `capacity` cargoes wait in port.
    """

    name = "convoys"
    days: int = parameter(8, 1, 60)
    storms: float = parameter(0.2, 0, 0.9)
    capacity: int = parameter(2, 1, 20)
    turns_early = 1

    def peril(self, ship: Ship) -> float:
        return 1 - math.pow(1 - ship.risk, 1 / self.days)

    def sail(self, ship: Ship) -> str:
        if ship.chance() >= 1 - self.peril(ship):
            return "sunk"
        made = ship.log_book
        made += ship.chance() >= self.storms
        return "arrived" if made[0] >= self.days else "at_sea"


@attrs.frozen
class NoShips(BuiltIn):
    """No more ships sail, so supply comes only from a host. One that is at sea comes in."""

    name = "none"

    def sail(self, ship: Ship) -> str:
        return "arrived"


@attrs.frozen
class Shipping:
    """Asks a model how a ship fares today, and records its answer."""

    model: Any
    sides: Sequence[str]
    dates: Sequence[datetime.date]
    risks: Sequence[float]
    """By turn."""

    def scaled(self, factor: float) -> Shipping:
        """With every risk of a table multiplied. A fate that is certain stays so."""

        def scale(risks: Sequence[float]) -> tuple[float, ...]:
            return tuple(min(1.0, risk * factor) if risk < 1 else risk for risk in risks)

        model = self.model
        if isinstance(model, ShipTable):
            model = attrs.evolve(model, risks=scale(model.risks))
        return attrs.evolve(self, model=model, risks=scale(self.risks))

    def figure(self, name: str) -> int:
        """The model's `turns_early` or `capacity`, which is 0 if it has none."""
        value = getattr(self.model, name, 0)
        if not isinstance(value, Integral) or not 0 <= int(value) <= _MOST_FIGURE:
            problem = f"{name} must be a whole number from 0 to {_MOST_FIGURE}, not {value!r}"
            raise CampaignError(f"supply {describe(self.model)}: {problem}")
        return int(value)

    def sail(self, hull: int, position: Any) -> None:
        state, ship = position.state, Ship(position, hull, self)
        if ship.days_at_sea == 0:
            ship.log_book[0] = 0
        model = own_copy(state, "supply", self.model)
        peril = model.peril(ship) if hasattr(model, "peril") else None
        if peril is not None and not (isinstance(peril, Real) and 0 <= float(peril) <= 1):
            problem = f"peril must be a chance from 0 to 1, not {peril!r}"
            raise CampaignError(f"supply {describe(self.model)}, on {ship.date}: {problem}")
        fate = model.sail(ship)
        if not isinstance(fate, str) or fate not in _FATES:
            problem = unknown("outcome", fate, _FATES)
            raise CampaignError(f"supply {describe(self.model)}, on {ship.date}: {problem}")
        if peril is not None:
            luck = position.layout.array(state, "luck")
            note_voyage(luck, self.sides.index(ship.side), float(peril), fate == "sunk")
        position.layout.entry(_set_fate)(position.layout.open(state), hull, _FATES[fate])


_FATES: Mapping[str, int] = {name: number for number, name in Fate.words().items()}


@rule
def _set_fate(position: ShipPosition, hull: int, fate: int) -> None:
    position.hulls[hull].fate = fate
