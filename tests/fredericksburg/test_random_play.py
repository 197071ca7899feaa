"""Invariants over whole games, and the compiled searches against networkx."""

import itertools
import random
from collections import Counter, defaultdict

import networkx as nx
import pytest

import campaign
from campaign.board.arrays import Crossing
from campaign.games.fredericksburg.orders import Move, Select
from campaign.rules.events import Relocation
from campaign.rules.supply_models import Lines

SCENARIO = campaign.load("fredericksburg")
(BOARD,) = SCENARIO.ruleset.boards.values()
HEXES = BOARD.nodes
COUNTERS = {counter.id: counter for counter in SCENARIO.ruleset.counters(SCENARIO.options)}
PAIRINGS = list(itertools.product(["scripted", "random"], repeat=2))
HOME_EDGES = {"union": {"north", "east"}, "confederate": {"south", "west"}}


def games(pairing, runs):
    policies = dict(zip(SCENARIO.sides, pairing, strict=True))
    return (campaign.Game(SCENARIO, seed=21, run=run, policies=policies) for run in range(runs))


def everyone(game):
    """The Confederate sees every unit, since the Union hides none."""
    return game.view("confederate").units


def is_woods(label):
    return "wood" in HEXES[label]["terrain"]


@pytest.mark.parametrize("pairing", PAIRINGS, ids="-".join)
def test_the_log_accounts_for_every_counter_and_every_measure(pairing):
    for game in games(pairing, 25):
        result = game.finish()
        places = {id_: "spare" if c.substitute else "awaited" for id_, c in COUNTERS.items()}
        count = Counter()
        for event in result.events:
            count[event.kind] += 1
            count[getattr(event, "condition", None)] += 1
            if isinstance(event, Relocation):
                assert places[event.unit] == event.origin
                places[event.unit], unit = event.to, COUNTERS[event.unit]
                count["losses", unit.side] += unit.strength * (event.kind == "eliminated")
                starved = getattr(event, "cause", None) in ("supply", "off_board")
                count["starved", unit.side] += starved and unit.strength > 0
                south = event.to in HEXES and HEXES[event.to]["region"] == "south"
                count["crossed"] |= south and (unit.side, unit.kind) == ("union", "infantry")
        assert places == {id_: unit.hex or unit.pile for id_, unit in everyone(game).items()}

        last = [event for event in result.events if event.kind == "victory_count"][-1]
        margin = abs(last.union - last.confederate)
        counted = {k: v for k, v in result.measures.items() if k not in SCENARIO.ruleset.fractional}
        assert counted == {
            "win:union": last.union > last.confederate,
            "win:confederate": last.confederate > last.union,
            "level": min(margin, 4),
            "margin": margin,
            "days": count["weather"],
            "battles": count["battle"],
            "attacks": count["combat"],
            "bombardments": count["bombardment"],
            "unit_moves": count["move"],
            "rain_days": count["rain"],
            "fog_days": count["fog"],
            "union_crossed": count["crossed"],
            **{f"points:{side}": getattr(last, side) for side in SCENARIO.sides},
            **{f"losses:{side}": count["losses", side] for side in SCENARIO.sides},
            **{f"lost_to_supply:{side}": count["starved", side] for side in SCENARIO.sides},
        }


@pytest.mark.parametrize("pairing", PAIRINGS, ids="-".join)
def test_stacks_are_of_one_side_and_within_the_limit_at_every_phase(pairing):
    for game in games(pairing, 6):
        while not game.done:
            game.step()
            stacks = defaultdict(list)
            for unit in everyone(game).values():
                assert (unit.hex is None) != (unit.pile is None)
                stacks[unit.hex].append(unit)
            for label, stack in stacks.items():
                if label is None:
                    continue
                (side,) = {unit.side for unit in stack}
                factors = [unit.strength for unit in stack if unit.strength]
                roadless = not any(edge["road"] for edge in BOARD[label].values())
                share = 0.5 if is_woods(label) and roadless else 1
                load = len(factors) / 2 if side == "union" else sum(factors) / 22
                assert load <= share or len(factors) == 1


class Ground:
    """A position as one side finds it, worked out the slow and obvious way."""

    def __init__(self, game, side):
        self.side, self.units = side, everyone(game)
        events = game.events
        weather = ["clear"] + [event.condition for event in events if event.kind == "weather"]
        self.rain, self.mud = weather[-1] == "rain", weather[-2] == "rain"
        self.first_battle = not any(event.kind == "victory_count" for event in events)
        enemies = [u for u in self.units.values() if u.side != side and u.hex]
        self.counters = {unit.hex for unit in enemies}
        self.troops = {unit.hex for unit in enemies if unit.strength}
        self.zone = {n for u in enemies if u.strength and not u.disrupted for n in BOARD[u.hex]}
        laid = SCENARIO.setup.layout.array(game._state, "units")["crossings"]
        self.laid = defaultdict(int)
        for unit, crossings in zip(self.units.values(), laid.tolist(), strict=True):
            self.laid[unit.hex] |= crossings

    def is_road(self, here, there):
        return BOARD[here][there]["all_weather" if self.rain else "road"]

    def has_road(self, label):
        return any(self.is_road(label, other) for other in BOARD[label])

    def has(self, label, crossing):
        return self.side == "union" and self.laid[label] & crossing

    def has_ford(self, label):
        return "ford" in HEXES[label]["features"] and not self.mud

    def reach(self, unit):
        wheeled = unit.kind in ("artillery", "pontoon", "boat")
        shy = self.first_battle and unit.side == "union"
        shy = shy and unit.kind in ("infantry", "artillery", "pontoon")
        swims = unit.kind in ("pontoon", "boat") or (unit.kind, unit.side) == (
            "cavalry",
            "confederate",
        )

        def is_wet(label):
            dry_shod = self.has(label, Crossing.BRIDGE) or (self.has_ford(label) and not shy)
            return HEXES[label]["terrain"] == "river" and not dry_shod

        def cost(here, there, roads_only):
            stops = here in self.zone | self.counters or is_wet(here) or here == "GG36"
            if (stops and here != unit.hex) or there in self.troops:
                return None
            if HEXES[here]["terrain"] == HEXES[there]["terrain"] == "river":
                return None
            if there in self.counters and not unit.strength:
                return None
            takes_bridge = there in self.counters and self.laid[there]
            if is_wet(there) and not (swims or takes_bridge or self.has(there, Crossing.FERRY)):
                return None
            if self.is_road(here, there):
                return 1
            rough = is_woods(there) and not self.has_road(there)
            if roads_only or (wheeled and (rough or self.mud)):
                return None
            return (2 if rough else 1) * (2 if self.mud and unit.strength else 1)

        def within(allowance, roads_only):
            return nx.single_source_dijkstra_path_length(
                BOARD, unit.hex, allowance, lambda here, there, _: cost(here, there, roads_only)
            )

        movement = COUNTERS[unit.id].movement
        return {*within(movement, False), *within(movement + 4, True)} - {unit.hex}

    def supplied(self):
        def is_open(label, *crossings):
            crossable = HEXES[label]["terrain"] != "river" or any(crossings)
            return crossable and label not in self.zone and label not in self.troops

        roads = nx.subgraph_view(
            BOARD,
            filter_node=lambda label: is_open(label, self.has(label, Crossing.BRIDGE)),
            filter_edge=self.is_road,
        )
        ends = [
            n for n in roads if HEXES[n]["borders"] & HOME_EDGES[self.side] and self.has_road(n)
        ]
        sources = {label for end in ends for label in nx.node_connected_component(roads, end)}

        def step(here, there, _):
            afloat = HEXES[here]["terrain"] == HEXES[there]["terrain"] == "river"
            crossing = self.has_ford(here) or self.has(here, Crossing.BRIDGE | Crossing.BOAT)
            wet = HEXES[here]["terrain"] == "river" and not crossing
            return None if wet or afloat or there in self.troops else 1

        near = nx.multi_source_dijkstra_path_length(BOARD, sources, 5, step) if sources else {}
        return [u.hex is None or u.hex in near for u in self.units.values() if u.side == self.side]


def battle_turns(share):
    chance = random.Random(5)
    for pairing in PAIRINGS:
        for game in games(pairing, 5):
            while not game.done:
                if chance.random() < share and game.view(game.side).phase == "movement":
                    yield game.fork(), chance
                game.step()


def test_reach_agrees_with_networkx():
    checked = Counter()
    for game, chance in battle_turns(0.06):
        ground = Ground(game, game.side)
        friends = {u.hex for u in ground.units.values() if u.side == game.side and u.strength}
        choices = [order for order in game.legal_orders() if isinstance(order, Select)]
        for select in chance.sample(choices, min(5, len(choices))):
            unit = ground.units[select.unit]
            afloat = unit.kind in ("pontoon", "boat") and HEXES[unit.hex]["terrain"] == "river"
            if unit.id == "Jackson" or afloat:
                continue
            twin = game.fork()
            twin.apply(select)
            listed = {order.to for order in twin.legal_orders() if isinstance(order, Move)}
            reach = ground.reach(unit)
            assert listed <= reach
            assert reach - listed <= (friends if unit.strength else set())
            checked.update([unit.kind, ("rain", ground.rain), ("mud", ground.mud)])
    assert min(checked[key] for key in ("infantry", "cavalry", "artillery", "headquarters")) > 10
    assert min(checked["rain", True], checked["mud", True]) > 10


def test_supply_agrees_with_networkx():
    outcomes = Counter()
    for game, _ in battle_turns(0.05):
        for number, side in enumerate(SCENARIO.sides):
            traced = Lines(game._position(), number, None).traced(5).tolist()
            assert traced == Ground(game, side).supplied()
            outcomes.update(traced)
    assert min(outcomes[True], outcomes[False]) > 100
