"""Weather models: which condition each date has."""

import datetime
from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Protocol

import attrs

from campaign.engine import records
from campaign.engine.clock import DAY
from campaign.engine.dice import Stream, roll
from campaign.engine.errors import unknown
from campaign.engine.kernels import kernel
from campaign.engine.records import Array
from campaign.engine.ruleset import Source
from campaign.rules.weather import Condition, Hardship, Sky, set_weather

_Hardships = tuple[
    Literal[
        "washes_out_roads", "floods_fords", "mud", "halts_marches", "levels_forts", "shortens_range"
    ],
    ...,
]
MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august"),
    *("september", "october", "november", "december"),
)


@attrs.frozen
class Effects:
    """What a condition does on its own date, and on the next."""

    today: _Hardships = ()
    next_day: _Hardships = ()


@attrs.frozen(kw_only=True)
class Climate(Source):
    """A scenario's conditions, the fair one first, and each month's faces of the weather die."""

    conditions: dict[str, Effects]
    table: dict[str, tuple[str, ...]]

    def __attrs_post_init__(self) -> None:
        if next(iter(self.conditions.values()), None) != Effects():
            raise ValueError("conditions: the first must be the fair one, with no effects")
        for month, faces in self.table.items():
            if month not in MONTHS:
                raise ValueError(f"table: {unknown('month', month, MONTHS)}")
            if not faces:
                raise ValueError(f"table.{month}: give a condition for each face of the die")
            for face in faces:
                if face not in self.conditions:
                    raise ValueError(
                        f"table.{month}: {unknown('condition', face, self.conditions)}"
                    )

    @property
    def fair(self) -> str:
        return next(iter(self.conditions))

    def faces(self, date: datetime.date) -> tuple[str, ...]:
        """The condition on each face of the die, in a date's month."""
        return self.table[MONTHS[date.month - 1]]

    def fixed_tables(self) -> dict[str, Array]:
        """The `conditions` of a `WeatherPosition`."""
        rows = (
            {"today": _bits(effects.today), "next_day": _bits(effects.next_day)}
            for effects in self.conditions.values()
        )
        return {"conditions": records.table(Condition, rows)}

    def state_tables(self) -> dict[str, Array]:
        """The `sky` and `days_of` of a `WeatherPosition`."""
        return {"sky": records.single(Sky), "days_of": records.numbers(len(self.conditions))}


def _bits(hardships: _Hardships) -> int:
    return sum(Hardship[name.upper()] for name in set(hardships))


class Day:
    """A date, as a weather model sees it."""

    __slots__ = ("_draws", "_position", "climate", "date")

    def __init__(self, position: Any, date: datetime.date, climate: Climate) -> None:
        self.date, self.climate = date, climate
        self._position, self._draws = position, 0

    def roll(self, sides: int) -> int:
        """Roll a weather die. Every variant of a run rolls the same ones."""
        self._draws += 1
        return kernel(roll)(self._position, _WEATHER, 0, self._draws, sides)


_WEATHER = Stream.WEATHER.value


class WeatherModel(Protocol):
    """A weather rule. It is frozen, so that all the games of a scenario can share it."""

    def condition(self, day: Day) -> str:
        """The name of the date's condition."""


@attrs.frozen
class TableWeather:
    """The scenario's table: one roll a date."""

    name: ClassVar[str] = "table"

    def condition(self, day: Day) -> str:
        faces = day.climate.faces(day.date)
        return faces[day.roll(len(faces)) - 1]


@attrs.frozen
class NoWeather:
    """Every date is fair."""

    name: ClassVar[str] = "none"

    def condition(self, day: Day) -> str:
        return day.climate.fair


WEATHER_MODELS: Mapping[str, WeatherModel] = {m.name: m for m in (TableWeather(), NoWeather())}


class Forecaster:
    """Asks a model for each date's condition, and puts it into effect."""

    def __init__(self, model: WeatherModel, climate: Climate, first: datetime.date) -> None:
        self._model, self._climate, self._first = model, climate, first.toordinal()
        self._numbers = {name: number for number, name in enumerate(climate.conditions)}

    def __call__(self, position: Any) -> None:
        date = datetime.date.fromordinal(self._first + position.state.words[DAY])
        condition = self._model.condition(Day(position, date, self._climate))
        kernel(set_weather)(position, self._numbers[condition])
