"""The Sino-Japanese War."""

import pytest
from diplomacy import BRITAIN, US, pacific

from campaign.games.origins.orders import Attack, DeclareWar, Done, Place, WageWar

CITIES = ["Shanghai", "Peking", "Hankow", "Canton", "Kunming", "Chungking"]
CHART_III = {
    1: [5, 5, 2, 1, 0, 0],
    2: [5, 5, 3, 2, 1, 0],
    3: [5, 5, 4, 3, 2, 0],
    4: [5, 5, 5, 4, 3, 1],
}


def japan_s_turn(year=1937, **state):
    return pacific(year, "placement", "japan", state={"Japan": "japan 9"} | state)


def front(year=1937, rolls=0, fallen=0, **state):
    state = {"China": "japan 2, china 1"} | state
    return pacific(year, "war", "japan", state=state).at_war(rolls, fallen)


@pytest.mark.parametrize("year", [1937, 1940])
def test_japan_may_declare_war_once_from_1937_to_1940(year):
    table = japan_s_turn(year).do(DeclareWar())
    assert table.facts["at_war"]
    table.refuses(DeclareWar(), "once")


def test_war_is_not_declared_early_or_after_placing_or_by_another():
    japan_s_turn(1936).refuses(DeclareWar(), "from 1937")
    japan_s_turn().do(Place("Malaya")).refuses(DeclareWar(), "before it places")
    pacific(1937, "placement", "china").refuses(DeclareWar(), "Japan may")


def test_another_s_placement_does_not_forestall_the_declaration():
    table = pacific(1937, "placement", "china", state={"China": "china 1"})
    assert table.do(Place("Burma"), Done(), DeclareWar()).facts["at_war"]


def test_the_declaration_removes_each_from_the_other_s_home_and_nobody_else():
    table = japan_s_turn(
        Japan="japan 9, china 6 U, us 5 U", China="china 2, japan 7 U, russia 5 U", Burma="china 1"
    ).do(DeclareWar())
    assert table.factors("Japan") == {"japan": 9, "us": 5}
    assert table.factors("China") == {"china": 2, "russia": 5}
    assert table.factors("Burma") == {"china": 1}
    assert table.facts["understandings"] == {"Japan": ("us",), "China": ("russia",)}


@pytest.mark.parametrize(
    ("before", "after"), [("china 5 C, japan 5 C", "japan"), ("china 5 C", "china")]
)
def test_only_shared_control_of_manchuria_becomes_japan_s(before, after):
    table = japan_s_turn(Manchuria=before).do(DeclareWar())
    assert table.facts["control"] == {"Manchuria": (after,)}
    assert table.factors("Manchuria")["china"] == 5


def test_china_may_no_longer_place_in_japan():
    def china_s_turn():
        return pacific(1938, "placement", "china", state={"China": "china 5"})

    assert china_s_turn().do(Place("Japan")).factors("Japan") == {"china": 1}
    china_s_turn().at_war().refuses(Place("Japan"), "once they are at war")


def test_at_war_russia_may_reach_an_understanding_in_china_and_japan_may_not():
    table = pacific(1937, "claims", state={"China": "japan 9, russia 5"}).at_war()
    assert table.facts["understandings"] == {"China": ("russia",)}


def test_others_may_enter_the_war_and_attack_japan_there():
    table = pacific(1938, "placement", "us", state={US: "us 10", "China": "japan 2"}).at_war()
    table.do(Place("China", 10)).until(1938, "attacks", "us").do(Attack("China", "japan", "China"))
    assert table.factors("China") == {"us": 10}


def test_at_war_a_power_needs_no_objective_to_enter_china(tmp_path):
    path = tmp_path / "mine.toml"
    row = 'pacific.objectives.areas.China = ["-", "-", "-", "-", "-", "U1"]'
    path.write_text(f'format = 1\nextends = "origins"\n{row}')

    def us_s_turn():
        return pacific(1938, "placement", "us", name=path, state={US: "us 1"})

    us_s_turn().refuses(Place("China"), "has an objective")
    assert us_s_turn().at_war().do(Place("China")).factors("China") == {"us": 1}


def test_an_understanding_in_japan_protects_in_china_too():
    state = {"China": "japan 9, us 1, china 1", "Japan": "us 5 U"}
    table = pacific(1938, "attacks", "japan", state=state).at_war()
    table.refuses(Attack("China", "us", "China"), "Understanding protects")


@pytest.mark.parametrize(
    ("present", "rolls"),
    [("japan 4, china 3, us 9", True), ("japan 3, china 3", False), ("us 1", False)],
)
def test_japan_rolls_only_with_more_factors_in_china_than_china(present, rolls):
    assert (WageWar() in front(China=present).game.legal_orders()) == rolls


def test_there_is_no_roll_without_a_declaration():
    table = pacific(1937, "attacks", "japan", state={"China": "japan 9, china 1"}).do(Done())
    assert (table.view.date.year, table.view.phase) == (1938, "placement")


def test_factors_are_compared_after_the_attacks():
    table = pacific(1937, "attacks", "japan", state={"China": "japan 3, china 3"}).at_war()
    table.rolling(Attack("China", "china", "China"), 1).do(Done(), WageWar())
    assert [event.city for event in table.events("city_roll")] == CITIES


@pytest.mark.parametrize("number", CHART_III)
def test_every_cell_of_the_war_table(number):
    start, seen = front(1940, rolls=number - 1).game, set()
    for seed in range(60):
        game = start.fork(seed=seed)
        game.apply(WageWar())
        seen |= {(e.table, e.city, e.die, e.fell) for e in game.events if e.kind == "city_roll"}
    highest = zip(CITIES, CHART_III[number], strict=True)
    assert seen == {(number, c, die, die <= most) for c, most in highest for die in range(1, 7)}


def test_the_table_goes_by_the_number_of_rolls_and_not_by_the_year():
    table = front(China="japan 200").do(WageWar()).until(1938, "war").do(Done())
    table.until(1939, "war").do(WageWar())
    assert {(e.date.year, e.table) for e in table.events("city_roll")} == {(1937, 1), (1939, 2)}


def test_a_city_falls_once_and_for_good():
    table = front(rolls=1, fallen=2).rolling(WageWar(), 6, 6, 6)
    assert [event.city for event in table.events("city_roll")] == CITIES[2:]
    assert table.facts["fallen"] == ("Shanghai", "Peking")


@pytest.mark.parametrize(("fallen", "lost"), [(0, 0), (1, 1), (2, 2), (3, 4), (4, 7), (5, 11)])
def test_china_loses_factors_each_year_and_japan_scores_half_a_point_for_each(fallen, lost):
    table = pacific(1938, "claims").at_war(fallen=fallen)
    assert table.points()["japan"] == (lost + lost) / 2
    assert [e.factors for e in table.events("allocation") if e.side == "china"] == [
        20 - lost,
        22 - lost,
    ]


def test_japan_may_win_by_half_a_point():
    state = {"Manchuria": "japan 5 C", "Philippines": "japan 5 C", "Hong Kong": "japan 5 C"}
    state |= {"Burma": "japan 5 C", US: "china 5 U", BRITAIN: "china 5 U", "Mongolia": "china 5 C"}
    table = pacific(1939, "claims", state=state).at_war(fallen=1)
    assert (table.points()["japan"], table.points()["china"]) == (8.5, 8)
    assert table.finish().winner == "japan"


def test_cities_taken_in_1940_bring_no_half_points():
    assert front(1940).rolling(WageWar(), 1, 1, 1, 6).points()["japan"] == 0


CROWDED = "japan 9, china 2, russia 5 U, us 3"


def test_three_cities_are_not_control():
    table = front(1940, fallen=2, China=CROWDED).rolling(WageWar(), 1, 6)
    assert table.points() == {
        "us": 7,
        "france": 7,
        "britain": 12,
        "russia": 3,
        "china": 0,
        "japan": 0,
    }


def test_four_cities_are_control_which_clears_china_of_foreigners_and_ends_the_allies_nc():
    table = front(1940, fallen=2, China=CROWDED).rolling(WageWar(), 1, 1)
    assert table.facts["control"] == {"China": ("japan",)}
    assert table.factors("China") == {"japan": 9, "china": 2}
    assert table.points() == {
        "us": 4,
        "france": 5,
        "britain": 10,
        "russia": 0,
        "china": 0,
        "japan": 0,
    }


def test_under_japanese_control_china_is_closed_to_others_but_fights_on():
    table = front(1938, fallen=3, China="japan 9").rolling(WageWar(), 1)
    table.until(1939, "placement", "us", "Pacific").refuses(Place("China"), "under Control")
    table.until(1939, "attacks", "china").rolling(Attack("China", "japan", "China"), 1)
    assert "japan" not in table.factors("China")
    assert table.facts["control"] == {"China": ("japan",)}


@pytest.mark.parametrize(("die", "points", "stacks"), [(1, 0, 0), (2, 4 + 1, 3)])
def test_six_cities_are_conquest_which_leaves_china_nothing(die, points, stacks):
    table = front(1940, 3, 5, Mongolia="china 5 C", **{US: "china 5 U"}).rolling(WageWar(), die)
    assert table.points()["china"] == points
    assert sum("china" in present for present in table.facts["factors"].values()) == stacks
