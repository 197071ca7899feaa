"""The verdict's sentences, for studies whose winners are written out by hand."""

from types import SimpleNamespace

import numpy as np

from campaign.study.grid import Grid, label
from campaign.study.precision import Schedule
from campaign.study.study import Study

TWO = ("north", "south")
SEVEN = ("austria", "britain", "france", "germany", "italy", "russia", "turkey")


def batch(scenario, stretches, turns=0):
    """`stretches` are winners, each with how many runs in a row it wins."""
    winners = [winner.split("+") for winner, count in stretches for _ in range(count)]
    columns = {
        f"win:{side}": np.array([side in w for w in winners], int) for side in scenario.sides
    }
    columns |= {"end": np.zeros(len(winners), int), "turns": np.full(len(winners), turns)}
    played = {"runs": len(winners), "finished": np.arange(len(winners)), "failures": ()}
    return SimpleNamespace(scenario=scenario, seed=0, policies={}, column=columns.get, **played)


def verdict(sides, *variants, levels=None, turns=0):
    measures = {"end": "how it ended", "turns": "turns played"}
    ruleset = SimpleNamespace(measures=measures, endings=("end", ["time"]))
    scenario = SimpleNamespace(sides=sides, ruleset=ruleset, measures=measures)
    levels = {label(each): each for each in levels or [{"rule": n} for n in range(len(variants))]}
    batches = [batch(scenario, each, turns * index) for index, each in enumerate(variants)]
    grid = Grid(scenario, {}, None, levels, dict.fromkeys(levels, scenario))
    return Study(grid, dict(zip(levels, batches, strict=True)), None, Schedule(1, None)).verdict


def north(wins, runs=1000):
    return [("north", wins), ("south", runs - wins)]


def test_the_largest_change_comes_first_and_one_side_speaks_for_two():
    assert verdict(TWO, north(500), north(550), north(300)) == [
        "rule=2 lowers North's win rate from 50.0% to 30.0%.",
        "rule=1 raises North's win rate from 50.0% to 55.0%.",
    ]


def test_an_unclear_change_is_given_the_runs_to_settle_it():
    assert verdict(TWO, north(500), [("south", 90), ("north", 520), ("south", 390)]) == [
        "There is no clear change yet in who wins under rule=1; about 4,300 runs should settle it."
    ]


def test_a_change_known_to_be_small_asks_for_no_more_runs():
    assert verdict(TWO, north(2500, 5000), north(2502, 5000)) == [
        "Who wins changes little, if at all, under rule=1:"
        " a win rate could differ by up to 0.1 points."
    ]


def test_no_winner_changed_is_not_no_game_changed():
    assert verdict(TWO, north(500), north(500), turns=1) == [
        "rule=1 changed some games but no winner; a win rate could differ by up to 0.4 points.",
        "Other clear changes are in turns.",
    ]


def test_seven_sides_and_joint_winners():
    before = [(side, 100) for side in SEVEN]
    after = [("austria+france", 100), ("britain", 100), ("france", 160), *before[3:]]
    after[3] = ("germany", 40)
    assert verdict(SEVEN, before, after) == [
        "rule=1 raises France's win rate from 14.3% to 37.1%"
        " and lowers Germany's from 14.3% to 5.7%."
    ]


def test_a_change_to_every_side_is_cut_short():
    [sentence] = verdict(SEVEN, [(side, 100) for side in SEVEN], [("italy", 700)])
    assert sentence.startswith("rule=1 raises Italy's win rate from 14.3% to 100.0%, lowers")
    assert sentence.endswith("and changes 4 more.")


def test_two_factors_give_main_effects_and_their_interaction():
    levels = [{"rain": rain, "supply": supply} for rain in (0, 1) for supply in (0, 1)]
    assert verdict(TWO, north(500), north(500), north(600), north(800), levels=levels) == [
        "rain=1 with supply=1 raises North's win rate from 50.0% to 80.0%.",
        "Who wins also changes under rain=1.",
        "On average, rain=1 raises North's win rate by 20.0 points.",
        "On average, supply=1 raises North's win rate by 10.0 points.",
        "The changes interact: rain=1 with supply=1 leaves North's win rate 20.0 points higher"
        " than their separate effects add up to.",
        "supply=1 changed no game in 1,000 runs: not a winner, nor any measure.",
    ]
