"""Events: what happened in a game."""

import datetime
import functools
from collections.abc import Callable, Iterable
from typing import Any, ClassVar

import attrs

from campaign.engine.codes import Coded
from campaign.engine.kernels import rule
from campaign.engine.position import Position


@attrs.frozen(kw_only=True)
class Event(Coded):
    """Something that happened. `str(event)` tells it in a sentence."""

    routine: ClassVar[str] = ""
    """If a chronicle counts events of this kind instead of telling each, what follows the count."""
    date: datetime.date
    time: str | None = None
    """The turn of the day, such as "9 AM", if it happened in one."""

    def spot(self) -> tuple[str, str] | None:
        """What a map of the campaign should mark, and where, if anything."""
        return None

    def to_dict(self) -> dict[str, Any]:
        """Plain values for JSON: `kind`, an ISO `date`, `time` and the event's own fields."""
        fields = {name: getattr(self, name) for name in _field_names(type(self))}
        return {"kind": self.kind, **fields, "date": self.date.isoformat()}


_field_names: Callable[[type], Iterable[str]] = functools.cache(attrs.fields_dict)


def side_name(side: str) -> str:
    """A side as prose has it: "Union", or "US"."""
    return side.upper() if len(side) <= 3 else side.replace("_", " ").title()


@rule
def log(
    position: Position,
    kind: int,
    a: int,
    b: int = 0,
    c: int = 0,
    d: int = 0,
    e: int = 0,
    f: int = 0,
    g: int = 0,
    h: int = 0,
    i: int = 0,
) -> None:
    """Record an event's fields, in their order, if this game keeps a log."""
    now = position.now
    if not now.logging:
        return
    if now.logged == len(position.log):
        raise OverflowError("one phase logged more events than its ruleset allowed for")
    entry = position.log[now.logged]
    now.logged += 1
    entry.kind, entry.tick = kind, now.tick
    entry.a, entry.b, entry.c, entry.d, entry.e = a, b, c, d, e
    entry.f, entry.g, entry.h, entry.i = f, g, h, i
