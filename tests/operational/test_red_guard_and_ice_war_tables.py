"""The two scenarios against the figures in The Space Gamer, and the secondary counter mixes."""

from collections import Counter

import pytest

import campaign


@pytest.fixture(scope="module")
def red_guard():
    return campaign.load("red-guard")


@pytest.fixture(scope="module")
def ice_war():
    return campaign.load("ice-war").ruleset.spec


STARTING = {
    "usa": {"mechanised": 6, "infantry": 8, "close air": 2, "bomber": 1, "rail": 2, "militia": 26},
    "canada": {
        "mechanised": 6,
        "armour": 6,
        "infantry": 6,
        "militia": 4,
        "close air": 2,
        "rail": 2,
    },
    "esc": {
        "mechanised": 12,
        "armour": 6,
        "infantry": 14,
        "close air": 4,
        "bomber": 5,
        "hovercraft": 6,
    },
    "sau": {"armour": 10, "mechanised": 14, "infantry": 14, "close air": 4, "bomber": 2},
    "pal": {
        "mechanised": 12,
        "infantry": 16,
        "shock": 4,
        "hovercraft": 3,
        "close air": 8,
        "bomber": 4,
    },
}


@pytest.mark.parametrize("side", STARTING)
def test_red_guard_sets_up_the_published_order_of_battle_in_supply(red_guard, side):
    game = campaign.Game(red_guard, seed=1)
    while game.view(side).phase == "deployment":
        game.step()
    placed = [it for it in game.view(side).units.values() if it.side == side and it.hex]
    assert Counter(unit.kind for unit in placed) == STARTING[side]
    assert all(game.explain_supply(it.id).supplied for it in placed if it.kind != "militia")


def test_red_guard_s_replacements(red_guard):
    spec = red_guard.ruleset.spec
    assert {n: (it.replacements, it.variable_replacements) for n, it in spec.sides.items()} == {
        "usa": ({"infantry": 1, "close air": 1, "mechanised": 1, "militia": 1}, 1),
        "canada": ({"infantry": 1, "close air": 1, "militia": 1}, 0),
        "pal": ({"infantry": 2, "close air": 1}, 1),
        "sau": ({"infantry": 1, "close air": 1, "mechanised": 1}, 1),
        "esc": ({}, 1),
    }
    assert [name for name in spec.types() if not spec.forces.kind(name).replaced] == ["rail"]


def test_red_guard_s_special_rules(red_guard):
    spec = red_guard.ruleset.spec
    assert {n: it.surprise for n, it in spec.sides.items() if it.surprise} == {"pal": 1, "sau": 1}
    assert spec.sides["esc"].led_by == spec.sides["canada"].led_by == "usa"
    assert (spec.revolt.against, spec.revolt.ratio) == ("esc", 5)
    assert spec.camps(revolted=True)["esc"] == spec.camps()["pal"] == spec.camps()["sau"]
    assert spec.forces.kind("militia").rises_in


def test_red_guard_is_judged_after_36_turns_without_mexico(red_guard):
    victory = red_guard.ruleset.spec.victory
    assert set(victory.clearance.areas) == {"east", "canada", "northwest", "southwest"}
    assert (victory.clearance.side, victory.otherwise) == ("usa", "pal")
    assert campaign.play(red_guard, log=False).measures["turns"] == 36


def test_ice_war_s_published_figures(ice_war):
    esa, us, kind = ice_war.sides["esa"], ice_war.sides["us"], ice_war.forces.kind
    assert ice_war.theaters["arctic"].turn == "4 hours"
    assert (ice_war.calendar.first.year, ice_war.calendar.first.month) == (2007, 1)
    assert (esa.hidden, us.hidden, esa.interception) == (True, False, (0.67,))
    assert (
        list(us.interception)
        == sorted(us.interception)
        != [us.interception[0]] * len(us.interception)
    )
    assert (esa.budget, us.budget, us.reinforcements.percent) == (30, 30, 50)
    assert kind("recon sled").price == kind("light hovercraft").price


@pytest.mark.parametrize("frozen", ["ice", "tundra"])
def test_hovercraft_cross_what_strikes_melt_and_sleds_do_not(ice_war, frozen):
    closed = ice_war.terrain.types[ice_war.terrain.types[frozen].becomes].closed_to
    for name in ice_war.types():
        if name.endswith(("sled", "hovercraft")):
            assert (ice_war.forces.mode(name) in closed) == name.endswith("sled")


def test_ice_war_s_counter_mix(ice_war):
    mix = {"us": Counter(), "esa": Counter()}
    for unit in ice_war.forces.counters():
        if not ice_war.forces.kind(unit.type).orbits:
            mix[unit.side][unit.type] += 1
    assert mix["us"] == {
        "tank": 10,
        "infantry": 12,
        "outpost": 5,
        "hovercraft": 6,
        "recon sled": 6,
        "vertol": 4,
    }
    assert mix["esa"] == {
        "command sled": 1,
        "missile sled": 5,
        "transport sled": 6,
        "armoured sled": 6,
        "transport hovercraft": 8,
        "armoured hovercraft": 8,
        "light hovercraft": 6,
        "tank": 8,
        "infantry": 10,
    }
