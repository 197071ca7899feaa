"""The sequence of play: every phase that a date can have, and the turns that begin on each."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from campaign.engine.records import NOBODY, Array
from campaign.engine.setup import Step
from campaign.games.operational.calendar import TurnLength
from campaign.games.operational.pieces import Phase
from campaign.games.operational.spec import Spec
from campaign.rules.ships import SHIPS, Shipping


def turn_table(spec: Spec) -> Array:
    """By day, block and theater: the turn that begins then, or 0. A block is a part of a day."""
    lengths = [TurnLength.parse(theater.turn) for theater in spec.theaters.values()]
    first, last = spec.calendar.first, spec.calendar.last
    blocks = max(length.each_day for length in lengths)
    table = np.zeros(((last - first).days + 1, blocks, len(lengths)), np.int32)
    for theater, length in enumerate(lengths):
        for turn, (day, part) in enumerate(length.starts(first, last), 1):
            table[day, part * blocks // length.each_day, theater] = turn
    return table


def cut_short(table: Array, turns: int) -> Array:
    """A `turn_table` that ends when the first theater has had so many turns."""
    blocks = table.reshape(-1, table.shape[2]).copy()
    end = int(np.append(np.flatnonzero(blocks[:, 0] > turns), len(blocks))[0])
    blocks[end:] = 0
    return blocks.reshape(table.shape)[: -(-end // table.shape[1])]


def sequence_of_play(
    spec: Spec, blocks: int, forecast: Callable[[Any], None], shipping: Shipping | None
) -> Iterator[Step]:
    """The clocks are the theaters', then the calendar's, then the ships'.

    Ships sail as the first theater's turn begins, so that one may come in on the same day.
    Sides set up in the reverse of the order of play.
    """
    calendar = len(spec.theaters)
    yield Step("weather", Phase.WEATHER, calendar, consult=forecast)
    if shipping:
        for side, it in enumerate(spec.sides.values()):
            if it.supply == "ships":
                yield Step("sailing", Phase.SAILING, 0, side, turn=0)
        for hull in range(SHIPS):
            voyage = partial(shipping.sail, hull)
            yield Step("voyage", Phase.VOYAGE, calendar + 1 + hull, consult=voyage)
    leaders = [spec.leader(name) for name in spec.sides]
    setting_up = {leaders[side] for side, it in enumerate(spec.sides.values()) if it.deploys}
    for theater, name in enumerate(spec.theaters):
        for side in sorted(setting_up, reverse=True):
            yield Step(
                "deployment", Phase.DEPLOYMENT, theater, side, 0, name if calendar > 1 else None
            )
    players = [n for n, name in enumerate(spec.sides) if leaders[n] == n or name == spec.rebel]
    phases = [Phase.START, *(Phase[name.upper()] for name in spec.calendar.sequence), Phase.END]
    for block in range(blocks):
        for theater, name in enumerate(spec.theaters):
            hour = f"{block * 24 // blocks:02}:00" * (blocks > 1)
            time = " ".join(filter(None, [hour, name * (calendar > 1)])) or None
            for side in players:
                for phase in phases:
                    yield Step(phase.name.lower(), phase, theater, side, block, time)
    yield Step("final_count", Phase.FINAL_COUNT, calendar, NOBODY)
