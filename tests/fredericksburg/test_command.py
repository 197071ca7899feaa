"""Two Grand Divisions a turn, disruption, and the chain of command that removes it."""

import pytest
from story import story

from campaign.games.fredericksburg.orders import Commit, Done, Exit, Move, Select, Target

UNION = "Burnside, Sumner, Hooker, Couch, Willcox, Hunt"
CONFEDERATE = "Lee, Longstreet, Jackson, Stuart, Pendleton, Hood's HQ, Early's HQ"
CORPS_OR_ARMY = "Lee, Longstreet, Jackson"


def test_only_two_grand_divisions_move_in_a_turn():
    game = story({"C2": "Hancock, Birney", "C3": "Howe, Pleasonton", "C4": "Franklin, Burnside"})
    game.do(Move("Hancock", "C5"), Move("Birney", "C5"))
    for name in ("Howe", "Franklin", "Burnside"):
        game.refuses(Move(name, "C6"), "no more Grand Divisions")
    game.refuses(Exit("Franklin", "C2", "north"), "no more Grand Divisions")
    game.do(Move("Pleasonton", "C6")).next_turn().do(Move("Howe", "C6"))
    assert game.where("Howe") == "C6"


def test_the_army_headquarters_takes_the_turn_of_a_grand_division():
    game = story({"C2": "Burnside, Hancock, Birney"})
    game.do(Move("Burnside", "C5"), Move("Hancock", "C5"))
    game.refuses(Move("Birney", "C5"), "no more Grand Divisions")


def test_the_artillery_reserve_and_the_trains_always_move():
    free = ["Hunt", "Left Battery", "Pontoon 1", "Boat 1"]
    game = story({"C2": "Sumner, Hooker, Franklin's Artillery", "C3": ", ".join(free)})
    game.do(Move("Sumner", "C5"), Move("Hooker", "C5"), *(Move(name, "C5") for name in free))
    game.refuses(Move("Franklin's Artillery", "C5"), "no more Grand Divisions")


def test_a_unit_that_stays_put_does_not_use_its_grand_divisions_turn():
    game = story({"C2": "Sumner, Hooker, Franklin"}).do(Select("Sumner"), Done())
    assert game.do(Move("Hooker", "C5"), Move("Franklin", "C5")).where("Franklin") == "C5"


def test_a_disrupted_unit_neither_moves_fires_nor_attacks():
    places, shaken = {"C5": "Left Battery, Right Battery", "C6": "Ransom"}, "Left Battery"
    story(places, disrupted=shaken).refuses(Move(shaken, "C4"), "disrupted")
    for phase in ("bombardment", "combat"):
        game = story(places, phase, disrupted=shaken).do(Target("C6"), Commit("Right Battery"))
        game.refuses(Commit(shaken), "out of range|disrupted")


@pytest.mark.parametrize(
    ("name", "proper"),
    [
        ("Hancock", "Couch, Sumner, Burnside"),
        ("Pleasonton", "Sumner, Burnside"),
        ("Hooker's Artillery", "Hooker, Hunt, Burnside"),
        ("Left Battery", "Hunt, Burnside"),
        ("Couch", "Sumner, Hooker, Burnside"),
        ("Sumner", "Burnside"),
        ("Hunt", "Burnside"),
        ("Law's Brigade", f"Hood's HQ, {CORPS_OR_ARMY}"),
        ("Latimer", f"Early's HQ, {CORPS_OR_ARMY}"),
        ("Pelham", f"Stuart, {CORPS_OR_ARMY}"),
        ("Cutts", CONFEDERATE),
        ("Alexander", CONFEDERATE),
        ("Pickett", CORPS_OR_ARMY),
        ("Hood's HQ", CORPS_OR_ARMY),
        ("Longstreet", "Lee"),
    ],
)
def test_the_chain_of_command(name, proper):
    side, leaders = ("union", UNION) if "Burnside" in proper else ("confederate", CONFEDERATE)
    rallying = {
        leader
        for leader in leaders.split(", ")
        if story({"C5": f"{name}, {leader}"}, side=side, disrupted=name).events("rally")
    }
    assert rallying == set(proper.split(", "))


def test_a_headquarters_rallies_only_its_own_hex_at_the_start_of_its_sides_segment():
    game = story({"C5": "Hancock", "C6": "Couch"}, disrupted="Hancock").do(Move("Couch", "C5"))
    assert game.do(Done()).unit("Hancock").disrupted
    assert not game.until("movement", "union").unit("Hancock").disrupted


def test_a_disrupted_headquarters_rallies_nobody():
    game = story({"C5": "Hancock, Couch"}, disrupted="Hancock, Couch")
    assert game.events("rally") == []


def test_a_headquarters_that_has_just_rallied_rallies_others_a_turn_later():
    game = story({"C5": "Hancock, Couch, Hooker"}, disrupted="Hancock, Couch").next_turn()
    rallied = [(event.unit, event.time) for event in game.events("rally")]
    assert rallied == [("Couch", "9 AM"), ("Hancock", "12 PM")]


def test_confederate_cavalry_rallies_alone_and_union_cavalry_does_not():
    game = story({"C5": "Bayard", "C20": "Hampton"}, disrupted="Bayard, Hampton").next_turn()
    assert [event.unit for event in game.events("rally")] == ["Hampton"]


def test_everyone_rallies_at_night():
    game = story({"C5": "Bayard", "C20": "Hood"}, disrupted="Bayard, Hood").until(date="Dec 12")
    rallied = {event.unit: event.time for event in game.events("rally")}
    assert rallied == {"Bayard": "night 1", "Hood": "night 1"}
