"""Whole games: what always holds, and what the scripted commander is seen to do."""

import functools
import random
from collections import Counter

import networkx as nx
import pytest
from desert import ISOLATION, SHIPPED, SUPPLY_UNITS, Story

import campaign

SCENARIO = campaign.load("afrika-korps")
BOARD = SCENARIO.ruleset.boards["desert"]
TERRAIN = dict(BOARD.nodes(data="terrain"))
LAND = nx.Graph(
    (a, b)
    for a, b, features in BOARD.edges(data="features")
    if "closed" not in features and not {TERRAIN[a], TERRAIN[b]} & {"sea", "qattara"}
)
START = dict(campaign.Game(SCENARIO).view("axis").units)
PERIMETER = SHIPPED["victory"]["objectives"][0]["posts"]


@functools.cache
def scripted():
    return [campaign.play(SCENARIO, seed=1, run=run) for run in range(40)]


@functools.cache
def erratic(run):
    """A scripted game with spells of random orders, which alone would never reach the enemy."""
    chance = random.Random(run)
    options = {"combat_table": "postal", "weather": "sandstorms", "supply": "convoys"}
    game = campaign.Game(SCENARIO.vary(**(options if run % 2 else {})), seed=2, run=run)
    while not game.done:
        for _ in range(chance.choice([0, 0, 2, 8])):
            if not game.done:
                game.apply(chance.choice(game.legal_orders()))
        if not game.done:
            game.step()
    return game.finish(), game.view("axis")


def follow(events):
    """Each event, with where every counter is after it and whose turn it is."""
    places, player = {id_: unit.hex or unit.pile for id_, unit in START.items()}, None
    for event in events:
        if event.kind == "turn":
            player = event.side
        if hasattr(event, "origin"):
            assert places[event.unit] == event.origin, event
            places[event.unit] = event.to
        yield event, places, player


def on_board(places, side=None, kind=None):
    """The hex of each combat unit, or of each counter of a kind."""
    return {
        id_: place
        for id_, place in places.items()
        if place in LAND
        and side in (None, START[id_].side)
        and (START[id_].kind == kind if kind else START[id_].strength)
    }


@pytest.mark.parametrize("run", range(8))
def test_the_log_accounts_for_every_counter_and_no_stack_breaks_the_rules(run):
    result, last = erratic(run)
    for event, places, _ in follow(result.events):
        if event.kind == "turn" and event.turn > 1:
            assert max(Counter(on_board(places).values()).values(), default=0) <= 3
            held = {(place, START[id_].side) for id_, place in places.items() if place in BOARD}
            assert len(held) == len(dict(held))
            assert all(place in LAND for place, _ in held)
    assert places == {id_: unit.hex or unit.pile for id_, unit in last.units.items()}


@pytest.mark.parametrize("run", range(8))
def test_the_measures_equal_a_recount(run):
    result, count = erratic(run)[0], Counter()
    for event in result.events:
        if event.kind == "eliminated":
            name = "lost_to_isolation" if event.cause == "isolation" else "losses"
            count[f"{name}:{event.side}"] += START[event.unit].strength
        elif event.kind == "supply_ship":
            count[f"ships_{event.outcome}"] += 1
        elif event.kind == "supply_used":
            count[f"supplies_used:{event.side}"] += 1
        elif event.kind == "supply_captured":
            count["supplies_captured:" + ("axis" if event.side == "allies" else "allies")] += 1
        elif event.kind == "turn":
            count["turns"] = event.turn
        elif event.kind == "objective" and event.side == "axis":
            key = event.place.lower().replace(" ", "_") + "_fell"
            count[key], count[f"{key}_turn"] = 1, count[f"{key}_turn"] or count["turns"]
        count["unit_moves"] += event.kind == "move"
        count["attacks"] += event.kind == "combat" or getattr(event, "victory", False)
    count[f"win:{result.winner}"], count["ending"] = 1, result.measures["ending"]
    luck = result.scenario.ruleset.fractional
    counted = {name: value for name, value in result.measures.items() if name not in luck}
    assert counted == {name: count[name] for name in counted}


def cut_off(places, side):
    """By networkx: the units with no path to supply that is clear of the enemy and his zones."""
    enemies = set(on_board(places).values()) - set(on_board(places, side).values())
    zones = {
        near
        for enemy in enemies
        for near in LAND[enemy]
        if "fortress" not in (TERRAIN[enemy], TERRAIN[near])
    }
    supplies = set(on_board(places, side, "supply").values())
    free = LAND.copy()
    free.remove_nodes_from((zones - supplies) | enemies)
    joined = set().union(*(it for it in nx.connected_components(free) if it & supplies))
    units = on_board(places, side).items()
    lost = {id_ for id_, at in units if at not in joined and joined.isdisjoint(LAND[at])}
    at_sea = {id_ for id_, at in places.items() if at == "at_sea" and START[id_].side == side}
    return lost | (set() if supplies else {id_ for id_ in at_sea if START[id_].strength})


def test_just_the_units_that_networkx_finds_cut_off_for_two_turns_starve():
    deaths = 0
    for run in range(4):
        hungry, at_start, starved, side = Counter(), set(), set(), None
        for event, places, player in follow(erratic(run)[0].events):
            if event.kind == "substitute":
                break
            if getattr(event, "cause", "") == "isolation":
                starved.add((event.unit, event.origin))
            elif event.kind == "turn":
                at_end = at_start and at_start & cut_off(places | dict(starved), side)
                for id_, unit in START.items():
                    if unit.side == side:
                        hungry[id_] = (hungry[id_] + 1) * (id_ in at_end)
                assert {id_ for id_, _ in starved} == {id_ for id_ in at_end if hungry[id_] == 2}
                deaths += len(starved)
                at_start, starved, side = cut_off(places, player), set(), player
    assert deaths > 10


def share(test):
    """Of the scripted games, those with an event that passes a test."""
    games = scripted()
    return sum(any(test(*step) for step in follow(game.events)) for game in games) / len(games)


def test_both_sides_win_some_games_and_guaranteed_supply_helps_the_axis():
    study = campaign.compare(
        SCENARIO, vary={"supply": ["table", "guaranteed"]}, runs=200, workers=1
    )
    usual, guaranteed = study.frame.filter(measure="win:axis").to_dicts()
    assert 0.05 < usual["mean"] < 0.95
    assert guaranteed["difference_low"] > 0.03


@pytest.mark.parametrize("side", SCENARIO.sides)
def test_scripted_beats_random(side):
    other = {name: "random" for name in SCENARIO.sides if name != side}
    assert {campaign.play(SCENARIO, run=n, policies=other).winner for n in range(8)} == {side}


def test_the_axis_soaks_off():
    def soaks(game):
        rolls = [e for e in game.events if e.kind == "combat" and e.side == "axis"]
        good = {roll.date for roll in rolls if roll.attack >= 3 * roll.defence}
        return any(roll.attack < roll.defence and roll.date in good for roll in rolls)

    assert sum(map(soaks, scripted())) >= 5


def test_the_axis_starves_bengasi_out():
    assert share(lambda e, *_: getattr(e, "cause", "") == "isolation" and e.origin == "H2") > 0.4


def test_the_axis_sometimes_storms_tobruch_and_sometimes_drives_east_first():
    def first_blow(game):
        battles = (
            e.hex for e in game.events if e.kind in ("combat", "automatic") and e.side == "axis"
        )
        return next((at == "G25" for at in battles if at == "G25" or int(at[1:]) > 50), None)

    choices = Counter(map(first_blow, scripted()))
    assert min(choices[True], choices[False]) >= 5


def test_the_allies_man_tobruch_and_its_escarpments():
    def manned(event, places, _):
        if event.kind == "turn" and event.turn == 4:
            held = Counter(on_board(places, "allies").values())
            return held["G25"] == 3 and sum(post in held for post in PERIMETER) >= 3
        return False

    assert share(manned) > 0.9


def test_the_allies_leave_a_rearguard_on_the_road_to_egypt():
    def delays(event, places, _):
        if event.kind != "turn" or event.side != "axis" or not 6 < event.turn < 14:
            return False
        stacks = Counter(on_board(places, "allies").values())
        return any(30 < int(at[1:]) < 54 and count == 1 for at, count in stacks.items())

    assert share(delays) > 0.5


@pytest.mark.parametrize(
    ("test", "least"),
    [
        (lambda e, *_: e.kind == "arrive" and e.origin == "at_sea" and e.side == "allies", 0.9),
        (lambda e, _, player: e.kind == "supply_captured" and e.side != player == "allies", 0.3),
        (
            lambda e, *_: e.kind == "combat" and e.side == "allies" and e.attack >= 3 * e.defence,
            0.7,
        ),
    ],
    ids=["use the sea", "raid supply", "counterattack"],
)
def test_the_allies(test, least):
    assert share(test) >= least


def commanded(story):
    """The story after the scripted commander has played the side's turn."""
    side = story.game.side
    while story.game.side == side:
        story.game.step()
    return story


@pytest.mark.parametrize(("supplies", "attacks"), [("s", 0), ("stu", 1)])
def test_the_last_supply_is_not_spent_on_a_small_prize(supplies, attacks):
    axis = {"a": "7-7-10 D5", "b": "7-7-10 D5"} | dict.fromkeys(supplies, "supply D5")
    story = commanded(Story(axis, {"x": "2-2-6 D9", "y": "supply D30"}, **ISOLATION))
    assert len(story.events("eliminated", "unit")) == attacks


def test_an_exchange_is_paid_as_cheaply_as_can_be():
    axis = {"a": "4-5-6 D5", "b": "7-7-10 D5", "c": "7-7-10 D5"}
    story = Story(axis, {"x": "6-6-6 D6"}, result="EX").to_combat().attack("a b c", "x")
    assert commanded(story).events("eliminated", "unit") == ["x", "b"]


def test_spare_supply_that_cannot_escape_is_destroyed():
    ground = {"sea": "C4 C5 D4 E5 E6"}
    story = Story(
        {"s": "supply D5", "t": "supply D30"}, {"x": "1-1-6 D6"}, ground=ground, **SUPPLY_UNITS
    )
    assert commanded(story).events("supply_discarded", "unit") == ["s"]
