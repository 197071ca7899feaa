"""How one game came out."""

import functools
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import attrs

from campaign.engine.events import Event
from campaign.engine.log import Log, frame_of
from campaign.engine.scenario import Scenario

if TYPE_CHECKING:
    import polars as pl

DRAW = "draw"
ROBBERY = -1.645
"""The swing that one side in twenty would suffer, if swings were normally distributed."""


@attrs.frozen(slots=False)
class Result:
    """A finished game."""

    scenario: Scenario
    seed: int
    run: int
    winner: str
    """A side, "draw", or joint winners sorted and joined with "+"."""
    measures: Mapping[str, float]
    _log: Log = attrs.field(repr=False, eq=False)

    @functools.cached_property
    def events(self) -> tuple[Event, ...]:
        """All that happened, in order. Empty if the game kept no log."""
        return self._log.events()

    @property
    def robbed(self) -> tuple[str, ...]:
        """The losers against whom the dice ran as badly as they do one game in twenty."""
        winners = self.scenario.sides if self.winner == DRAW else self.winner.split("+")
        losers = (side for side in self.scenario.sides if side not in winners)
        return tuple(side for side in losers if self.measures.get(f"swing:{side}", 0) <= ROBBERY)

    @property
    def frame(self) -> "pl.DataFrame":
        """The events as a Polars table."""
        return frame_of(self.events)

    @property
    def hot_spots(self) -> Counter[tuple[str, str]]:
        """How often what a map should mark, such as "fighting", happened in each place."""
        kinds: Iterable[Any] = self.scenario.setup.events.vocabularies
        events = self._log.events([kind for kind in kinds if kind.spot is not Event.spot])
        return Counter(filter(None, (event.spot() for event in events)))

    def replay(self, path: str | os.PathLike[str]) -> None:
        """Write one offline page on which to watch the game."""
        from campaign.report.replay import save_replay

        save_replay(self, path)

    def __reduce__(self) -> tuple[Any, ...]:
        fields = self.scenario, self.seed, self.run, self.winner, self.measures
        return _unpickle, (fields, self.events)


def _unpickle(fields: tuple[Any, ...], events: tuple[Event, ...]) -> Result:
    scenario, seed, run, winner, measures = fields
    return Result(scenario, seed, run, winner, measures, Log(scenario.setup, events))
