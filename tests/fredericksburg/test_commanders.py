"""The scripted commanders play a campaign worth studying."""

from collections import Counter

import numpy as np
import pytest

import campaign
from campaign.games.fredericksburg.commanders.guessing import guess
from campaign.rules.pieces import Pile

SCENARIO = campaign.load("fredericksburg")
RUNS = 200
SITES = {"GG34", "II37", "JJ40", "AA31", "Y30", "R22"}


def play_all(scenario=SCENARIO, runs=RUNS, **arguments):
    return [campaign.play(scenario, seed=31, run=run, **arguments) for run in range(runs)]


@pytest.fixture(scope="module")
def results():
    return play_all()


def share(results, holds):
    return np.mean([bool(holds(result)) for result in results])


def happens(results, **fields):
    def matches(event):
        return all(getattr(event, name, None) == value for name, value in fields.items())

    return share(results, lambda result: any(map(matches, result.events)))


def test_the_union_crosses_and_fights(results):
    assert share(results, lambda r: r.measures["union_crossed"] and r.measures["attacks"]) >= 0.8


@pytest.mark.parametrize("side", SCENARIO.sides)
def test_neither_side_is_bound_to_win(results, side):
    assert 0.1 < share(results, lambda result: result.winner == side) < 0.9


@pytest.mark.parametrize(("side", "other"), [SCENARIO.sides, SCENARIO.sides[::-1]])
def test_scripted_beats_random(side, other):
    results = play_all(runs=60, policies={other: "random"}, log=False)
    assert share(results, lambda result: result.winner == side) > 0.9


@pytest.mark.parametrize("side", SCENARIO.sides)
def test_scripted_does_better_than_random_against_the_same_opponent(results, side):
    aimless = play_all(runs=30, policies={side: "random"}, log=False)
    wins = [share(games, lambda result: result.winner == side) for games in (results, aimless)]
    assert wins[0] > wins[1] + 0.15


@pytest.mark.parametrize("side", SCENARIO.sides)
def test_a_bold_commander_attacks_more_in_a_battle_than_a_cautious_one(side):
    def attacks(style):
        games = play_all(runs=40, policies={side: style})
        made = sum(e.kind == "combat" and e.side == side for game in games for e in game.events)
        return made / sum(game.measures["battles"] for game in games)

    assert attacks("bold") > 1.25 * attacks("cautious")


def in_mid_battle(run):
    game = campaign.Game(SCENARIO, seed=33, run=run)
    while not SITES & {*game.view("union").facts["bridges"]}:
        game.step()
    return game


def plans_of(game):
    return SCENARIO.setup.layout.array(game._state, "plans")


class Planner:
    def __init__(self, plan):
        self.plan = plan

    def intend(self, view):
        return campaign.Intent(plan=self.plan)


@pytest.mark.parametrize("run", range(4))
def test_a_plan_adopted_in_mid_battle_keeps_the_bridges_that_are_laid(run):
    game, whims = in_mid_battle(run), set()
    for number in range(1, 6):
        twin = game.fork(policies={"union": Planner(number)})
        for _ in range(12):
            twin.step()
        assert plans_of(twin)["site"][0] == plans_of(game)["site"][0]
        whims.add(int(plans_of(twin)["whim"][0]))
    assert len(whims) == 5


@pytest.mark.parametrize("side", [0, 1])
def test_a_guess_wipes_all_of_the_enemy_s_plan_and_none_of_one_s_own(side):
    game, layout = in_mid_battle(0), SCENARIO.setup.layout
    plans = plans_of(game)
    own = plans[side].item()
    plans[1 - side] = (1,) * len(own)
    layout.entry(guess)(layout.open(game._state), side)
    assert (plans[side].item(), set(plans[1 - side].item())) == (own, {0})
    assert game.finish().measures["battles"] > 0


@pytest.mark.parametrize("option", [{"weather": "none"}, {"supply": "none"}, {"supply_range": 2}])
def test_weather_and_supply_change_who_wins_some_games(results, option):
    varied = play_all(SCENARIO.vary(**option), runs=60, log=False)
    assert sum(a.winner != b.winner for a, b in zip(results, varied, strict=False)) >= 3


def first_battle(result):
    return next(event.date for event in result.events if event.kind == "battle")


def test_the_union_waits_for_its_bridges(results):
    late = play_all(SCENARIO.vary(pontoon_delay=20), runs=20)
    early = play_all(SCENARIO.vary(pontoon_delay=-7), runs=20)
    assert min(map(first_battle, results)).isoformat() >= "1862-11-25"
    assert min(map(first_battle, late)).isoformat() >= "1862-12-15"
    assert min(map(first_battle, early)).isoformat() < "1862-11-25"


def test_the_union_does_not_open_its_first_battle_in_the_wet(results):
    for result in results:
        day = first_battle(result)
        weather = [e.condition for e in result.events if e.kind == "weather" and e.date <= day]
        assert "rain" not in weather[-2:]


def test_plans_vary_between_runs(results):
    laid = ([e.hex for e in r.events if e.kind == "emplaced"] for r in results)
    sites = Counter(label for hexes in laid for label in {*hexes} & SITES)
    assert len({first_battle(result) for result in results}) >= 6
    assert sum(count >= 10 for count in sites.values()) >= 3


@pytest.mark.parametrize(
    "fields",
    [
        {"kind": "fort_built", "side": "confederate"},
        {"kind": "substitute", "side": "confederate"},
        {"kind": "hidden"},
        {"kind": "combat", "side": "confederate"},
        {"kind": "battle", "side": "confederate"},
        {"kind": "exit", "side": "union", "to": "south"},
        {"kind": "exit", "side": "confederate", "to": "south"},
        {"kind": "exit", "side": "confederate", "to": "north"},
        {"kind": "eliminated", "unit": "Pontoon 1"},
        {"kind": "wrecked", "side": "union", "cause": "supply"},
        {"kind": "return", "origin": "wrecked"},
    ],
    ids=lambda fields: "-".join(fields.values()),
)
def test_the_commanders_use_the_game_s_levers(results, fields):
    assert happens(results, **fields) >= 0.05


def test_the_union_does_not_see_what_jackson_hides():
    """With other strengths in the hidden stack, the Union makes the same moves."""
    compared = 0
    for run in range(12):
        game = campaign.Game(SCENARIO, seed=32, run=run)
        while not game.done:
            twin = game.fork()
            units = SCENARIO.setup.layout.array(twin._state, "units")
            hidden = units["hidden"] & (units["pile"] == Pile.BOARD)
            moving = hidden.any() and (game.side, game.view("union").phase) == ("union", "movement")
            game.step()
            if moving:
                units["strength"][hidden] = 1
                twin.step()
                assert twin._log.chunks[len(game._log.chunks) - 1] == game._log.chunks[-1]
                compared += 1
    assert compared > 50
