"""A campaign on a host's SimPy clock, and what a host can feed it."""

import datetime

import pytest
import simpy

import campaign
from campaign import CampaignError, DeliverSupply, Reinforce, SetWeather
from campaign.games.origins.events import AddFactors


def of_kind(game, kind):
    return [event for event in game.events if event.kind == kind]


@pytest.mark.parametrize("day", [1, 24, 0.001])
def test_a_hosted_game_is_the_same_game(scenario, day):
    env = simpy.Environment(1000)
    games = [campaign.Game(scenario, seed=1, run=run, env=env, day=day) for run in range(2)]
    env.run()
    for run, game in enumerate(games):
        assert game.finished.value.events == campaign.play(scenario, seed=1, run=run).events


def test_a_host_wakes_as_a_date_begins(load):
    env, date = simpy.Environment(), datetime.date(1862, 11, 20)
    game = campaign.Game(load("fredericksburg"), env=env, origin=100, day=24)
    env.run(game.on_date(date))
    assert env.now == 100 + 24 * (date - game.scenario.ruleset.dates[0]).days
    assert game.events[-1].date == date - datetime.timedelta(1)
    assert game.side is None
    assert not game.done


def test_a_host_wakes_at_an_event_on_its_date(load):
    env, scenario = simpy.Environment(), load("afrika-korps")
    game = campaign.Game(scenario, env=env)
    event = env.run(game.on_event("combat"))
    assert event == of_kind(game, "combat")[0]
    assert int(env.now) == (event.date - scenario.ruleset.dates[0]).days


def test_a_hosted_game_is_forked_and_saved_between_phases(load, tmp_path):
    env = simpy.Environment()
    game = campaign.Game(load("fredericksburg"), env=env)
    env.run(5)
    twin = game.fork()
    game.save(tmp_path / "game.json")
    with pytest.raises(CampaignError, match="clock is running"):
        game.finish()
    events = env.run(game.finished).events
    assert (
        twin.finish().events == campaign.load_game(tmp_path / "game.json").finish().events == events
    )


def test_a_policy_s_error_stops_the_host(load):
    env = simpy.Environment()
    campaign.Game(load("origins"), env=env, policies={"germany": lambda view, orders: 1 / 0})
    with pytest.raises(ZeroDivisionError):
        env.run()


def test_a_host_sets_the_weather_for_some_days(load):
    env, first = simpy.Environment(), datetime.date(1862, 11, 18)
    game = campaign.Game(load("fredericksburg").vary(weather="none"), env=env)
    env.run(game.on_date(first))
    game.feed(SetWeather("rain", days=3))
    result = env.run(game.finished)
    rainy = [event.date for event in of_kind(game, "weather") if event.condition == "rain"]
    assert rainy == [first + datetime.timedelta(day) for day in range(3)]
    assert result.measures["rain_days"] == 3


def test_weather_set_in_the_day_counts_that_day_once(load):
    game = campaign.Game(load("fredericksburg").vary(weather="none"))
    assert game.view("union").weather == "clear"
    game.feed(SetWeather("fog", days=2))
    result = game.finish()
    assert result.measures["fog_days"] == 2
    assert result.measures["days"] == len({event.date for event in of_kind(game, "weather")})


@pytest.mark.parametrize("name", ["fredericksburg", "afrika-korps"])
def test_a_reinforcement_comes_early(load, name):
    game = campaign.Game(load(name))
    units = game.view(game.side).units.values()
    late = [unit.id for unit in units if unit.pile == "awaited" and unit.strength][-1]
    usual = game.fork()
    game.feed(Reinforce(late))
    dates = [
        [e.date for e in g.finish().events if getattr(e, "unit", "") == late] for g in (game, usual)
    ]
    assert dates[0][0] < min(dates[1], default=datetime.date.max)
    assert {e.kind for e in game.events if getattr(e, "unit", "") == late} & {"deploy", "arrive"}


def test_delivered_supply_saves_units_at_the_check(load):
    class Famine:
        def supplied(self, lines):
            return lines.side != "union"

    scenario = load("fredericksburg").vary(supply=Famine())

    def starved(amount):
        game = campaign.Game(scenario, seed=1)
        if amount:
            game.feed(DeliverSupply("union", amount))
        game.finish()
        return sum(e.cause == "supply" and e.side == "union" for e in of_kind(game, "wrecked"))

    assert starved(0) > 0
    assert starved(1000) == 0


@pytest.mark.parametrize("berths", [0, 1])
def test_a_port_feeds_afrika_korps(load, berths):
    env = simpy.Environment()
    game = campaign.Game(load("afrika-korps").vary(supply="none"), env=env)
    quay = simpy.Resource(env)

    def ship():
        with quay.request() as berth:
            yield berth
            yield env.timeout(20)
        if not game.done:
            game.feed(DeliverSupply("axis"))

    for _ in range(10 * berths):
        env.process(ship())
    result = env.run(game.finished)
    landed = [e for e in of_kind(game, "appear") if e.side == "axis" and "supply" in e.unit.lower()]
    assert result.measures["ships_arrived"] == 0
    assert len(of_kind(game, "supply_delivered")) == min(10 * berths, env.now // 20)
    assert bool(landed) == bool(berths)
    assert len(landed) <= 10


def test_factors_are_added_at_a_power_s_home(load):
    game = campaign.Game(load("origins-europe"))
    twin = game.fork()
    game.feed(AddFactors("germany", "Germany", 9))
    for each in (game, twin):
        while each.side != "germany":
            each.step()
    ours, usual = (it.view("germany").facts["factors"]["Germany"]["germany"] for it in (game, twin))
    assert ours == usual + 9


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("fredericksburg", SetWeather("rian"), '"rain"'),
        ("fredericksburg", SetWeather("rain", 0), "days"),
        ("fredericksburg", Reinforce("Burnside"), "awaited or eliminated"),
        ("fredericksburg", DeliverSupply("axis"), "side"),
        ("fredericksburg", DeliverSupply("union", 10**12), "amount"),
        ("fredericksburg", "rain", "takes DeliverSupply"),
        ("origins", SetWeather("rain"), "takes AddFactors"),
        ("origins", AddFactors("germany", "Poland", 1), "home"),
    ],
)
def test_a_bad_input_is_refused_and_changes_nothing(load, name, given, message):
    game = campaign.Game(load(name))
    game.step()
    with pytest.raises(CampaignError, match=message):
        game.feed(given)
    assert game.finish().events == campaign.play(load(name)).events


@pytest.mark.parametrize(
    "keywords", [{"env": 1}, {"day": 0}, {"day": float("inf")}, {"origin": -1}], ids=str
)
def test_a_bad_clock_is_refused(load, keywords):
    with pytest.raises(CampaignError, match=next(iter(keywords))):
        campaign.Game(load("origins"), **{"env": simpy.Environment(), **keywords})
