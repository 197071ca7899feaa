"""A side's view as a vector. Nothing else of a game reaches it, so it can leak nothing."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np

from campaign.adapters.actions import Actions
from campaign.adapters.facts import Fact
from campaign.adapters.ground import Ground
from campaign.adapters.parts import Axes, Parts, numbered
from campaign.engine.errors import CampaignError
from campaign.engine.game import Game
from campaign.engine.records import NOWHERE, Array
from campaign.engine.scenario import Scenario
from campaign.engine.view import UnitView, View
from campaign.rules.pieces import Pile

_FIGURES = ("seen", "own", "strength", "fitness", "disrupted", "hidden")
_BEFORE_PILES = (*_FIGURES, "hex", "q", "r")
_HEX, _FIRST_PILE = _BEFORE_PILES.index("hex"), len(_BEFORE_PILES)


class Observer:
    """Turns the views of one scenario into vectors of one layout."""

    def __init__(self, scenario: Scenario, actions: Actions, ground: Ground) -> None:
        setup, sides, names = scenario.setup, scenario.sides, scenario.setup.orders.names
        opening = Game(scenario, log=False).view(sides[0]).facts
        self._facts = {name: Fact(name, value, names, sides) for name, value in opening.items()}
        self._dates = {date: day / len(setup.dates) for day, date in enumerate(setup.dates)}
        self._choices = {
            "side": numbered(sides),
            "time": numbered(step.time for step in setup.sequence if step.time),
            "phase": numbered(step.name for step in setup.sequence),
            "weather": numbered(names.words.get("condition", {}).values()),
        }
        self._units = numbered(names.words.get("unit", {}).values())
        self._hexes = numbered(ground.hexes)
        self._coordinates = ground.coordinates[:, 1:]
        piles = [pile for number, pile in names.words.get("place", {}).items() if number < 0]
        self._columns = numbered([*_BEFORE_PILES, *Pile.words().values(), *piles])
        words = tuple(map(str, actions))
        labels: dict[str, Axes] = {
            **{name: (tuple(choices),) for name, choices in self._choices.items()},
            "date": (),
            "units": (tuple(self._units), tuple(self._columns)),
            "counters": (ground.hexes, sides),
            "strength": (ground.hexes, sides),
            **{f"facts:{name}": fact.axes for name, fact in self._facts.items()},
            "draft": (words,),
            "previous": (words,),
        }
        self.parts = Parts(labels)

    def encode(self, view: View) -> Array:
        """The vector of a view, as yet without its side's own orders."""
        vector = np.zeros(self.parts.size, np.float32)
        parts = self.parts.unpack(vector)
        for name, choices in self._choices.items():
            if (choice := getattr(view, name)) is not None:
                parts[name][choices[choice]] = 1
        parts["date"][()] = self._dates[view.date]
        parts["units"][:, _HEX] = NOWHERE
        if view.units:
            self._write_units(view.side, view.units.values(), parts)
        for name, value in view.facts.items():
            if name not in self._facts:
                raise CampaignError(f'the fact "{name}" must be in every view, from the first')
            self._facts[name].write(value, parts[f"facts:{name}"])
        return vector

    def with_orders(self, vector: Array, draft: Iterable[int], previous: Iterable[int]) -> Array:
        """A copy that shows the words of the order in the making, and of the one before it."""
        vector = vector.copy()
        for name, actions in (("draft", draft), ("previous", previous)):
            for action in actions:
                vector[self.parts.start(name) + action] = 1
        return vector

    def _write_units(
        self, side: str, units: Collection[UnitView], parts: Mapping[str, Array]
    ) -> None:
        sides, table = self._choices["side"], parts["units"]
        rows, owners, hexes, piles, strength, fitness, disrupted, hidden = (
            np.array(column, np.intp)
            for column in (
                [self._units[unit.id] for unit in units],
                [sides[unit.side] for unit in units],
                [self._hexes.get(unit.hex, NOWHERE) for unit in units],
                [self._columns[unit.pile or "board"] for unit in units],
                [unit.strength for unit in units],
                [unit.fitness for unit in units],
                [unit.disrupted for unit in units],
                [unit.hidden for unit in units],
            )
        )
        figures = (1, owners == sides[side], strength, fitness / 100, disrupted, hidden, hexes)
        for column, figure in enumerate(figures):
            table[rows, column] = figure
        table[rows, piles] = 1
        placed = hexes != NOWHERE
        hexes, owners = hexes[placed], owners[placed]
        table[rows[placed], _HEX + 1 : _FIRST_PILE] = self._coordinates[hexes]
        np.add.at(parts["counters"], (hexes, owners), np.float32(1))
        np.add.at(parts["strength"], (hexes, owners), strength[placed].astype(np.float32))
