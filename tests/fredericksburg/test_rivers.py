"""Rivers: fords, Burnside's distrust of them, swimming, pontoons and boats."""

import pytest
from story import story, valley

from campaign.games.fredericksburg.orders import Announce, Done, Move

FORD = valley(ford="C10")


@pytest.mark.parametrize("name", ["Hancock", "Bayard", "Left Battery", "Couch"])
def test_no_union_unit_enters_open_river(name):
    story({"C9": name}, battles=1).refuses(Move(name, "C10"), "cannot reach")


def test_of_the_confederates_only_cavalry_swims_and_it_stops_in_the_river():
    game = story({"C11": "Hampton, Hood, Pelham"}, side="confederate")
    for name, to in (("Hood", "C10"), ("Pelham", "C10"), ("Hampton", "C9")):
        game.refuses(Move(name, to), "cannot reach")
    game.do(Move("Hampton", "C10")).next_turn().do(Move("Hampton", "C5"))
    assert game.where("Hampton") == "C5"


@pytest.mark.parametrize("name", ["Hancock", "Left Battery", "Pontoon 1"])
def test_union_foot_guns_and_pontoons_use_no_ford_until_a_battle_is_over(name):
    story({"C9": name}, on=FORD).refuses(Move(name, "C11"), "cannot reach")
    assert "C11" in story({"C9": name}, on=FORD, battles=1).reach(name)


@pytest.mark.parametrize(
    ("name", "side"), [("Bayard", "union"), ("Couch", "union"), ("Hood", "confederate")]
)
def test_the_rest_use_the_fords_from_the_start(name, side):
    assert "C13" in story({"C9": name}, side=side, on=FORD).reach(name)


def test_the_end_of_the_first_battle_opens_the_fords():
    game = story({"C9": "Hancock"}, on=FORD, options={"supply": "none"})
    game.until("movement", date="Dec 14", time="night 2")
    game.refuses(Move("Hancock", "C11"), "cannot reach")
    game.until("announcement").do(Announce())
    assert "C11" in game.until("movement", "union").reach("Hancock")


def test_a_pontoon_takes_a_turn_to_lay_and_then_bears_any_number():
    game = story({"C9": "Pontoon 1, Hancock, Bayard"})
    game.refuses(Move("Pontoon 1", "C11"), "cannot reach")
    game.do(Move("Pontoon 1", "C10")).refuses(Move("Hancock", "C10"), "cannot reach")
    game.next_turn().do(Move("Hancock", "C13"), Move("Bayard", "C15"))
    assert [(it.unit, it.hex, it.time) for it in game.events("emplaced")] == [
        ("Pontoon 1", "C10", "12 PM")
    ]


def test_a_pontoon_is_taken_up_only_to_its_own_bank_and_the_bridge_goes_with_it():
    game = story({"C10": "Pontoon 1", "C8": "Hancock"})
    game.refuses(Move("Pontoon 1", "C11"), "cannot reach")
    assert "C11" in game.reach("Hancock")
    game.do(Move("Pontoon 1", "C9")).refuses(Move("Hancock", "C11"), "cannot reach")


def test_a_pontoon_does_not_move_from_under_a_unit():
    story({"C10": "Pontoon 1, Hancock"}).refuses(Move("Pontoon 1", "C9"), "from under")


def test_a_boat_is_ready_at_once_and_takes_one_unit_a_turn_into_the_river():
    game = story({"C9": "Boat 1, Hancock, Howard"}).do(Move("Boat 1", "C10"))
    game.refuses(Move("Hancock", "C11"), "cannot reach")
    game.do(Move("Hancock", "C10")).refuses(Move("Howard", "C10"), "cannot reach")
    game.next_turn().do(Move("Hancock", "C14"), Move("Howard", "C10"))
    assert (game.where("Hancock"), game.where("Howard")) == ("C14", "C10")


@pytest.mark.parametrize("train", ["Pontoon 1", "Boat 1"])
def test_a_confederate_destroys_a_pontoon_or_boat_and_cannot_cross_by_it(train):
    game = story({"C10": train, "C11": "Hood, Early"}, side="confederate")
    game.refuses(Move("Hood", "C9"), "cannot reach")
    assert game.do(Move("Hood", "C10")).losses() == {train: "eliminated: overrun"}
    game.refuses(Move("Early", "C10"), "cannot reach")
    game.next_turn().refuses(Move("Hood", "C9"), "cannot reach")
    assert "C11" in game.reach("Hood")


def test_a_confederate_leaves_a_ford_for_either_bank():
    game = story({"C11": "Hood"}, side="confederate", on=FORD).do(Move("Hood", "C10"))
    assert {"C9", "C11"} <= game.next_turn().reach("Hood")


def test_union_cavalry_takes_no_boat():
    game = story({"C9": "Bayard, Left Battery", "C10": "Boat 1"})
    game.refuses(Move("Bayard", "C10"), "cannot reach")
    assert "C10" in game.reach("Left Battery")


@pytest.mark.parametrize(("name", "crossed"), [("Hancock", 1), ("Bayard", 0)])
def test_union_crossed_measures_infantry_on_the_south_bank(name, crossed):
    game = story({"C9": name, "C10": "Pontoon 1"}, date="Jan 27").do(Move(name, "C11"), Done())
    measures = game.finish().measures
    assert (measures["union_crossed"], measures["unit_moves"]) == (crossed, 1)
