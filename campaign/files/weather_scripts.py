"""The `weather` option, and the dated scripts that it can read."""

import datetime
from functools import partial
from pathlib import Path

from campaign.engine.errors import unknown
from campaign.engine.models import Model
from campaign.files.sheets import read_dates, read_sheet
from campaign.rules.climate import Climate
from campaign.rules.weather_models import WEATHER_MODELS, Script, TableWeather

_COLUMNS = {"date": (), "condition": ("weather", "conditions")}


def weather_option(climate: Climate, first: datetime.date, last: datetime.date) -> Model:
    """A scenario may give its table another name, and need not use it by default."""
    read, meaning = partial(read_script, climate, first, last), "How the weather is set"
    name = climate.name.casefold()
    named = {} if name == "table" else {name: TableWeather()}
    default = name if climate.default else "none"
    return Model(WEATHER_MODELS, default, meaning, ("condition",), read, named)


def read_script(climate: Climate, first: datetime.date, last: datetime.date, path: Path) -> Script:
    """A table of dates and their conditions."""
    rows, days = read_sheet(path, _COLUMNS), dict[datetime.date, str]()
    conditions = {name.casefold(): name for name in climate.conditions}
    for row, date in zip(rows, read_dates(rows, "date", first, last), strict=True):
        given = row.cells["condition"]
        if given.casefold() not in conditions:
            raise row.refuse("condition", unknown("condition", given, climate.conditions))
        if days.setdefault(date, conditions[given.casefold()]) != conditions[given.casefold()]:
            raise row.refuse("date", f"{date} is already given as {days[date]}")
    return Script(
        str(path), {date: days[date] for date in sorted(days) if days[date] != climate.fair}
    )
