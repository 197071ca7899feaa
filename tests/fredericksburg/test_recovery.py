"""The replacement pool, and recovery from the wrecked pile."""

import pytest
from story import day, story

from campaign.games.fredericksburg.orders import Done, Rebuild, Recover


def test_the_replacement_pool_arrives_on_14_december():
    game = story({"eliminated": "Hancock"}, "weather", date="Dec 12").until("replacements")
    assert (game.view.date, game.game.side) == (day("Dec 14"), "union")


def test_a_rebuilt_division_goes_to_the_wrecked_pile_and_may_recover_that_date():
    game = story({"eliminated": "Hancock"}, "replacements", date="Dec 14").do(Rebuild("Hancock"))
    assert game.where("Hancock") == "wrecked"
    assert game.do(Done(), Recover("Couch")).where("Hancock") == "north"


def test_the_pool_is_15_points_a_game_spent_on_any_dates():
    game = story({"eliminated": "Howe, Burns, Getty, Hancock"}, "replacements", date="Dec 14")
    game.do(Rebuild("Howe"), Rebuild("Burns")).until("replacements", date="Dec 15")
    game.refuses(Rebuild("Hancock"), "too few points")
    assert game.do(Rebuild("Getty")).where("Getty") == "wrecked"
    assert "replacements" not in {view.phase for view in game.do(Done()).decisions("Dec 17")}


@pytest.mark.parametrize("name", ["Bayard", "Left Battery", "Couch", "Pontoon 1", "Howard"])
def test_only_eliminated_infantry_is_rebuilt(name):
    places = {"eliminated": "Bayard, Left Battery, Couch, Pontoon 1", "wrecked": "Howard"}
    story(places, "replacements", date="Dec 14").refuses(Rebuild(name), "eliminated infantry")


def test_the_confederates_have_no_replacements():
    game = story({"eliminated": "Hood, Burns"}, "replacements", date="Dec 14")
    game.refuses(Rebuild("Hood"), "other side")


def test_one_union_corps_recovers_each_date():
    game = story({"wrecked": "Couch, Hancock, Howard, Burns"}, "recovery").do(Recover("Couch"))
    assert {game.where(name) for name in ("Couch", "Hancock", "Howard")} == {"north"}
    game.refuses(Recover("Willcox"), "no place")
    game.until("recovery").do(Recover("Willcox"))
    assert game.events("return")[-1].date == day("Dec 12")
    assert game.where("Burns") == "north"


def test_the_artillery_reserve_recovers_instead_of_a_corps():
    game = story({"wrecked": "Hunt, Left Battery, Burns"}, "recovery").do(Recover("Hunt"))
    assert {event.unit for event in game.events("return")} == {"Hunt", "Left Battery"}
    game.refuses(Recover("Willcox"), "no place")


def test_a_ruined_corps_recovers_only_once_it_is_rebuilt():
    places = {"wrecked": "Couch, French", "eliminated": "Hancock, Howard"}
    game = story(places, "recovery", date="Dec 13")
    game.refuses(Recover("Couch"), "ruined")
    game.until("replacements").do(Rebuild("Howard"), Done(), Recover("Couch"))
    assert {event.unit for event in game.events("return")} == {"Couch", "French", "Howard"}
    assert game.where("French") == "north"


def test_one_confederate_division_recovers_each_date_with_its_guns():
    game = story({"wrecked": "McLaws, Cabell, Hood"}, "recovery", "confederate")
    game.refuses(Recover("Longstreet"), "wrecked units")
    game.do(Recover("McLaws's HQ"))
    assert [game.where(it) for it in ("McLaws", "Cabell", "Hood")] == ["south", "south", "wrecked"]
    assert game.view.phase == "strategic_movement"


def test_a_broken_down_division_recovers_as_its_brigades():
    game = story({"wrecked": "Hood's HQ, Law's Brigade"}, "recovery", "confederate")
    game.do(Recover("Hood's HQ"))
    assert {event.unit for event in game.events("return")} == {"Hood's HQ", "Law's Brigade"}


def test_senior_headquarters_recover_without_using_the_dates_turn():
    game = story({"wrecked": "Burnside, Sumner, Couch, Hunt, Lee, Jackson, Stuart"}, "recovery")
    game.do(Recover("Couch")).until("strategic_movement")
    union, confederate = ("Burnside", "Sumner", "Couch"), ("Lee", "Jackson")
    expected = dict.fromkeys(union, "north") | dict.fromkeys(confederate, "south")
    assert {event.unit: event.to for event in game.events("return")} == expected


@pytest.mark.parametrize(
    ("name", "leader", "side"),
    [
        ("Bayard", "Franklin", "union"),
        ("Pontoon 1", "Burnside", "union"),
        ("Hampton", "Stuart", "confederate"),
        ("Walton", "Longstreet", "confederate"),
    ],
)
def test_units_outside_any_corps_or_division_recover_by_their_own_headquarters(name, leader, side):
    game = story({"wrecked": name}, "recovery", side)
    assert game.listed() == [Recover(leader), Done()]
    assert game.do(Recover(leader)).where(name) == {"union": "north", "confederate": "south"}[side]
