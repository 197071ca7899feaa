"""The search commander: reproducible, within its budget, and blind to what its side cannot know."""

import pytest

import campaign
from campaign.catalog import shipped
from campaign.engine import clock, search
from campaign.engine.search import Search
from campaign.engine.snapshot import fields


def searcher(game, side, playouts=12):
    return Search.of(game.scenario, game.scenario.sides.index(side), playouts)


def at_movement(scenario, side, seed=1, passing=0):
    game = campaign.Game(scenario, seed=seed, log=False)
    for _ in range(passing + 1):
        game.step()
        while (game.side, game.view(side).phase) != (side, "movement"):
            game.step()
    return game


@pytest.fixture
def scores(monkeypatch):
    """Every playout's intent and worth, as they are played."""
    seen, play_out = [], Search._play_out

    def spy(self, future, intent):
        seen.append((intent, play_out(self, future, intent)))
        return seen[-1][1]

    monkeypatch.setattr(Search, "_play_out", spy)
    return seen


def thoughts(game, side, scores):
    scores.clear()
    for seed in range(3):
        searcher(game, side).choose(game._state, seed)
    assert len({worth for _, worth in scores}) > 1
    return list(scores)


def column(game, name):
    return dict(fields(game.scenario.setup.layout, game._state))[name]


@pytest.mark.parametrize("name", shipped())
def test_it_plays_the_same_game_stepped_forked_and_saved(name, tmp_path):
    scenario = campaign.load(name)
    policies = {scenario.sides[0]: "search:2"}
    expected = campaign.play(scenario, seed=2, policies=policies, log=False)
    game = campaign.Game(scenario, seed=2, policies=policies, log=False)
    for _ in range(25):
        game.step()
        game = game.fork()
    game.save(tmp_path / "game.json")
    assert campaign.load_game(tmp_path / "game.json").finish().measures == expected.measures


def test_its_playouts_leave_nothing_in_the_log():
    result = campaign.play(campaign.load("ice-war"), seed=3, policies={"esa": "search:12"})
    turns = [(event.turn, event.side) for event in result.events if event.kind == "turn"]
    assert turns == [(turn, side) for turn in range(1, 13) for side in ("esa", "us")]


@pytest.mark.parametrize("budget", [2, 3, 7, 30, 100])
def test_a_decision_keeps_to_its_budget(budget, scores, monkeypatch):
    monkeypatch.setattr(search, "PRACTICE", 1)
    game = at_movement(campaign.load("ice-war"), "esa", passing=3)
    searcher(game, "esa", budget).choose(game._state, 1)
    assert 2 <= len(scores) <= budget


@pytest.mark.parametrize(("name", "side"), [("afrika-korps", "axis"), ("fredericksburg", "union")])
def test_it_sees_neither_the_real_dice_nor_the_enemy_s_plan(name, side, scores):
    game = at_movement(campaign.load(name), side, passing=3)
    twin = game.fork(seed=99)
    column(twin, "plans.daring")[1] = 1
    assert column(twin, "plans.daring")[1] != column(game, "plans.daring")[1]
    assert twin.fork().finish().measures != game.fork().finish().measures
    assert thoughts(twin, side, scores) == thoughts(game, side, scores)


def test_it_does_not_read_a_script_of_the_future(scores, tmp_path):
    scenario, seen = campaign.load("afrika-korps"), []
    game = at_movement(scenario, "axis", passing=3)
    for fate in ("sunk", "arrived"):
        script = tmp_path / f"{fate}.csv"
        script.write_text("turn,outcome\n" + "".join(f"{n},{fate}\n" for n in range(6, 39)))
        seen.append(thoughts(game.fork(supply=script), "axis", scores))
    assert seen[0] == seen[1]


class Almanac:
    def __init__(self, from_june):
        self.from_june = from_june

    def condition(self, day):
        return self.from_june if day.date.month > 5 else "clear"


def test_it_does_not_consult_a_user_s_weather_unless_that_is_allowed(scores):
    scenario = campaign.load("afrika-korps")
    game, storm = (
        at_movement(scenario, "axis", passing=3),
        list(scenario.ruleset.spec.weather.conditions)[1],
    )
    models = [Almanac("clear"), Almanac(storm)]
    fair, foul = (thoughts(game.fork(weather=model), "axis", scores) for model in models)
    assert fair == foul
    models[1].foretells = False
    assert thoughts(game.fork(weather=models[1]), "axis", scores) != fair


def hidden_twins():
    """Two games that the US cannot tell apart, with different raiders in different places."""
    scenario = campaign.load("ice-war")
    game = campaign.Game(scenario, seed=1, log=False)
    game.step()
    twins = [game.fork(seed=seed) for seed in (2, 3)]
    for twin in twins:
        while twin.side != "us":
            twin.step()
    assert twins[0].view("us") == twins[1].view("us")
    assert twins[0].view("esa").units != twins[1].view("esa").units
    return twins


def test_it_does_not_see_hidden_units(scores):
    one, other = hidden_twins()
    assert thoughts(one, "us", scores) == thoughts(other, "us", scores)


def test_its_guesses_vary_and_agree_with_what_it_sees():
    game, guesses = at_movement(campaign.load("ice-war"), "us", passing=1), set()
    for dice in range(20):
        twin = game.fork()
        twin._state = searcher(game, "us").imagine(game._state, dice)
        assert twin.view("us") == game.view("us")
        assert twin._state.words[clock.SEED] == dice
        guesses.add(frozenset(u for u in twin.view("esa").units.values() if u.hidden and u.hex))
    assert len(guesses) == 20


def test_it_beats_the_scripted_commander_in_its_seat():
    """The full measure is benchmarks/commanders.py."""
    scenario = campaign.load("ice-war")
    wins = [
        campaign.run(scenario, runs=120, seed=4, workers=1, policies={"esa": name}).frame["win:esa"]
        for name in ("scripted", "search:24")
    ]
    assert wins[1].sum() > wins[0].sum()


@pytest.mark.parametrize(
    ("name", "message"),
    [("search:1", "playouts .* from 2 to"), ("search:x", "playouts"), ("serch", '"search"')],
)
def test_a_bad_name_is_refused(name, message):
    with pytest.raises(campaign.CampaignError, match=message):
        campaign.play(campaign.load("ice-war"), policies={"us": name})
