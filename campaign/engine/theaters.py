"""Theaters: boards on one calendar, each with its own clock, and the passages that link them.

A theater's number is its clock's. A passage joins a place on one board to a place on another; what
may go through it is the ruleset's affair. Cutting a theater off closes all its passages.
"""

from collections.abc import Iterable, Mapping, Sequence

from campaign.engine import records
from campaign.engine.kernels import rule
from campaign.engine.position import Position
from campaign.engine.records import NOWHERE, Array, Int8, Int32, Record, Table
from campaign.engine.setup import Step, engine_state


class Theater(Record):
    first_day: int
    last_day: int
    cut_off: bool


class Passage(Record):
    """One way. Places are numbered across all the boards."""

    origin: Int32
    to: Int32
    origin_theater: Int8
    to_theater: Int8


class TheaterPosition(Position):
    theaters: Table[Theater]
    passages: Table[Passage]


def theater_state(
    spans: Sequence[tuple[int, int]], sequence: Sequence[Step], linked: bool
) -> dict[str, Array]:
    """The engine's state, with each theater's clock set to its first phase on its first day."""
    clocks = [step.clock for step in sequence]
    due = [first * len(sequence) + clocks.index(n) for n, (first, _) in enumerate(spans)]
    rows = ({"first_day": first, "last_day": last, "cut_off": not linked} for first, last in spans)
    return {**engine_state(due), "theaters": records.table(Theater, rows)}


def passage_table(pairs: Iterable[tuple[int, int]], theater_of: Mapping[int, int]) -> Array:
    """Passages both ways between pairs of places."""
    rows = (
        {"origin": a, "to": b, "origin_theater": theater_of[a], "to_theater": theater_of[b]}
        for pair in pairs
        for a, b in (pair, pair[::-1])
    )
    return records.table(Passage, rows)


@rule
def is_running(position: TheaterPosition, theater: int, day: int) -> bool:
    return position.theaters[theater].first_day <= day <= position.theaters[theater].last_day


@rule
def are_linked(position: TheaterPosition, one: int, other: int) -> bool:
    """Whether what holds in one theater holds in another."""
    return one == other or not (position.theaters[one].cut_off or position.theaters[other].cut_off)


@rule
def beyond(position: TheaterPosition, place: int) -> int:
    """Where an open passage from a place leads, or NOWHERE."""
    for passage in position.passages:
        if passage.origin == place and are_linked(
            position, passage.origin_theater, passage.to_theater
        ):
            return passage.to
    return NOWHERE
