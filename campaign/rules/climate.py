"""A scenario's weather, as its file gives it: the conditions, their effects and the table."""

import datetime
from collections.abc import Collection, Iterable, Iterator
from typing import Literal

import attrs
import numpy as np

from campaign.engine import records
from campaign.engine.errors import unknown
from campaign.engine.records import Array
from campaign.engine.ruleset import Source
from campaign.rules.weather import Condition, Hardship, Sky

_Hardships = tuple[
    Literal[
        "washes_out_roads",
        "floods_fords",
        "mud",
        "halts_marches",
        "levels_forts",
        "shortens_range",
        "slows",
        "blinds",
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


@attrs.frozen
class Dated:
    """A line of a weather script."""

    date: datetime.date
    condition: str


@attrs.frozen(kw_only=True)
class Climate(Source):
    """A scenario's conditions, the fair one first, and each month's faces of the weather die."""

    conditions: dict[str, Effects]
    table: dict[str, tuple[str, ...]] = attrs.Factory(dict)
    """For each month, the faces of the weather die. Needed unless there is a `script`."""
    script: tuple[Dated, ...] | None = None
    """The dates that are not fair. If it is given, it is used in place of the table."""
    name: str = "table"
    default: bool = True
    """Whether the script or table is used unless the `weather` option says otherwise."""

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

    def problems(self, dates: Iterable[datetime.date], lacking: Collection[str]) -> Iterator[str]:
        """What is wrong with it for a calendar, and for a ruleset that lacks some effects."""
        rolled = dates if self.table or self.script is None else ()
        for month in sorted({MONTHS[date.month - 1] for date in rolled} - self.table.keys()):
            yield f"weather.table: {month} is on the calendar, and missing here"
        effects = {effect for it in self.conditions.values() for effect in it.today + it.next_day}
        for effect in sorted(effects.intersection(lacking)):
            yield f'weather.conditions: this ruleset has no effect "{effect}"'

    @property
    def fair(self) -> str:
        return next(iter(self.conditions))

    def read(self, date: datetime.date, roll: float) -> str:
        """The table's condition in a date's month, for a roll from 0 up to 1."""
        faces = self.table.get(MONTHS[date.month - 1], (self.fair,))
        return faces[int(roll * len(faces))]

    def fixed_tables(self) -> dict[str, Array]:
        """The `conditions` of a `WeatherPosition`."""
        rows = (
            {"today": Hardship.bits(effects.today), "next_day": Hardship.bits(effects.next_day)}
            for effects in self.conditions.values()
        )
        return {"conditions": records.table(Condition, rows)}

    def state_tables(self) -> dict[str, Array]:
        """The `sky` and `days_of` of a `WeatherPosition`, and its model's memory."""
        return {
            "sky": records.single(Sky),
            "days_of": records.numbers(len(self.conditions)),
            "weather_memory": np.zeros(8),
        }


FAIR = Climate(
    provenance="reconstructed",
    conditions={"clear": Effects()},
    table=dict.fromkeys(MONTHS, ("clear",)),
)
"""The weather of a scenario that has none."""
