"""The calendar's daily steps, announcing a battle, its days and turns, and its aftermath."""

import datetime

import pytest
from story import Story, day, story

import campaign
from campaign.games.fredericksburg.orders import Announce, Done, Move

TURNS = ["6 AM", "9 AM", "12 PM", "3 PM", "6 PM", "night 1", "night 2"]


def announcers(views, date):
    return [v.side for v in views if v.phase == "announcement" and v.date == day(date)]


def test_a_campaign_without_a_battle_has_75_dates_and_ends_8_to_9():
    game = Story(campaign.Game(campaign.load("fredericksburg")))
    result = game.finish()
    dates = [day("Nov 18") + datetime.timedelta(n) for n in range(75)]
    assert [event.date for event in game.events("weather")] == dates
    assert dates[-1] == day("Jan 31") == game.events("victory_count")[0].date
    assert game.counts() == [(8, 9, "minor victory")]
    assert result.winner == "confederate"
    assert (result.measures["days"], result.measures["battles"]) == (75, 0)


def test_the_daily_steps_come_in_order_and_the_union_takes_each_first():
    places = {"north": "Sumner", "south": "Lee", "eliminated": "Burns", "wrecked": "Howe, Hood"}
    game = story(places, "weather", date="Dec 20", battles=1)
    assert [(view.phase, view.side) for view in game.decisions(through="Dec 20")] == [
        ("deployment", "union"),
        ("deployment", "confederate"),
        ("replacements", "union"),
        ("recovery", "union"),
        ("recovery", "confederate"),
        ("strategic_movement", "union"),
        ("strategic_movement", "confederate"),
        ("announcement", "union"),
        ("announcement", "confederate"),
    ]


def test_only_the_union_may_announce_the_first_battle():
    assert announcers(story({}, "weather").decisions(through="Dec 11"), "Dec 11") == ["union"]


def test_a_battle_is_announced_only_in_its_own_step():
    story({}, "strategic_movement").refuses(Announce(), "no place")
    story({}, "movement").refuses(Announce(), "no place")


def test_no_battle_is_announced_after_27_january():
    views = story({}, "weather", date="Jan 27", battles=1).decisions(through="Jan 31")
    assert {view.date for view in views if view.phase == "announcement"} == {day("Jan 27")}


def test_a_battle_begun_on_27_january_is_fought_out_and_followed_by_the_final_count():
    game = story({}, "announcement", date="Jan 27").do(Announce())
    assert game.finish().measures["battles"] == 1
    assert [it.date for it in game.events("victory_count")] == [day("Jan 30"), day("Jan 31")]


@pytest.mark.parametrize(("first", "second"), [("union", "confederate"), ("confederate", "union")])
def test_the_initiator_marches_then_moves_first_in_seven_turns_on_each_of_four_days(first, second):
    game = story({}, "announcement", first, battles=1).do(Announce())
    opening, *rest = game.decisions(through="Dec 14")
    assert (opening.phase, opening.side) == ("strategic_movement", first)
    assert [(view.date.day, view.time, view.side, view.phase) for view in rest] == [
        (date, time, side, "movement")
        for date in (11, 12, 13, 14)
        for time in TURNS
        for side in (first, second)
    ]
    assert [(it.side, it.number) for it in game.events("battle")] == [(first, 2)]


def test_the_initiators_march_is_on_top_of_the_dates_own():
    game = story({"C3": "Hancock"}, "strategic_movement").do(Move("Hancock", "C9"))
    game.until("announcement").do(Announce(), Move("Hancock", "A1"))
    assert game.where("Hancock") == "A1"


def test_a_segment_is_movement_bombardment_defensive_fire_and_combat():
    game = story({"C5": "Hancock", "C6": "Hood"})
    for phase in ("movement", "bombardment"):
        assert game.turn == ("union", phase)
        game.do(Done())
    assert game.turn == ("confederate", "defensive_fire")
    assert game.do(Done()).turn == ("union", "combat")


def test_there_is_no_fire_or_combat_at_night():
    game = story({"C5": "Hancock, Left Battery", "C6": "Hood"}, time="night 1")
    assert [view.phase for view in game.decisions(through="Dec 11")] == ["movement"] * 4


def test_the_three_dates_of_aftermath():
    game = story({"north": "Sumner", "wrecked": "Howe"}, "isolation", date="Dec 14")
    views = game.decisions(through="Dec 18")
    assert views[0].date == day("Dec 16")
    second = {view.phase for view in views if view.date == day("Dec 16")}
    assert second == {"deployment", "recovery", "strategic_movement"}
    assert announcers(views, "Dec 17") == ["confederate"]
    assert announcers(views, "Dec 18") == ["union", "confederate"]


def test_a_finished_game_takes_no_orders():
    game = story({}, "final_count", date="Jan 31")
    game.refuses(Done(), "the game is over")
