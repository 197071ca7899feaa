"""Weather models: which condition each date has."""

import datetime
from typing import Any, Protocol

import attrs

from campaign.engine.clock import DAY
from campaign.engine.dice import Dice, Stream
from campaign.engine.errors import CampaignError, unknown
from campaign.engine.models import BuiltIn, describe, own_copy, parameter
from campaign.engine.records import Array
from campaign.rules.climate import Climate
from campaign.rules.weather import set_weather


class Day(Dice):
    """A date, as a weather model sees it. Every variant of a run rolls the same weather dice."""

    def __init__(self, position: Any, date: datetime.date, climate: Climate) -> None:
        super().__init__(position, Stream.WEATHER)
        self.date, self.climate = date, climate

    @property
    def yesterday(self) -> str | None:
        """The last date's condition, or None on the first date."""
        if not self._table("days_of").any():
            return None
        return list(self.climate.conditions)[self._table("sky")["condition"]]

    @property
    def memory(self) -> Array:
        """Eight numbers, zero at first, that the game keeps for the model."""
        return self._table("weather_memory")


class WeatherModel(Protocol):
    def condition(self, day: Day) -> str:
        """The name of the date's condition."""


@attrs.frozen
class TableWeather(BuiltIn):
    """The scenario's table: one roll a date."""

    name = "table"

    def condition(self, day: Day) -> str:
        return day.climate.read(day.date, day.chance())


@attrs.frozen
class NoWeather(BuiltIn):
    """Every date is fair."""

    name = "none"

    def condition(self, day: Day) -> str:
        return day.climate.fair


@attrs.frozen
class Persistent(BuiltIn):
    """Spells: with the chance `stickiness`, yesterday's roll stands and is read again.

    Each date's roll is still an even one, so each month has exactly the table's shares. Keeping
    the condition instead would carry December's fog into January.
    """

    name = "persistent"
    stickiness: float = parameter(0.6, 0, 1)

    def condition(self, day: Day) -> str:
        roll, memory = day.chance(), day.memory
        if day.yesterday is None or day.chance() >= self.stickiness:
            memory[0] = roll
        return day.climate.read(day.date, memory[0])


@attrs.frozen
class Script(BuiltIn):
    """The conditions of some dates, from a file. Every other date is fair."""

    name = "script"
    foretells = True
    source: str = attrs.field(repr=False)
    days: dict[datetime.date, str] = attrs.field(hash=False)

    def __str__(self) -> str:
        return self.source

    def condition(self, day: Day) -> str:
        return self.days.get(day.date, day.climate.fair)


WEATHER_MODELS = (TableWeather, NoWeather, Persistent)


class Forecaster:
    """Asks a model for each date's condition, and puts it into effect."""

    def __init__(self, model: WeatherModel, climate: Climate, first: datetime.date) -> None:
        self._model, self._climate, self._first = model, climate, first.toordinal()
        self._numbers = {name: number for number, name in enumerate(climate.conditions)}

    def __call__(self, position: Any) -> None:
        state = position.state
        date = datetime.date.fromordinal(self._first + state.words[DAY])
        day = Day(position, date, self._climate)
        condition = own_copy(state, "weather", self._model).condition(day)
        if not isinstance(condition, str) or condition not in self._numbers:
            problem = unknown("condition", condition, self._numbers)
            raise CampaignError(f"weather {describe(self._model)}, on {date}: {problem}")
        position.layout.entry(set_weather)(position.layout.open(state), self._numbers[condition])
