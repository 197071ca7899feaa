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


def mean(scenario, measure, runs, **policies):
    batch = campaign.run(scenario, runs=runs, seed=22, workers=1, policies=policies)
    return batch.frame[measure].mean()


@pytest.mark.parametrize(
    ("name", "sides", "runs", "margin"),
    [
        ("ice-war", ["esa"], 40, 0.25),
        ("ice-war", ["us"], 40, 0.25),
        ("red-guard", ["pal", "sau"], 8, 0.4),
    ],
)
def test_scripted_wins_far_more_than_random(name, sides, runs, margin):
    scenario, win = campaign.load(name), f"win:{sides[0]}"
    at_random = mean(scenario, win, runs, **dict.fromkeys(sides, "random"))
    assert mean(scenario, win, runs) > at_random + margin


def test_bold_accepts_worse_odds_than_cautious():
    scenario = campaign.load("afrika-korps")

    def long_shots(style):
        results = (campaign.play(scenario, run=n, policies={"axis": style}) for n in range(30))
        odds = [
            e.attack / e.defence
            for r in results
            for e in r.events
            if e.kind == "combat" and e.side == "axis"
        ]
        return sum(ratio < 3 for ratio in odds) / len(odds)

    assert long_shots("bold") > long_shots("cautious") + 0.1


@pytest.mark.parametrize(("name", "turns"), [("ice-war", 7), ("ice-war", 6), ("afrika-korps", 3)])
def test_a_game_can_be_cut_short(name, turns):
    scenario = campaign.load(name)
    result = campaign.play(scenario.vary(turns=turns))
    assert result.measures["turns"] == turns
    assert max(event.turn for event in result.events if event.kind == "turn") == turns
    with pytest.raises(campaign.CampaignError, match="turns: that cannot be changed"):
        campaign.Game(scenario).fork(turns=turns)


def test_a_handicap_changes_the_first_side_s_attacks():
    scenario = campaign.load("ice-war")
    weak, strong = (mean(scenario.vary(handicap=n), "win:esa", 100) for n in (-60, 150))
    assert weak + 0.15 < strong


def test_sinking_scales_the_risk_to_ships():
    scenario = campaign.load("afrika-korps").vary(turns=6)
    assert mean(scenario.vary(sinking=0), "ships_sunk", 10) == 0
    assert mean(scenario.vary(sinking=300), "ships_arrived", 10) == 0
    assert mean(scenario.vary(sinking=0, supply="convoys"), "ships_sunk", 10) == 0


def test_a_unit_on_an_island_of_one_hex_stays_there(tmp_path):
    (tmp_path / "rock.toml").write_text(
        'format = 1\nname = "Rock"\nlabels = "numbered"\nterrain = "..~~."\n'
        'legend = { "." = "tundra", "~" = "sea" }\n'
    )
    (tmp_path / "game.toml").write_text("""
        format = 1
        extends = "ice-war"
        replace = ["sides", "terrain", "forces", "victory"]
        theaters.arctic.map = "rock.toml"
        sides = { red = {}, blue = {} }
        terrain.types = { tundra = {}, sea = { impassable = true } }
        victory.objectives = [{ place = "0101", owner = "blue", points = 1 }]
        forces.units = [
            { id = "Castaway", side = "red", attack = 3, movement = 4, at = "0501" },
            { id = "Guard", side = "blue", attack = 1, movement = 4, at = "0101" },
        ]
    """)
    result = campaign.play(campaign.load(tmp_path / "game.toml"))
    assert (result.winner, result.measures["unit_moves"]) == ("blue", 0)
