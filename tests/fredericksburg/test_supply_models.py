"""The supply variants. A road runs from the north edge to C5, so C20 is far out of supply."""

import numpy as np
import pytest
from story import story, valley

import campaign
from campaign.games.fredericksburg.orders import BreakDown, Done, FormUp, Move

ROAD = valley(road="C2-C5")


def fitness(game, unit):
    return [
        (event.date.day, event.percent) for event in game.events("fitness") if event.unit == unit
    ]


def camp(supply, places):
    return story(places, "weather", on=ROAD, options={"supply": supply})


def test_daily_penalties_grow_while_a_unit_is_cut_off():
    game = camp("daily", {"C20": "Hancock", "C6": "Howard"}).until(date="Dec 16")
    assert fitness(game, "Hancock") == [(11, 75), (12, 50), (13, 25), (14, 0)]
    assert fitness(game, "Howard") == []


def test_a_unit_is_fit_again_the_morning_after_it_regains_supply():
    game = story(
        {"C20": "Hancock"},
        "weather",
        on=valley(road="C2-C5", ford="C10"),
        battles=1,
        options={"supply": "daily penalty=0.1"},
    )
    game.until("strategic_movement", "union", date="Dec 12").do(Move("Hancock", "C6"))
    assert fitness(game.until(date="Dec 14"), "Hancock") == [(11, 90), (12, 80), (13, 100)]


@pytest.mark.parametrize(("supply", "place"), [("daily", "C20"), ("daily endurance=0", "wrecked")])
def test_daily_supply_spares_a_unit_that_has_only_just_been_cut_off(supply, place):
    game = story({"C20": "Hancock"}, "supply", on=ROAD, options={"supply": supply})
    assert game.where("Hancock") == place


def test_daily_supply_wrecks_a_unit_cut_off_throughout_a_battle():
    game = story({"C20": "Hancock"}, on=ROAD, options={"supply": "daily"}).until(date="Dec 16")
    assert game.losses()["Hancock"] == "wrecked: supply"


def test_an_exchange_of_counters_does_not_restart_the_mornings_out_of_supply():
    game = camp("daily penalty=0.1", {"C20": "Ransom"})
    game.until("strategic_movement", "confederate", date="Dec 12").do(BreakDown("Ransom"))
    game.until("strategic_movement", "confederate", date="Dec 14").do(FormUp("Ransom"))
    game.until(date="Dec 16")
    assert fitness(game, "Cooke's Brigade") == [(13, 70), (14, 60)]
    assert fitness(game, "Ransom")[:3] == [(11, 90), (12, 80), (15, 50)]


def test_an_exchange_of_counters_does_not_refill_a_depot():
    places = {"C20": "Ransom", "C21": "Howard"}
    game = story(places, "combat", "confederate", on=ROAD, options={"supply": "depots stock=1"})
    game.engage("C21", "Ransom", die=4)
    game.until("movement", "confederate").do(BreakDown("Ransom")).until(date="Dec 13")
    assert fitness(game, "Ransom") == [(11, 50)]
    assert fitness(game, "Cooke's Brigade") == []


def test_rain_between_battles_cuts_no_supply_road():
    class Wet:
        def condition(self, day):
            return "rain"

    options = {"supply": "daily", "weather": Wet()}
    game = story({"C6": "Howard"}, "weather", on=ROAD, options=options).until(date="Dec 14")
    assert fitness(game, "Howard") == []


def attack_once(supply, north):
    """Hancock attacks; Howard is of his corps, and Burns of another."""
    row = 5 if north else 20
    places = {f"C{row}": "Hancock", f"C{row + 1}": "Nelson", "E4": "Burns", f"A{row}": "Howard"}
    game = story(places, "combat", on=ROAD, options={"supply": supply})
    game.engage(f"C{row + 1}", "Hancock", die=4)
    return game.until(date="Dec 13")


def test_an_empty_depot_weakens_its_whole_formation_until_a_road_refills_it():
    game = attack_once("depots stock=1", north=True)
    assert fitness(game, "Hancock") == fitness(game, "Howard") == [(11, 50), (12, 100)]
    assert fitness(game, "Burns") == []


def test_a_depot_that_is_cut_off_is_not_refilled():
    assert fitness(attack_once("depots stock=1", north=False), "Hancock") == [(11, 50)]


def test_a_depot_with_loads_left_costs_nothing():
    assert fitness(attack_once("depots stock=2", north=False), "Hancock") == []


class Hungry:
    def __init__(self, side):
        self.side = side

    def each_date(self, lines):
        return 0.5 if lines.side == self.side else 1


@pytest.mark.parametrize(("side", "strengths"), [("union", (4, 8)), ("confederate", (8, 4))])
def test_fitness_scales_attack_and_defence(side, strengths):
    game = story({"C5": "Brooks", "C7": "Hood"}, on=ROAD, options={"supply": Hungry(side)})
    game.until("movement", "union", date="Dec 12").do(Move("Brooks", "C6"), Done())
    combat = game.until("combat", "union").engage("C7", "Brooks", die=1)
    assert (combat.attack, combat.defence) == strengths


def test_a_user_s_model_may_decide_who_is_supplied():
    class Favourite:
        def supplied(self, lines):
            return np.array(lines.units) == "Hancock"

    game = story(
        {"C20": "Hancock", "C4": "Howard"}, "supply", on=ROAD, options={"supply": Favourite()}
    )
    assert (game.where("Hancock"), game.where("Howard")) == ("C20", "wrecked")


@pytest.mark.parametrize("answer", [None, 2, -0.5, [1, 1], "full"])
def test_a_user_s_model_is_told_of_a_bad_answer(answer):
    class Odd:
        def each_date(self, lines):
            return answer

    with pytest.raises(campaign.CampaignError, match="each_date must return a share from 0 to 1"):
        campaign.play(campaign.load("fredericksburg").vary(supply=Odd()))


@pytest.mark.parametrize("supply", ["daily", "depots"])
def test_a_model_s_memory_forks_with_the_game_and_changes_games(supply):
    plain = campaign.load("fredericksburg")
    scenario, changed = plain.vary(supply=supply, weather="persistent"), 0
    for run in range(10):
        game = campaign.Game(scenario, seed=2, run=run)
        while not game.done:
            game.step()
            game = game.fork()
        result = campaign.play(scenario, seed=2, run=run)
        assert game.finish().events == result.events
        usual = campaign.play(scenario.vary(supply="road"), seed=2, run=run)
        changed += usual.measures != result.measures
    assert changed >= 5
