"""Strategic movement and forts."""

import pytest
from story import hexes, story, valley

from campaign.games.fredericksburg.orders import Exit, Fortify, Move, RemoveFort

ACROSS_THE_NORTH_BANK = "A5 B6 C6 D7 E7"
NORTH_BANK = set(hexes("A1-A8 B2-B9 C2-C9 D3-D10 E3-E10"))


def march(places, side="union", **rest):
    return story(places, "strategic_movement", side, **rest)


def test_a_unit_marches_any_distance_once_a_date():
    game = march({"C11": "Hood"}, "confederate").do(Move("Hood", "C25"))
    game.refuses(Move("Hood", "C24"), "only once")
    game.until("strategic_movement", "confederate", date="Dec 12").do(Move("Hood", "C11"))
    assert game.where("Hood") == "C11"


def test_a_march_ends_on_land_on_the_sides_own_bank():
    game = march({"C2": "Hancock", "C10": "Pontoon 1"})
    assert game.reach("Hancock") == NORTH_BANK - {"C2"}
    game.refuses(Move("Hancock", "C10"), "own bank")
    game.refuses(Move("Hancock", "C11"), "own bank")


@pytest.mark.parametrize(("name", "side"), [("Bayard", "union"), ("Hampton", "confederate")])
def test_the_land_between_the_rivers_may_be_left_but_is_nobodys_bank(name, side):
    forked = valley(river="A5 B6-B9", fork="A7", ford="B7 A9")
    game = march({"A7": name}, side, on=forked)
    game.refuses(Move(name, "A6"), "own bank")
    assert {"union": "C2", "confederate": "C25"}[side] in game.reach(name)


def test_a_march_neither_enters_nor_passes_roadless_woods():
    game = march({"C2": "Hancock"}, on=valley(woods=ACROSS_THE_NORTH_BANK))
    game.refuses(Move("Hancock", "C6"), "cannot reach")
    game.refuses(Move("Hancock", "C9"), "cannot reach")
    by_road = march({"C2": "Hancock"}, on=valley(woods=ACROSS_THE_NORTH_BANK, road="C5-C7"))
    assert {"C6", "C9"} <= by_road.reach("Hancock")


def test_a_march_neither_enters_nor_passes_an_enemy_zone():
    game = march({"C2": "Hancock", "B6": "Hampton", "D7": "F. Lee"})
    game.refuses(Move("Hancock", "B5"), "cannot reach")
    game.refuses(Move("Hancock", "C9"), "cannot reach")
    assert "C4" in game.reach("Hancock")


def test_a_unit_may_march_out_of_an_enemy_zone():
    assert "C2" in march({"C5": "Hancock", "C6": "Hampton"}).reach("Hancock")


@pytest.mark.parametrize(
    ("crossing", "ford", "battles", "crosses"),
    [
        ("", "", 1, False),
        ("Pontoon 1", "", 0, True),
        ("Boat 1", "", 1, False),
        ("", "C10", 1, True),
        ("", "C10", 0, False),
    ],
)
def test_a_march_crosses_only_at_a_pontoon_or_an_open_ford(crossing, ford, battles, crosses):
    game = march({"C20": "Hancock", "C10": crossing}, on=valley(ford=ford), battles=battles)
    assert game.reach("Hancock") == (NORTH_BANK if crosses else set())


def test_confederate_cavalry_does_not_swim_on_a_march():
    assert march({"C9": "Hampton"}, "confederate").reach("Hampton") == set()


def test_each_unit_marches_by_its_own_rules_whoever_went_before():
    game = march({"C20": "Bayard, Hancock"}, on=valley(ford="C10")).do(Move("Bayard", "C5"))
    game.refuses(Move("Hancock", "C5"), "cannot reach")


def test_a_march_keeps_to_the_stacking_limit_and_to_the_board():
    game = march({"C2": "Hancock", "C5": "Howard, French"})
    game.refuses(Move("Hancock", "C5"), "stacking")
    game.refuses(Exit("Hancock", "C2", "north"), "no place")


def test_every_grand_division_may_march():
    game = march({"C2": "Burnside, Sumner, Hooker, Franklin"})
    game.do(*(Move(name, "C9") for name in ("Burnside", "Sumner", "Hooker", "Franklin")))
    assert len(game.events("move")) == 4


def test_a_division_builds_a_fort_instead_of_marching():
    game = march({"C5": "Hancock", "C7": "Howard"}).do(Fortify("Hancock"), Move("Howard", "C8"))
    assert [(event.side, event.hex) for event in game.events("fort_built")] == [("union", "C5")]
    game.refuses(Move("Hancock", "C6"), "only once")
    game.refuses(Fortify("Howard"), "only once")


@pytest.mark.parametrize("name", ["Hampton", "Walton", "Lee", "Law's Brigade", "Hood's HQ"])
def test_only_an_infantry_division_builds_or_removes_a_fort(name):
    march({"C15": name}, "confederate").refuses(Fortify(name), "infantry division")
    march({"C15": name}, "confederate", forts="C15").refuses(RemoveFort(name), "infantry division")


@pytest.mark.parametrize("site", ["C5", "C7", "C10"])
def test_no_fort_goes_in_a_town_another_fort_or_a_river(site):
    game = march({site: "Hancock"}, on=valley(town="C5", ford="C10"), forts="C7")
    game.refuses(Fortify("Hancock"), "a river, a town or another fort")


def test_no_fort_is_built_in_an_enemy_zone_or_in_a_battle_turn():
    march({"C5": "Hancock", "C6": "Hampton"}).refuses(Fortify("Hancock"), "enemy zone")
    story({"C5": "Hancock"}).refuses(Fortify("Hancock"), "no place")


def test_five_forts_stand_north_of_the_river_and_a_removed_one_may_be_built_again():
    game = march({"C5": "Hancock", "C6": "Howard", "A1": "French"}, forts="A1-A4 C11-C25")
    game.do(Fortify("Hancock")).refuses(Fortify("Howard"), "every fort")
    game.do(RemoveFort("French"), Fortify("Howard"))
    assert [event.hex for event in game.events("fort_removed")] == ["A1"]


def test_fifteen_forts_stand_south_of_the_river():
    game = march({"A15": "Hood", "A16": "Early"}, "confederate", forts="C11-C24 A1-A5")
    game.do(Fortify("Hood")).refuses(Fortify("Early"), "every fort")


def test_a_division_removes_the_fort_under_it_instead_of_marching():
    game = march({"C5": "Hancock", "C6": "Howard"}, forts="C5")
    game.refuses(RemoveFort("Howard"), "no fort")
    game.do(RemoveFort("Hancock")).refuses(Move("Hancock", "C4"), "only once")
