"""How one game came out."""

import functools
from collections.abc import Mapping, Sequence

import attrs
import numpy as np

from campaign.engine import records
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
    measures: Mapping[str, int]
    _log: Sequence[bytes] = attrs.field(repr=False, eq=False)

    @functools.cached_property
    def events(self) -> tuple[Event, ...]:
        """All that happened, in order. Empty if the game kept no log."""
        return read_log(self.scenario, self._log)


def read_log(scenario: Scenario, log: Sequence[bytes]) -> tuple[Event, ...]:
    """The events in the entries that a game has collected."""
    setup = scenario.setup
    when = functools.cache(setup.when)
    events = []
    for row in np.frombuffer(b"".join(log), records.dtype(Entry)).tolist():
        date, step = when(row[1])
        events.append(setup.events.decode(row, date=date, time=step.time))
    return tuple(events)
