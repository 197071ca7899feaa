"""Reinforcements, the sea, replacements and substitutes."""

import pytest
from desert import Story, write

from campaign.games.operational.orders import (
    Combine,
    Done,
    Embark,
    EmbarkOn,
    Land,
    Move,
    Rebuild,
    Select,
    Split,
)
from campaign.games.operational.refusals import Refusal

PLACES = [
    {"place": "D1", "port": ["axis"], "exposed": True, "replacements": {"axis": 2}},
    {"place": "D25", "port": ["axis"], "replacements": {"axis": 1}},
    {"place": "A12"},
]


def coast(axis, allies=(), lane=(), **changes):
    lanes = [{"sides": ["axis"], "ports": ["D1", "D25"], **dict(lane)}]
    forces = {"lanes": lanes, "replacements_turn": 3}
    return Story(axis, allies, victory={"objectives": PLACES}, forces=forces, **changes)


def test_a_reinforcement_comes_on_its_turn_at_a_held_port_and_moves_in_full():
    story = coast({"a": "1-1-4 D1", "b": "1-1-4 A12", "new": "3-3-6 turn=2"})
    story.refuses(Land("new", "D1", "D1"), Refusal.NOT_READY)
    story.until(2).refuses(Land("new", "D25", "D25"), Refusal.NO_PORT)
    story.refuses(Land("new", "A12", "A12"), Refusal.NO_PORT)
    story.refuses(Land("new", "D1", "D8"), Refusal.OUT_OF_REACH)
    assert story.do(Land("new", "D1", "D7")).where("new") == "D7"


def test_a_reinforcement_may_be_held_back_and_pass_through_a_full_port():
    story = coast(dict.fromkeys("abc", "1-1-4 D1") | {"new": "3-3-6 turn=2"}).until(4)
    story.refuses(Land("new", "D1", "D1"), Refusal.OVERSTACKED)
    assert story.do(Land("new", "D1", "D2")).where("new") == "D2"


def test_a_port_must_have_been_held_as_the_turn_began():
    story = coast({"a": "1-1-4 D2", "new": "3-3-6 turn=1"}).do(Move("a", "D1"))
    story.refuses(Land("new", "D1", "D1"), Refusal.NO_PORT)
    assert story.until(2).do(Land("new", "D1", "D1")).where("new") == "D1"


def test_an_entry_hex_serves_unless_the_enemy_is_in_it():
    story = Story({"new": "3-3-6 D9 turn=1"}, {"x": "1-1-6 D9"})
    story.refuses(Land("new", "D9", "D8"), Refusal.NO_PORT)
    story.until(1, "allies").do(Move("x", "D15")).until(2)
    assert story.do(Land("new", "D9", "D8")).where("new") == "D8"


@pytest.mark.parametrize(("port", "to"), [("D25", "D29"), ("D1", "D5")])
def test_a_unit_embarks_one_turn_and_lands_the_next_at_either_port_and_moves_on(port, to):
    story = coast({"a": "1-1-4 D3", "b": "1-1-4 D1", "c": "1-1-4 D25"})
    story.refuses(Embark("a"), Refusal.NO_PORT)
    story.do(Move("a", "D1"), Embark("a")).refuses(Land("a", port, to), Refusal.NOT_READY)
    assert story.until(2).do(Land("a", port, to)).where("a") == to


def test_the_sea_serves_only_its_side_and_its_ports():
    story = coast({"a": "1-1-4 A12"}, {"x": "1-1-6 D25"})
    story.refuses(Embark("a"), Refusal.NO_PORT)
    story.until(1, "allies").refuses(Embark("x"), Refusal.NO_PORT)


@pytest.mark.parametrize(("other", "ends"), [("D25", "D25"), ("D20", "eliminated")])
def test_a_unit_left_at_sea_lands_if_it_can_and_otherwise_dies(other, ends):
    story = coast({"a": "1-1-4 D1", "b": f"1-1-4 {other}"}).do(Embark("a")).until(2)
    assert story.do(Done()).where("a") == ends


def test_a_lane_can_be_slow_or_deadly():
    axis = {"a": "1-1-4 D1", "b": "1-1-4 D25"}
    story = coast(axis, lane={"days": 16}).do(Embark("a")).until(2)
    story.refuses(Land("a", "D25", "D25"), Refusal.NOT_READY)
    assert story.until(3).do(Land("a", "D25", "D25")).where("a") == "D25"
    story = coast(axis, lane={"risk": 1.0}).do(Embark("a"))
    assert story.events("eliminated", "unit", "cause") == [("a", "at_sea")]


def test_replacements_start_on_their_turn_add_up_and_buy_back_the_dead():
    axis = {"a": "1-1-4 D1", "b": "1-1-4 D25", "dead": "4-4-6 D10"}
    story = coast(axis, {"x": "1-1-6 D11"}, result="AE")
    assert story.until(2).view.facts["replacements"]["axis"] == 0
    story.until(3).refuses(Rebuild("dead"), Refusal.NO_REPLACEMENTS)
    story.until(4).refuses(Rebuild("a"), Refusal.NO_REPLACEMENTS)
    story.do(Rebuild("dead"), Land("dead", "D1", "D7"))
    assert (story.where("dead"), story.view.facts["replacements"]["axis"]) == ("D7", 2)


def test_a_unit_that_cannot_attack_is_not_rebuilt_for_nothing():
    story = coast({"a": "1-1-4 D5", "dead": "0-4-6 D10"}, {"x": "1-1-6 D11"}).until(3)
    assert story.where("dead") == "eliminated"
    story.refuses(Rebuild("dead"), Refusal.NO_REPLACEMENTS)


def swapping(**others):
    axis = {"a": "1-1-6 D5", "b": "2-2-6 D5", "group": "3-3-7 substitute=true"} | others
    return Story(axis, sides={"axis": {"substitutes_turn": 2}})


def test_a_substitute_swaps_for_equal_factors_from_its_turn_and_back_again():
    story = swapping()
    story.refuses(Combine("group", "D5"), Refusal.NO_SUBSTITUTES)
    story.until(2).do(Combine("group", "D5")).refuses(Move("group", "D6"), Refusal.HAS_MOVED)
    assert [story.where(unit) for unit in ("a", "b", "group")] == ["spare", "spare", "D5"]
    story.until(3).do(Move("group", "D12"), Split("group"))
    assert [story.where(unit) for unit in ("a", "b", "group")] == ["D12", "D12", "spare"]


@pytest.mark.parametrize("other", ["1-1-6 D5", "3-3-6 D6", '2-2-6 D5 type="armour"'])
def test_a_substitute_needs_like_units_of_its_strength_in_one_hex(other):
    swapping(b=other).until(2).refuses(Combine("group", "D5"), Refusal.NO_SUBSTITUTES)


def test_a_substitute_splits_only_where_there_is_room():
    story = swapping(c="4-4-6 D6", d="4-4-6 D6").until(2).do(Combine("group", "D5")).until(3)
    story.do(Move("group", "D6")).refuses(Split("group"), Refusal.OVERSTACKED)


def junction(axis, allies=(), **changes):
    """Two lanes leave D1: the first for D3, and the second for D28."""
    lanes = [{"sides": ["axis"], "ports": ["D1", port]} for port in ("D3", "D28")]
    places = [{"place": port, "port": ["axis"], "owner": "axis"} for port in ("D1", "D3", "D28")]
    victory = {"objectives": [*places, *changes.pop("places", ())], "must_occupy": False}
    return Story(axis, allies, victory=victory, forces={"lanes": lanes}, **changes)


@pytest.mark.parametrize(("order", "port"), [(Embark("a"), "D3"), (EmbarkOn("a", "lane 2"), "D28")])
def test_a_unit_may_take_any_lane_from_its_port(order, port):
    story = junction({"a": "1-1-4 D1", "b": "1-1-4 D3"})
    story.refuses(EmbarkOn("b", "lane 2"), Refusal.NO_PORT)
    assert order in story.game.legal_orders()
    assert story.do(order).until(2).do(Select("a")).offered("land", "port") == {"D1", port}


def test_the_scripted_commander_takes_the_lane_that_leads_to_its_goal():
    prize = {"place": "D30", "owner": "allies", "points": 1}
    story = junction({"a": "4-4-1 D1 count=3"}, {"x": "1-1-1 A15"}, places=[prize])
    story.game.finish()
    assert story.events("arrive", "to") == ["D28"]


def test_every_landing_is_listed_on_a_coast_of_many_ports(tmp_path):
    ports = [f"{column:02}{row:02}" for column in range(2, 60, 4) for row in range(2, 60, 4)]
    ground = {"format": 1, "name": "Isles", "labels": "numbered", "legend": {".": "clear"}}
    write(tmp_path / "isles.toml", ground | {"terrain": "\n".join(["." * 60] * 60)})
    story = Story(
        {"new": "1-1-24 turn=1"},
        {"x": "1-1-1 6060"},
        theaters={"desert": {"map": str(tmp_path / "isles.toml"), "turn": "month"}},
        victory={
            "objectives": [{"place": it, "port": ["axis"], "owner": "axis"} for it in ports],
            "must_occupy": False,
        },
    )
    assert len(story.do(Select("new")).game.legal_orders()) > 250_000
