"""Movement in a battle: ground, roads, zones of control, stacking, the ditch and exits."""

import pytest
from story import hexes, story, valley

from campaign.games.fredericksburg.orders import Done, Exit, Move, Select

SOUTH_BANK = "A10-A24 B11-B25 C11-C25 D12-D26 E12-E26"


def furthest(name, side="union", **rest):
    """How many hexes a unit can go down column C from C11."""
    reach = story({"C11": name}, "movement", side, **rest).reach(name)
    return len(reach & set(hexes("C12-C25")))


@pytest.mark.parametrize(
    ("name", "side", "factor"),
    [
        ("Hancock", "union", 4),
        ("Left Battery", "union", 6),
        ("Bayard", "union", 6),
        ("Couch", "union", 8),
        ("Pontoon 1", "union", 4),
        ("Hood", "confederate", 4),
        ("Hampton", "confederate", 8),
        ("Pelham", "confederate", 8),
    ],
)
def test_a_unit_moves_its_factor_and_four_more_along_a_road(name, side, factor):
    assert furthest(name, side) == factor
    assert furthest(name, side, on=valley(road="C11-C25")) == factor + 4


def test_the_road_bonus_is_for_a_move_wholly_on_the_road():
    assert furthest("Hancock", on=valley(road="C12-C25")) == 4
    game = story({"C11": "Hancock"}, on=valley(road="C11-C25"))
    game.refuses(Move("Hancock", "D16"), "cannot reach")


def test_roadless_woods_cost_two_and_are_closed_to_wheels():
    woods = valley(woods=SOUTH_BANK)
    assert furthest("Hancock", on=woods) == 2
    assert furthest("Left Battery", on=woods) == furthest("Pontoon 1", on=woods) == 0
    assert furthest("Left Battery", on=valley(woods=SOUTH_BANK, road="C11-C25")) == 10


@pytest.mark.parametrize("ground", ["hill", "town"])
def test_hills_and_towns_do_not_slow_a_unit(ground):
    assert furthest("Hancock", on=valley(**{ground: SOUTH_BANK})) == 4


def test_a_unit_moves_once_a_turn_and_only_for_its_owner():
    game = story({"C2": "Hancock", "C20": "Hood"}).do(Move("Hancock", "C3"))
    game.refuses(Move("Hancock", "C4"), "only once")
    game.refuses(Move("Hood", "C21"), "other side")
    assert game.next_turn().do(Move("Hancock", "C4")).where("Hancock") == "C4"


def test_a_selected_unit_moves_or_stays_before_any_other():
    game = story({"C2": "Hancock, Howard"}).do(Select("Hancock"))
    game.refuses(Move("Howard", "C3"), "must finish first")
    game.do(Done(), Move("Howard", "C3")).refuses(Move("Hancock", "C3"), "only once")


def test_a_misspelt_unit_or_hex_names_the_nearest():
    game = story({"C2": "Hancock"})
    game.refuses(Move("Hancok", "C3"), 'did you mean "Hancock"')
    game.refuses(Move("Hancock", "C99"), 'unknown hex "C99"')


def test_a_unit_stops_on_entering_an_enemy_zone_and_never_enters_enemy_troops():
    game = story({"C3": "Bayard", "B6": "Hood", "D7": "Early"})
    assert {"B5", "C6", "D6"} <= game.reach("Bayard")
    for beyond in ("B6", "C7", "C8"):
        game.refuses(Move("Bayard", beyond), "cannot reach")


def test_a_unit_may_leave_an_enemy_zone():
    assert "C2" in story({"C5": "Hancock", "C6": "Hood"}).reach("Hancock")


@pytest.mark.parametrize(("enemy", "passes"), [("Hood", False), ("Lee", True), ("Early", True)])
def test_headquarters_and_disrupted_units_have_no_zone(enemy, passes):
    game = story({"C4": "Hancock", "B6": enemy}, disrupted="Early")
    assert ("C8" in game.reach("Hancock")) == passes


def test_a_combat_unit_overruns_a_lone_headquarters_and_a_headquarters_does_not():
    game = story({"C4": "Hancock, Couch", "C6": "Lee"})
    game.refuses(Move("Couch", "C6"), "cannot reach")
    assert game.do(Move("Hancock", "C6")).losses() == {"Lee": "eliminated: overrun"}


def test_two_union_combat_units_stack_with_any_headquarters_and_trains():
    game = story({"C4": "Howard, Left Battery, Couch, Pontoon 1", "C5": "Hancock, Sumner"})
    game.do(Move("Howard", "C5"), Move("Couch", "C5"), Move("Pontoon 1", "C5"))
    game.refuses(Move("Left Battery", "C5"), "stacking")


def test_a_unit_passes_through_a_full_hex():
    assert "C7" in story({"C3": "Burns", "C5": "Hancock, Howard"}).reach("Burns")


def test_22_confederate_factors_stack_not_counting_attached_artillery():
    places = {"C15": "Hood, Pickett, Ransom", "C16": "Walton, Norfolk Blues"}
    game = story(places, side="confederate").do(Move("Walton", "C15"))
    game.refuses(Move("Norfolk Blues", "C15"), "stacking")


def test_roadless_woods_hold_one_union_unit():
    places = {"C4": "Hancock", "C5": "Howard"}
    story(places, on=valley(woods="C5")).refuses(Move("Hancock", "C5"), "stacking")
    assert "C5" in story(places, on=valley(woods="C5", road="C5-C6")).reach("Hancock")


def test_roadless_woods_hold_11_confederate_factors_or_one_larger_unit():
    places = {"C15": "Hood", "C16": "Hampton, Corse's Brigade, A. P. Hill"}
    game = story(places, side="confederate", on=valley(woods="C15 C17"))
    game.do(Move("Hampton", "C15"), Move("A. P. Hill", "C17"))
    game.refuses(Move("Corse's Brigade", "C15"), "stacking")
    game.refuses(Move("Corse's Brigade", "C17"), "stacking")


def test_one_union_unit_a_hex_may_have_used_the_road_bonus():
    game = story({"C11": "Hancock, Howard", "C15": "French"}, on=valley(road="C11-C25"))
    game.do(Move("Hancock", "C17")).refuses(Move("Howard", "C17"), "stacking")
    assert game.do(Move("French", "C17")).where("French") == "C17"


def test_11_confederate_factors_a_hex_may_have_used_the_road_bonus():
    places = {"C11": "Pickett, Alexander, Norfolk Blues", "C15": "Early"}
    game = story(places, side="confederate", on=valley(road="C11-C25"))
    game.do(Move("Pickett", "C18"), Move("Alexander", "C18"))
    game.refuses(Move("Norfolk Blues", "C18"), "stacking")
    assert game.do(Move("Early", "C18")).where("Early") == "C18"


def test_the_road_bonus_no_longer_counts_in_the_next_turn():
    game = story({"C11": "Hancock, Howard"}, on=valley(road="C11-C25"))
    game.do(Move("Hancock", "C17")).next_turn()
    assert "C17" in game.reach("Howard")


@pytest.mark.parametrize(
    ("name", "side"), [("Hancock", "union"), ("Pontoon 1", "union"), ("Lee", "confederate")]
)
def test_the_ditch_stops_and_disrupts(name, side):
    game = story({"C11": name}, side=side, on=valley(ditch="A12 B13 C13 D14 E14"))
    game.refuses(Move(name, "C14"), "cannot reach")
    assert game.do(Move(name, "C13")).unit(name).disrupted


def test_the_ditch_does_not_hinder_a_march():
    ditched = valley(ditch="A12 B13 C13 D14 E14")
    game = story({"C11": "Hood"}, "strategic_movement", "confederate", on=ditched)
    assert "C14" in game.reach("Hood")
    assert not game.do(Move("Hood", "C13")).unit("Hood").disrupted


@pytest.mark.parametrize(
    ("via", "edge"), [("C2", "north"), ("E5", "east"), ("A5", "west"), ("C25", "south")]
)
def test_a_headquarters_exits_to_the_pile_of_any_edge(via, edge):
    game = story({via: "Couch"}).do(Exit("Couch", via, edge))
    assert game.where("Couch") == edge


def test_an_exit_is_by_a_hex_on_that_edge_and_costs_one_more_step():
    game = story({"C5": "Hancock", "C6": "Howard", "north": "Couch"})
    game.refuses(Exit("Howard", "C2", "north"), "cannot reach")
    game.refuses(Exit("Hancock", "C2", "east"), "on that edge")
    assert game.do(Exit("Hancock", "C2", "north")).where("Hancock") == "north"


@pytest.mark.parametrize(
    ("name", "piles", "ends"),
    [
        ("Hancock", {"north": "Couch"}, "north"),
        ("Hancock", {"east": "Couch"}, "wrecked"),
        ("Hancock", {"north": "Sumner, Burnside, Willcox"}, "wrecked"),
        ("Bayard", {"north": "Franklin"}, "north"),
        ("Left Battery", {"north": "Hunt"}, "north"),
        ("Pontoon 1", {}, "north"),
        ("Hood", {"north": "Longstreet"}, "north"),
        ("Law's Brigade", {"north": "Hood's HQ"}, "north"),
        ("Law's Brigade", {"north": "Longstreet", "C20": "Hood's HQ"}, "wrecked"),
        ("Cabell", {"north": "Longstreet"}, "north"),
        ("Hampton", {"north": "Stuart"}, "north"),
        ("Hampton", {}, "wrecked"),
    ],
)
def test_a_combat_unit_joins_an_edge_pile_only_after_its_own_headquarters(name, piles, ends):
    game = story({"C2": name, **piles})
    game.until("movement", game.unit(name).side).do(Exit(name, "C2", "north"))
    assert game.where(name) == ends
