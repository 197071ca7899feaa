"""Bombardment, defensive fire, ranges and attached artillery."""

import pytest
from story import story, valley

import campaign
from campaign.games.fredericksburg.orders import Commit, Done, Resolve, Target


def bears(gun, at, target, **rest):
    side, enemy = ("confederate", "Howe") if gun in ("Cutts", "Nelson") else ("union", "Hood")
    return Target(target) in story({at: gun, target: enemy}, "bombardment", side, **rest).listed()


def test_guns_reach_two_hexes():
    assert [bears("Left Battery", "C2", at) for at in ("C3", "C4", "C5")] == [True, True, False]


@pytest.mark.parametrize("gun", ["Left Battery", "Nelson"])
def test_guns_reach_three_hexes_across_a_river(gun):
    assert bears(gun, "C9", "C12")
    assert bears(gun, "C11", "C8")
    assert not bears(gun, "C9", "C13")
    assert not bears(gun, "C7", "C10")


@pytest.mark.parametrize("gun", ["Left Center Battery", "Cutts"])
def test_the_long_guns_reach_three_hexes_and_no_further_across_a_river(gun):
    assert bears(gun, "C2", "C5")
    assert not bears(gun, "C2", "C6")
    assert not bears(gun, "C9", "C13")


@pytest.mark.parametrize("ground", ["hill", "town", "woods"])
def test_hill_town_and_woods_block_long_range_fire_only_from_between(ground):
    gun = "Left Center Battery"
    assert not bears(gun, "C2", "C5", on=valley(**{ground: "C3"}))
    assert not bears(gun, "C2", "C5", on=valley(**{ground: "C4"}))
    assert bears(gun, "C2", "C5", on=valley(**{ground: "C2 C5"}))
    assert bears(gun, "C2", "C4", on=valley(**{ground: "C3"}))


@pytest.mark.parametrize(("hills", "clear"), [("C3 C4", True), ("D3 D4", True), ("C4 D4", False)])
def test_one_clear_shortest_path_is_enough(hills, clear):
    assert bears("Left Center Battery", "C2", "D5", on=valley(hill=hills)) == clear


@pytest.mark.parametrize(
    ("gun", "at", "target"),
    [("Left Battery", "C2", "C4"), ("Left Battery", "C9", "C12"), ("Cutts", "C2", "C5")],
)
def test_fog_cuts_every_range_to_one_hex(gun, at, target):
    assert not bears(gun, at, target, weather="fog")
    assert bears(gun, "C2", "C3", weather="fog")


@pytest.mark.parametrize(
    ("guns", "needed"),
    [
        ("Franklin's Artillery", 1),
        ("Right Center Battery", 3),
        ("Right Battery", 4),
        ("Left Battery, Right Battery", 4),
        ("Hancock, Howard", 1),
    ],
)
def test_a_bombardment_disrupts_on_the_factors_less_one_and_at_most_four(guns, needed):
    game = story({"C4": guns, "C6": "Hood, Lee"}, "bombardment")
    miss = game.fork()
    assert game.engage("C6", guns, die=needed).needed == needed
    assert {event.unit for event in game.events("disrupted")} == {"Hood"}
    miss.engage("C6", guns, die=needed + 1)
    assert miss.events("disrupted") == []


@pytest.mark.parametrize(
    ("ground", "forts", "needed"),
    [("woods", "", 3), ("town", "", 3), ("clear", "C6", 3), ("woods", "C6", 3), ("hill", "", 4)],
)
def test_woods_towns_and_forts_give_cover(ground, forts, needed):
    places = {"C4": "Left Battery", "C6": "Hood"}
    game = story(places, "bombardment", on=valley(**{ground: "C6"}), forts=forts)
    assert game.engage("C6", "Left Battery", die=1).needed == needed


@pytest.mark.parametrize(("disrupted", "hit"), [("", "Hood"), ("Hood", "Ransom")])
def test_a_hit_disrupts_the_strongest_unit_that_is_still_steady(disrupted, hit):
    places = {"C4": "Left Battery", "C6": "Walton, Ransom, Hood"}
    game = story(places, "bombardment", disrupted=disrupted)
    game.engage("C6", "Left Battery", die=1)
    assert [event.unit for event in game.events("disrupted")] == [hit]


def test_a_bombardment_never_eliminates():
    game = story({"C4": "Left Battery", "C6": "Hood"}, "bombardment", disrupted="Hood")
    game.engage("C6", "Left Battery", die=1)
    assert game.where("Hood") == "C6"


def test_a_single_factor_is_too_few_to_fire():
    story({"C4": "Hancock", "C6": "Hood"}, "bombardment").refuses(Target("C6"), "too few")
    game = story({"C4": "Hancock, Howard", "C6": "Hood"}, "bombardment")
    game.do(Target("C6"), Commit("Hancock")).refuses(Resolve(), "too few")
    game.refuses(Commit("Hancock"), "already")
    game.refuses(Done(), "no place")


def test_a_gun_fires_once_and_a_hex_is_fired_on_once():
    game = story({"C4": "Left Battery, Right Battery", "C6": "Hood", "D6": "Early"}, "bombardment")
    game.engage("C6", "Left Battery", die=6)
    game.refuses(Target("C6"), "may be engaged")
    game.do(Target("D6")).refuses(Commit("Left Battery"), "already fired")


def test_only_enemy_combat_units_are_targets():
    game = story({"C4": "Left Battery", "C5": "Hancock", "C6": "Lee"}, "bombardment")
    for target in ("C3", "C5", "C6"):
        game.refuses(Target(target), "no enemy combat unit")


def test_defensive_fire_is_at_units_that_stand_to_attack_and_can_stop_them():
    places = {"C5": "Hancock", "C6": "Ransom", "C7": "Alexander", "C9": "Howard"}
    game = story(places, "defensive_fire", "confederate")
    game.refuses(Target("C9"), "may be engaged")
    game.engage("C5", "Alexander", die=2)
    assert game.unit("Hancock").disrupted
    assert game.until("combat").listed() == [Done()]


def test_guns_that_fired_in_defence_fire_again_in_their_own_segment():
    game = story({"C5": "Hancock", "C6": "Hood", "C7": "Walton"}, "defensive_fire", "confederate")
    game.engage("C5", "Walton", die=1)
    assert Target("C5") in game.until("bombardment", "confederate").listed()


def test_a_five_factor_division_attacks_with_six_unless_its_guns_have_fired():
    game = story({"C5": "Hancock, Howard", "C6": "Ransom"}, "bombardment")
    assert game.fork().until("combat").engage("C6", "Hancock", die=1).attack == 6
    game.engage("C6", "Hancock, Howard", die=6)
    assert game.until("combat").engage("C6", "Hancock", die=1).attack == 5


def test_guns_that_have_not_bombarded_join_an_attack_from_a_distance_and_take_no_result():
    places = {"C4": "Left Battery, Right Battery", "C5": "Hancock", "C6": "A. P. Hill"}
    game = story(places, "bombardment")
    game.engage("C6", "Right Battery", die=6)
    game.until("combat").do(Target("C6"), Commit("Left Battery"))
    game.refuses(Commit("Right Battery"), "already fired")
    game.refuses(Resolve(), "odds")
    combat = game.do(Commit("Hancock")).roll(6)
    assert (combat.attack, combat.result) == (12, "ARd")
    assert [event.unit for event in game.events("disrupted")] == ["Hancock"]


def test_guns_that_have_bombarded_from_an_enemy_zone_need_neither_attack_nor_fall_back():
    game = story({"C5": "Left Battery", "C6": "Hood"}, "bombardment")
    game.engage("C6", "Left Battery", die=6)
    assert game.until("combat").do(Done()).turn == ("confederate", "movement")


def test_guns_in_an_enemy_zone_do_not_join_a_distant_attack():
    game = story({"C4": "Left Battery", "C3": "Hampton", "C5": "Howe", "C6": "Hood"}, "combat")
    game.do(Target("C6")).refuses(Commit("Left Battery"), "out of range")


def has_attached_artillery(counter, artillery):
    """Whether it can join a bombardment that one of its side's batteries has begun."""
    battery = {"attached": "Left Battery", "alternative": "Reserve Battery"}[artillery]
    friend, enemy = (battery, "Cutts") if counter.side == "union" else ("Cutts", battery)
    places = {"C4": f"{counter.id}, {friend}", "C6": enemy}
    game = story(places, "bombardment", counter.side, options={"artillery": artillery})
    return Commit(counter.id) in game.do(Target("C6")).listed()


def test_which_counters_have_attached_artillery():
    scenario = campaign.load("fredericksburg")
    counters = [it for it in scenario.ruleset.counters(scenario.options) if it.kind != "artillery"]
    union = {it.id for it in counters if it.side == "union" and it.strength}
    divisions = {"Anderson", "Pickett", "Hood", "Ransom"}
    expected = union | divisions | {f"{name}'s HQ" for name in divisions}
    assert {it.id for it in counters if has_attached_artillery(it, "attached")} == expected
    assert not any(has_attached_artillery(it, "alternative") for it in counters)
