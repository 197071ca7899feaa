"""A game's position as a value, and taking it up again under the same options or others."""

import copy
import datetime
import hashlib
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import attrs
import numpy as np

from campaign.engine.clock import TICK
from campaign.engine.errors import CampaignError
from campaign.engine.events import Event
from campaign.engine.models import identify
from campaign.engine.position import Layout, State
from campaign.engine.records import Array

if TYPE_CHECKING:
    from campaign.engine.inputs import Input
    from campaign.engine.scenario import Scenario

_IDENTITIES = ("side", "unit", "hex", "area")


@attrs.frozen(eq=False)
class Snapshot:
    scenario: "Scenario"
    """The one under whose options the position was taken. It has no start of its own."""
    data: bytes = attrs.field(repr=False)
    models: Mapping[str, Any] = attrs.field(repr=False)
    events: tuple[Event, ...] = attrs.field(repr=False)
    inputs: tuple["Input", ...]
    """Those that had been fed, and not yet taken effect."""

    def word(self, index: int) -> int:
        return memoryview(self.data).cast("q")[index]

    @property
    def date(self) -> datetime.date:
        return self.scenario.setup.when(self.word(TICK))[0]

    @property
    def digest(self) -> str:
        models = {name: identify(model) for name, model in self.models.items()}
        about = repr((self.scenario.fingerprint, models, self.inputs))
        return hashlib.sha256(about.encode() + self.data).hexdigest()

    def state_for(self, scenario: "Scenario") -> State:
        """The position under a scenario's options.

        Whatever those set up differently is changed, if play has not yet touched it. What a model
        has kept and done is undone if another takes its place.
        """
        state = State(np.frombuffer(bytearray(self.data), np.uint8))
        old, new = self.scenario.options, scenario.options
        changed = [name for name in new if identify(old[name]) != identify(new[name])]
        state.models = copy.deepcopy({n: m for n, m in self.models.items() if n not in changed})
        if not changed:
            return state
        before, after = self.scenario.setup, scenario.setup
        if settled := [name for name in changed if name in after.settled]:
            raise CampaignError(f"{settled[0]}: that cannot be changed once a game has begun")
        words = before.orders.names.words, after.orders.names.words
        if any(words[0].get(name) != words[1].get(name) for name in _IDENTITIES):
            raise CampaignError(
                f"{', '.join(changed)}: that changes the counters or the board, so it cannot be"
                " changed once a game has begun"
            )
        undone = {place for name in changed for place in after.effects_of.get(name, ())}
        starts = zip(*(fields(it.layout, it.layout.start) for it in (before, after)), strict=True)
        for (place, now), ((_, was), (_, will)) in zip(
            fields(after.layout, state), starts, strict=True
        ):
            np.copyto(now, will, where=place in undone or now == was)
        return state


def fields(layout: Layout, state: State) -> Iterator[tuple[str, Array]]:
    """Each column of each state table, named as in "units.hex". It shares the state's memory."""
    for name in layout.offsets:
        table = layout.array(state, name)
        if table.dtype.names:
            yield from ((f"{name}.{field}", table[field]) for field in table.dtype.names)
        else:
            yield name, table
