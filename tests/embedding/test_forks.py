"""Forks, copies, and batches from a position."""

import copy
import datetime
import pickle

import pytest

import campaign
from campaign import CampaignError


def until(game, date):
    while game.view(game.side).date < date:
        game.step()
    return game


def weather(result):
    return {event.date: event.condition for event in result.events if event.kind == "weather"}


class Counting:
    """Rain on every third date, by a count that it keeps on itself."""

    def __init__(self):
        self.dates = 0

    def condition(self, day):
        self.dates += 1
        return "clear" if self.dates % 3 else "rain"


@pytest.mark.parametrize(
    "duplicate",
    [campaign.Game.fork, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
    ids=["fork", "copy", "deepcopy", "pickle"],
)
def test_a_copy_plays_on_as_its_parent_does_and_leaves_it_alone(scenario, midway, duplicate):
    game = midway(scenario)
    before = game.events, game.legal_orders(), game.view(game.side)
    result = duplicate(game).finish()
    assert (game.events, game.legal_orders(), game.view(game.side)) == before
    assert (own := game.finish()) == result
    assert own.events == result.events


def test_a_fork_may_have_other_commanders(load, midway):
    game = midway(load("origins"), 0.1)
    other = game.fork(policies={"germany": "random"}).finish()
    assert other.events != game.finish().events


def test_from_a_date_it_stays_dry(load):
    turn = datetime.date(1862, 11, 20)
    for run in range(4):
        game = until(campaign.Game(load("fredericksburg"), seed=2, run=run), turn)
        today = game.view("union").date
        dry, wet = weather(game.fork(weather="none").finish()), weather(game.finish())
        assert all(dry[date] == wet[date] for date in dry if date <= today)
        assert {dry[date] for date in dry if date > today} == {"clear"}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("fredericksburg", {"supply": "daily"}),
        ("fredericksburg", {"pontoon_delay": -7, "supply_range": 2}),
        ("afrika-korps", {"supply": "guaranteed"}),
        ("origins", {"linked": False}),
    ],
)
def test_options_changed_before_they_matter_give_that_variant_s_game(load, name, options):
    forked = campaign.Game(load(name), seed=3).fork(**options).finish()
    varied = campaign.play(load(name).vary(**options), seed=3)
    assert (forked.winner, forked.measures) == (varied.winner, varied.measures)
    assert forked.scenario.options == varied.scenario.options


def test_a_supply_model_s_effects_go_with_it(load):
    class Famine:
        def each_date(self, lines):
            return 0.5

    game = campaign.Game(load("fredericksburg").vary(supply=Famine()))
    fitness = [
        {u.fitness for u in g.view("union").units.values()}
        for g in (game, game.fork(supply="road"))
    ]
    assert fitness == [{50}, {100}]


def test_an_option_that_changes_the_counters_is_refused(load):
    with pytest.raises(CampaignError, match="artillery: that changes the counters"):
        campaign.Game(load("fredericksburg")).fork(artillery="alternative")


def test_a_fork_has_its_own_copy_of_a_model_and_of_a_policy(load, midway):
    class Tally:
        asked = 0

        def intend(self, view):
            self.asked += 1

    policy = Tally()
    game = midway(load("fredericksburg").vary(weather=Counting()), policies={"union": policy})
    asked, twin = policy.asked, game.fork().finish()
    assert policy.asked == asked
    assert weather(twin) == weather(game.finish())
    assert policy.asked > asked


def test_a_batch_starts_from_a_position(load, midway):
    game = midway(load("fredericksburg"), 0.8)
    batch = campaign.run(game, runs=6, seed=9, workers=1)
    games = [campaign.play(game, seed=9, run=run) for run in range(6)]
    assert batch.frame["unit_moves"].to_list() == [it.measures["unit_moves"] for it in games]
    assert all(it.events[: len(game.events)] == game.events for it in games)
    assert len({it.measures["unit_moves"] for it in games}) > 1
    assert batch.header.replay(4) == "campaign.play(position.as_scenario(), seed=9, run=4)"


def test_a_position_brings_its_policies(load, midway):
    game = midway(load("origins"), policies={"germany": "random", "us": "random"})
    policies = campaign.run(game, runs=2, policies={"us": "scripted"}).header.policies
    assert (policies["germany"], policies["us"]) == ("random", "scripted")


def test_workers_play_the_same_runs_from_a_position(load, midway):
    game = midway(load("origins"))
    alone, shared = (campaign.run(game, runs=40, workers=workers) for workers in (1, 2))
    assert alone.frame.equals(shared.frame)


def test_a_file_of_results_is_not_resumed_from_another_start(load, midway, tmp_path):
    scenario, out = load("origins"), tmp_path / "runs.csv"
    campaign.run(scenario, runs=2, out=out)
    with pytest.raises(CampaignError, match="another start"):
        campaign.run(midway(scenario), runs=4, out=out)


def test_a_comparison_starts_from_a_position(load):
    game = until(campaign.Game(load("fredericksburg"), seed=2), datetime.date(1862, 11, 22))
    so_far = sum(event.kind == "weather" and event.condition == "rain" for event in game.events)
    study = campaign.compare(game, {"weather": ["table", "none"]}, runs=8, workers=1)
    wet, dry = (batch.frame["rain_days"] for batch in study.batches.values())
    assert set(dry) == {so_far}
    assert wet.max() > so_far
    assert study.command.startswith("campaign.compare(position.as_scenario(), ")
