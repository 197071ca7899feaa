"""The runs that every variant finished, side by side."""

import math
from collections.abc import Iterator, Sequence

import attrs
import numpy as np

from campaign.engine.errors import CampaignError
from campaign.engine.records import Array
from campaign.engine.result import DRAW
from campaign.study.batch import Batch, is_rate
from campaign.study.differences import Column
from campaign.study.precision import runs_needed


@attrs.frozen
class Changed:
    games: int
    """Runs that differ in any measure."""
    winners: int


class Pairs:
    """Batches of the same run numbers. A run that failed in one is left out of all."""

    def __init__(self, batches: Sequence[Batch], kind: str = "variant") -> None:
        self._batches, self._scenario = batches, batches[0].scenario
        finished = [batch.finished for batch in batches]
        in_all = np.bincount(np.concatenate(finished)) == len(batches)
        self._kept = [in_all[runs] for runs in finished]
        self.runs = int(in_all.sum())
        if not self.runs:
            failure = next(failure for batch in batches for failure in batch.failures)
            raise CampaignError(f"no run ended in every {kind}: {failure}")

    def columns(self) -> Iterator[tuple[str, Column]]:
        """Each measure in turn, with `draw` after the wins."""
        draws = np.ones((len(self._batches), self.runs), np.int64)
        for name, column in self.wins():
            draws[column.values == 1] = 0
            yield name, column
        yield DRAW, Column(draws, is_rate=True)
        for name in self._scenario.ruleset.measures:
            yield name, Column(self._stack(name), is_rate(self._scenario, name))

    def wins(self) -> Iterator[tuple[str, Column]]:
        for side in self._scenario.sides:
            yield f"win:{side}", Column(self._stack(f"win:{side}"), is_rate=True, is_win=True)

    def changed(self) -> list[Changed]:
        """For each variant, in how many runs its result is not the first variant's."""
        games = winners = np.zeros((len(self._batches), self.runs), bool)
        for _, column in self.columns():
            differs = column.values != column.values[0]
            games, winners = games | differs, winners | (differs & column.is_win)
        return list(
            map(Changed, games.sum(axis=1).tolist(), winners.sum(axis=1).tolist(), strict=True)
        )

    def runs_for(self, precision: float) -> int:
        """The runs to play in all for this precision, allowing for the share that fail."""
        needed = runs_needed([column.values for _, column in self.wins()], precision)
        return math.ceil(needed * self._batches[0].runs / self.runs)

    def _stack(self, name: str) -> Array:
        return np.stack(
            [
                batch.column(name)[kept]
                for batch, kept in zip(self._batches, self._kept, strict=True)
            ]
        )
