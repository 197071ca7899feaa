"""Diplomatic attacks, the Understandings that forbid them, and attacks across boards."""

import pytest
from diplomacy import BRITAIN, RUSSIA, at, pacific

from campaign.games.origins.orders import Attack, Done

ON_MALAYA = Attack("Malaya", "britain", "Malaya")
FROM_EUROPE = Attack(BRITAIN, "japan", "Britain")
SPARE = {"Burma": "japan 1, britain 1, china 1, russia 1", "Italy": "germany 1, britain 1, us 1"}
"""A side with no legal attack is not asked, so these give each one."""


def attacking(side, state, board="Pacific", year=1936, **options):
    return at(year, "attacks", side, board, state=SPARE | state, **options)


@pytest.mark.parametrize(
    ("attack", "defence", "odds"),
    [(3, 3, "1-1"), (5, 3, "1-1"), (6, 3, "2-1"), (9, 3, "3-1"), (14, 3, "4-1"), (40, 3, "5-1")],
)
def test_odds_round_down(attack, defence, odds):
    table = attacking("japan", {"Malaya": f"japan {attack}, britain {defence}"}).do(ON_MALAYA)
    assert [(e.attack, e.defence, e.odds) for e in table.events("attack")] == [
        (attack, defence, odds)
    ]


def test_an_attack_needs_even_odds_from_one_power_s_own_factors():
    table = attacking("japan", {"Malaya": "japan 2, britain 3, us 9"})
    table.refuses(ON_MALAYA, "odds are worse")
    table.refuses(Attack("Malaya", "france", "Malaya"), "not another power")
    table.refuses(Attack("Malaya", "japan", "Malaya"), "not another power")


@pytest.mark.parametrize(
    ("die", "left"),
    [(1, {"japan": 5}), (2, {"japan": 2}), (4, {"japan": 5, "britain": 3}), (6, {"britain": 3})],
)
def test_the_four_results(die, left):
    table = attacking("japan", {"Malaya": "japan 5, britain 3, us 1"}).rolling(ON_MALAYA, die)
    assert table.factors("Malaya") == left | {"us": 1}


def test_a_power_attacks_once_a_year_in_each_area():
    table = attacking("japan", {"Malaya": "japan 9, britain 1, us 1"}).do(ON_MALAYA)
    second = Attack("Malaya", "us", "Malaya")
    table.refuses(second, "once a year")
    table.do(Attack("Burma", "britain", "Burma")).until(1937, "attacks", "japan").do(second)
    assert table.factors("Malaya") == {"japan": 9}


def test_an_attack_stays_within_its_area_and_its_board_s_phase():
    table = attacking("britain", {"Malaya": "japan 1", "Hong Kong": "britain 9"})
    table.refuses(Attack("Malaya", "japan", "Hong Kong"), "only between")
    table.refuses(Attack("Italy", "germany", "Italy"), "other board")


def test_those_who_share_control_do_not_fight_over_it():
    table = attacking("japan", {"Manchuria": "japan 25 C, china 5 C"})
    table.refuses(Attack("Manchuria", "china", "Manchuria"), "under Control")


def test_an_understanding_in_a_home_binds_its_owner_and_not_the_guest():
    state = {"Japan": "britain 5 U", "Malaya": "japan 3, britain 3", "Mongolia": "japan 1, us 1"}
    attacking("japan", state).refuses(ON_MALAYA, "Understanding protects")
    assert attacking("britain", state).do(Attack("Malaya", "japan", "Malaya")).events("attack")


def test_five_factors_without_the_marker_bind_nobody():
    state = {"Japan": "britain 5", "Malaya": "japan 3, britain 3"}
    assert attacking("japan", state).do(ON_MALAYA).events("attack")


def test_a_power_may_always_attack_at_home_and_so_break_an_understanding():
    table = attacking("japan", {"Japan": "japan 25, britain 5 U", "Malaya": "japan 3, britain 3"})
    table.do(Attack("Japan", "britain", "Japan"))
    assert table.facts["understandings"] == {}
    assert len(table.do(ON_MALAYA).events("attack")) == 2


@pytest.mark.parametrize(("factors", "kept"), [(8, {"Mongolia": ("japan",)}), (7, {})])
def test_an_attacker_s_understanding_needs_five_factors_left(factors, kept):
    table = attacking("japan", {"Mongolia": f"japan {factors} U, us 3"})
    table.rolling(Attack("Mongolia", "us", "Mongolia"), 3)
    assert table.facts["understandings"] == kept


def test_an_understanding_in_a_colony_protects_nothing():
    state = {"Indochina": "russia 5 U", "Mongolia": "france 1, russia 1"}
    assert attacking("france", state).do(Attack("Mongolia", "russia", "Mongolia")).events("attack")


def test_an_understanding_in_europe_binds_in_the_pacific_while_the_boards_are_linked():
    state = {"Britain": "russia 5 U", "Mongolia": "britain 1, russia 1"}
    order = Attack("Mongolia", "russia", "Mongolia")
    attacking("britain", state).refuses(order, "Understanding protects")
    assert attacking("britain", state, linked=False).do(order).events("attack")


def test_an_understanding_in_the_pacific_binds_in_europe():
    """No published objective leads here, but a scenario's own may."""
    state = {RUSSIA: "britain 5 U", "Poland": "russia 1, britain 1, germany 1"}
    table = attacking("russia", state, "Europe")
    table.refuses(Attack("Poland", "britain", "Poland"), "Understanding protects")


def test_the_article_s_example_with_three_at_home_britain_must_attack_at_even_odds():
    table = attacking("britain", {"Britain": "britain 9", BRITAIN: "britain 3, japan 3"})
    table.refuses(FROM_EUROPE, "only if none is legal on the spot")
    table.do(Attack(BRITAIN, "japan", BRITAIN))
    assert [(e.attack, e.odds) for e in table.events("attack")] == [(3, "1-1")]


@pytest.mark.parametrize("board", ["Europe", "Pacific"])
def test_the_article_s_example_with_two_at_home_the_nine_in_europe_attack_and_suffer(board):
    table = attacking("britain", {"Britain": "britain 9", BRITAIN: "britain 2, japan 3"}, board)
    table.rolling(FROM_EUROPE, 4)
    assert [(e.attack, e.odds, e.result) for e in table.events("attack")] == [(9, "3-1", "X")]
    assert (table.factors("Britain"), table.factors(BRITAIN)) == ({"britain": 6}, {"britain": 2})


def test_two_homes_are_never_added_together():
    table = attacking("britain", {"Britain": "britain 2", BRITAIN: "britain 2, japan 3"})
    table.refuses(FROM_EUROPE, "odds are worse")


def test_the_pacific_home_may_break_a_german_understanding_in_europe():
    table = attacking("britain", {"Britain": "britain 4, germany 5 U", BRITAIN: "britain 25"})
    assert table.do(Attack("Britain", "germany", BRITAIN)).facts["understandings"] == {}


def test_a_failed_attack_on_the_spot_earns_no_second_from_the_other_home():
    table = attacking("britain", {"Britain": "britain 9", BRITAIN: "britain 3, japan 3"})
    table.rolling(Attack(BRITAIN, "japan", BRITAIN), 6).refuses(FROM_EUROPE, "once a year")


def test_factors_that_attacked_at_home_do_not_also_attack_across():
    table = attacking("britain", {"Britain": "britain 9, us 1", BRITAIN: "japan 3"}, "Europe")
    table.do(Attack("Britain", "us", "Britain"), Done()).refuses(FROM_EUROPE, "once a year")


def test_only_a_power_s_own_homes_are_joined():
    table = attacking("britain", {"Britain": "britain 9", RUSSIA: "japan 3"})
    table.refuses(Attack(RUSSIA, "japan", "Britain"), "only between")


def test_nothing_crosses_with_the_link_cut():
    table = attacking("britain", {"Britain": "britain 9", BRITAIN: "japan 3"}, linked=False)
    table.refuses(FROM_EUROPE, "while they are linked")


@pytest.mark.parametrize(
    ("side", "board", "inside", "beyond"),
    [("japan", "Pacific", BRITAIN, "Britain"), ("germany", "Europe", "Britain", BRITAIN)],
)
def test_with_seven_players_an_intruder_may_strike_the_owner_s_other_home(
    side, board, inside, beyond
):
    order = Attack(beyond, "britain", inside)
    state = {inside: f"{side} 5, britain 6", beyond: "britain 1, us 1"}
    table = attacking(side, state, board)
    table.refuses(Attack(beyond, "us", inside), "only between")
    assert table.do(order).factors(beyond) == {"us": 1}
    attacking(side, state, board, players=5).refuses(order, "only between")
    even = state | {inside: f"{side} 5, britain 5"}
    attacking(side, even, board).refuses(order, "none is legal on the spot")


def test_a_power_of_two_theaters_crosses_only_from_its_own_home():
    table = attacking("russia", {"Britain": "russia 5", BRITAIN: "britain 1"})
    table.refuses(Attack(BRITAIN, "britain", "Britain"), "only between")


def test_with_five_players_a_power_of_two_theaters_still_crosses():
    state = {"Britain": "britain 15", BRITAIN: "japan 3"}
    table = pacific(1936, "attacks", "britain", state=state, players=5).do(FROM_EUROPE)
    assert table.factors(BRITAIN) == {}
