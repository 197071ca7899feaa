"""How one game came out."""

import functools
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import attrs
import numpy as np

from campaign.engine import records
from campaign.engine.codes import code
from campaign.engine.events import Event
from campaign.engine.position import Entry
from campaign.engine.scenario import Scenario

DRAW = "draw"


@attrs.frozen(slots=False)
class Result:
    """A finished game."""

    scenario: Scenario
    seed: int
    run: int
    winner: str
    """A side, "draw", or joint winners sorted and joined with "+"."""
    measures: Mapping[str, float]
    _log: Sequence[bytes] = attrs.field(repr=False, eq=False)

    @functools.cached_property
    def events(self) -> tuple[Event, ...]:
        """All that happened, in order. Empty if the game kept no log."""
        return read_log(self.scenario, self._log)

    @property
    def hot_spots(self) -> Counter[tuple[str, str]]:
        """How often what a map should mark, such as "fighting", happened in each place."""
        kinds: Iterable[Any] = self.scenario.setup.events.vocabularies
        marked = [code(kind) for kind in kinds if kind.spot is not Event.spot]
        events = read_log(self.scenario, self._log, marked)
        return Counter(filter(None, (event.spot() for event in events)))


def read_log(
    scenario: Scenario, log: Sequence[bytes], only: Sequence[int] | None = None
) -> tuple[Event, ...]:
    """The events in the entries that a game has collected, or only those of some kinds."""
    setup = scenario.setup
    when = functools.cache(setup.when)
    events = []
    rows = np.frombuffer(b"".join(log), records.dtype(Entry))
    for row in (rows if only is None else rows[np.isin(rows["kind"], only)]).tolist():
        date, step = when(row[1])
        events.append(setup.events.decode(row, date=date, time=step.time))
    return tuple(events)
