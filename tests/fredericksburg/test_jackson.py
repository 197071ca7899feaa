"""Jackson's hidden stack, and the gifts that he and Longstreet lose."""

import pytest
from story import story, valley

from campaign.games.fredericksburg.orders import (
    Announce,
    BreakDown,
    Commit,
    Done,
    Exit,
    Hide,
    Move,
    Reveal,
    Target,
)


def hiding(names, also=None, at="C15", **rest):
    """The Confederate movement phase after these units have hidden with Jackson."""
    game = story({at: f"Jackson, {names}", **(also or {})}, side="confederate", **rest)
    return game.do(*map(Hide, names.split(", "))).next_turn()


def seen_by_the_union(game):
    units = game.game.view("union").units.values()
    return {unit.id for unit in units if unit.side == "confederate" and unit.hex}


def test_the_union_sees_jackson_and_not_his_stack():
    game = hiding("Early, Latimer")
    assert seen_by_the_union(game) == {"Jackson"}
    assert "Early" not in game.game.view("union").units
    assert (game.unit("Early").hex, game.unit("Early").hidden) == ("C15", True)


def test_only_units_stacked_with_jackson_hide():
    game = story({"C15": "Jackson", "C16": "Longstreet, Hood"}, side="confederate")
    game.refuses(Hide("Hood"), "stacked with Jackson")
    game.refuses(Hide("Jackson"), "stacked with Jackson")


def test_hiding_ends_the_turns_movement():
    game = story({"C15": "Jackson", "C16": "Early, Hood"}, side="confederate")
    game.do(Move("Early", "C15"), Hide("Early"))
    game.refuses(Move("Jackson", "C17"), "no place")
    game.refuses(Move("Hood", "C17"), "no place")


def test_nobody_hides_in_strategic_movement():
    game = story({"C15": "Jackson, Early"}, "strategic_movement", "confederate")
    game.refuses(Hide("Early"), "no place")


def test_the_stack_moves_with_jackson_at_the_pace_of_its_slowest():
    game = hiding("Early, Hampton")
    game.refuses(Move("Early", "C16"), "only with Jackson")
    game.refuses(BreakDown("Early"), "only with Jackson")
    game.refuses(Move("Jackson", "C20"), "cannot reach")
    game.do(Move("Jackson", "C19"))
    assert game.where("Early") == game.where("Hampton") == "C19"
    assert seen_by_the_union(game) == {"Jackson"}


def test_the_stack_obeys_the_ground_and_the_stacking_limit():
    game = hiding("A. P. Hill, Latimer", also={"C16": "Hood"}, on=valley(woods="C14"))
    game.refuses(Move("Jackson", "C14"), "cannot reach")
    game.refuses(Move("Jackson", "C16"), "stacking")
    game.refuses(Move("Hood", "C15"), "stacking")


def test_the_stack_leaves_the_board_with_jackson():
    game = hiding("Early", at="C24").do(Exit("Jackson", "C25", "south"))
    assert game.game.view("union").units["Early"].pile == "south"


def test_units_return_only_before_any_unit_has_moved():
    game = hiding("Early, Latimer", also={"C20": "Hood"})
    game.refuses(Reveal("Hood"), "not hidden")
    game.do(Reveal("Early"), Move("Jackson", "C21")).refuses(Reveal("Latimer"), "no place")
    assert (game.where("Early"), game.where("Latimer")) == ("C15", "C21")
    assert seen_by_the_union(game) == {"Jackson", "Early", "Hood"}


def test_the_stack_is_shown_when_it_attacks():
    game = hiding("Early, Latimer", also={"C20": "Howe"}).do(Move("Jackson", "C19"))
    assert seen_by_the_union(game.until("combat")) == {"Jackson", "Early", "Latimer"}


def test_the_stack_is_shown_when_one_of_its_guns_fires():
    game = hiding("Early, Latimer", also={"C17": "Howe"}).until("bombardment").do(Target("C17"))
    assert seen_by_the_union(game) == {"Jackson"}
    assert seen_by_the_union(game.do(Commit("Latimer"))) == {"Jackson", "Early", "Latimer"}


def test_the_stack_is_shown_and_defends_when_it_is_attacked():
    game = hiding("Early", also={"C18": "Howe"}).until("movement", "union").do(Move("Howe", "C16"))
    assert seen_by_the_union(game) == {"Jackson"}
    assert seen_by_the_union(game.until("combat")) == {"Jackson", "Early"}
    assert game.engage("C15", "Howe", die=1).defence == 8


def test_the_stack_is_shown_when_it_is_bombarded():
    game = hiding("Early", also={"C17": "Left Battery"}).until("bombardment", "union")
    assert seen_by_the_union(game.do(Target("C15"))) == {"Jackson", "Early"}


def test_the_union_sees_that_there_is_a_stack_and_not_what_it_holds():
    views = [hiding(names).game.view("union") for names in ("Early", "A. P. Hill, Latimer")]
    small, large = ([unit for unit in view.units.values() if unit.hex] for view in views)
    assert small == large
    assert views[0].facts == views[1].facts
    assert views[0].facts["hidden_stacks"] == ("C15",)


def test_the_stack_is_shown_when_the_battle_ends():
    game = hiding("Early", options={"supply": "none"}).until("strategic_movement")
    assert seen_by_the_union(game) == {"Jackson", "Early"}


def next_battle(places):
    game = story(places, "isolation", options={"supply": "none"})
    return game.until("announcement").do(Announce(), Done())


def test_jackson_comes_back_without_his_gift():
    assert Hide("Early") in next_battle({"C15": "Early, Jackson"}).listed()
    game = next_battle({"C15": "Early", "eliminated": "Jackson"})
    assert game.where("Jackson") == "C15"
    game.refuses(Hide("Early"), "while he has his gift")


@pytest.mark.parametrize(("place", "keeps_gift"), [("D16", True), ("eliminated", False)])
def test_longstreet_comes_back_without_his_gift(place, keeps_gift):
    game = next_battle({"C15": "Hood", "C16": "Howe", place: "Longstreet"})
    assert game.where("Longstreet") in ("C15", "D16")
    game.until("combat").do(Target("C16"))
    assert (Commit("Longstreet") in game.listed()) == keeps_gift
