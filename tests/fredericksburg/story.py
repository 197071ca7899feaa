"""Tiny games for testing one rule: a few counters of the real armies, in a small valley.

Most stories run down column C, which is C2 to C9 on the north bank, the river at C10, and C11 to
C25 on the south bank. C5 touches C4 and C6, B4 and B5 to the west, and D5 and D6 to the east.
Counters that a story does not place never arrive, and so keep the score at 8 to 9.
"""

import datetime
import functools
import re
import tempfile
from importlib import resources
from pathlib import Path

import pytest

import campaign
from campaign.board.arrays import Crossing
from campaign.board.grid import Cell, diagonal_label
from campaign.engine.setup import NEVER
from campaign.games.fredericksburg.orders import (
    Commit,
    Done,
    Exit,
    Fortify,
    Move,
    RemoveFort,
    Resolve,
    Select,
    Target,
)
from campaign.games.fredericksburg.pieces import SIDES, Clock, Kind
from campaign.games.fredericksburg.rules.phases import INITIATOR, OTHER_PLAYER
from campaign.rules.pieces import Pile
from campaign.rules.weather import set_weather

SHIPPED = (resources.files("campaign.scenarios") / "fredericksburg.toml").read_text("utf-8")
VALLEY = ["....."] * 8 + ["~~~~~"] + ["....."] * 15
LEGEND = {"clear": ".", "river": "~", "woods": "w", "hill": "h", "town": "t"}
UNSET = 30_000
"""A day that no calendar reaches."""


def day(text):
    """A date of the campaign, from "Dec 13"."""
    year = 1863 if text.startswith("Jan") else 1862
    return datetime.datetime.strptime(f"{text} {year}", "%b %d %Y").date()


def hexes(text):
    """The labels in "B4 C2-C5", where a dash spans part of a column."""
    spans = re.findall(r"([A-Z]+)(\d+)(?:-[A-Z]+(\d+))?", text)
    return [f"{c}{n}" for c, low, high in spans for n in range(int(low), int(high or low) + 1)]


def valley(*, road="", pike="", ford="", ditch="", fork="", **ground):
    """The valley's map file, with other ground in some hexes. A pike is an all-weather road."""
    marks = {label: LEGEND[name] for name, text in ground.items() for label in hexes(text)}
    rows = (
        "".join(marks.get(diagonal_label(Cell(c, r)), mark) for c, mark in enumerate(row, 1))
        for r, row in enumerate(VALLEY)
    )
    seeds = 'north = "E3", south = "A24"' + (f', fork = "{fork}"' if fork else "")
    lines = [
        'format = 1\nname = "Valley"',
        "terrain = '''\n" + "\n".join(rows) + "'''",
        "legend = {" + ", ".join(f'"{mark}" = "{name}"' for name, mark in LEGEND.items()) + "}",
        f'regions = {{ divided_by = "river", seeds = {{ {seeds} }} }}',
        f"features = {{ ford = {hexes(ford)}, ditch = {hexes(ditch)} }}",
    ]
    for courses, all_weather in ((road, "false"), (pike, "true")):
        for course in filter(None, courses.split(",")):
            lines.append(f'[[roads]]\nname = "{course}"\nall_weather = {all_weather}')
            lines.append(f'hexes = "{" ".join(hexes(course))}"')
    return "\n".join(lines)


def save_on_map(folder, map_text):
    """Save the shipped scenario with another map. The armies arrive at C2 and C25."""
    text = SHIPPED.replace('map = "fredericksburg"', 'map = "valley.toml"')
    text = re.sub(r'hex = "A\d+"', 'hex = "C25"', text)
    text = re.sub(r'hex = "(JJ19|W12|M7)"', 'hex = "C2"', text)
    (folder / "valley.toml").write_text(map_text, "utf-8")
    (folder / "story.toml").write_text(text, "utf-8")
    return folder / "story.toml"


@functools.cache
def _scenario(map_text, **options):
    with tempfile.TemporaryDirectory() as folder:
        scenario = campaign.load(save_on_map(Path(folder), map_text))
    return scenario.vary(**{"weather": "none", **options})


def story(
    places,
    phase="movement",
    side="union",
    *,
    on=None,
    date="Dec 11",
    time="9 AM",
    battles=0,
    weather="clear",
    yesterday="clear",
    disrupted="",
    forts="",
    awaited="",
    options=None,
    seed=0,
):
    """A game about to open a side's phase. `places` maps hexes and piles to counters.

    Pontoons and boats in the river are in place, and `awaited` counters keep their dates. In a
    battle the side is the initiator; this date is its first, or for the closing steps its last.
    """
    scenario = _scenario(on or valley(), **(options or {}))
    game = campaign.Game(scenario, seed=seed)
    tables = _Tables(game)
    tables.set_weather(yesterday, weather)
    tables.call_off_arrivals(but=_names(awaited))
    for place, names in places.items():
        for name in _names(names):
            tables.place(name, place, disrupted=name in _names(disrupted))
    tables.build_forts(hexes(forts))
    tables.start_at(day(date), time, phase, SIDES.index(side), battles)
    return Story(game.fork())


def _names(text):
    return text.split(", ") if text else []


class _Tables:
    """The only code in these tests that writes to a game's state."""

    def __init__(self, game):
        self.scenario, self.setup, self.state = game.scenario, game.scenario.setup, game._state
        self.number = self.setup.orders.names.number

    def __getitem__(self, name):
        return self.setup.layout.array(self.state, name)

    def set_weather(self, *conditions):
        self["now"]["logging"] = False
        for condition in conditions:
            number = self.number("condition", condition)
            set_weather(self.setup.layout.open(self.state), number)
        self["now"]["logging"] = True
        self["days_of"][:] = 0

    def call_off_arrivals(self, but):
        kept = [self.number("unit", name) for name in but]
        others = [id_ for id_ in self["units"]["id"] if id_ not in kept]
        self["units"]["present"][others] = self["units"]["arrives"][others] = UNSET

    def place(self, name, place, disrupted):
        units = self["units"]
        unit = units[self.number("unit", name)]
        if unit["substitute"]:
            whole = (units["kind"] == Kind.INFANTRY) & ~units["substitute"]
            units["pile"][whole & (units["formation"] == unit["formation"])] = Pile.SPARE
        if place.islower():
            unit["pile"] = Pile[place.upper()]
            return
        hex_ = self.setup.layout.scratch["hexes"][self.number("hex", place)]
        unit["pile"], unit["hex"], unit["disrupted"] = Pile.BOARD, hex_["id"], disrupted
        if not hex_["water"]:
            unit["bank"] = hex_["region"]
        elif unit["kind"] == Kind.PONTOON:
            unit["crossings"] = Crossing.BRIDGE
        elif unit["kind"] == Kind.BOAT:
            unit["crossings"] = Crossing.BOAT | Crossing.FERRY

    def build_forts(self, labels):
        north = self.scenario.ruleset.spec.variant_rules.forts_north
        (board,) = self.scenario.ruleset.boards.values()
        spare = {True: iter(range(north)), False: iter(range(north, len(self["forts"])))}
        for label in labels:
            counter = next(spare[board.nodes[label]["region"] == "north"])
            self["forts"][counter] = self.number("hex", label)

    def start_at(self, date, time, phase, side, battles):
        sequence, today = self.setup.sequence, self.setup.dates.index(date)
        sides = (side, -1, OTHER_PLAYER if phase == "defensive_fire" else INITIATOR)
        slot, step = next(
            (slot, step)
            for slot, step in enumerate(sequence)
            if step.name == phase and step.side in sides and step.time in (None, time)
        )
        course, due = self["course"], self["due"]
        course["battles"], course["first_day"], due[:] = battles, today - 20, NEVER
        if step.clock == Clock.BATTLE:
            course["in_battle"], course["first_day"] = True, today if step.time else today - 3
            course["initiator"] = side ^ (phase == "defensive_fire")
            due[Clock.CALENDAR] = (today + 1) * len(sequence)
        due[step.clock] = today * len(sequence) + slot

    def snapshot(self):
        return self.state.data.tobytes()


class Story:
    """A game, driven by real orders. Each is checked against the list of legal ones."""

    def __init__(self, game):
        self.game = game

    @property
    def view(self):
        return self.game.view(self.game.side or "union")

    @property
    def turn(self):
        """Who must decide, and in what phase."""
        return self.game.side, self.view.phase

    def unit(self, name):
        return self.game.view("confederate").units[name]

    def where(self, name):
        return self.unit(name).hex or self.unit(name).pile

    def events(self, kind):
        return [event for event in self.game.events if event.kind == kind]

    def losses(self):
        """How each counter was lost, as in {"Hancock": "wrecked: supply"}."""
        lost = (event for event in self.game.events if event.kind in ("eliminated", "wrecked"))
        return {event.unit: f"{event.kind}: {event.cause}" for event in lost}

    def counts(self):
        return [(it.union, it.confederate, it.level) for it in self.events("victory_count")]

    def fork(self):
        return Story(self.game.fork())

    def listed(self, name=None):
        """The legal orders, after selecting a unit if it can be."""
        game = self.game.fork()
        if Select(name) in game.legal_orders():
            game.apply(Select(name))
        return list(game.legal_orders())

    def reach(self, name):
        orders = self.listed(name)
        return {order.to for order in orders if isinstance(order, Move) and order.unit == name}

    def _is_listed(self, order):
        follows_select = isinstance(order, Move | Exit | Fortify | RemoveFort)
        return order in self.listed(order.unit if follows_select else None)

    def do(self, *orders):
        for order in orders:
            assert self._is_listed(order)
            self.game.apply(order)
        return self

    def refuses(self, order, reason):
        """The order is not listed, is refused for this reason, and changes nothing."""
        assert not self._is_listed(order)
        events, before = self.game.events, _Tables(self.game).snapshot()
        with pytest.raises(campaign.IllegalOrderError, match=reason):
            self.game.apply(order)
        assert _Tables(self.game).snapshot() == before
        assert self.game.events == events

    def roll(self, die):
        """Resolve the bombardment or attack with a seed that rolls this die. Returns its event."""
        assert self._is_listed(Resolve())
        told = len(self.game.events)
        for seed in range(200):
            game = self.game.fork(seed=seed)
            game.apply(Resolve())
            if game.events[told].die == die:
                self.game = game
                return game.events[told]
        raise AssertionError(f"no seed rolls a {die}")

    def engage(self, target, names, die):
        return self.do(Target(target), *map(Commit, _names(names))).roll(die)

    def idle(self):
        """Do as little as the rules allow at one decision."""
        orders = self.game.legal_orders()
        self.game.apply(Done() if orders[-1] == Done() else orders[0])

    def until(self, phase=None, side=None, *, date=None, time=None):
        """Idle until a decision that fits."""
        wanted = (phase, side, date and day(date), time)
        while not self.game.done:
            view = self.view
            now = (view.phase, view.side, view.date, view.time)
            if all(want in (None, has) for want, has in zip(wanted, now, strict=True)):
                return self
            self.idle()
        raise AssertionError(f"the game ended before {wanted}")

    def next_turn(self):
        """End this movement phase, and idle until the side's next."""
        side = self.game.side
        return self.do(Done()).until("movement", side)

    def decisions(self, through):
        """Idle through a date. Returns the view at each decision."""
        views = []
        while not self.game.done and (view := self.view).date <= day(through):
            views.append(view)
            self.idle()
        return views

    def finish(self):
        while not self.game.done:
            self.idle()
        return self.game.finish()
