"""Claiming Understandings and Control, and sharing Control."""

import pytest
from diplomacy import FRANCE, pacific

from campaign.games.origins.orders import Done, Place, Share


def markers(state, **options):
    facts = pacific(1935, "claims", state=state, **options).facts
    return facts["understandings"], facts["control"]


def test_five_factors_make_an_understanding_and_several_powers_may_have_one():
    state = {"Malaya": "us 5, france 6, japan 1", "Hong Kong": "us 4"}
    assert markers(state) == ({"Malaya": ("us", "france")}, {})


def test_a_marker_needs_the_matching_objective():
    assert markers({"Malaya": "britain 9", "Philippines": "us 9", "Japan": "japan 9"}) == ({}, {})


@pytest.mark.parametrize(
    ("present", "control"),
    [("japan 5", {"Malaya": ("japan",)}), ("japan 4", {}), ("japan 30, britain 1", {})],
)
def test_control_takes_five_factors_and_nobody_else_s(present, control):
    assert markers({"Malaya": present}) == ({}, control)


def test_markers_come_at_the_end_of_the_year():
    table = pacific(1935, "placement", "japan", state={"Japan": "japan 10"})
    table.do(Place("Malaya", 5), Place("Mongolia", 5))
    assert (table.facts["understandings"], table.facts["control"]) == ({}, {})
    table.until(1936)
    assert table.facts["understandings"] == {"Mongolia": ("japan",)}
    assert table.facts["control"] == {"Malaya": ("japan",)}


def sharing(present):
    state = {"Manchuria": present, "Mongolia": "russia 5, china 5"}
    return pacific(1935, "sharing", "china", state=state)


def test_control_is_shared_if_both_agree():
    table = sharing("china 5, japan 5").do(Share("Manchuria"), Done())
    assert table.facts["control"] == {}
    assert table.do(Share("Manchuria")).facts["control"] == {"Manchuria": ("china", "japan")}


def test_an_offer_to_share_lapses_with_the_year():
    table = sharing("china 5, japan 5").do(Share("Manchuria")).until(1936, "sharing", "japan")
    assert table.do(Share("Manchuria")).until(1937).facts["control"] == {}


@pytest.mark.parametrize(
    "present", ["china 4, japan 5", "china 5, japan 4", "china 5, japan 5, us 1", "china 5, us 5"]
)
def test_sharing_needs_two_claimants_alone_with_five_each(present):
    sharing(present).refuses(Share("Manchuria"), "only two powers")


def test_with_five_players_france_does_not_keep_china_from_mongolia():
    state = {"Mongolia": "china 5, france 5"}
    assert markers(state) == ({"Mongolia": ("france",)}, {})
    assert markers(state, players=5) == ({"Mongolia": ("france",)}, {"Mongolia": ("china",)})
    assert markers({"Manchuria": "china 5, france 1"}, players=5) == ({}, {})


def entering(held, side="france", **options):
    state = {"Mongolia": held, FRANCE: "france 5", "Japan": "japan 5"}
    return pacific(1935, "placement", side, state=state, **options)


def test_with_five_players_france_may_reach_an_understanding_in_china_s_mongolia():
    table = entering("china 5 C", players=5).do(Place("Mongolia", 5)).until(1936)
    assert table.facts["understandings"] == {"Mongolia": ("france",)}


@pytest.mark.parametrize(
    ("held", "side", "players"),
    [
        ("china 5 C", "france", 7),
        ("china 5 C", "japan", 5),
        ("russia 5 C", "france", 5),
        ("china 5 C, russia 5 C", "france", 5),
    ],
)
def test_the_exception_goes_no_further(held, side, players):
    entering(held, side, players=players).refuses(Place("Mongolia"), "under Control")
