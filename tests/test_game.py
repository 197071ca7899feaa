"""Loading, varying and playing, and what each says to a mistake."""

import pickle
import subprocess
import sys

import attrs
import numpy as np
import pytest

import campaign
from campaign import CampaignError, IllegalOrderError
from campaign.games.fredericksburg.orders import Done, Move, Select
from campaign.report.chronicle import chronicle


@pytest.fixture(scope="module")
def scenario():
    return campaign.load("fredericksburg")


def test_importing_the_package_is_silent_and_loads_nothing_heavy():
    code = "import sys, campaign; print({'numba', 'polars', 'networkx'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("set()\n", "")


def test_an_unknown_scenario_names_the_nearest():
    with pytest.raises(CampaignError, match='did you mean "fredericksburg"'):
        campaign.load("fredricksberg")


def test_a_scenario_s_name_may_have_any_letter_case(scenario):
    assert campaign.load("Fredericksburg") == scenario


def test_varying_leaves_the_original_alone(scenario):
    dry = scenario.vary(weather="none").vary(supply_range=3)
    assert (dry.options["weather"], dry.options["supply_range"]) == ("none", 3)
    assert (scenario.options["weather"], scenario.options["supply_range"]) == ("table", 5)
    assert dry != scenario == dry.vary(weather="table", supply_range=5)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        scenario.name = "other"


def test_options_are_read_as_people_type_them(scenario):
    typed = scenario.vary(weather=" None", pontoon_delay="-3", supply_range=np.int64(4))
    assert typed == scenario.vary(weather="none", pontoon_delay=-3, supply_range=4)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"wether": "none"}, r'unknown option "wether" \(did you mean "weather"\?\)'),
        ({"supply": "raod"}, r'supply: unknown value "raod" \(did you mean "road"\?\)'),
        ({"supply_range": -1}, "supply_range: must be a whole number from 0 to 100, not -1"),
        ({"supply_range": 2.5}, "from 0 to 100, not 2.5"),
        ({"supply_range": True}, "from 0 to 100, not True"),
        ({"pontoon_delay": "soon"}, "from -365 to 365, not 'soon'"),
    ],
)
def test_a_bad_option_is_refused(scenario, options, message):
    with pytest.raises(CampaignError, match=message):
        scenario.vary(**options)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"seed": -1}, "seed must be a whole number from 0 to"),
        ({"run": 2**63}, "run must be a whole number from 0 to"),
        ({"policies": {"onion": "random"}}, 'did you mean "union"'),
        ({"policies": {"union": "scriptd"}}, 'did you mean "scripted"'),
        ({"policies": {"union": 3}}, "must be a name, or an object with decide"),
        ({"policies": "random"}, "must map sides to policies"),
    ],
)
def test_a_bad_argument_is_refused(scenario, arguments, message):
    with pytest.raises(CampaignError, match=message):
        campaign.play(scenario, **arguments)


def test_a_scenario_survives_pickling_after_it_has_been_played(scenario):
    late = scenario.vary(pontoon_delay=5)
    expected = campaign.play(late, seed=1).events
    assert campaign.play(pickle.loads(pickle.dumps(late)), seed=1).events == expected


@pytest.mark.parametrize(
    ("order", "message"),
    [
        (Select("Hancok"), 'unknown unit "Hancok" .did you mean "Hancock"'),
        (Move("Hancock", 10**9), 'unknown hex "1000000000"'),
        (Move("Hancock", "GG36"), "unit='Hancock', to='GG36'.*must lie on that edge"),
        (Select("Lee"), "belongs to the other side"),
        ("done", "is not an order of fredericksburg"),
    ],
)
def test_an_illegal_order_names_its_unit_hex_and_rule(scenario, order, message):
    game = campaign.Game(scenario)
    with pytest.raises(IllegalOrderError, match=message):
        game.apply(order)
    assert game.finish().events == campaign.play(scenario).events


def test_a_finished_game_takes_no_orders(scenario):
    game = campaign.Game(scenario)
    game.finish()
    with pytest.raises(IllegalOrderError, match="the game is over"):
        game.apply(Done())


def test_a_python_policy_takes_its_side_s_decisions(scenario):
    class Idle:
        def __init__(self):
            self.sides = set()

        def decide(self, view, orders):
            self.sides.add(view.side)
            return orders[-1]

    idle = Idle()
    result = campaign.play(scenario, policies={"union": idle})
    assert idle.sides == {"union"}
    assert (result.winner, result.measures["battles"]) == ("confederate", 0)


def test_a_policy_may_look_ahead_with_other_games(scenario):
    def dreamer(view, orders):
        if view.date.day == 20:
            campaign.play(scenario, seed=5, log=False)
        return orders[-1]

    plain = campaign.play(scenario, policies={"union": lambda view, orders: orders[-1]})
    assert campaign.play(scenario, policies={"union": dreamer}).events == plain.events


def test_a_policy_s_own_error_reaches_the_caller_and_the_game_can_go_on(scenario):
    class OddError(Exception):
        def __init__(self, one, two):
            super().__init__(f"{one} {two}")

    failures = [OddError(1, 2)]

    def flaky(view, orders):
        if failures:
            raise failures.pop()
        return orders[-1]

    game = campaign.Game(scenario, policies={"union": flaky})
    with pytest.raises(OddError):
        game.finish()
    assert game.finish().winner == "confederate"


def test_a_chronicle_tells_every_date_and_every_attack(scenario):
    result = campaign.play(scenario, seed=1)
    lines = list(chronicle(result))
    assert lines[2].startswith("Tue 18 Nov 1862, ")
    assert sum(" 186" in line for line in lines) == result.measures["days"]
    assert sum(" attack on " in line for line in lines) == result.measures["attacks"]
    assert result.winner.title() in lines[-1]
    moves = sum(" moves from " in line for line in chronicle(result, everything=True))
    assert moves == result.measures["unit_moves"]
