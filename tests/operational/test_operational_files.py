"""Scenario files with something wrong: each is refused, with its place and cause."""

import datetime

import pytest
from desert import SHIPPED, SUPPLY_UNITS, always, scenario

import campaign

AXIS = {"a": "2-2-4 D5"}
HALVES = always("DE") | {"results": {"DE": {"attacker": ["halve"], "defender": ["halve"]}}}
DISRUPTS = always("DE") | {"results": {"DE": {"defender": ["disrupt"]}}}


def places(*objectives, **changes):
    return {"victory": {"objectives": list(objectives)}, **changes}


def ships(*periods):
    return {"ships": {"tables": {"table": [{"turn": t, "sunk": sunk} for t, sunk in periods]}}}


def lane(**fields):
    line = {"sides": ["axis"], "ports": ["D1", "D2"]} | fields
    return places({"place": "D1"}, {"place": "D2"}, forces={"lanes": [line]})


def turn(length):
    return {"theaters": {"desert": {"map": "desert.toml", "turn": length}}}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"axis": {"a": "2-2-4 D31"}}, r"units\[0\].at.*D31"),
        ({"axis": {"a": "2-2-4"}}, "give where it starts"),
        ({"axis": {"a": "2-2-4 turn=2"}}, "axis has no port"),
        ({"axis": {"a": "2-2-121 D5"}}, "movement.*120"),
        ({"axis": {"a": "1000-2-4 D5"}}, "attack.*999"),
        ({"axis": {"a": "2-0-4 D5"}}, "defence"),
        ({"axis": {"a": "leader D5 attack=1"}}, "one that does not fight has none"),
        ({"axis": {"a": "leader substitute=true"}}, "substitute: needs an attack"),
        ({"axis": {"a": '2-2-4 D5 side="axe"'}}, 'did you mean "axis"'),
        ({"axis": {"a": '2-2-4 D5 theater="sea"'}}, "theater"),
        ({"axis": {"a": "2-2-4 D5 speed=3"}}, "speed"),
        ({"axis": {"a": "supply D5"}}, "supply_limit"),
        ({"axis": {}}, "forces.units: there must be from 1"),
        ({"axis": {f"u{n}": "1-1-1 D5" for n in range(41)}}, "more than 40"),
        ({"allies": {"a": "1-1-6 D9"}}, "just one counter"),
        ({"allies": {"x": "1-1-6 D5"}}, "an enemy starts in D5"),
        ({"ground": {"sea": "D5"}}, "impassable"),
        ({"terrain": {"types": {"clear": {}}}, "ground": {"dune": "A1"}}, "A1.*dune"),
        ({"others": {f"s{n}": {} for n in range(7)}}, "sides: there must be from 2 to 8"),
        ({"others": {"draw": {}}}, "cannot be told from a draw"),
        ({"sides": {"axis": {"supply": "ships"}}}, r"need the table \[ships\]"),
        ({"sides": {"axis": {"supply_limit": 1}}}, 'need supply.by = "units"'),
        (SUPPLY_UNITS | {"sides": {"axis": {"supply": "every turn"}}}, "no objective is a port"),
        ({"supply": {"isolation_turns": 1}}, "isolation_turns"),
        ({"supply": {"free_below": "even"}}, "free_below.*not odds"),
        ({"supply": {"unsupplied_percent": 0}}, "unsupplied_percent"),
        ({"movement": {"zones": "none"}}, "compulsory: needs zones"),
        ({"movement": {"road_bonus": 121}}, "road_bonus"),
        ({"movement": {"stacking": 0}}, "stacking"),
        ({"combat": {"sure_ratio": 0}}, "overruns: needs a sure_ratio"),
        ({"combat": {"tables": {}}}, "give at least one"),
        ({"combat": {"tables": {"t": HALVES}}}, "halve one side, or exchange"),
        ({"combat": {"tables": {"t": DISRUPTS}}}, "no disruption"),
        ({"calendar": {"last": datetime.date(1940, 1, 1)}}, "last: must be"),
        ({"calendar": {"sequence": ["combat"]}}, "needs movement"),
        (turn("5 hours"), "whole part of a day"),
        (turn("hour") | {"calendar": {"last": datetime.date(1950, 1, 1)}}, "more than 10,000"),
        ({"theaters": {"desert": {"map": "nowhere.toml", "turn": "day"}}}, "nowhere.toml"),
        ({"theaters": {"other": {"map": "desert.toml", "turn": "day"}}}, "in several theaters"),
        (places({"place": "D1"}, {"place": "d-1"}), "an objective already"),
        (places({"place": "D1", "port": ["navy"]}), "navy"),
        (places({"place": "D1", "posts": ["Z9"]}), "posts.*Z9"),
        (places({"place": "D1", "replacements": {"axis": -1}}), "replacements"),
        ({"victory": {"otherwise": "nobody"}}, "victory.otherwise"),
        (lane(ports=["D1", "D3"]), r"lanes\[0\].ports"),
        (lane(ports=["D1"]), "at least two"),
        (lane(risk=1.5), "risk"),
        (ships((1, "7/6")), "not a chance"),
        (ships((1, "1/0")), "not a chance"),
        (ships((0, "1/2")), "the first is 1"),
        (ships((3, "1/2"), (3, "1/3")), "each turn once"),
        ({"weather": SHIPPED["weather"] | {"table": {"april": ["clear"]}}}, "on the calendar"),
    ],
)
def test_a_bad_file_is_refused(changes, message):
    with pytest.raises(campaign.CampaignError, match=f"(?i)story.toml.*{message}"):
        scenario(**{"axis": AXIS} | changes)


def test_the_largest_figures_play():
    stack = {f"u{n}": "999-999-120 D5" for n in range(40)}
    mine = scenario(
        stack | {"Rommel": "leader D5"},
        {"x": "999-999-120 D7", "y": "0-999-0 D9"},
        ground={"roads": ["D1-D30"], "dune": "D7"},
        terrain={"types": {"clear": {}, "dune": {"cost": 20, "defence": 10}}},
        movement={"stacking": 40, "road_bonus": 120, "escort": 10},
        combat={"retreat": 10, "sure_ratio": 100},
        victory={"objectives": [{"place": "D7", "points": 1000}]},
    )
    assert campaign.play(mine).measures["losses:allies"] == 999
    assert campaign.play(mine, policies=dict.fromkeys(mine.sides, "random")).measures["turns"] == 6
