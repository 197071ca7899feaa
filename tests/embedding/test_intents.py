"""Policies at the level of intents, and what a view shows."""

import pickle
import statistics

import networkx as nx
import pytest

import campaign
from campaign import CampaignError, Intent


class Always:
    def __init__(self, intent):
        self.intent, self.phases = intent, []

    def intend(self, view):
        self.phases.append((view.side, view.date, view.time, view.phase))
        return self.intent


def attacks(result, side):
    return [e for e in result.events if e.kind in ("combat", "attack") and e.side == side]


def games(scenario, side, intent, runs=6):
    policies = {side: Always(intent)}
    return [campaign.play(scenario, seed=4, run=run, policies=policies) for run in range(runs)]


@pytest.mark.parametrize("intent", [None, Intent()])
def test_an_empty_intent_is_the_scripted_game(scenario, intent):
    policies = {side: Always(intent) for side in scenario.sides}
    result = campaign.play(scenario, seed=2, policies=policies)
    assert result.events == campaign.play(scenario, seed=2).events
    # A side that another leads has no turns, and is never asked.
    players = {event.side for event in result.events if event.kind == "turn"} or scenario.sides
    for side, policy in policies.items():
        assert {phase[0] for phase in policy.phases} == ({side} if side in players else set())


@pytest.mark.parametrize(
    ("name", "side"),
    [("fredericksburg", "union"), ("afrika-korps", "axis"), ("origins", "germany")],
)
@pytest.mark.parametrize("intent", [Intent(give_battle=False), Intent(least_odds=50)])
def test_a_shy_side_attacks_less(load, name, side, intent):
    usual, shy = (
        sum(len(attacks(r, side)) for r in games(load(name), side, it)) for it in (None, intent)
    )
    assert shy < usual * 0.6


def test_no_battle_is_fought_if_neither_side_gives_it(load):
    policies = dict.fromkeys(("union", "confederate"), Always(Intent(give_battle=False)))
    assert campaign.play(load("fredericksburg"), policies=policies).measures["battles"] == 0


@pytest.mark.parametrize("war", [False, True])
def test_japan_goes_to_war_as_it_is_told(load, war):
    results = games(load("origins"), "japan", Intent(give_battle=war))
    assert {result.measures["war_with_china"] for result in results} == {war}


@pytest.mark.parametrize(
    ("name", "side", "places"),
    [
        ("fredericksburg", "confederate", ("Chancellorsville", "Hamilton's Crossing")),
        ("afrika-korps", "axis", ("Bengasi", "Mechili")),
    ],
)
def test_an_army_makes_for_its_objective(load, name, side, places):
    scenario = load(name)
    (board,) = scenario.ruleset.boards.values()

    def distance(objective, place):
        game = campaign.Game(scenario, policies={side: Always(Intent(objective))})
        for _ in range(24):
            game.step()
        far = nx.shortest_path_length(board, board.graph["places"][place])
        units = game.view(side).units.values()
        return statistics.mean(far[u.hex] for u in units if u.side == side and u.hex and u.strength)

    for place, other in (places, places[::-1]):
        assert distance(place, place) < distance(other, place)


def test_a_power_spends_more_on_its_objective(load):
    def spent(intent):
        events = (e for r in games(load("origins"), "britain", intent) for e in r.events)
        placed = (e for e in events if e.kind == "place" and e.side == "britain")
        return sum(event.factors for event in placed if event.area == "Poland")

    assert spent(Intent("Poland")) > 1.3 * spent(None)


@pytest.mark.parametrize(
    ("intent", "message"),
    [
        ("attack", "must return an Intent"),
        (Intent("Fredricksburg"), "Fredericksburg"),
        (Intent(objective=17), "17"),
        (Intent(least_odds=0), "least_odds"),
        (Intent(least_odds=float("nan")), "least_odds"),
    ],
)
def test_a_bad_intent_is_refused(load, intent, message):
    with pytest.raises(CampaignError, match=message):
        campaign.play(load("fredericksburg"), policies={"union": Always(intent)})


def test_a_view_keeps_its_moment(scenario, midway):
    game = midway(scenario, 0.2)
    view, read = game.view(game.side), pickle.loads(pickle.dumps(game.view(game.side)))
    game.finish()
    assert view == read
    assert view != game.view(view.side)


def test_a_view_shows_neither_dice_nor_hidden_units(load):
    game = campaign.Game(load("fredericksburg"), seed=32)
    while not (hidden := {u.id for u in game.view("confederate").units.values() if u.hidden}):
        game.step()
    twin = game.fork(seed=77)
    units = twin.scenario.setup.layout.array(twin._state, "units")
    units["strength"][units["hidden"]] = 1
    assert hidden.isdisjoint(game.view("union").units)
    assert pickle.dumps(twin.view("union")) == pickle.dumps(game.view("union"))
    assert twin.view("confederate") != game.view("confederate")
    on_board = (unit.id for _, units in game.board("union").nodes("units") for unit in units)
    assert hidden.isdisjoint(on_board)
