"""Turn lengths, and the day on which each turn begins."""

import datetime
import re
from collections.abc import Iterator

import attrs
from dateutil.relativedelta import relativedelta

MOST_DATES = 7_320
MOST_TURNS = 10_000
_LENGTH = re.compile(r"(?:([1-9]\d{0,2}) *)?(hour|day|week|half[- ]?month|month|year)s?")


@attrs.frozen
class TurnLength:
    count: int
    unit: str

    @classmethod
    def parse(cls, text: str) -> TurnLength:
        match = _LENGTH.fullmatch(text.strip().casefold())
        if not match or (match[2] == "hour" and 24 % int(match[1] or 1)):
            examples = '"4 hours" (a whole part of a day), "3 days", "week", "half-month", "month"'
            raise ValueError(f'turn: "{text}" is not a length such as {examples}')
        return cls(int(match[1] or 1), "half-month" if "half" in match[2] else match[2])

    @property
    def each_day(self) -> int:
        """The most turns that begin in one day."""
        return 24 // self.count if self.unit == "hour" else 1

    def starts(self, first: datetime.date, last: datetime.date) -> Iterator[tuple[int, int]]:
        """For each turn, its day since the first, and its number within that day from 0."""
        for turn in range(self.each_day * ((last - first).days + 1)):
            steps = turn * self.count
            if self.unit == "hour":
                later = relativedelta(days=turn // self.each_day)
            elif self.unit == "half-month":
                later = relativedelta(months=steps // 2, days=15 * (steps % 2))
            else:
                later = relativedelta(**{f"{self.unit}s": steps})  # type: ignore[arg-type]
            if first + later > last:
                return
            yield (first + later - first).days, turn % self.each_day
