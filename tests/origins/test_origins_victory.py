"""Objective points, the winners, war in Europe and war in Asia."""

import pytest
from diplomacy import BRITAIN, RUSSIA, US, at, pacific

from campaign.games.origins.orders import Attack, WageWar


def held(power, marker, *areas):
    return dict.fromkeys(areas, f"{power} 5 {marker}")


GERMANY_15 = held("germany", "C", "Austria", "Czechoslovakia", "Poland", "Rhineland")
GERMANY_14 = held("germany", "C", "Austria", "Czechoslovakia", "Alsace-Lorraine", "Rhineland")
GERMANY_14 |= {"Poland": "russia 5 C"}
JAPAN_12 = held("japan", "C", "Manchuria", "Malaya", "Hong Kong", "Philippines", "Indochina")
JAPAN_12 |= held("japan", "U", "Mongolia")
NO_US = {"Germany": "france 5 U", "Italy": "france 5 U"}
"""Spoils enough of the US's objectives to put it behind."""


def ending(state, **options):
    return at(1939, "claims", state=state, **options)


def test_on_an_empty_board_only_nc_and_nu_score():
    table = ending({})
    assert table.points() == {
        "us": 7,
        "france": 7,
        "britain": 12,
        "russia": 0,
        "china": 0,
        "japan": 0,
    }
    assert table.points("europe")["us"] == 25


def test_a_colony_s_parent_loses_its_points_to_control_and_not_to_an_understanding():
    points = ending({"Indochina": "russia 5 U", "Malaya": "japan 5 C"}).points()
    assert points == {"us": 7, "france": 7, "britain": 9, "russia": 2, "china": 0, "japan": 2}


def test_shared_control_scores_half():
    points = ending({"Mongolia": "russia 5 C, china 5 C"}).points()
    assert (points["russia"], points["china"]) == (2, 0.5)


def test_nu_is_lost_to_anyone_s_understanding_and_nc_to_shared_control():
    assert ending({"Germany": "russia 4"}).points("europe")["us"] == 25
    assert ending({"Germany": "russia 5 U"}).points("europe")["us"] == 25 - 3
    assert ending({"Poland": "russia 5 C, germany 5 C"}).points("europe")["us"] == 25 - 4


def test_points_count_only_on_their_own_board():
    table = ending({"Germany": "russia 5 U", "Mongolia": "russia 5 C"})
    assert (table.points("europe")["russia"], table.points()["russia"]) == (5, 4)


@pytest.mark.parametrize(
    ("europe", "more", "winner"),
    [
        (GERMANY_14, {}, "japan"),
        (GERMANY_15, {}, "germany+japan"),
        (GERMANY_15, held("germany", "U", "Romania"), "germany"),
    ],
)
def test_twelve_in_the_pacific_equal_fifteen_in_europe(europe, more, winner):
    result = ending(europe | more | NO_US | JAPAN_12).finish()
    assert result.measures["pacific_points:japan"] == 12
    assert result.measures["europe_win:germany"] == result.measures["pacific_win:japan"] == 1
    assert result.winner == winner


def test_a_tie_on_a_board_is_a_shared_win():
    state = GERMANY_14 | NO_US | held("us", "U", "Japan", "Malaya", "Mongolia")
    result = ending(state).finish()
    assert result.measures["pacific_win:us"] == result.measures["pacific_win:britain"] == 1
    assert result.winner == "britain+us"


def test_with_five_players_a_player_s_two_powers_win_together():
    result = ending(GERMANY_14 | NO_US | JAPAN_12, players=5).finish()
    assert result.winner == "germany+japan"


RUSSIA_15 = held("russia", "C", "Baltic States", "Romania") | held("russia", "U", "Germany")
RUSSIA_15 |= {"Italy": "russia 5 U", "France": "russia 5 U"}


@pytest.mark.parametrize("name", ["origins", "origins-europe"])
@pytest.mark.parametrize(
    ("state", "war"),
    [
        (GERMANY_15 | NO_US, 1),
        (GERMANY_14 | NO_US, 0),
        (GERMANY_15 | RUSSIA_15, 1),
        (GERMANY_15 | RUSSIA_15 | {"Britain": "russia 5 U"}, 0),
    ],
)
def test_war_in_europe_is_a_german_win_with_fifteen(name, state, war):
    table = at(1939 if name == "origins" else 1940, "claims", name=name, state=state)
    assert table.finish().measures["war_in_europe"] == len(table.events("war_in_europe")) == war


@pytest.mark.parametrize(
    ("europe", "linked", "others"),
    [(GERMANY_15, True, 0), (GERMANY_14, True, 17), (GERMANY_15, False, 17)],
)
def test_war_in_europe_ends_three_powers_pacific_allocations(europe, linked, others):
    table = ending(europe | NO_US | {RUSSIA: "russia 3"}, linked=linked).until(1940)
    got = {event.side: event.factors for event in table.events("allocation")}
    soaked = dict.fromkeys(["france", "britain", "russia"], others) if others else {}
    assert got == {"us": 28, "china": 22, "japan": 34} | soaked
    assert table.factors(RUSSIA) == {"russia": 3 + others}


def britain_in_1940(europe):
    state = {"Britain": "britain 30, france 5 U", BRITAIN: "japan 20"}
    state |= {"Burma": "britain 1, france 1, us 1"}
    return ending(europe | NO_US | state).until(1940, "attacks", "britain")


def test_after_war_in_europe_nothing_there_binds_or_attacks():
    table = britain_in_1940(GERMANY_15)
    table.refuses(Attack(BRITAIN, "japan", "Britain"), "while they are linked")
    assert table.do(Attack("Burma", "france", "Burma")).events("attack")


def test_after_peace_in_europe_its_understandings_bind_and_its_homes_attack():
    table = britain_in_1940(GERMANY_14)
    table.refuses(Attack("Burma", "france", "Burma"), "Understanding protects")
    assert table.do(Attack(BRITAIN, "japan", "Britain")).events("attack")


def test_europe_s_score_stands_whatever_happens_in_1940():
    table = ending({"Britain": "russia 5 U", BRITAIN: "britain 30"})
    table.until(1940, "attacks", "britain").do(Attack("Britain", "russia", BRITAIN))
    assert (table.facts["understandings"], table.points("europe")["russia"]) == ({}, 2)


def test_war_in_asia_is_a_japanese_win_while_china_fights_on():
    def war_in_asia(table):
        return table.finish().measures["war_in_asia"]

    def last_roll(die):
        table = pacific(1940, "war", "japan", state=JAPAN_12 | {"China": "japan 1"})
        return table.at_war(3, 5).rolling(WageWar(), die)

    assert war_in_asia(last_roll(2)) == 1
    assert war_in_asia(last_roll(1)) == 0
    assert war_in_asia(ending(JAPAN_12)) == 0
    assert war_in_asia(ending({US: "japan 5 U"}).at_war()) == 0
