"""Hidden sides: how they are found, and that nothing else gives them away."""

import pytest
from desert import SUPPLY_UNITS, Skirmish, port

from campaign.games.operational.orders import (
    Combine,
    Commit,
    Engage,
    Land,
    Load,
    Move,
    Resolve,
    Scan,
    Select,
    Split,
    Strike,
    Unload,
)
from campaign.games.operational.refusals import Refusal

TYPES = {
    "scout": {"spots": 3},
    "sky": {"fights": False, "orbits": True, "spots": 1},
    "gun": {"missiles": 1, "lethality": 0.0},
    "air": {"fights": False, "support_range": 9},
    "boat": {"carries": 1},
    "marine": {"cargo": True},
}


def hiding(axis, allies, *, both=False, **changes):
    """The Allies are hidden."""
    words = " ".join([*axis.values(), *allies.values()])
    types = {name: kind for name, kind in TYPES.items() if f'"{name}"' in words}
    sides = {"axis": {"hidden": both}, "allies": {"hidden": True}}
    return Skirmish(axis, allies, types=types, **{"sides": sides} | changes)


def test_where_a_hidden_unit_is_changes_no_view_or_list_of_orders():
    axis = {"a": "2-2-6 D5", "gun": '1-1-4 D4 type="gun"'}
    one, other = (hiding(axis, {"x": f"2-2-4 {at} count=3"}) for at in ("D8", "D25"))
    assert (one.view, one.reach("a")) == (other.view, other.reach("a"))
    for story in (one, other):
        story.refuses(Engage("x 1"), Refusal.CANNOT_FIGHT).to_combat().do(Select("gun"))
    assert one.game.legal_orders() == other.game.legal_orders()


@pytest.mark.parametrize(
    ("kind", "to", "seen"), [("a", 8, 0), ("a", 9, 1), ("scout", 6, 0), ("scout", 7, 1)]
)
def test_a_unit_spots_from_where_its_move_ends(kind, to, seen):
    story = hiding({"a": f'1-1-6 D5 type="{kind}"'}, {"x": "1-1-4 D10"}).do(Move("a", f"D{to}"))
    assert story.events("revealed", "unit") == ["x"] * seen


def test_a_unit_that_comes_into_sight_stays_in_sight():
    story = hiding({"a": "1-1-4 D5"}, {"x": "1-1-4 D9"}).until(1, "allies").do(Move("x", "D6"))
    assert story.until(2, "allies").do(Move("x", "D10")).where("x") == "D10"


def test_units_that_start_in_sight_of_each_other_are_seen():
    story = hiding(
        {"a": "1-1-4 D5", "b": "1-1-4 D1"}, {"x": "1-1-4 D6", "y": "1-1-4 D9"}, both=True
    )
    assert (story.seen_by("axis"), story.seen_by("allies")) == ({*"abx"}, {*"axy"})


def test_a_hidden_unit_gives_way_to_one_that_enters_its_hex_or_is_lost():
    armies = {"a": "1-1-6 D5"}, {"x": "1-1-4 D8"}
    assert hiding(*armies).do(Move("a", "D8")).events("push", "unit", "origin") == [("x", "D8")]
    terrain = {"types": {"clear": {}, "dune": {"closed_to": ["infantry"]}}}
    ground = {"dune": "C7-C8 D7 D9 E8-E9"}
    story = hiding({"a": '1-1-6 D5 type="car"'}, armies[1], ground=ground, terrain=terrain)
    assert story.do(Move("a", "D8")).events("eliminated", "unit", "cause") == [("x", "no_retreat")]


def test_a_unit_seen_from_a_port_still_gives_way_to_the_one_that_is_landing():
    story = hiding({"a": "1-1-6 turn=1"}, {"x": "1-1-4 D6"}, places=[port("D5", "axis")])
    assert story.do(Land("a", "D5", "D6")).events("push", "unit") == ["x"]


def test_a_spotter_in_orbit_scans_round_one_hex_a_turn():
    story = hiding({"sky": '--0 type="sky"'}, {"x": "1-1-4 D21", "y": "1-1-4 D22"})
    story.do(Scan("sky", "D20")).refuses(Scan("sky", "D22"), Refusal.CANNOT_SCAN)
    assert story.seen_by("axis") == {"sky", "x"}


def test_a_strike_reveals_the_firer_and_all_that_it_hits():
    story = hiding({"gun": '1-1-4 D5 type="gun"'}, {"x": "1-1-4 D20"}, both=True).to_combat()
    assert story.do(Strike("gun", "D20")).events("revealed", "unit") == ["gun", "x"]


def test_hidden_support_is_seen_only_once_its_attack_is_made():
    story = hiding({"a": "1-1-4 D5"}, {"x": "1-1-4 D6", "air": '2--9 D9 type="air"'})
    story.until(1, "allies", "combat").do(Engage("a"), Commit("x"), Commit("air"))
    assert story.view.facts["battle"] == ("a", "x")
    assert story.do(Resolve()).where("air") == "D9"


@pytest.mark.parametrize(
    ("owner", "must_occupy", "seen"),
    [("axis", False, 1), ("allies", True, 1), ("allies", False, 0)],
)
def test_a_unit_that_makes_its_side_a_place_s_holder_is_seen(owner, must_occupy, seen):
    changes = {"places": [port("D20", owner)], "victory": {"must_occupy": must_occupy}}
    story = hiding({"a": "1-1-4 D5"}, {"x": "1-1-4 D20"}, **changes)
    assert story.events("revealed", "unit") == ["x"] * seen


def test_cargo_is_hidden_until_it_leaves_a_carrier_that_is_seen():
    story = hiding(
        {"a": "1-1-4 D5"}, {"boat": '0-1-6 D9 type="boat"', "m": '1-1-1 D9 type="marine"'}
    )
    story.until(1, "allies").do(Load("m", "boat"), Move("boat", "D6"))
    assert (story.seen_by("axis"), story.view.facts["cargo"]) == ({"a", "boat"}, {})
    assert story.until(2, "allies").do(Move("boat", "D9"), Unload("m")).where("m") == "D9"


def test_cargo_that_is_seen_does_not_name_its_hidden_carrier():
    story = hiding(
        {"a": "1-1-4 D5"}, {"boat": '0-1-6 D9 type="boat"', "m": '1-1-4 D6 type="marine"'}
    )
    story.until(1, "allies").do(Move("m", "D9")).until(2, "allies").do(Load("m", "boat"))
    assert story.view.facts["cargo"] == {}


def test_swapping_for_a_substitute_and_back_hides_nothing_that_was_seen():
    allies = {"x": "1-1-4 D6", "y": "1-1-4 D20", "s": "1-1-4 substitute=true count=2"}
    story = hiding({"a": "1-1-20 D5"}, allies).until(1, "allies")
    story.do(Combine("s 1", "D6"), Combine("s 2", "D20"))
    assert story.seen_by("axis") == {"a", "x", "s 1"}
    story.until(2, "allies").do(Move("s 2", "D16"))
    story.until(3).do(Move("a", "D15"))
    assert story.until(3, "allies").do(Split("s 2")).where("y") == "D16"


def test_captured_supply_is_seen():
    sides = {"axis": {"supply_limit": 1}, "allies": {"supply_limit": 1, "hidden": True}}
    story = hiding(
        {"s": "supply D5"}, {"x": "1-1-4 D9"}, sides=sides, supply=SUPPLY_UNITS["supply"]
    )
    assert story.until(1, "allies").do(Move("x", "D6")).where("Allies Captured Supply 1") == "D5"
