"""The order of appearance, deployment from the edge piles, and arrivals in a battle."""

import collections

import pytest
from story import Story, day, story, valley

import campaign
from campaign.games.fredericksburg.orders import Announce, Done, Exit, Move, Select

RIGHT = "Sumner, Pleasonton, Couch, Hancock, Howard, French, Willcox, Burns, Sturgis, Getty"
BATTERIES = "Left Battery, Left Center Battery, Right Center Battery, Right Battery"
SECOND_CORPS = (
    "Jackson, Early, A. P. Hill, D. H. Hill, Taliaferro, Latimer, Walker's Artillery,"
    " Jones's Artillery, Brockenbrough's Artillery, Brown"
)
# The date present; the date, hour and hex of arrival in a battle; the counters.
PUBLISHED = [
    ("Nov 18", None, f"Burnside, {RIGHT}, Boat 1"),
    ("Nov 19", "Nov 18/12 PM/JJ19", "Franklin, Franklin's Artillery, Smith, Brooks, Howe, Newton"),
    ("Nov 20", "Nov 19/6 AM/W12", "Reynolds, Doubleday, Gibbon, Meade, Bayard"),
    ("Nov 20", "Nov 19/3 PM/M7", "Stoneman, Birney, Whipple"),
    ("Nov 20", "Nov 19/3 PM/W12", "Hooker, Hooker's Artillery"),
    ("Nov 20", "Nov 19/3 PM/W12", "Butterfield, Griffin, Sykes, Humphreys"),
    ("Nov 20", "Nov 19/6 PM/W12", f"Hunt, {BATTERIES}"),
    ("Nov 20", "Nov 19/6 PM/M7", "Averell"),
    ("Nov 25", None, "Pontoon 1, Pontoon 2"),
    ("Nov 26", "Nov 25/6 PM/JJ19", "Sickles"),
    ("Nov 28", None, "Pontoon 3, Pontoon 4"),
    ("Dec 1", None, "Boat 2"),
    ("Dec 7", None, "Pontoon 5"),
    ("Dec 15", "Dec 14/12 PM/JJ19", "Sigel, Sigel's Artillery, Stahel, McLean, Steinwehr, Schurz"),
    ("Dec 17", "Dec 16/12 PM/JJ19", "Slocum, Williams, Geary, Di Cesnola"),
    ("Nov 18", None, "W. H. F. Lee, Norfolk Blues"),
    ("Nov 20", "Nov 19/12 PM/A10", "McLaws, Ransom, Cabell"),
    ("Nov 21", "Nov 20/12 PM/A10", "Longstreet, Hood, Pickett, Anderson"),
    ("Nov 21", "Nov 20/3 PM/A10", "Pendleton, Cutts, Nelson, Alexander, Walton"),
    ("Nov 22", "Nov 21/6 AM/A8", "Lee, Stuart, F. Lee, Hampton, Pelham"),
    ("Nov 30", "Nov 29/12 PM/A24", SECOND_CORPS),
]


def real_game(**options):
    return Story(campaign.Game(campaign.load("fredericksburg").vary(weather="none", **options)))


def test_every_counter_joins_its_base_pile_on_its_published_date():
    game = real_game().until(date="Dec 18")
    joined = game.events("appear")
    expected = {name: day(date) for date, _, names in PUBLISHED for name in names.split(", ")}
    assert {event.unit: event.date for event in joined} == expected
    assert len(joined) == len(expected)
    assert {(it.side, it.to) for it in joined} == {("union", "north"), ("confederate", "south")}
    assert "awaited" not in {unit.pile for unit in game.view.units.values()}


def test_in_a_battle_every_counter_arrives_at_its_published_hour_and_hex():
    arrived = {}
    for first_day in ("Nov 18", "Nov 25", "Nov 29", "Dec 14"):
        game = real_game().until("announcement", date=first_day).do(Announce())
        game.until("announcement")
        arrived |= {it.unit: f"{it.date:%b %d}/{it.time}/{it.to}" for it in game.events("arrive")}
    lines = [(arrival, names.split(", ")) for _, arrival, names in PUBLISHED if arrival]
    assert arrived == {name: arrival for arrival, names in lines for name in names}


@pytest.mark.parametrize(
    ("delay", "dates"),
    [
        (3, {"Nov 28": 2, "Dec 01": 2, "Dec 10": 1}),
        (-8, {"Nov 18": 2, "Nov 20": 2, "Nov 29": 1}),
        (-365, {"Nov 18": 5}),
        (365, {}),
    ],
)
def test_pontoon_delay_moves_the_pontoons_and_not_the_boats(delay, dates):
    game = real_game(pontoon_delay=delay)
    game.finish()
    joined = {event.unit: f"{event.date:%b %d}" for event in game.events("appear")}
    assert collections.Counter(on for name, on in joined.items() if "Pontoon" in name) == dates
    assert (joined["Boat 1"], joined["Boat 2"]) == ("Nov 18", "Dec 01")


def test_a_counter_due_during_a_battle_waits_for_the_second_date_after_it():
    game = story({}, "announcement", date="Nov 24", awaited="Pontoon 1").do(Announce())
    game.until("deployment")
    assert [(it.unit, it.date) for it in game.events("appear")] == [("Pontoon 1", day("Nov 29"))]


def test_a_counter_that_has_been_in_the_game_does_not_appear_again():
    game = story({"eliminated": "Sickles"}, "weather", date="Nov 26", awaited="Sickles")
    assert game.until(date="Nov 27").where("Sickles") == "eliminated"


def test_an_arrival_may_move_at_once():
    game = story({}, date="Nov 25", time="3 PM", awaited="Sickles")
    game.refuses(Move("Sickles", "C6"), "not on the board")
    assert game.next_turn().where("Sickles") == "C2"
    assert game.do(Move("Sickles", "C6")).where("Sickles") == "C6"


def test_an_arrival_pushes_the_enemy_aside():
    game = story({"C2": "Hampton, Stuart"}, date="Nov 25", time="6 PM", awaited="Sickles")
    assert game.where("Sickles") == "C2"
    assert {game.where("Hampton"), game.where("Stuart")} <= {"B2", "C3", "D3"}


@pytest.mark.parametrize(("friends", "pushed"), [("Couch, Howe", 0), ("Couch, Howe, Burns", 1)])
def test_an_arrival_pushes_friends_aside_only_to_make_room(friends, pushed):
    game = story({"C2": friends}, date="Nov 25", time="6 PM", awaited="Sickles")
    assert game.where("Sickles") == game.where("Couch") == "C2"
    assert len(game.events("push")) == pushed


def test_a_unit_deploys_to_any_hex_of_its_piles_edge():
    game = story({"north": "Hancock", "C5": "Howard"}, "deployment")
    assert game.reach("Hancock") == {"A1", "B2", "C2", "D3", "E3"}
    game.refuses(Move("Hancock", "C3"), "on that edge")
    game.refuses(Move("Howard", "C2"), "not in an edge pile")
    assert game.do(Move("Hancock", "C2")).where("Hancock") == "C2"


def test_a_unit_may_stay_in_its_pile():
    game = story({"north": "Hancock"}, "deployment").do(Select("Hancock"), Done())
    assert game.listed() == [Done()]
    assert game.do(Done()).where("Hancock") == "north"


def test_a_deployed_unit_may_march_on_the_same_date():
    game = story({"north": "Hancock"}, "deployment").do(Move("Hancock", "C2"))
    game.until("strategic_movement").do(Move("Hancock", "C9"))
    assert game.where("Hancock") == "C9"


def test_no_unit_deploys_into_an_enemy_zone_or_onto_enemy_troops():
    game = story({"north": "Hancock", "C2": "Hampton"}, "deployment")
    assert game.reach("Hancock") == {"A1", "E3"}
    game.refuses(Move("Hancock", "B2"), "enemy zone")
    game.refuses(Move("Hancock", "C2"), "held by the enemy")


def test_deployment_pushes_an_enemy_headquarters_aside():
    game = story({"north": "Hancock", "C2": "Stuart"}, "deployment").do(Move("Hancock", "C2"))
    assert game.where("Stuart") in {"B2", "C3", "D3"}


def test_deployment_keeps_to_the_stacking_limit_and_guns_to_open_ground():
    places = {"north": "Hancock, Left Battery", "C2": "Howard, French"}
    game = story(places, "deployment", on=valley(woods="A1"))
    game.refuses(Move("Hancock", "C2"), "stacking")
    game.refuses(Move("Left Battery", "A1"), "cannot enter")
    assert "A1" in game.reach("Hancock")


@pytest.mark.parametrize(("start", "own", "far"), [("E5", "E10", "E12"), ("E15", "E12", "E10")])
def test_a_unit_comes_back_on_the_bank_that_it_left(start, own, far):
    game = story({start: "Sumner"}).do(Exit("Sumner", start, "east")).until("deployment")
    game.refuses(Move("Sumner", far), "bank from which it left")
    game.refuses(Move("Sumner", "E11"), "cannot enter")
    assert game.do(Move("Sumner", own)).where("Sumner") == own


def test_the_piles_stay_off_the_board_during_a_battle():
    story({"north": "Hancock"}).refuses(Move("Hancock", "C2"), "not on the board")
