"""Tiny games for testing one rule: a scenario file with Afrika Korps' rules, on a small desert.

Rows run A to G and numbers 1 to 30. D5 touches D4 and D6, C4 and C5, and E5 and E6.
A unit is written "7-7-10 D5", "supply D5" or "leader D5"; one that does not fight has blanks, as
in "4--12 D5". Supply is not needed, and nobody wins early, unless a story says so.
"""

import datetime
import json
import re
import tempfile
import tomllib
from importlib import resources
from pathlib import Path

import pytest

import campaign
from campaign.games.operational.orders import Commit, Done, Engage, Resolve, Select
from campaign.games.operational.refusals import REASONS

SHIPPED = tomllib.loads(
    (resources.files("campaign.scenarios") / "afrika-korps.toml").read_text("utf-8")
)
LEGEND = {"clear": ".", "escarpment": "e", "fortress": "F", "qattara": "q", "sea": "~", "dune": "d"}
ROWS, WIDTH = "ABCDEFG", 30
SUPPLY_UNITS = {
    "supply": {"by": "units", "range": 5, "free_below": "1-2"},
    "sides": {"axis": {"supply_limit": 3}, "allies": {"supply_limit": 4}},
}
ISOLATION = SUPPLY_UNITS | {"supply": SUPPLY_UNITS["supply"] | {"isolation_turns": 2}}


def hexes(text):
    """The labels in "B4 C2-C5", where a dash spans part of a row."""
    spans = re.findall(r"([A-Z])(\d+)(?:-[A-Z](\d+))?", text)
    return [f"{r}{n}" for r, low, high in spans for n in range(int(low), int(high or low) + 1)]


def toml(value):
    if isinstance(value, dict):
        pairs = (f"{json.dumps(k)} = {toml(v)}" for k, v in value.items() if v is not None)
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return value.isoformat() if isinstance(value, datetime.date) else json.dumps(value)


def write(path, tables):
    lines = (f"{key} = {toml(value)}\n" for key, value in tables.items() if value is not None)
    path.write_text("".join(lines), encoding="utf-8")
    return path


def desert(*, roads=(), closed=(), areas=(), **ground):
    """The tables of the map file, with other ground in some hexes."""
    marks = {label: LEGEND[name] for name, text in ground.items() for label in hexes(text)}
    rows = []
    for index, row in enumerate(ROWS):
        first = -2 + (index + 1) // 2
        numbers = range(first, first + WIDTH + 3)
        rows.append(
            "".join(marks.get(f"{row}{n}", ".") if 1 <= n <= WIDTH else "_" for n in numbers)
        )
    return {
        "format": 1,
        "name": "Desert",
        "labels": "rows",
        "first_number": -2,
        "terrain": "\n".join(rows),
        "legend": {mark: name for name, mark in LEGEND.items()} | {"_": "off"},
        "hexsides": {"closed": list(closed)},
        "features": {name: hexes(text) for name, text in dict(areas).items()},
        "roads": [{"name": "Road", "hexes": " ".join(hexes(road))} for road in roads],
    }


def listed(id_, side, text):
    """A line of the order of battle. After the factors come a hex, and any `key=value`."""
    factors, *rest = text.split()
    unit = {"id": id_, "side": side}
    if factors in ("supply", "leader"):
        unit |= {"type": factors, "movement": 10 if factors == "supply" else 12}
    else:
        figures = (int(figure) if figure else None for figure in factors.split("-"))
        unit |= dict(zip(("attack", "defence", "movement"), figures, strict=True))
    for word in rest:
        unit |= tomllib.loads(word) if "=" in word else {"at": word}
    return unit


def always(result):
    """A combat table with one result."""
    classic = SHIPPED["combat"]["tables"]["classic"]
    return classic | {"rows": [[result] * len(classic["columns"])]}


def scenario(axis=(), allies=(), *, ground=(), result="DE", others=(), **changes):
    """Each of the `changes` is merged into the table of its name."""
    armies = {"axis": axis, "allies": allies, **dict(others)}
    units = [listed(i, side, it) for side, army in armies.items() for i, it in dict(army).items()]
    tables = {
        "format": 1,
        "name": "story",
        "title": "Story",
        "description": "One rule.",
        "ruleset": "operational",
        "calendar": {"first": datetime.date(1941, 4, 1), "last": datetime.date(1941, 6, 30)},
        "theaters": {"desert": {"map": "desert.toml", "turn": "half-month"}},
        "sides": {side: {} for side in armies},
        "terrain": {"types": SHIPPED["terrain"]["types"] | {"dune": {"cost": 3}}},
        "movement": SHIPPED["movement"],
        "combat": SHIPPED["combat"] | {"tables": {"fixed": always(result)}},
        "victory": {"must_occupy": True},
        "forces": {"units": units},
    }
    for name, change in changes.items():
        tables[name] = tables.get(name, {}) | change
    with tempfile.TemporaryDirectory() as folder:
        write(Path(folder, "desert.toml"), desert(**dict(ground)))
        return campaign.load(write(Path(folder, "story.toml"), tables))


class Story:
    """A game in which the test gives every order."""

    def __init__(self, *armies, options=(), **changes):
        self.game = campaign.Game(scenario(*armies, **changes).vary(**dict(options)), seed=1)

    @property
    def view(self):
        return self.game.view("axis")

    @property
    def now(self):
        return self.view.facts["turn"], self.game.side, self.view.phase

    def do(self, *orders):
        for order in orders:
            self.game.apply(order)
        return self

    def refuses(self, order, refusal):
        assert order not in self.game.legal_orders()
        with pytest.raises(campaign.IllegalOrderError, match=re.escape(REASONS[refusal])):
            self.game.apply(order)
        return self

    def until(self, turn=1, side="axis", phase="movement"):
        """Give no orders until some phase."""
        while self.now != (turn, side, phase):
            self.do(Done())
        return self

    def to_combat(self):
        return self.until(*self.now[:2], "combat")

    def finish(self):
        while not self.game.done:
            self.do(Done())
        return self.game.finish()

    def make_up(self, attackers, defenders):
        return self.do(*map(Engage, defenders.split()), *map(Commit, attackers.split()))

    def attack(self, attackers, defenders):
        return self.make_up(attackers, defenders).do(Resolve())

    def where(self, unit):
        seen = self.view.units[unit]
        return seen.hex or seen.pile

    def offered(self, kind, field="to"):
        return {getattr(it, field) for it in self.game.legal_orders() if it.kind == kind}

    def reach(self, unit):
        twin = self.game.fork()
        twin.apply(Select(unit))
        return {order.to for order in twin.legal_orders() if order.kind in ("move", "land")}

    def events(self, kind, *fields):
        """Some fields of each event of a kind; a single field comes bare."""
        found = [[getattr(e, name) for name in fields] for e in self.game.events if e.kind == kind]
        return [tuple(values) if len(values) > 1 else values[0] for values in found]


class Skirmish(Story):
    """A story in which nobody must fight, and the owner retreats one hex. Types may have traits."""

    def __init__(self, *armies, types=(), places=(), **changes):
        plain = {"compulsory": False, "retreat": 1, "routed_by": "owner", "overruns": False}
        usual = {
            "combat": plain | {"sure_ratio": 0},
            "movement": {"road_bonus": 0, "zones": "stop"},
            "forces": {"types": dict(types)},
            "victory": {"must_occupy": False, "objectives": list(places)},
        }
        merged = {name: table | changes.get(name, {}) for name, table in usual.items()}
        super().__init__(*armies, **changes | merged)

    def seen_by(self, side):
        return set(self.game.view(side).units)


def port(place, side, **more):
    return {"place": place, "owner": side, "port": [side], **more}
