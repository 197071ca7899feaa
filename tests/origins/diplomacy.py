"""Games of Origins set up for one rule: some factors and markers, in a year and a phase."""

import functools

import pytest

import campaign
from campaign.engine.setup import NEVER
from campaign.games.origins.orders import Done

US, FRANCE = "United States (Pacific)", "France (Pacific)"
BRITAIN, RUSSIA = "Britain (Pacific)", "Russia (Pacific)"
BOTH_BOARDS = ["us", "france", "britain", "russia"]


@functools.cache
def scenario_of(name, **options):
    return campaign.load(name).vary(**options)


def at(year, phase, side=None, board="Europe", *, name="origins", seed=0, state=None, **options):
    """A game about to open a phase. `state` maps areas to text such as "japan 5 U, china 3"."""
    scenario = scenario_of(name, **options)
    game, setup = campaign.Game(scenario, seed=seed), scenario.setup
    table = Table(game)
    for area, text in (state or {}).items():
        for power, factors, *marker in map(str.split, text.split(", ")):
            table.put(area, power, int(factors), "".join(marker))
    day, slots = year - setup.dates[0].year, len(setup.sequence)
    number = scenario.sides.index(side) if side else -1
    start = day * slots + next(
        slot
        for slot, step in enumerate(setup.sequence)
        if (step.name, step.side, step.time) == (phase, number, board)
    )
    for clock, (first, last, _) in enumerate(table["theaters"].tolist()):
        ticks = range(max(start, first * slots), (last + 1) * slots)
        steps = ((tick, setup.sequence[tick % slots]) for tick in ticks)
        optional = ("transfer", "sharing", "war")
        due = (t for t, s in steps if s.clock == clock and (t == start or s.name not in optional))
        table["due"][clock] = next(due, NEVER)
    return table


def pacific(year, phase, side=None, **rest):
    return at(year, phase, side, "Pacific", **rest)


class Table:
    def __init__(self, game):
        self.game = game

    def __getitem__(self, name):
        return self.game.scenario.setup.layout.array(self.game._state, name)

    def put(self, area, power, factors, marker):
        names = self.game.scenario.setup.orders.names
        area, side = names.number("area", area), names.number("side", power)
        self["stakes"]["factors"][area * len(self.game.scenario.sides) + side] = factors
        for field, marked in (("present", factors), ("understandings", marker == "U")):
            self["areas"][field][area] |= bool(marked) << side
        self["areas"]["control"][area] |= (marker == "C") << side

    def at_war(self, rolls=0, fallen=0):
        """Japan has declared war, and the first so many cities have fallen."""
        course = self["course"]
        course["at_war"], course["war_rolls"], course["cities"] = True, rolls, fallen
        self["cities"]["fallen"][:fallen] = True
        return self

    @property
    def view(self):
        return self.game.view("us")

    @property
    def facts(self):
        return self.view.facts

    def factors(self, area):
        return self.facts["factors"][area]

    def points(self, board="pacific"):
        """Each power's at the end, if nobody does anything more."""
        measures = self.finish().measures.items()
        return {k.split(":")[1]: v for k, v in measures if k.startswith(f"{board}_points")}

    def events(self, kind):
        return [event for event in self.game.events if event.kind == kind]

    def do(self, *orders):
        for order in orders:
            assert order in self.game.legal_orders() or getattr(order, "factors", 1) > 1
            self.game.apply(order)
        return self

    def refuses(self, order, reason):
        assert order not in self.game.legal_orders()
        before = self.game._state.data.tobytes()
        with pytest.raises(campaign.IllegalOrderError, match=reason):
            self.game.apply(order)
        assert self.game._state.data.tobytes() == before

    def rolling(self, order, *dice):
        """Give an order, with a seed that rolls these dice first."""
        told = len(self.game.events)
        for seed in range(20_000):
            game = self.game.fork(seed=seed)
            game.apply(order)
            rolled = [event.die for event in game.events[told:] if hasattr(event, "die")]
            if rolled[: len(dice)] == list(dice):
                self.game = game
                return self
        raise AssertionError(f"no seed rolls {dice}")

    def until(self, year, phase=None, side=None, board=None):
        """Do nothing until a decision that fits."""
        while not self.game.done:
            view = self.view
            now = (view.date.year, view.phase, self.game.side, view.time)
            if all(w in (None, n) for w, n in zip((year, phase, side, board), now, strict=True)):
                return self
            self.game.apply(Done())
        raise AssertionError("the game ended first")

    def finish(self):
        while not self.game.done:
            self.game.apply(Done())
        return self.game.finish()
