"""The data that a replay's script plays: for each frame, what changed and what to say of it."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from campaign.engine.events import Event
from campaign.report.chronicle import has_weather
from campaign.report.replay_frames import (
    TALLIES,
    Tally,
    roll_of,
    running_tally,
    stakes_tally,
    standing_tally,
)
from campaign.report.spread import Spread
from campaign.report.sprites import Part
from campaign.report.table_plan import Plan
from campaign.report.tabletop import Standing, Tabletop
from campaign.report.terminal import printable
from campaign.rules.events import Loss

_STROKES = {"retreat": 1, "push": 1, "strike": 2}
"""Dashed and dotted. Any other way is a solid line."""


class _Numbering[T: Hashable](dict[T, int]):
    """Numbers each thing as it is first looked up."""

    def __missing__(self, key: T) -> int:
        self[key] = len(self)
        return self[key]


class Reel:
    """Frames, recorded in order. Whatever recurs is stored once and referred to by number."""

    def __init__(self, plan: Plan, table: Tabletop) -> None:
        self.frames: list[dict[str, Any]] = []
        self.parts = _Numbering[Part]()
        self._plan, self._table = plan, table
        self._keys, self._looks = _Numbering[Hashable](), _Numbering[Hashable]()
        self._places = _Numbering[str]()
        self._spread = Spread(plan, table)
        self._totals, self._tallies = standing_tally(table, table.units), list[Tally]()

    def record(self, date: str, events: Sequence[Event], headline: str = "") -> None:
        """Add the frame that these events lead to."""
        trails = list(self._trails(events))
        for event in events:
            self._table.follow(event)
        stirred = self._table.stirred()
        self._tallies.append(self._tally(events, stirred))
        roll = roll_of(events[0]) if events else None
        told = [event for event in events if event.kind not in ("weather", "revolt")]
        news = (printable(f"{event}.") for event in events if event.kind == "revolt")
        frame = {
            "date": date,
            "time": events[0].time if events else None,
            "weather": has_weather(self._plan.scenario) and self._table.weather,
            "headline": headline or next(news, ""),
            "lines": [[self._side(e), int(bool(e.routine)), printable(str(e))] for e in told],
            "changes": list(self._changes(stirred if self.frames else self._table.units)),
            "trails": trails,
            "losses": self._spots(e.origin for e in events if isinstance(e, Loss)),
            "scans": [
                (self._side(e), *spot)
                for e in events
                if e.kind == "scan"
                for spot in self._spots(iter(_scenes(e)))
            ],
            "focus": self._spots(place for event in events for place in _scenes(event)),
            "roll": roll and attrs.asdict(roll) | {"side": self._side(roll)},
            "target": roll and self._plan.spots.get(roll.place),
        }
        self.frames.append({name: value for name, value in frame.items() if value})

    def data(self) -> dict[str, Any]:
        """Plain values for JSON. Of the tallies, only those that are ever above nothing."""
        sides = self._plan.colours
        rows = [r for r in TALLIES if any(tally[r, s] for tally in self._tallies for s in sides)]
        return {
            "frames": self.frames,
            "looks": list(self._looks),
            "places": list(self._places),
            "rows": rows,
            "tallies": [[t[row, side] for row in rows for side in sides] for t in self._tallies],
        }

    def _tally(self, events: Sequence[Event], stirred: Mapping[str, Standing]) -> Tally:
        table = self._table
        self._totals.update(running_tally(table, events))
        self._totals.subtract(standing_tally(table, stirred))
        self._totals.update(standing_tally(table, {id_: table.units[id_] for id_ in stirred}))
        return self._totals + stakes_tally(table)

    def _changes(self, units: Collection[str]) -> Iterator[list[int]]:
        """For each sprite that differs from the last frame's, its number and how it now lies."""
        for key, it in self._spread.refresh(units).items():
            if it is None:
                yield [self._keys[key]]
                continue
            look = self._looks[printable(it.caption), it.scale, *(self.parts[p] for p in it.parts)]
            yield [self._keys[key], self._places[it.place], it.x, it.y, it.layer, look]

    def _trails(self, events: Sequence[Any]) -> Iterator[tuple[int, ...]]:
        """Each way that was taken on a board: the side, the stroke, and the two ends."""
        spots = self._plan.spots
        ways = ((event, *self._ends(event)) for event in events)
        yield from dict.fromkeys(
            (self._side(event), _STROKES.get(event.kind, 0), *spots[origin], *spots[to])
            for event, origin, to in ways
            if origin in spots and to in spots and origin != to
        )

    def _ends(self, event: Any) -> tuple[str, str]:
        if event.kind == "strike":
            return self._table.units[event.unit].place, event.hex
        return getattr(event, "origin", ""), _destination(event)

    def _spots(self, places: Iterator[str]) -> list[tuple[int, int]]:
        spots = self._plan.spots
        return [spots[place] for place in dict.fromkeys(places) if place in spots]

    def _side(self, doing: object) -> int:
        """The number of the side that does something, or -1."""
        side, sides = getattr(doing, "side", None), list(self._plan.colours)
        return sides.index(side) if side in sides else -1


def _destination(event: Any) -> Any:
    return getattr(event, "to", None) or getattr(event, "area", None)


def _scenes(event: Any) -> list[str]:
    """Where to look for an event."""
    named = (getattr(event, "hex", None), getattr(event, "place", None), _destination(event))
    return [event.origin] if isinstance(event, Loss) else list(filter(None, named))
