"""Saved games."""

import json
import subprocess
import sys

import pytest

import campaign
from campaign import CampaignError
from campaign.engine import saves


class Counting:
    def __init__(self, every=3):
        self.every, self.dates = every, 0

    def condition(self, day):
        self.dates += 1
        return "clear" if self.dates % self.every else "rain"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
def saved(load, midway, path):
    midway(load("fredericksburg")).save(path)
    return path


def rewrite(path, change):
    """Change a saved game, and put its checksum right."""
    document = json.loads(path.read_text())
    change(document["game"])
    path.write_text(json.dumps(document | {"checksum": saves._checksum(document["game"])}))


@pytest.mark.parametrize("share", [0, 0.3, 0.6, 0.9])
def test_a_loaded_game_goes_on_as_it_would_have(scenario, midway, path, share):
    game = midway(scenario, share, run=3)
    game.save(path)
    loaded = campaign.load_game(path)
    assert (loaded.seed, loaded.run, loaded.side) == (5, 3, game.side)
    assert loaded.legal_orders() == game.legal_orders()
    assert loaded.finish().events == game.finish().events


def test_a_new_process_plays_the_same_remaining_log(load, midway, path):
    game = midway(load("fredericksburg").vary(weather="persistent stickiness=0.9", supply="daily"))
    game.save(path)
    code = "import campaign, sys; print(*campaign.load_game(sys.argv[1]).finish().events, sep='|')"
    done = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert done.stdout.strip() == "|".join(map(str, game.finish().events))


def test_a_game_is_saved_before_its_first_phase_and_after_its_last(scenario, path):
    game = campaign.Game(scenario, seed=1, log=False)
    game.save(path)
    assert campaign.load_game(path).finish() == (result := game.finish())
    game.save(path)
    assert campaign.load_game(path).done
    assert campaign.load_game(path).finish() == result


def test_what_has_been_fed_is_saved_too(load, midway, path):
    game = midway(load("fredericksburg"), 0.1)
    game.feed(campaign.SetWeather("fog", 3))
    game.save(path)
    events = campaign.load_game(path).finish().events
    assert events == game.finish().events
    assert "weather_set" in {event.kind for event in events}


def test_a_python_model_must_be_passed_again_and_remembers(load, midway, path):
    scenario = load("fredericksburg").vary(weather=Counting())
    game = midway(scenario)
    game.save(path)
    with pytest.raises(CampaignError, match=r"game.json: its weather was python:Counting"):
        campaign.load_game(path)
    with pytest.raises(CampaignError, match="not as they were"):
        campaign.load_game(path, scenario=scenario.vary(weather=Counting(4)))
    assert campaign.load_game(path, scenario=scenario).finish().events == game.finish().events


def test_a_python_policy_must_be_passed_again(load, path):
    policies = {"germany": lambda view, orders: orders[0]}
    game = campaign.Game(load("origins"), policies=policies)
    game.save(path)
    with pytest.raises(CampaignError, match="germany had a Python policy"):
        campaign.load_game(path)
    assert campaign.load_game(path, policies=policies).finish() == game.finish()


def test_saving_replaces_only_a_saved_game(load, path):
    path.write_text('{"mine": 1}')
    with pytest.raises(CampaignError, match="is not a saved game"):
        campaign.Game(load("origins")).save(path)
    assert path.read_text() == '{"mine": 1}'


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: text.replace('"now.seed": 5', '"now.seed": 6'), "checksum"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2"),
        (lambda text: "[1, 2]", "not a saved game"),
        (lambda text: "[" * 100_000, "damaged"),
    ],
)
def test_a_damaged_file_is_refused(saved, damage, message):
    saved.write_text(damage(saved.read_text()))
    with pytest.raises(CampaignError, match=f"game.json: .*{message}"):
        campaign.load_game(saved)


@pytest.mark.parametrize(
    ("column", "value"),
    [
        ("units.hex", 10**6),
        ("units.hex", -1),
        ("units.strength", 10**6),
        ("units.parent", 3),
        ("units.pile", "north"),
        ("forts", -7),
        ("due", 10**9),
        ("plans.site", 500),
    ],
)
def test_a_value_that_no_kernel_could_use_is_refused(saved, column, value):
    rewrite(
        saved, lambda game: game["state"].update({column: [value] * len(game["state"][column])})
    )
    with pytest.raises(CampaignError, match=r"game\.json: it is damaged"):
        campaign.load_game(saved)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda game: game.pop("events"), "damaged"),
        (lambda game: game["state"]["forts"].pop(), "forts has the wrong size"),
        (lambda game: game.update(rules=0), "version 0 of the rules"),
        (lambda game: game.update(source="nowhere"), "nowhere"),
        (lambda game: game["inputs"].append({**game["events"][0]}), "damaged"),
    ],
)
def test_a_save_that_does_not_fit_is_refused(saved, change, message):
    rewrite(saved, change)
    with pytest.raises(CampaignError, match=f"game.json: .*{message}"):
        campaign.load_game(saved)


def test_a_save_may_be_reindented(saved):
    result = campaign.load_game(saved).finish()
    saved.write_text(json.dumps(json.loads(saved.read_text()), indent=1, sort_keys=True), "utf-16")
    assert campaign.load_game(saved).finish() == result
