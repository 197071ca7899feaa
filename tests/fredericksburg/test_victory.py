"""Victory points, levels, carry-forward and the decisive end."""

import pytest
from story import day, story, valley

from campaign.games.fredericksburg.orders import Announce, Recover

BRIDGED = {"C10": "Pontoon 1"}
THROUGH_ROAD = valley(road="C2-C25")


def final_count(places, **rest):
    return story(places, "final_count", date="Jan 31", **rest)


def points(places, **rest):
    return final_count(places, **rest).counts()[0][:2]


@pytest.mark.parametrize(
    ("place", "lost"), [("C5", 0), ("east", 0), ("awaited", 0), ("wrecked", 1), ("eliminated", 1)]
)
def test_union_corps_headquarters_and_confederate_divisions_score_while_in_the_game(place, lost):
    assert points({place: "Couch"}) == (8 - lost, 9)
    assert points({place: "Hood"}) == (8, 9 - lost)
    assert points({place: "Hood's HQ", "C20": "Law's Brigade"}) == (8, 9 - lost)


@pytest.mark.parametrize("handicap", [-3, 2])
def test_a_handicap_is_added_to_the_union_s_points(handicap):
    assert points({}, options={"handicap": handicap}) == (8 + handicap, 9)


def test_no_other_counter_scores():
    others = "Burnside, Sumner, Hunt, Hancock, Lee, Longstreet, Stuart, Pendleton, Hampton"
    assert points({"eliminated": others}) == (8, 9)


def test_any_number_of_units_in_the_enemys_base_pile_score_one():
    assert points({"north": "Hampton, F. Lee, Stuart"}) == (8, 10)
    assert points({"south": "Howe, Newton"}) == (9, 9)
    assert points({"east": "Hampton", "west": "Howe"}) == (8, 9)


def test_a_union_supply_road_off_the_south_edge_scores_one():
    assert points(BRIDGED, on=THROUGH_ROAD) == (9, 9)
    assert points({}, on=THROUGH_ROAD) == (8, 9)
    assert points(BRIDGED, on=valley(road="C2-C24")) == (8, 9)
    assert points({**BRIDGED, "B20": "Walton"}, on=THROUGH_ROAD) == (8, 9)


def test_a_confederate_road_off_the_north_edge_scores_nothing():
    assert points({}, on=valley(road="A1-A5")) == (8, 9)


def test_rain_outside_a_battle_leaves_the_supply_road():
    assert points(BRIDGED, on=THROUGH_ROAD, weather="rain") == (9, 9)


@pytest.mark.parametrize(("troops", "bonus"), [("Burns, Getty", 0), ("Burns, Sturgis", 2)])
def test_union_headquarters_in_the_south_pile_score_at_more_than_two_to_one(troops, bonus):
    assert points({"south": f"Willcox, Sumner, {troops}, Ransom, Lee"}) == (9 + bonus, 9)


def test_confederate_headquarters_in_the_north_pile_have_no_such_bonus():
    assert points({"north": "Stuart, Lee, Hampton"}) == (8, 10)


@pytest.mark.parametrize(
    ("wrecked", "winner", "margin", "level"),
    [
        ("Hood", "draw", 0, "draw"),
        ("", "confederate", 1, "minor victory"),
        ("Hood, Early", "union", 1, "minor victory"),
        ("Couch", "confederate", 2, "victory"),
        ("Couch, Smith", "confederate", 3, "major victory"),
        ("Couch, Smith, Slocum", "confederate", 4, "decisive victory"),
        ("Couch, Smith, Slocum, Stahel", "confederate", 5, "decisive victory"),
    ],
)
def test_the_margin_sets_the_level_and_the_winner(wrecked, winner, margin, level):
    game = final_count({"wrecked": wrecked})
    result = game.finish()
    measures = result.measures
    assert (result.winner, measures["margin"], game.counts()[0][2]) == (winner, margin, level)
    assert measures["level"] == min(margin, 4)
    assert (measures["points:union"], measures["points:confederate"]) == game.counts()[0][:2]


@pytest.mark.parametrize(
    ("lost", "first", "final"),
    [
        ("", (8, 9), (8, 9)),
        ("Couch", (7, 9), (7, 10)),
        ("Couch, Smith", (6, 9), (6, 11)),
        ("Hood, Early, Ransom", (8, 6), (9, 6)),
    ],
)
def test_a_victory_carries_one_point_forward_and_a_major_victory_two(lost, first, final):
    game = story({"eliminated": lost}, "victory_count", date="Jan 30")
    game.finish()
    assert [count[:2] for count in game.counts()] == [first, final]


def test_an_unanswered_lead_of_two_is_decisive_at_the_third_battle():
    game = story({"eliminated": "Couch"}, "victory_count")
    for _ in range(2):
        game.until("announcement").do(Announce())
    result = game.finish()
    assert game.counts() == [
        (7, 9, "victory"),
        (7, 10, "major victory"),
        (7, 11, "decisive victory"),
    ]
    assert result.events[-1].date == day("Dec 23")


def test_points_are_carried_only_to_the_next_count():
    game = story({"wrecked": "Hood, Early, Ransom"}, "victory_count")
    for division in ("Hood", "Early"):
        game.until("recovery").do(Recover(f"{division}'s HQ"))
    game.until("announcement").do(Announce()).finish()
    assert [count[:2] for count in game.counts()] == [(8, 6), (9, 8), (8, 8)]


def test_a_decisive_victory_ends_the_campaign_at_once():
    game = story({"wrecked": "Hood, Early, Ransom, McLaws, Pickett"}, "victory_count")
    assert game.game.done
    assert (game.finish().winner, game.game.events[-1].date) == ("union", day("Dec 11"))
