"""Supply units: delivery, range, use, capture and destruction; isolation; and sources."""

import pytest
from desert import ISOLATION, SUPPLY_UNITS, Story

from campaign.games.operational.orders import Destroy, Done, Embark, Land, Move, Resolve, Seize
from campaign.games.operational.refusals import Refusal

PRIZE = "Axis Captured Supply 1"
LANE = {"sea": "A1-A30 B1-B30 C1-C6 C8-C30 E1-E30"}
"""Row D is a corridor, with C7 beside D7 and D8."""


def depot(axis, allies=(), limit=3, **changes):
    """The Axis gets a supply unit a turn at D1."""
    return Story(
        axis,
        allies,
        **ISOLATION | {"sides": {"axis": {"supply": "every turn", "supply_limit": limit}}},
        victory={"objectives": [{"place": "D1", "port": ["axis"], "exposed": True}]},
        **changes,
    )


def test_supply_comes_one_a_turn_up_to_the_limit_and_moves_at_once():
    story = depot({"a": "2-2-4 D1"})
    story.refuses(Land("Axis Supply 1", "D1", "D12"), Refusal.OUT_OF_REACH)
    story.refuses(Land("Axis Supply 2", "D1", "D2"), Refusal.NOT_READY)
    for turn in (1, 2, 3):
        story.until(turn).do(Land(f"Axis Supply {turn}", "D1", "D11"))
    assert len(story.until(5).events("appear", "unit")) == 3
    story.do(Destroy("Axis Supply 2")).until(6)
    assert story.where("Axis Supply 2") == "ready"


def test_supply_that_is_declined_is_forfeited():
    story = depot({"a": "2-2-4 D1"}).until(1, "allies")
    assert story.where("Axis Supply 1") == "spare"


def test_no_supply_comes_to_a_port_that_is_empty_or_in_an_enemy_zone():
    assert depot({"a": "2-2-4 D2"}).events("appear", "unit") == []
    assert depot({"a": "2-2-4 D1"}, {"x": "1-1-6 D2"}).events("appear", "unit") == []


def test_a_listed_supply_comes_on_by_its_own_hex():
    story = Story({"a": "2-2-4 D1", "s": "supply D9 turn=2"}, **SUPPLY_UNITS).until(2)
    assert story.do(Land("s", "D9", "D10")).where("s") == "D10"


def test_spare_counters_take_no_listed_unit_s_id():
    story = Story({"Axis Supply 2": "supply D1"}, **SUPPLY_UNITS)
    assert [u.kind for u in story.view.units.values() if "Axis Supply" in u.id] == ["supply"] * 3


@pytest.mark.parametrize(("at", "fed"), [("D6", True), ("D5", False)])
def test_every_attacker_is_within_five_hexes_of_one_supply(at, fed):
    axis = {"a": "2-2-4 D10", "b": "2-2-4 C10", "s": f"supply {at}", "t": "supply A12"}
    story = Story(axis, {"x": "2-2-6 D11"}, **SUPPLY_UNITS).to_combat().make_up("a b", "x")
    if fed:
        assert story.do(Resolve()).until(1, "allies").events("supply_used", "unit") == ["s"]
    else:
        story.refuses(Resolve(), Refusal.NO_SUPPLY)


def test_the_range_is_an_option():
    armies = {"a": "2-2-4 D10", "s": "supply D4"}, {"x": "2-2-6 D11"}
    story = Story(*armies, **SUPPLY_UNITS, options={"supply_range": 6})
    assert story.to_combat().attack("a", "x").where("x") == "eliminated"


@pytest.mark.parametrize(
    ("allies", "ground", "fed"),
    [({}, LANE, True), ({"y": "1-1-6 C7"}, LANE, False), ({}, LANE | {"qattara": "D7"}, False)],
)
def test_a_supply_route_avoids_enemy_zones_and_qattara(allies, ground, fed):
    axis = {"a": "2-2-4 D10", "s": "supply D5"}
    story = Story(axis, {"x": "2-2-6 D11"} | allies, ground=ground, **SUPPLY_UNITS)
    assert (Resolve() in story.to_combat().make_up("a", "x").game.legal_orders()) == fed


@pytest.mark.parametrize(("defence", "used"), [(4, ["s"]), (5, [])])
def test_one_to_two_needs_supply_and_one_to_three_is_free(defence, used):
    story = Story({"a": "2-2-4 D5", "s": "supply D3"}, {"x": f"1-{defence}-6 D6"}, **SUPPLY_UNITS)
    assert (
        story.to_combat().attack("a", "x").until(1, "allies").events("supply_used", "unit") == used
    )


def test_a_unit_that_must_attack_and_has_no_supply_dies():
    story = Story({"a": "2-2-4 D5"}, {"x": "2-2-6 D6"}, **SUPPLY_UNITS).until(1, "allies")
    assert story.events("eliminated", "unit", "cause") == [("a", "no_attack")]


def test_one_supply_feeds_many_attacks_and_goes_at_the_end_of_the_turn():
    axis = {"a": "2-2-4 D5", "b": "2-2-4 D11", "first": "supply D14", "s": "supply D8"}
    story = Story(axis, {"x": "1-1-6 D4", "y": "1-1-6 E11"}, **SUPPLY_UNITS).to_combat()
    assert story.attack("a", "x").attack("b", "y").where("s") == "D8"
    assert story.until(1, "allies").events("supply_used", "unit") == ["s"]
    assert story.finish().measures["supplies_used:axis"] == 1


def test_an_automatic_victory_needs_supply_in_range_at_that_moment():
    story = Story({"a": "7-7-4 D15", "s": "supply D1"}, {"x": "1-1-6 D16"}, **SUPPLY_UNITS)
    twin = story.game.fork()
    story.make_up("a", "x").refuses(Resolve(), Refusal.NO_SUPPLY)
    story.game = twin
    assert story.do(Move("s", "D10")).attack("a", "x").where("x") == "eliminated"


@pytest.mark.parametrize(("to", "taken"), [("D7", False), ("D8", True), ("D9", True)])
def test_a_combat_unit_takes_an_unescorted_supply_from_beside_it_or_on_it(to, taken):
    story = Story({"a": "2-2-4 D5"}, {"s": "supply D9"}, **SUPPLY_UNITS).do(Move("a", to))
    assert story.where(PRIZE) == ("D9" if taken else "spare")
    assert story.where("s") == ("spare" if taken else "D9")


def test_a_captured_supply_moves_and_feeds_attacks_at_once():
    axis = {"a": "2-2-4 D5", "b": "2-2-4 D20"}
    story = Story(axis, {"s": "supply D9", "x": "1-1-6 D21"}, **SUPPLY_UNITS)
    story.do(Move("a", "D8"), Move(PRIZE, "D16")).to_combat().attack("b", "x")
    assert story.finish().measures["supplies_captured:axis"] == 1
    assert story.events("supply_used", "unit") == [PRIZE]


def test_supply_and_leaders_capture_nothing():
    story = Story({"t": "supply D5", "Rommel": "leader D5"}, {"s": "supply D9"}, **SUPPLY_UNITS)
    story.refuses(Move("t", "D9"), Refusal.OUT_OF_REACH)
    assert story.do(Move("t", "D8"), Move("Rommel", "D8")).where("s") == "D9"


def test_supply_left_beside_the_enemy_is_taken_as_his_turn_opens():
    story = Story({"s": "supply D5"}, {"x": "1-1-6 D9"}, **SUPPLY_UNITS).do(Move("s", "D8"))
    assert story.until(1, "allies").events("supply_captured", "unit") == ["s"]


@pytest.mark.parametrize(("to", "taken"), [("D8", []), ("D9", ["s"])])
def test_supply_in_a_fortress_is_taken_only_by_entering(to, taken):
    story = Story({"a": "2-2-4 D5"}, {"s": "supply D9"}, ground={"fortress": "D9"}, **SUPPLY_UNITS)
    assert story.do(Move("a", to)).events("supply_captured", "unit") == taken


@pytest.mark.parametrize("last", [Seize("thief", "s"), Done()])
def test_one_unit_seizes_an_escorted_supply_while_another_soaks_off(last):
    axis = {"soak": "1-1-4 D5", "thief": "2-2-4 D5"}
    story = Story(axis, {"x": "6-6-6 D6", "s": "supply D6"}, result="AE", **SUPPLY_UNITS)
    story.to_combat().refuses(Seize("thief", "s"), Refusal.NO_SEIZURE)
    assert story.attack("soak", "x").do(last).where(PRIZE) == "D5"


def test_a_seized_supply_feeds_no_attack_that_turn():
    axis = {"soak": "1-1-4 D5", "thief": "2-2-4 D5", "b": "2-2-4 D3"}
    allies = {"x": "6-6-6 D6", "y": "1-1-6 D2", "s": "supply D6"}
    story = Story(axis, allies, result="AE", **SUPPLY_UNITS).to_combat().attack("soak", "x")
    story.do(Seize("thief", "s")).make_up("b", "y").refuses(Resolve(), Refusal.NO_SUPPLY)


def test_supply_whose_escort_dies_is_taken_unless_it_has_been_used():
    armies = {"a": "2-2-4 D5", "t": "supply D5"}, {"x": "1-1-6 D6", "s": "supply D6"}
    won = Story(*armies, **SUPPLY_UNITS).to_combat().attack("a", "x")
    assert won.events("supply_captured", "unit") == ["s"]
    lost = Story(*armies, result="AE", **SUPPLY_UNITS).to_combat().attack("a", "x")
    assert (lost.events("supply_captured", "unit"), lost.events("supply_used", "unit")) == (
        [],
        ["t"],
    )


def test_a_side_may_destroy_its_own_supply_only():
    story = Story({"a": "2-2-4 D5", "s": "supply D5"}, {"t": "supply D20"}, **SUPPLY_UNITS)
    story.refuses(Destroy("a"), Refusal.NOT_SUPPLY)
    story.refuses(Destroy("t"), Refusal.NOT_YOURS)
    assert story.do(Destroy("s")).where("s") == "spare"


def cut_off():
    axis = {"a": "2-2-4 D20", "s": "supply D1"}
    return Story(axis, {"x": "1-1-6 C7", "t": "supply C7"}, ground=LANE, **ISOLATION)


def test_a_unit_dies_at_the_end_of_its_second_isolated_turn():
    story = cut_off().until(2)
    assert (story.where("a"), story.view.facts["starving"]) == ("D20", {"a": 1})
    assert story.do(Done()).events("eliminated", "unit", "cause") == [("a", "isolation")]
    measures = story.finish().measures
    assert (measures["lost_to_isolation:axis"], measures["losses:axis"]) == (2, 0)


def test_a_line_of_any_length_will_do():
    assert Story({"a": "2-2-4 D30", "s": "supply A1"}, **ISOLATION).until(4).where("a") == "D30"


def test_a_line_restored_by_the_end_of_a_turn_clears_the_count():
    story = depot({"a": "2-2-4 D1"}).until(2).do(Land("Axis Supply 1", "D1", "D1"))
    assert story.view.facts["starving"] == {"a": 1}
    assert story.until(3).view.facts["starving"] == {}


def test_a_turn_counts_only_if_isolated_at_its_start_too():
    story = Story({"a": "2-2-4 D5", "s": "supply D1"}, **ISOLATION).do(Destroy("s"))
    assert story.until(3).where("a") == "D5"
    assert story.do(Done()).where("a") == "eliminated"


def test_a_side_with_no_supply_for_two_turns_loses_everything_even_at_sea():
    ports = [{"place": place, "port": ["axis"]} for place in ("D1", "D9")]
    story = Story(
        {"a": "2-2-4 D1", "b": "2-2-4 D9"},
        victory={"objectives": ports},
        forces={"lanes": [{"sides": ["axis"], "ports": ["D1", "D9"]}]},
        **ISOLATION,
    )
    assert story.until(2).do(Embark("a"), Done()).events("eliminated", "unit") == ["a", "b"]


def from_source(axis, allies=(), isolation_turns=0, **changes):
    return Story(
        axis,
        allies,
        supply={"by": "sources", "range": 8, "isolation_turns": isolation_turns},
        victory={"objectives": [{"place": "D1", "owner": "axis", "source": ["axis"]}]},
        **changes,
    )


@pytest.mark.parametrize(("at", "attack", "furthest"), [(9, 4, "D5"), (10, 2, "D8")])
def test_a_unit_too_far_from_a_source_fights_and_moves_at_half(at, attack, furthest):
    story = from_source({"a": f"4-4-4 D{at}"}, {"x": f"1-1-6 D{at + 1}"})
    assert min((h for h in story.reach("a") if h[0] == "D"), key=lambda h: int(h[1:])) == furthest
    assert story.to_combat().attack("a", "x").events("combat", "attack") == [attack]


def test_a_source_that_the_enemy_has_taken_supplies_nobody():
    story = from_source({"a": "4-4-4 D8"}, {"x": "1-1-6 A1"}, isolation_turns=2)
    story.until(1, "allies").do(Move("x", "D1")).until(2)
    assert story.view.units["a"].fitness == 50
    assert story.until(4).where("a") == "eliminated"


FREE = SUPPLY_UNITS | {"supply": SUPPLY_UNITS["supply"] | {"free_below": "999-1"}}


@pytest.mark.parametrize("advances", [False, True])
def test_supply_whose_escort_dies_changes_hands_once_between_two_armies(advances):
    story = Story(
        {"a": "2-2-4 D5"},
        {"x": "1-1-4 D6", "s": "supply D6", "y": "1-1-4 D7"},
        combat={"compulsory": False},
        ground={"escarpment": "D6" * advances},
        **FREE,
    )
    story.to_combat().attack("a", "x").do(*[Done()] * advances)
    assert story.events("supply_captured", "unit") == ["s"]
    assert story.where(PRIZE) == "D6"


def test_supply_is_taken_when_its_escort_retreats_from_its_own_attack():
    story = Story({"a": "2-2-4 D5", "s": "supply D5"}, {"x": "1-1-4 D6"}, result="AB2", **FREE)
    story.to_combat().attack("a", "x").do(Move("a", "D3"))
    assert story.events("supply_captured", "unit") == ["s"]


def test_a_unit_that_has_starved_is_no_longer_starving():
    story = Story({"a": "1-1-4 D5"}, {"x": "1-1-4 D25", "s": "supply D25"}, **ISOLATION).until(2)
    assert story.view.facts["starving"] == {"a": 1}
    assert (story.until(3).where("a"), story.view.facts["starving"]) == ("eliminated", {})
