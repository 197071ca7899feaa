"""What lies on the table: read from a side's view, or followed event by event.

Events are known by their kinds and fields, and views by their facts, so that any ruleset which
uses the same words is drawn.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import attrs

from campaign.board.graph import Board
from campaign.engine.game import Game
from campaign.engine.result import Result
from campaign.engine.ruleset import Counter as Printed
from campaign.engine.scenario import Scenario
from campaign.engine.view import UnitView, View
from campaign.rules.events import Relocation
from campaign.rules.pieces import FULLY_FIT

_BRIDGING = "pontoon"


@attrs.frozen
class Standing:
    """Where a counter is, and in what state."""

    place: str
    """A hex or a pile."""
    disrupted: bool = False
    hidden: bool = False
    laid: bool = False
    supplied: bool = True
    fitness: int = FULLY_FIT


@attrs.define
class Tabletop:
    """Every counter and marker. Stakes in areas are by area and side."""

    counters: Mapping[str, Printed]
    units: dict[str, Standing] = attrs.Factory(dict)
    forts: set[str] = attrs.Factory(set)
    holders: dict[str, str] = attrs.Factory(dict)
    """The side that holds each objective."""
    factors: Counter[tuple[str, str]] = attrs.Factory(Counter)
    understandings: set[tuple[str, str]] = attrs.Factory(set)
    control: set[tuple[str, str]] = attrs.Factory(set)
    unseen: frozenset[str] = frozenset()
    """Hexes with a hidden stack that the viewer cannot look into."""
    terrain: dict[str, str] = attrs.Factory(dict)
    """What has become of each hex that is no longer as printed."""
    weather: str | None = None
    _exchanged: list[str] = attrs.field(factory=list, eq=False)
    _stirred: dict[str, Standing] = attrs.field(factory=dict, eq=False)

    def stirred(self) -> dict[str, Standing]:
        """Each unit that events have touched since this was last asked, as it stood then."""
        stirred, self._stirred = self._stirred, {}
        return stirred

    def follow(self, event: Any) -> None:
        """Change as an event says."""
        if isinstance(event, Relocation):
            self._relocate(event)
        elif changes := self._changes(event):
            self._mark(event.unit, **changes)
        elif hasattr(event, "area"):
            self._follow_stake(event, (event.area, event.side))
        elif event.kind == "weather":
            self.weather = event.condition
        elif event.kind == "terrain":
            self.terrain[event.hex] = event.terrain
        elif event.kind == "fort_built":
            self.forts.add(event.hex)
        elif event.kind == "fort_removed":
            self.forts.discard(event.hex)
        elif event.kind == "objective":
            self.holders[event.place] = event.side

    def _changes(self, event: Any) -> dict[str, Any]:
        """What an event changes in a counter's state."""
        match event.kind:
            case "disrupted" | "rally":
                return {"disrupted": event.kind == "disrupted"}
            case "hidden" | "revealed":
                return {"hidden": event.kind == "hidden"}
            case "emplaced":
                return {"laid": self.counters[event.unit].kind == _BRIDGING}
            case "supply":
                return {"supplied": bool(event.supplied)}
            case "fitness":
                return {"fitness": event.percent}
        return {}

    def _mark(self, id_: str, **changes: Any) -> None:
        self._stirred.setdefault(id_, self.units[id_])
        self.units[id_] = attrs.evolve(self.units[id_], **changes)

    def _relocate(self, event: Relocation) -> None:
        """A bridge is taken up when it moves. In a pile, nobody is disrupted or hidden."""
        if event.kind == "substitute":
            self._exchange(event)
        self._mark(event.unit, place=event.to, laid=False)
        if is_pile(event.to):
            self._mark(event.unit, disrupted=False, hidden=False)

    def _exchange(self, event: Relocation) -> None:
        """A formation's substitutes, which change place just before it does, share its state."""
        counter = self.counters[event.unit]
        if counter.substitute:
            self._exchanged += [event.unit] * (counter.parent is not None)
            return
        whole, parts, self._exchanged = self.units[event.unit], self._exchanged, []
        if is_pile(event.to):
            for part in parts:
                if self.units[part].place == event.origin:
                    fitness = whole.fitness if self.counters[part].strength else FULLY_FIT
                    self._mark(part, disrupted=whole.disrupted, fitness=fitness)
        elif parts:
            self._mark(event.unit, fitness=min(self.units[part].fitness for part in parts))

    def _follow_stake(self, event: Any, stake: tuple[str, str]) -> None:
        match event.kind:
            case "allocation":
                self.factors[stake] += event.factors
            case "place":
                self.factors[stake] += event.factors
                self.factors[event.origin, event.side] -= event.factors
            case "loss":
                self.factors[stake] -= event.factors
            case "understanding":
                self.understandings.add(stake)
            case "understanding_lost":
                self.understandings.discard(stake)
            case "control":
                if not event.shared:
                    self.control = {held for held in self.control if held[0] != event.area}
                self.control.add(stake)


def is_pile(place: str) -> bool:
    """Every hex's label ends in a number, and no pile's name does."""
    return not place[-1].isdigit()


def seen_in(scenario: Scenario, view: View) -> Tabletop:
    """The table as one side sees it."""
    facts, bridges = view.facts, view.facts.get("bridges", ())
    hidden = {unit.hex for unit in view.units.values() if unit.hidden}
    factors = facts.get("factors", {})
    return Tabletop(
        counters={counter.id: counter for counter in scenario.ruleset.counters(scenario.options)},
        units={id_: _standing(unit, bridges) for id_, unit in view.units.items()},
        forts=set(facts.get("forts", ())),
        holders={place: side for place, side in facts.get("holders", {}).items() if side},
        factors=Counter({(area, side): factors[area][side] for area, side in _pairs(factors)}),
        understandings=_pairs(facts.get("understandings", {})),
        control=_pairs(facts.get("control", {})),
        unseen=frozenset(facts.get("hidden_stacks", ())) - hidden,
        terrain={hex_: _become(scenario, hex_) for hex_ in facts.get("changed", ())},
        weather=view.weather,
    )


def board_of(scenario: Scenario, hex_: str) -> tuple[Board, str]:
    """The board that a hex is on, and its label there."""
    boards, (theater, _, label) = scenario.ruleset.boards, hex_.rpartition(":")
    return boards[theater or next(iter(boards))], label


def conversions(scenario: Scenario) -> dict[str, str]:
    """What each terrain that can change becomes, if the ruleset has a table of terrain."""
    types = _charted(scenario, "terrain", "types") or {}
    return {name: it.becomes for name, it in types.items() if it.becomes}


def _charted(scenario: Scenario, *path: str) -> Any:
    """A part of the scenario's file, or None if its ruleset has no such part."""
    part: Any = scenario.ruleset
    for name in ("spec", *path):
        part = getattr(part, name, None)
    return part


def _become(scenario: Scenario, hex_: str) -> str:
    board, label = board_of(scenario, hex_)
    return conversions(scenario).get(board.nodes[label]["terrain"], "changed ground")


def _standing(unit: UnitView, bridges: Collection[str]) -> Standing:
    laid = unit.kind == _BRIDGING and unit.hex in bridges
    place = unit.hex or str(unit.pile)
    fitness = unit.fitness if unit.strength else FULLY_FIT
    return Standing(place, unit.disrupted, unit.hidden, laid, fitness=fitness)


def _pairs(sides_by_area: Mapping[str, Iterable[str]]) -> set[tuple[str, str]]:
    return {(area, side) for area, sides in sides_by_area.items() for side in sides}


def opening(result: Result) -> tuple[Tabletop, View]:
    """The table before a game's first event, and a view at its first decision."""
    scenario = result.scenario
    game = Game(scenario, seed=result.seed, run=result.run)
    views = [game.view(side) for side in scenario.sides]
    places = {id_: _standing(u, ()).place for view in views for id_, u in view.units.items()}
    moves = [event for event in (*result.events, *game.events) if isinstance(event, Relocation)]
    places |= {move.unit: move.origin for move in reversed(moves)}
    seen = seen_in(scenario, views[0])
    hidden = {id_: unit.hidden for view in views for id_, unit in view.units.items()}
    sightings: list[Any] = [it for it in game.events if it.kind in ("hidden", "revealed")]
    hidden |= {event.unit: event.kind == "revealed" for event in reversed(sightings)}
    units = {
        id_: Standing(place, hidden=hidden.get(id_, False) and not is_pile(place))
        for id_, place in places.items()
    }
    return Tabletop(seen.counters, units, holders=_first_owners(scenario) | seen.holders), views[0]


def _first_owners(scenario: Scenario) -> dict[str, str]:
    """While the sides deploy, a view names no holders."""
    objectives = _charted(scenario, "victory", "objectives") or ()
    return {it.place: it.owner for it in objectives if it.owner}
