"""What types of unit can do: modes, support, rail, carriers and missiles; and changing ground."""

import pytest
from desert import Skirmish, hexes, port

from campaign.games.operational.orders import (
    Commit,
    Done,
    Engage,
    Entrain,
    Land,
    Load,
    Move,
    Resolve,
    Select,
    Strike,
    Unload,
)
from campaign.games.operational.refusals import Refusal

FAR = {"x": "1-1-4 G30"}
MELTING = {
    "types": {
        "clear": {},
        "dune": {"becomes": "pool"},
        "pool": {"closed_to": ["infantry"], "drowns": True},
    }
}


def test_ground_is_closed_to_a_mode_and_open_to_others():
    story = Skirmish(
        {"a": '1-1-4 D5 type="sledge"', "b": "1-1-4 D5"},
        ground={"dune": "D6"},
        terrain={"types": {"clear": {}, "dune": {"closed_to": ["Runners"]}}},
        types={"sledge": {"mode": "runners"}},
    )
    assert story.reach("b") - story.reach("a") == {"D6", "D9"}


@pytest.mark.parametrize("trait", ["ignores_terrain", "ignores_zones"])
def test_a_type_may_ignore_terrain_or_zones(trait):
    story = Skirmish(
        {"a": '1-1-2 D5 type="odd"', "b": "1-1-2 D5"},
        {"x": "1-1-4 C6"} if trait == "ignores_zones" else FAR,
        ground={"dune": "D6"} if trait == "ignores_terrain" else {},
        types={"odd": {trait: True}},
    )
    assert "D7" in story.reach("a") - story.reach("b")


def test_a_type_that_needs_no_supply_is_neither_weakened_nor_starved():
    story = Skirmish(
        {"a": '1-1-4 D5 type="militia"', "b": "1-1-4 D5"},
        types={"militia": {"needs_supply": False}},
        supply={"by": "sources", "isolation_turns": 1},
    )
    story.finish()
    assert story.events("fitness", "unit") == story.events("eliminated", "unit") == ["b"]


def air(**changes):
    axis = {"a": "2-2-4 D5", "near": '4--9 D3 type="air"', "far": '4--9 D2 type="air"'}
    types = {"air": {"fights": False, "support_range": 3}}
    return Skirmish(axis, {"x": "2-2-4 D6", "y": "2-2-4 D4"}, types=types, **changes).to_combat()


def test_support_joins_one_attack_by_troops_from_within_its_range():
    story = air().do(Engage("x")).refuses(Commit("near"), Refusal.CANNOT_FIGHT)
    story.do(Commit("a")).refuses(Commit("far"), Refusal.CANNOT_FIGHT).do(Commit("near"), Resolve())
    assert story.events("combat", "attack") == [6]


def test_support_shares_the_attackers_losses_but_not_their_retreat():
    assert air(result="AE").attack("a near", "x").where("near") == "eliminated"
    assert air(result="AB2").attack("a near", "x").where("near") == "D3"


def test_a_counter_that_does_not_fight_is_lost_when_its_hex_is_entered():
    story = air().until(1, "allies").do(Move("y", "D3"))
    assert story.events("eliminated", "unit", "cause") == [("near", "overrun")]


def railway(allies=FAR, **changes):
    axis = {"a": "1-1-1 D2", "b": "1-1-1 D2", "off": "1-1-1 C2", "train": '--8 D4 type="rail"'}
    types = {"rail": {"fights": False, "railway": True}}
    return Skirmish(axis, allies, ground={"roads": ["D1-D20"]}, types=types, **changes)


def test_a_rail_unit_keeps_to_the_roads():
    assert railway().reach("train") == set(hexes("D1-D3 D5-D12"))


def test_a_rail_unit_takes_one_unit_a_turn_from_a_road():
    story = railway().refuses(Entrain("off", "D9"), Refusal.NO_TRAIN)
    assert story.do(Select("a")).offered("entrain") == set(hexes("D1 D3-D10"))
    story.do(Entrain("a", "D10")).refuses(Entrain("b", "D9"), Refusal.NO_TRAIN)
    assert story.where("a") == story.where("train") == "D10"


@pytest.mark.parametrize("bar", [{"allies": {"x": "1-1-4 C7"}}, {"places": [port("D7", "allies")]}])
def test_a_line_is_cut_by_an_enemy_s_zone_or_place(bar):
    assert railway(**bar).do(Select("a")).offered("entrain") == set(hexes("D1 D3-D6"))


def ferry(allies=FAR, **changes):
    axis = {"boat": '0-1-6 D5 type="boat"', "a": "2-2-1 D5", "b": "2-2-1 D5", "c": "2-2-1 D4"}
    types = {"boat": {"carries": 1}, "infantry": {"cargo": True}}
    return Skirmish(axis, allies, types=types, **changes)


def test_cargo_boards_in_its_carrier_s_hex_while_there_is_room():
    story = ferry().refuses(Load("c", "boat"), Refusal.NO_BERTH).do(Load("a", "boat"))
    story.refuses(Load("b", "boat"), Refusal.NO_BERTH)
    assert (story.where("a"), story.view.facts["cargo"]) == ("aboard", {"boat": 1})


def test_cargo_that_is_unloaded_may_fight_but_not_move():
    story = ferry({"x": "1-1-4 D11"}).do(Load("a", "boat"), Move("boat", "D10"), Unload("a"))
    story.refuses(Move("a", "D9"), Refusal.HAS_MOVED).to_combat().attack("a", "x")
    assert story.where("x") == "eliminated"


def test_cargo_is_not_unloaded_on_ground_that_is_closed_to_it():
    terrain = {"types": {"clear": {}, "dune": {"closed_to": ["infantry"]}}}
    story = ferry(ground={"dune": "D6"}, terrain=terrain).do(Load("a", "boat"), Move("boat", "D6"))
    story.refuses(Unload("a"), Refusal.CLOSED_GROUND).refuses(Unload("b"), Refusal.NOT_ABOARD)


def test_cargo_is_lost_with_its_carrier():
    story = ferry({"x": "3-3-4 D11"}).do(Load("a", "boat"), Move("boat", "D10"))
    story.until(1, "allies", "combat").attack("x", "boat")
    assert story.events("eliminated", "unit", "cause") == [
        ("boat", "combat"),
        ("a", "carrier_lost"),
    ]


def battery(allies=FAR, *, lethality=1.0, **changes):
    types = {"gun": {"missiles": 2, "missile_range": 4, "lethality": lethality}}
    axis = {"gun": '1-1-4 D5 type="gun"', "a": "1-1-4 D4"}
    return Skirmish(axis, allies, types=types, **changes).to_combat()


def test_a_strike_is_within_range_and_clear_of_friends():
    story = battery().refuses(Strike("gun", "D10"), Refusal.BAD_TARGET)
    story.refuses(Strike("gun", "D4"), Refusal.BAD_TARGET).do(Strike("gun", "D9"))


def test_a_unit_strikes_once_a_turn_while_it_has_missiles():
    story = battery({"x": "1-1-4 D3"}).do(Strike("gun", "D9"))
    story.refuses(Strike("gun", "D9"), Refusal.CANNOT_STRIKE)
    story.until(2, "axis", "combat").do(Strike("gun", "D9")).until(3, "axis", "combat")
    assert story.refuses(Select("gun"), Refusal.CANNOT_STRIKE).view.facts["fired"] == {"gun": 2}


def test_a_unit_that_must_attack_cannot_strike_instead():
    story = battery({"x": "1-1-4 D6"}, combat={"compulsory": True})
    story.refuses(Strike("gun", "D9"), Refusal.CANNOT_STRIKE)


@pytest.mark.parametrize(("lethality", "dead"), [(1.0, 2), (0.0, 0)])
def test_a_hit_kills_each_counter_by_its_lethality(lethality, dead):
    story = battery({"x": "1-1-4 D8 count=2"}, lethality=lethality).do(Strike("gun", "D8"))
    assert story.events("eliminated", "cause") == ["strike"] * dead


@pytest.mark.parametrize(("target", "stopped"), [("D6", 0), ("D7", 0), ("D8", 1), ("D9", 1)])
def test_interception_goes_by_the_length_of_the_flight(target, stopped):
    story = battery(sides={"allies": {"interception": [0.0, 0.0, 1.0]}})
    measures = story.do(Strike("gun", target)).finish().measures
    assert (measures["strikes"], measures["strikes_stopped"]) == (1, stopped)


def test_a_strike_from_orbit_reaches_any_hex_and_has_the_longest_flight():
    story = Skirmish(
        {"sky": '--0 type="sky"'},
        FAR,
        types={"sky": {"fights": False, "orbits": True, "missiles": 1}},
        sides={"allies": {"interception": [0.0, 0.0, 1.0]}},
    )
    assert len(story.to_combat().do(Select("sky")).offered("strike", "at")) == 7 * 30
    assert story.do(Strike("sky", "G30")).events("strike", "intercepted") == [True]


def test_a_strike_changes_the_ground_in_that_game_alone_and_may_drown():
    story = battery({"x": "1-1-4 D7"}, lethality=0.0, ground={"dune": "D7"}, terrain=MELTING)
    before = story.game.fork()
    story.do(Strike("gun", "D7"))
    assert story.events("eliminated", "unit", "cause") == [("x", "drowned")]
    assert story.view.facts["changed"] == ("D7",)
    assert "D7" not in story.until(2).reach("a")
    story.game = before
    assert "D7" in story.until(1, "allies").do(Move("x", "D9")).until(2).reach("a")


@pytest.mark.parametrize(("scars", "result", "changed"), [(1, "DE", 1), (1, "AE", 0), (0, "DE", 0)])
def test_a_battle_that_kills_the_defenders_may_scar_their_hex(scars, result, changed):
    changes = {"ground": {"dune": "D6"}, "terrain": MELTING, "combat": {"scars": bool(scars)}}
    story = battery({"x": "1-1-4 D6"}, result=result, **changes).attack("gun", "x")
    assert story.finish().measures["hexes_changed"] == changed


def test_a_hex_is_not_scarred_while_some_of_its_defenders_stand():
    changes = {"ground": {"dune": "D6"}, "terrain": MELTING, "combat": {"scars": True}}
    story = battery({"x": "1-1-4 D6", "y": "1-1-4 D6"}, **changes).attack("gun", "x")
    assert (story.where("y"), story.view.facts["changed"]) == ("D6", ())


def test_a_place_that_burns_counts_for_its_taker_for_good():
    places = [port("D6", "allies", burns=True, points=1)]
    story = Skirmish({"a": "1-1-4 D5"}, {"x": "1-1-4 D9"}, places=places).do(Move("a", "D6"))
    story.until(2).do(Move("a", "D2")).until(2, "allies").do(Move("x", "D6"))
    assert story.finish().winner == "axis"


def test_a_burnt_place_is_no_port_and_gives_no_replacements():
    places = [port("D8", "allies", burns=True, replacements={"axis": 5})]
    story = battery({"x": "1-1-4 turn=1"}, places=places).do(Strike("gun", "D8"), Done())
    story.refuses(Land("x", "D8", "D9"), Refusal.NO_PORT)
    assert story.until(2).view.facts["replacements"]["axis"] == 0
