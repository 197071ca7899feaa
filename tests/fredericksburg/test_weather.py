"""The weather table, rain, and the date after rain. Fog is with the artillery."""

import collections

import pytest
from story import day, hexes, story, valley

from campaign.games.fredericksburg.orders import Announce, Move

ROAD, PIKE = valley(road="C11-C25"), valley(pike="C11-C25")


def dawn(condition, places, phase="weather", date="Dec 11", **rest):
    """A game in which the table itself gives this date's weather."""
    for seed in range(100):
        game = story(places, phase, date=date, options={"weather": "table"}, seed=seed, **rest)
        if game.events("weather")[0].condition == condition:
            return game
    raise AssertionError(f"no seed gives {condition}")


def furthest(name, **rest):
    return len(story({"C11": name}, **rest).reach(name) & set(hexes("C12-C25")))


def test_each_months_weather_comes_as_often_as_its_faces_of_the_die():
    seen = collections.defaultdict(collections.Counter)
    for seed in range(100):
        game = story({}, "weather", date="Nov 18", options={"weather": "table"}, seed=seed)
        measures, dates = game.finish().measures, game.events("weather")
        for event in dates:
            seen[event.date.month][event.condition] += 1
        conditions = [event.condition for event in dates]
        assert measures["rain_days"] == conditions.count("rain")
        assert measures["fog_days"] == conditions.count("fog")
    published = {
        11: {"rain": 1, "clear": 5},
        12: {"rain": 1, "fog": 2, "clear": 3},
        1: {"rain": 3, "clear": 3},
    }
    for month, faces in published.items():
        sixths = {name: 6 * n / seen[month].total() for name, n in seen[month].items()}
        assert sixths == pytest.approx(faces, abs=0.2)


def test_without_the_weather_rule_every_date_is_clear():
    game = story({}, "weather", date="Nov 18", options={"weather": "none"})
    game.finish()
    assert [event.condition for event in game.events("weather")] == ["clear"] * 75


@pytest.mark.parametrize(("condition", "marches"), [("rain", False), ("fog", True)])
def test_between_battles_rain_stops_strategic_movement_and_nothing_else(condition, marches):
    game = dawn(condition, {"north": "Howe"})
    assert game.view.weather == condition
    expected = {"deployment", "announcement"} | ({"strategic_movement"} if marches else set())
    assert {view.phase for view in game.decisions(through="Dec 11")} == expected


@pytest.mark.parametrize(("condition", "gone"), [("rain", ["C6"]), ("fog", []), ("clear", [])])
def test_between_battles_rain_levels_unoccupied_forts(condition, gone):
    game = dawn(condition, {"C5": "Howe"}, forts="C5 C6")
    assert [event.hex for event in game.events("fort_removed")] == gone


@pytest.mark.parametrize("phase", ["movement", "victory_count"])
def test_rain_levels_no_fort_in_a_battle_or_on_the_date_after_one(phase):
    rainy = 0
    for seed in range(10):
        options = {"weather": "table"}
        game = story({}, phase, date="Jan 10", forts="C6", options=options, seed=seed)
        game.decisions(through="Jan 11")
        rainy += game.events("weather")[0].condition == "rain"
        assert day("Jan 11") not in [event.date for event in game.events("fort_removed")]
    assert rainy


def test_a_battle_begun_in_the_rain_still_opens_with_the_initiators_march():
    game = dawn("rain", {"C2": "Howe"}).do(Announce(), Move("Howe", "C9"))
    assert game.events("move")[0].date == day("Dec 11")


def test_in_a_battle_rain_leaves_only_the_all_weather_roads():
    assert furthest("Howe", on=ROAD, weather="rain") == 4
    assert furthest("Howe", on=PIKE, weather="rain") == 8
    assert furthest("Howe", on=ROAD, weather="fog") == 8


def test_woods_whose_road_is_washed_out_are_closed_to_guns():
    game = story({"C11": "Left Battery"}, on=valley(road="C11-C13", woods="C12"), weather="rain")
    game.refuses(Move("Left Battery", "C12"), "cannot reach")


def test_the_fords_flood_on_the_date_after_rain_and_the_pontoons_stay():
    ford = valley(ford="C10")
    assert "C11" in story({"C9": "Bayard"}, on=ford, weather="rain").reach("Bayard")
    story({"C9": "Bayard"}, on=ford, yesterday="rain").refuses(Move("Bayard", "C10"), "reach")
    assert "C11" in story({"C9": "Bayard", "C10": "Pontoon 1"}, yesterday="rain").reach("Bayard")


@pytest.mark.parametrize(
    ("name", "off_road", "on_road"),
    [("Howe", 2, 8), ("Bayard", 3, 10), ("Left Battery", 0, 10), ("Pontoon 1", 0, 8)],
)
def test_mud_halves_foot_and_horse_off_the_road_and_stops_wheels(name, off_road, on_road):
    assert furthest(name, yesterday="rain") == off_road
    assert furthest(name, on=ROAD, yesterday="rain") == on_road


def test_mud_does_not_slow_a_headquarters():
    assert furthest("Smith", yesterday="rain") == 8


def test_the_mud_lasts_one_date():
    game = story({"C11": "Left Battery"}, weather="rain")
    stuck = [
        not game.until("movement", "union", date=date).reach("Left Battery")
        for date in ("Dec 11", "Dec 12", "Dec 13")
    ]
    assert stuck == [False, True, False]


def test_rain_after_rain_leaves_guns_only_the_all_weather_roads():
    assert furthest("Left Battery", on=ROAD, weather="rain", yesterday="rain") == 0
    assert furthest("Left Battery", on=PIKE, weather="rain", yesterday="rain") == 10


def test_the_date_after_rain_holds_for_strategic_movement_too():
    places, ground = {"C2": "Left Battery", "C15": "Bayard"}, valley(road="C2-C5", ford="C10")
    game = story(places, "strategic_movement", on=ground, yesterday="rain")
    assert game.reach("Left Battery") == {"C3", "C4", "C5"}
    assert game.reach("Bayard") == set()


@pytest.mark.parametrize(("name", "last"), [("Hood", "C22"), ("Hampton", "C24"), ("Lee", "C25")])
def test_a_march_in_mud_follows_any_length_of_road_and_leaves_it_for_half_a_move(name, last):
    muddy = {"on": valley(road="C11-C20"), "yesterday": "rain"}
    game = story({"C11": name}, "strategic_movement", "confederate", **muddy)
    assert game.reach(name) & set(hexes("C12-C25")) == set(hexes(f"C12-{last}"))
