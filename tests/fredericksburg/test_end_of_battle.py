"""Isolation, supply, ruined corps, off-board units and the senior officer shift."""

import pytest
from story import story, valley

from campaign.games.fredericksburg.orders import Done, Rejoin

NO_SUPPLY_RULE = {"supply": "none"}
THROUGH_ROAD = valley(road="C2-C25")
NORTH_ROAD = valley(road="C2-C9")
UNSUPPLIED = {"Howe": "wrecked: supply"}


def ending(places, **rest):
    """A battle's closing steps, taken as far as the first decision."""
    return story(places, "isolation", **rest)


def test_a_unit_with_no_path_to_an_edge_is_eliminated():
    game = ending({"C15": "Howe, Smith", "C14": "Hood", "C16": "Early"}, options=NO_SUPPLY_RULE)
    assert game.losses() == dict.fromkeys(("Howe", "Smith"), "eliminated: isolation")


def test_any_edge_will_do_even_from_an_enemy_zone():
    assert ending({"C20": "Howe", "C19": "Hood"}, options=NO_SUPPLY_RULE).losses() == {}


def test_the_union_is_isolated_first_which_may_free_the_confederate():
    places = {"C14": "Hood", "C15": "Howe", "C16": "Early", "C17": "Burns"}
    assert ending(places, options=NO_SUPPLY_RULE).losses() == {"Howe": "eliminated: isolation"}


def test_a_river_does_not_isolate():
    places = {"C11": "Howe", "C12": "Hood", "A10": "Walton", "E13": "Cutts"}
    assert ending(places, options=NO_SUPPLY_RULE).losses() == {}


def test_the_path_to_an_edge_may_follow_a_river():
    south = {"C11": "Howe", "C12": "Hood", "A11": "Walton", "E13": "Cutts"}
    north = {"B8": "Hampton", "D9": "F. Lee"}
    assert ending(south | north, options=NO_SUPPLY_RULE).losses() == {}


@pytest.mark.parametrize(("at", "lost"), [("C8", {}), ("C9", UNSUPPLIED)])
def test_a_unit_more_than_five_hexes_from_a_supply_road_is_wrecked(at, lost):
    assert ending({at: "Howe"}, on=valley(road="C2-C3")).losses() == lost


@pytest.mark.parametrize(("length", "last", "beyond"), [(0, "C3", "C4"), (2, "C5", "C6")])
def test_supply_range_sets_the_length_of_the_path(length, last, beyond):
    places, options = {last: "Burns", beyond: "Howe"}, {"supply_range": length}
    assert ending(places, on=valley(road="C2-C3"), options=options).losses() == UNSUPPLIED


def test_without_the_supply_rule_nobody_is_wrecked_on_the_board_or_off_it():
    places = {"C20": "Howe", "south": "Burns, Hood"}
    assert ending(places, options=NO_SUPPLY_RULE).losses() == {}


@pytest.mark.parametrize(
    ("road", "at", "supplies"),
    [
        ("C2-C5", "C5", "Howe"),
        ("C5 D6 E6", "C5", "Howe"),
        ("C5 B5 A5", "C5", "Hood"),
        ("C20-C25", "C20", "Hood"),
        ("C4-C6", "C5", "neither"),
    ],
)
def test_a_supply_road_runs_to_a_friendly_edge(road, at, supplies):
    for name in ("Howe", "Hood"):
        assert (ending({at: name}, on=valley(road=road)).losses() == {}) == (name == supplies)


@pytest.mark.parametrize(
    ("crossing", "ford", "lost"),
    [("", "", UNSUPPLIED), ("Pontoon 1", "", {}), ("Boat 1", "", {}), ("", "C10", {})],
)
def test_the_path_crosses_a_river_only_by_ford_pontoon_or_boat(crossing, ford, lost):
    game = ending({"C14": "Howe", "C10": crossing}, on=valley(road="C2-C9", ford=ford))
    assert game.losses() == lost


@pytest.mark.parametrize(
    ("crossing", "ford", "lost"),
    [("Pontoon 1", "", {}), ("Boat 1", "", UNSUPPLIED), ("", "C10", UNSUPPLIED)],
)
def test_the_road_crosses_a_river_only_by_pontoon(crossing, ford, lost):
    game = ending({"C20": "Howe", "C10": crossing}, on=valley(road="C2-C20", ford=ford))
    assert game.losses() == lost


@pytest.mark.parametrize(("raider", "cut"), [("Hampton", True), ("Stuart", False)])
def test_an_enemy_zone_cuts_a_supply_road(raider, cut):
    game = ending({"C20": "Howe", "C10": "Pontoon 1", "B5": raider}, on=THROUGH_ROAD)
    assert ("Howe" in game.losses()) == cut


def test_a_unit_in_an_enemy_zone_still_draws_supply():
    assert "Howe" not in ending({"C6": "Howe", "C7": "Hood"}, on=NORTH_ROAD).losses()


def test_the_path_to_the_road_may_pass_an_enemy_zone():
    game = ending({"C8": "Howe", "B6": "Hood"}, on=valley(road="C2-C3"))
    assert "Howe" not in game.losses()


def test_rain_on_the_last_day_washes_out_a_supply_road_but_not_a_pike():
    assert ending({"C9": "Howe"}, on=NORTH_ROAD, weather="rain").losses() == UNSUPPLIED
    assert ending({"C9": "Howe"}, on=valley(pike="C2-C9"), weather="rain").losses() == {}


def test_a_flooded_ford_carries_no_supply():
    game = ending({"C14": "Howe"}, on=valley(road="C2-C9", ford="C10"), yesterday="rain")
    assert game.losses() == UNSUPPLIED


def test_lost_to_supply_counts_combat_units():
    game = ending({"C20": "Howe, Newton, Smith", "C5": "Hood"}, date="Jan 30")
    measures = game.finish().measures
    assert (measures["lost_to_supply:union"], measures["lost_to_supply:confederate"]) == (2, 1)
    assert measures["losses:union"] == 0


@pytest.mark.parametrize(
    ("eliminated", "left", "ruined"),
    [
        ("French", "Couch, Hancock, Howard", False),
        ("Hancock, Howard", "Couch, French", True),
        ("Williams", "Slocum, Geary", False),
        ("Williams, Geary", "Slocum", True),
    ],
)
def test_a_corps_with_more_than_half_its_divisions_eliminated_is_wrecked(eliminated, left, ruined):
    game = ending({"eliminated": eliminated, "C5": left, "C6": "Sumner"}, on=NORTH_ROAD)
    wrecked = {event.unit for event in game.events("wrecked") if event.cause == "ruined_corps"}
    assert wrecked == (set(left.split(", ")) if ruined else set())


def test_ruin_takes_the_corps_guns_and_its_units_in_edge_piles():
    places = {"eliminated": "Hancock, Howard", "C5": "II Corps Artillery", "north": "French"}
    game = ending(places, on=NORTH_ROAD, options={"artillery": "alternative"})
    assert game.losses() == dict.fromkeys(("French", "II Corps Artillery"), "wrecked: ruined_corps")


def test_wrecked_divisions_do_not_ruin_a_corps():
    assert ending({"wrecked": "Hancock, Howard", "C5": "French"}, on=NORTH_ROAD).losses() == {}


@pytest.mark.parametrize(
    ("pile", "units", "wrecked"),
    [
        ("north", "Burns, A. P. Hill", ""),
        ("east", "Howe, Ransom", "Ransom"),
        ("west", "Howe, Ransom", "Howe"),
        ("south", "Burns, Getty, Ransom", ""),
        ("south", "Howe, Franklin, Ransom", "Howe, Franklin"),
        ("south", "Bayard, Ransom", "Bayard"),
        ("south", "Franklin", "Franklin"),
        ("north", "Howe, Hampton, Pelham", "Pelham"),
    ],
)
def test_an_unfriendly_edge_pile_takes_two_to_one_or_confederate_cavalry(pile, units, wrecked):
    lost = dict.fromkeys(filter(None, wrecked.split(", ")), "wrecked: off_board")
    assert ending({pile: units}).losses() == lost


def test_a_supply_road_to_an_unfriendly_edge_keeps_its_pile():
    places = {"south": "Howe, Hood", "west": "Burns, Early", "C10": "Pontoon 1"}
    assert ending(places, on=THROUGH_ROAD).losses() == {"Burns": "wrecked: off_board"}


def test_eliminated_senior_headquarters_return_to_the_board():
    places = {"eliminated": "Burnside, Sumner, Franklin, Lee, Longstreet, Jackson"}
    places |= {"C4": "Hancock", "C5": "Howe", "C20": "Hood", "C21": "Early"}
    game = ending(places, on=THROUGH_ROAD)
    at = {name: game.where(name) for name in places["eliminated"].split(", ")}
    assert at.pop("Burnside") in ("C4", "C5")
    assert at.pop("Lee") in ("C20", "C21")
    assert at == {"Sumner": "C4", "Franklin": "C5", "Longstreet": "C20", "Jackson": "C21"}


def test_with_no_troops_on_the_board_a_senior_returns_to_the_base_pile():
    assert ending({"eliminated": "Lee"}).where("Lee") == "south"


@pytest.mark.parametrize("start", ["C2", "eliminated", "wrecked", "east"])
def test_a_corps_headquarters_must_join_a_division_of_the_unions_choice(start):
    places = {start: "Couch", "C4": "Hancock", "north": "Howard", "C5": "Burns, Pleasonton"}
    game = ending(places, on=NORTH_ROAD)
    assert game.listed() == [Rejoin("Couch", "Hancock"), Rejoin("Couch", "Howard")]
    game.refuses(Done(), "must finish first")
    game.refuses(Rejoin("Couch", "Burns"), "of its own")
    assert game.fork().do(Rejoin("Couch", "Howard")).where("Couch") == "north"
    assert game.do(Rejoin("Couch", "Hancock")).where("Couch") == "C4"


def test_a_division_headquarters_joins_any_combat_unit_of_its_own_after_the_unions_have():
    places = {"eliminated": "Early's HQ, Hays's Brigade", "C20": "Hoke's Brigade", "C21": "Latimer"}
    game = ending({**places, "C4": "Couch, Hancock"}, on=THROUGH_ROAD)
    hosts = {order.host for order in game.do(Rejoin("Couch", "Hancock")).listed()}
    assert hosts == {"Hoke's Brigade", "Latimer"}
    assert game.do(Rejoin("Early's HQ", "Latimer")).where("Early's HQ") == "C21"


def test_a_headquarters_whose_units_are_all_eliminated_goes_with_them():
    places = {"C20": "Ransom's HQ", "eliminated": "Ransom's Brigade, Cooke's Brigade"}
    assert ending(places, on=THROUGH_ROAD).losses() == {"Ransom's HQ": "eliminated: no_units"}


def test_every_disrupted_counter_recovers():
    game = ending({"C5": "Howe", "C20": "Hood"}, on=THROUGH_ROAD, disrupted="Howe, Hood")
    assert {event.unit for event in game.events("rally")} == {"Howe", "Hood"}
