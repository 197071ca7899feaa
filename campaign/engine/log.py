"""A game's log: entries as the kernels wrote them, read as events only when someone asks."""

import datetime
import functools
from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from campaign.engine import records
from campaign.engine.codes import code
from campaign.engine.events import Event
from campaign.engine.position import Entry
from campaign.engine.setup import Setup

if TYPE_CHECKING:
    import polars as pl

Listener = Callable[[Event], object]


class Log:
    __slots__ = ("chunks", "listeners", "past", "setup")

    def __init__(self, setup: Setup, past: tuple[Event, ...] = ()) -> None:
        self.setup, self.past = setup, past
        """`past` holds the events of a game that this one was taken up from."""
        self.chunks: list[bytes] = []
        self.listeners: list[Listener] = []

    def add(self, chunk: bytes) -> None:
        self.chunks.append(chunk)
        if self.listeners:
            for event in self._decode(chunk, None):
                for listener in tuple(self.listeners):
                    listener(event)

    def copy(self) -> "Log":
        """Without the listeners."""
        twin = Log(self.setup, self.past)
        twin.chunks = self.chunks.copy()
        return twin

    def events(self, only: Collection[type[Event]] | None = None) -> tuple[Event, ...]:
        """All of them, or only those of some classes."""
        past = self.past if only is None else (e for e in self.past if type(e) in only)
        return (*past, *self._decode(b"".join(self.chunks), only))

    def _decode(self, chunk: bytes, only: Collection[type[Event]] | None) -> list[Event]:
        rows = np.frombuffer(chunk, records.dtype(Entry))
        if only is not None:
            rows = rows[np.isin(rows["kind"], [code(kind) for kind in only])]
        when, decode = functools.cache(self.setup.when), self.setup.events.decode
        events = []
        for row in rows.tolist():
            date, step = when(row[1])
            events.append(decode(row, date=date, time=step.time))
        return events


def frame_of(events: Iterable[Event]) -> "pl.DataFrame":
    """A row an event, and a column for each field that any has."""
    import polars as pl

    rows: list[dict[str, Any]] = [event.to_dict() | {"date": event.date} for event in events]
    schema = {"kind": pl.String, "date": pl.Date, "time": pl.String}
    if not rows:
        return pl.DataFrame(schema=schema)
    return pl.DataFrame(rows, schema_overrides=schema, infer_schema_length=None)


def event_from(classes: Iterable[Any], fields: dict[str, Any]) -> Event:
    """The event that gave these plain values. They are not converted a second time."""
    kind = {each.kind: each for each in classes}[fields["kind"]]
    event: Event = object.__new__(kind)
    for field in kind.__attrs_attrs__:
        object.__setattr__(event, field.name, fields[field.name])
    object.__setattr__(event, "date", datetime.date.fromisoformat(fields["date"]))
    return event
