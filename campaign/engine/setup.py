"""A scenario made ready to play: its tables, its sequence of play and its referee."""

import datetime
import functools
import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import attrs
import numpy as np

from campaign.engine import records
from campaign.engine.codes import Codec
from campaign.engine.explanations import Odds, SupplyLine
from campaign.engine.position import Entry, Layout, Now, PhaseKey, Slot, Tables, Wish
from campaign.engine.records import NOBODY, Array

NEVER = -1
"""The next tick of a clock that is not running."""
MOST_SIDES = 8


@attrs.frozen
class Step:
    """One phase in a date's sequence of play. A tick is a date and one of these."""

    name: str
    phase: int
    clock: int
    side: int = NOBODY
    turn: int = -1
    time: str | None = None
    consult: Callable[[Any], None] | None = None
    """Asks a Python model, such as the weather's, before the phase opens."""


@attrs.frozen(cache_hash=True)
class Referee:
    """A ruleset's compiled rules. Each takes the position first."""

    open_phase: Callable[[Any], None]
    """Do what is automatic in the phase, and name the side to decide, if any."""
    close_phase: Callable[[Any], None]
    """Set the next tick of the phase's clock."""
    list_orders: Callable[[Any], None]
    apply_order: Callable[[Any, int, int, int, int], int]
    """Carry out an order, or change nothing and return the refusal's number."""
    feed: Callable[[Any, int, int, int, int, int], int]
    """Return an input's refusal, if any. If the last argument is true, put it into effect."""

    @classmethod
    def of(cls, phases: Any, decisions: Any, outside: Any) -> Referee:
        """From the modules that hold rules of these names."""
        rules = (
            phases.open_phase,
            phases.close_phase,
            decisions.list_orders,
            decisions.apply_order,
            outside.feed,
        )
        return cls(*rules)


@attrs.frozen
class Bounds:
    """What a saved game must keep to, since kernels index by its values without checking them.

    A column is named as in "units.hex".
    """

    limits: Mapping[str, range]
    constants: Collection[str]
    """The columns that play never changes."""
    is_sound: Callable[[Tables], bool] | None = None


@attrs.frozen
class Foresight:
    """What the `search` commander needs of a ruleset."""

    guess: Callable[[Any, int], None] | None
    """A rule that replaces all that a side cannot see, the others' plans too, with a guess.

    None if nothing is hidden.
    """
    objectives: Sequence[str]
    """The places that are worth naming in an intent."""
    gauges: Callable[[Any, int], tuple[Sequence[float], float]]
    """Some numbers, each of about 1, that bear on a side's chances in a position.

    With them comes a stage, from 0 to 1, along which their weights may change.
    """
    phases: Collection[str]
    """Those in which a side's intent matters."""
    horizon: int = 2
    """So many of those phases later, an imagined future is judged."""


@attrs.frozen(slots=False)
class Setup:
    """Everything that games of one scenario, with one set of options, have in common."""

    layout: Layout
    dates: Sequence[datetime.date]
    """The date of each day of the clocks, which may stand for a month or a year."""
    sequence: Sequence[Step]
    referee: Referee
    events: Codec
    orders: Codec
    refusals: Mapping[int, str]
    score: Callable[[Any], tuple[Sequence[str], dict[str, float]]]
    """The winners, if any, and the measures of a finished position."""
    look: Callable[[Tables, str], Mapping[str, Any]]
    """The `units` and `facts` that a side can see."""
    bounds: Bounds
    explain_attack: Callable[..., Odds]
    """Takes the position, and the fields of an order that is one of `attack_orders`."""
    weather: Callable[[Tables], str] | None = None
    explain_supply: Callable[[Any, int], SupplyLine] | None = None
    attack_orders: tuple[type, ...] = ()
    """Those that are a whole attack in themselves."""
    foresight: Foresight | None = None
    places: str = "hex"
    """The vocabulary of the boards' nodes."""
    effects_of: Mapping[str, Collection[str]] = attrs.Factory(dict)
    """For an option that takes a model, the columns that only its model changes."""
    settled: Collection[str] = ()
    """The options that cannot be changed once a game has begun."""
    date_format: str = "{0:%a} {0.day} {0:%b %Y}"

    @functools.cached_property
    def sides(self) -> tuple[Any, ...]:
        """Their names by number, and None for NOBODY."""
        return (*self.orders.names.words["side"].values(), None)

    @functools.cached_property
    def intents_word(self) -> int:
        return self.layout.offsets["intents"] // 8

    @functools.cached_property
    def clocks(self) -> int:
        return 1 + max(step.clock for step in self.sequence)

    @functools.cached_property
    def judges(self) -> dict[int, Any]:
        """What searches have learnt of its positions, by the number of games that taught it."""
        return {}

    def when(self, tick: int) -> tuple[datetime.date, Step]:
        """The date and the phase of a tick."""
        day, slot = divmod(tick, len(self.sequence))
        return self.dates[day], self.sequence[slot]


def daily(first: datetime.date, last: datetime.date) -> list[datetime.date]:
    return [first + datetime.timedelta(day) for day in range((last - first).days + 1)]


def engine_state(due: Sequence[int]) -> dict[str, Array]:
    """The engine's own state tables, given each clock's first tick."""
    return {
        "now": records.single(Now, side=NOBODY),
        "due": np.array(due, np.int64),
        "intents": records.table(Wish, [{"tick": NEVER, "until": NEVER}] * MOST_SIDES),
    }


def engine_scratch(events: int, orders: int) -> dict[str, Array]:
    """Room for the most events in one phase, and the most legal orders at one decision."""
    return {
        "log": records.room(Entry, events),
        "orders": records.room(Entry, orders),
        "last_key": records.single(PhaseKey),
    }


def sequence_table(sequence: Sequence[Step]) -> Array:
    """The sequence of play, for kernels."""
    rows = (
        {"key": _key(s), "phase": s.phase, "clock": s.clock, "turn": s.turn, "side": s.side}
        for s in sequence
    )
    return records.table(Slot, rows)


def _key(step: Step) -> int:
    """By name and not by place, so that a variant with an extra phase keeps its other dice."""
    name = f"{step.time}/{step.name}/{step.side}"
    return int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])
