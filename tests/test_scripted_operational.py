"""The scripted commander uses what each operational scenario gives it."""

from collections import Counter
from importlib import resources

import pytest

import campaign


def games(name, runs):
    scenario = campaign.load(name)
    return [campaign.play(scenario, seed=21, run=run) for run in range(runs)]


def kinds(results):
    return Counter(event.kind for result in results for event in result.events)


@pytest.mark.parametrize(
    ("name", "runs", "side"), [("red-guard", 40, "usa"), ("ice-war", 40, "us")]
)
def test_both_sides_win_some_games(name, runs, side):
    wins = campaign.run(campaign.load(name), runs=runs, seed=21, workers=1).frame[f"win:{side}"]
    assert 0 < wins.sum() < runs


def test_red_guard_has_trains_partisans_and_a_revolution():
    results = games("red-guard", 4)
    assert kinds(results)["rail"]
    assert kinds(results)["revolt"]
    start = results[0].events[0].date
    risen = [e.unit for e in results[0].events if e.kind == "deploy" and e.date > start]
    assert risen
    assert all("Militia" in unit for unit in risen)


def test_ice_war_has_purchases_transport_searches_and_strikes():
    seen = kinds(games("ice-war", 20))
    for kind in ("buy", "load", "unload", "scan", "revealed", "strike", "terrain", "arrive"):
        assert seen[kind], kind


def test_the_template_ships_both_units_and_supply_to_its_island():
    path = resources.files("campaign.scenarios") / "template" / "scenario.toml"
    landed = {
        event.unit
        for result in games(str(path), 20)
        for event in result.events
        if event.kind == "arrive" and event.origin == "at_sea" and event.to.startswith("island")
    }
    assert any("Depot" in unit for unit in landed)
    assert any("Infantry" in unit for unit in landed)
