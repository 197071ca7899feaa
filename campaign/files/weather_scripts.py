"""The `weather` option, and the dated scripts that it can read."""

import datetime
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path

from campaign.engine.errors import unknown
from campaign.engine.models import BuiltIn, Model
from campaign.files.problems import gather, noting, refuse_all
from campaign.files.sheets import Row, read_dates, read_sheet
from campaign.rules.climate import Climate
from campaign.rules.weather_models import WEATHER_MODELS, NoWeather, Script, TableWeather

COLUMNS = {"date": (), "condition": ("weather", "conditions")}


def weather_option(climate: Climate, first: datetime.date, last: datetime.date) -> Model:
    """A scenario may give its table another name, have a script, and use neither by default."""
    read, meaning = partial(read_script, climate, first, last), "How the weather is set"
    name, named = climate.name.casefold(), dict[str, BuiltIn]()
    if name != "table" and climate.table:
        named[name] = TableWeather()
    if climate.script is not None:
        name = Script.name
        named[name] = _script(name, climate, {it.date: it.condition for it in climate.script})
    models = WEATHER_MODELS if climate.table else (NoWeather,)
    return Model(
        models,
        name if climate.default else "none",
        meaning,
        ("condition",),
        read,
        named,
        is_chance=True,
    )


def read_script(climate: Climate, first: datetime.date, last: datetime.date, path: Path) -> Script:
    """A table of dates and their conditions."""
    days = read_days(read_sheet(path, COLUMNS), climate.conditions, first, last)
    return _script(str(path), climate, days)


def _script(source: str, climate: Climate, days: dict[datetime.date, str]) -> Script:
    return Script(source, {date: days[date] for date in sorted(days) if days[date] != climate.fair})


def read_days(
    rows: Sequence[Row], conditions: Collection[str], first: datetime.date, last: datetime.date
) -> dict[datetime.date, str]:
    """The condition of each date that a script lists."""
    days, problems = dict[datetime.date, str](), list[str]()
    with noting(problems):
        dates = read_dates(rows, "date", first, last)
    with noting(problems):
        names = gather(rows, partial(_condition, conditions))
    refuse_all(problems)
    refuse_all(
        f"{row.place}: date: {date} is already given as {days[date]}"
        for row, date, name in zip(rows, dates, names, strict=True)
        if days.setdefault(date, name) != name
    )
    return days


def _condition(conditions: Collection[str], row: Row) -> str:
    given = row.cells["condition"]
    for name in conditions:
        if name.casefold() == given.casefold():
            return name
    raise row.refuse("condition", unknown("condition", given, conditions))
