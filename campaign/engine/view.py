"""What one side can see."""

import datetime
import functools
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import attrs

from campaign.engine.clock import RUN, SEED, TICK
from campaign.engine.position import State, Tables
from campaign.engine.setup import Setup

if TYPE_CHECKING:
    import networkx as nx


@attrs.frozen
class UnitView:
    """A unit as a side sees it. It is in a `hex` or in a `pile`."""

    id: str
    side: str
    kind: str
    strength: int
    hex: str | None
    pile: str | None
    disrupted: bool
    hidden: bool
    fitness: int
    """The percentage of its strength that it fights with."""


class View:
    """What one side knows at one moment: no hidden enemies, no enemy plans and no future dice.

    It keeps a copy of the moment, and works out what is visible only when it is asked.
    """

    def __init__(self, setup: Setup, state: State, side: str) -> None:
        self.side, self._setup, self._tick = side, setup, state.words[TICK]
        self._state = copy = State(state.data.copy())
        copy.words[SEED] = copy.words[RUN] = 0

    def __repr__(self) -> str:
        shown = ("side", "date", "time", "phase", "weather")
        return f"View({', '.join(f'{name}={getattr(self, name)!r}' for name in shown)})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and (repr(self), self._seen) == (repr(other), other._seen)

    def __reduce__(self) -> tuple[Any, ...]:
        known = {
            "side": self.side,
            "_when": self._when,
            "weather": self.weather,
            "_seen": self._seen,
        }
        return object.__new__, (View,), known

    @property
    def date(self) -> datetime.date:
        return self._when[0]

    @property
    def time(self) -> str | None:
        return self._when[1]

    @property
    def phase(self) -> str:
        return self._when[2]

    @functools.cached_property
    def weather(self) -> str | None:
        read = self._setup.weather
        return read(Tables(self._setup.layout, self._state)) if read else None

    @property
    def units(self) -> Mapping[str, UnitView]:
        units: Mapping[str, UnitView] = self._seen["units"]
        return units

    @property
    def facts(self) -> Mapping[str, Any]:
        """Whatever else lies open on the table, such as forts. Each game's page lists it."""
        facts: Mapping[str, Any] = self._seen["facts"]
        return facts

    @functools.cached_property
    def _when(self) -> tuple[datetime.date, str | None, str]:
        date, step = self._setup.when(self._tick)
        return date, step.time, step.name

    @functools.cached_property
    def _seen(self) -> Mapping[str, Any]:
        return self._setup.look(Tables(self._setup.layout, self._state), self.side)


def board_with(view: View, board: "nx.Graph[str]", prefix: str) -> "nx.Graph[str]":
    """A copy of a board on which each node has its `units`, and the facts that are about it.

    A fact that lists places marks each as true or false. One that maps them gives each its value.
    """
    graph = board.copy()
    nodes = {prefix + label: node for label, node in graph.nodes.items()}
    for node in nodes.values():
        node["units"] = ()
    for unit in view.units.values():
        if unit.hex in nodes:
            nodes[unit.hex]["units"] += (unit,)
    for name, fact in view.facts.items():
        if isinstance(fact, tuple | dict) and not nodes.keys().isdisjoint(fact):
            values, absent = (
                (fact, None) if isinstance(fact, dict) else (dict.fromkeys(fact, True), False)
            )
            for label, node in nodes.items():
                node[name] = values.get(label, absent)
    return graph
