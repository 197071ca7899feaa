"""A game's log cut into the moments of a replay: a side's moves, or a combat and what follows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from campaign.engine.events import Event
from campaign.report.tabletop import Standing, Tabletop, is_pile
from campaign.rules.events import Loss
from campaign.rules.pieces import FULLY_FIT

_OPENERS = ("turn", "battle", "victory_count", "war_declared", "revolt")
_MARCHES = ("move", "deploy", "arrive", "rally", "place", "allocation", "buy", "rail", "scan")
_RECKONINGS = ("understanding", "control", "score")
_WANT = ("supply", "isolation", "off_board")
TALLIES = (
    "Strength on the board",
    "Hidden",
    "Disrupted",
    "Out of supply",
    "Below full fitness",
    "Supply units",
    "Ships arrived",
    "Ships sunk",
    "Missiles fired",
    "…intercepted",
    "Strength lost",
    "…for want of supply",
    "Factors",
    "Factors lost",
    "Understandings",
    "Control",
    "Points",
)
Tally = Counter[tuple[str, str]]
"""By one of the `TALLIES` and a side."""


@attrs.frozen
class Roll:
    """A combat, a strike, or any other roll of a die."""

    side: str | None
    place: str
    forces: str
    odds: str
    die: int | None
    result: str


def roll_of(event: Any) -> Roll | None:
    """The odds, die and result in an event, if it has any."""
    if event.kind == "strike":
        fate = "intercepted" if event.intercepted else "gets through"
        return Roll(event.side, event.hex, f"missile from {event.unit}", "", None, fate)
    if not (hasattr(event, "die") or hasattr(event, "attack")):
        return None
    fields = attrs.asdict(event)
    place = fields.get("hex") or fields.get("area") or fields.get("city", "")
    forces = f"{event.attack} against {event.defence}" if "defence" in fields else ""
    odds, result = fields.get("odds", ""), fields.get("result", "")
    if "needed" in fields:
        forces, odds = f"{event.factors} firing", f"≤{event.needed}"
        result = "hit" if event.die <= event.needed else "miss"
    elif "fell" in fields:
        result = "falls" if event.fell else "holds"
    elif "victory" in fields:
        result = "automatic victory" if event.victory else "no attack"
    return Roll(fields.get("side"), place, forces, odds, fields.get("die"), result)


def moments(events: Iterable[Event]) -> Iterator[list[Event]]:
    """Every event, in order, in groups. A roll is always the first of its group."""
    group: list[Event] = []
    doing: object = None
    player = None
    for event in events:
        player = getattr(event, "side", None) if event.kind == "turn" else player
        task = _task(event, player)
        anew = group and (
            (event.date, event.time) != (group[0].date, group[0].time)
            or event.kind in _OPENERS
            or roll_of(event)
            or (task and doing and task != doing)
        )
        if anew:
            yield group
            group, doing = [], None
        group.append(event)
        doing = task or doing
    if group:
        yield group


def _task(event: Any, player: str | None) -> object:
    """What tells one stretch of a turn from the next, or None for what merely follows.

    Where the log says whose turn it is, the sides that he leads march with him.
    """
    if event.kind in _MARCHES:
        return event.kind == "allocation" or player or event.side
    if event.kind in _RECKONINGS:
        return "scoring" if event.kind == "score" else "claims"
    return "fighting" if roll_of(event) else None


def running_tally(table: Tabletop, events: Sequence[Any]) -> Tally:
    """What these events add to the counts that only ever grow."""
    tally = Tally()
    for event in events:
        if isinstance(event, Loss):
            strength = table.counters[event.unit].strength
            tally["Strength lost", event.side] += strength
            tally["…for want of supply", event.side] += strength * (event.cause in _WANT)
        elif event.kind == "supply_ship":
            tally[f"Ships {event.outcome}", event.side] += 1
        elif event.kind == "strike":
            tally["Missiles fired", event.side] += 1
            tally["…intercepted", event.side] += event.intercepted
        elif event.kind == "loss":
            tally["Factors lost", event.side] += event.factors
        elif event.kind == "score":
            tally["Points", event.side] += event.points
    return tally


def standing_tally(table: Tabletop, units: Mapping[str, Standing]) -> Tally:
    """The counts of those of these units that are on a board."""
    tally = Tally()
    for id_, unit in units.items():
        if not is_pile(unit.place):
            counter = table.counters[id_]
            tally["Strength on the board", counter.side] += counter.strength
            for row, counts in (
                ("Hidden", unit.hidden),
                ("Disrupted", unit.disrupted),
                ("Out of supply", not unit.supplied),
                ("Below full fitness", unit.fitness < FULLY_FIT),
                ("Supply units", counter.kind.casefold() == "supply"),
            ):
                if counts:
                    tally[row, counter.side] += 1
    return tally


def stakes_tally(table: Tabletop) -> Tally:
    """The counts of what is in the areas now."""
    tally = Tally()
    for (_, side), factors in table.factors.items():
        tally["Factors", side] += factors
    tally.update(("Understandings", side) for _, side in table.understandings)
    tally.update(("Control", side) for _, side in table.control)
    return tally
