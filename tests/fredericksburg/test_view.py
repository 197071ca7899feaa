"""The facts that lie open on the table."""

from story import story

from campaign.games.fredericksburg.orders import Fortify, Move, Rebuild, Target


def test_the_view_shows_the_forts():
    game = story({"C5": "Howe"}, "strategic_movement", forts="C20").do(Fortify("Howe"))
    assert game.game.view("confederate").facts["forts"] == ("C5", "C20")


def test_the_view_shows_a_bridge_once_it_is_laid_and_a_boat_is_none():
    game = story({"C9": "Pontoon 1", "B10": "Boat 1"}).do(Move("Pontoon 1", "C10"))
    assert game.view.facts["bridges"] == ()
    assert game.next_turn().view.facts["bridges"] == ("C10",)


def test_the_view_shows_the_target():
    game = story({"C5": "Howe", "C6": "Hood"}, "combat")
    assert game.view.facts["target"] is None
    assert game.do(Target("C6")).view.facts["target"] == "C6"


def test_the_view_shows_the_replacements_left():
    game = story({"eliminated": "Howe"}, "replacements", date="Dec 14").do(Rebuild("Howe"))
    assert game.view.facts["replacements"] == 8


def test_the_view_shows_the_battles_and_the_points_carried():
    game = story({"eliminated": "Couch"})
    assert (game.view.facts["battles"], game.view.facts["in_battle"]) == (0, True)
    facts = game.until("strategic_movement").view.facts
    assert (facts["battles"], facts["in_battle"]) == (1, False)
    assert facts["carried"] == {"union": 0, "confederate": 1}
