"""Confederate divisions and their brigades."""

import pytest
from story import story, valley

from campaign.games.fredericksburg.orders import BreakDown, FormUp, Move

RANSOM = ["Ransom's HQ", "Ransom's Brigade", "Cooke's Brigade"]


def confederate(places, phase="movement", **rest):
    return story(places, phase, "confederate", **rest)


@pytest.mark.parametrize("phase", ["movement", "strategic_movement"])
def test_a_division_breaks_down_into_its_brigades_and_a_headquarters(phase):
    game = confederate({"C15": "Ransom"}, phase).do(BreakDown("Ransom"))
    assert {unit.id for unit in game.view.units.values() if unit.hex} == set(RANSOM)
    assert game.where("Ransom") == "spare"
    assert game.do(Move("Cooke's Brigade", "C19")).where("Ransom's Brigade") == "C15"


def test_only_a_confederate_division_on_the_board_breaks_down():
    story({"C5": "Hancock"}).refuses(BreakDown("Hancock"), "only a Confederate division")
    game = confederate({"C15": "Hampton", "south": "Hood"})
    game.refuses(BreakDown("Hampton"), "only a Confederate division")
    game.refuses(BreakDown("Hood"), "not on the board")
    confederate({"C15": "Hood"}, "combat").refuses(BreakDown("Hood"), "no place")


def test_an_exchange_gains_no_second_move():
    game = confederate({"C15": "Ransom"}).do(Move("Ransom", "C16"), BreakDown("Ransom"))
    game.refuses(Move("Cooke's Brigade", "C17"), "only once")
    game = confederate({"C15": "Ransom's HQ, Ransom's Brigade", "C14": "Cooke's Brigade"})
    game.do(Move("Cooke's Brigade", "C15"), FormUp("Ransom"))
    game.refuses(Move("Ransom", "C17"), "only once")


def test_forming_up_does_not_get_round_the_road_bonus_limit():
    places = {"C15": "Ransom's HQ, Ransom's Brigade", "C21": "Cooke's Brigade", "C22": "Hood"}
    game = confederate(places, on=valley(road="C11-C25"))
    assert "C15" in game.reach("Hood")
    game.do(Move("Cooke's Brigade", "C15"), FormUp("Ransom"))
    game.refuses(Move("Hood", "C15"), "stacking")


def test_the_substitutes_inherit_disruption():
    game = confederate({"C15": "Ransom"}, disrupted="Ransom").do(BreakDown("Ransom"))
    assert all(game.unit(name).disrupted for name in RANSOM)


def test_a_division_forms_up_again_in_a_later_phase():
    game = confederate({"C15": "Ransom"}).do(BreakDown("Ransom"))
    game.refuses(FormUp("Ransom"), "once a phase")
    game.next_turn().do(FormUp("Ransom"), Move("Ransom", "C19"))
    assert {game.where(name) for name in RANSOM} == {"spare"}


@pytest.mark.parametrize("absent", RANSOM)
@pytest.mark.parametrize("place", ["C16", "eliminated"])
def test_forming_up_needs_every_substitute_in_one_hex(absent, place):
    present = ", ".join(name for name in RANSOM if name != absent)
    confederate({"C15": present, place: absent}).refuses(FormUp("Ransom"), "in one hex")


def test_disrupted_substitutes_do_not_form_up():
    game = confederate({"C15": ", ".join(RANSOM)}, disrupted="Ransom's HQ")
    game.refuses(FormUp("Ransom"), "undisrupted")


def test_a_p_hill_does_not_break_down_where_only_a_lone_unit_may_be_so_large():
    game = confederate({"C15": "A. P. Hill", "C16": "D. H. Hill"}, on=valley(woods="C15 C16"))
    game.do(BreakDown("D. H. Hill")).refuses(BreakDown("A. P. Hill"), "stacking")


def test_the_attached_artillery_goes_with_the_headquarters():
    game = confederate({"C15": ", ".join(RANSOM), "C16": "Burns"}, "combat")
    assert game.fork().engage("C16", ", ".join(RANSOM[1:]), die=1).attack == 4
    assert game.engage("C16", ", ".join(RANSOM), die=1).attack == 5
