"""Setting up in areas, buying, reinforcements, replacement units and partisans."""

from desert import Skirmish, hexes, port

from campaign.games.operational.orders import (
    Buy,
    Combine,
    Deploy,
    Done,
    Land,
    Move,
    Rebuild,
    Requisition,
    Select,
)
from campaign.games.operational.refusals import Refusal

AREAS = {"areas": {"west": "D1-D9", "east": "D20-D22"}}
FAR = {"x": "1-1-4 D30"}
BOX = {"i": "2-2-4 reserve=true count=3", "t": '4-4-6 type="tank" reserve=true count=2'}


def setting_up(axis, allies=FAR, *, side=(), enemy=(), **changes):
    sides = {"axis": {"deploys": ["west"], **dict(side)}, "allies": dict(enemy)}
    return Skirmish(axis, allies, ground=AREAS, sides=sides, **changes)


def test_sides_set_up_in_the_reverse_of_the_order_of_play():
    story = setting_up({"a": "1-1-4"}, {"x": "1-1-4"}, enemy={"deploys": ["east"]})
    assert story.now == (1, "allies", "deployment")
    assert story.do(Done()).now == (1, "axis", "deployment")


def test_a_unit_sets_up_in_its_areas_clear_of_the_enemy_and_his_places():
    story = setting_up({"a": "1-1-4"}, {"x": "1-1-4 D9"}, places=[port("D1", "allies")])
    story.refuses(Deploy("a", "D20"), Refusal.NO_SITE)
    assert story.do(Select("a")).offered("deploy") == set(hexes("D2-D8"))


def test_a_unit_sets_up_in_supply():
    supply = {
        "supply": {"by": "sources", "range": 2},
        "places": [{"place": "D1", "source": ["axis"]}],
    }
    story = setting_up({"a": "1-1-4"}, **supply)
    assert story.do(Select("a")).offered("deploy") == set(hexes("D1-D3"))


def test_the_referee_sets_up_the_rest_within_the_stacking_limit():
    story = setting_up({"a": "1-1-4 count=4"}).do(Done())
    assert story.events("deploy", "to") == ["D1", "D1", "D1", "D2"]


def buying(**changes):
    side = {"budget": 5, "reinforcements": {"percent": 50, "delay": 2}}
    changes |= {"types": {"tank": {"price": 3}}, "places": [port("D1", "axis")]}
    return setting_up(BOX, side=side, **changes)


def test_a_budget_buys_what_has_a_price_and_a_reinforcement_costs_its_percentage():
    story = buying().refuses(Buy("i 1"), Refusal.NOT_FOR_SALE)
    story.do(Buy("t 1"), Deploy("t 1", "D5")).refuses(Buy("t 2"), Refusal.NOT_FOR_SALE)
    assert story.do(Requisition("t 2")).view.facts["budget"] == 0.5


def test_nothing_is_bought_after_the_set_up():
    buying().until(1).refuses(Buy("t 1"), Refusal.WRONG_PHASE)


def test_a_reinforcement_comes_by_a_port_after_its_delay():
    story = buying().do(Requisition("t 1")).until(2)
    story.refuses(Land("t 1", "D1", "D2"), Refusal.NOT_READY)
    assert story.until(3).do(Land("t 1", "D1", "D2")).where("t 1") == "D2"


def test_against_a_hidden_enemy_the_delay_runs_from_the_first_sighting():
    story = buying(allies={"x": "1-1-4 D9"}, enemy={"hidden": True})
    story.do(Requisition("t 1"), Buy("t 2"), Deploy("t 2", "D5")).until(3).do(Move("t 2", "D8"))
    assert [story.until(turn).where("t 1") for turn in (4, 5)] == ["awaited", "ready"]
    assert story.finish().measures["alarm:axis"] == 3


def replacing(side, units=BOX, **changes):
    return Skirmish(units, FAR, sides={"axis": side}, places=[port("D1", "axis")], **changes)


def test_a_constant_replacement_is_of_its_type_and_comes_each_turn():
    story = replacing({"replacements": {"infantry": 1}})
    story.refuses(Rebuild("t 1"), Refusal.NO_REPLACEMENTS).do(Rebuild("i 2"))
    story.refuses(Rebuild("i 1"), Refusal.NO_REPLACEMENTS).until(2).do(Rebuild("i 1"))


def test_a_variable_replacement_is_of_any_type_and_is_used_last():
    story = replacing({"replacements": {"infantry": 1}, "variable_replacements": 1})
    assert story.do(Rebuild("i 1"), Rebuild("t 1")).offered("rebuild", "unit") == set()


def test_a_type_may_be_barred_from_replacement():
    story = replacing({"variable_replacements": 1}, types={"tank": {"replaced": False}})
    assert story.offered("rebuild", "unit") == {"i 1", "i 2", "i 3"}


def test_the_referee_takes_and_lands_the_replacements_that_are_left():
    story = replacing({"replacements": {"tank": 1}, "variable_replacements": 1}).do(Done())
    assert story.events("arrive", "unit", "to") == [("i 1", "D1"), ("t 1", "D1")]


def test_a_led_side_with_no_variable_replacement_shares_its_leader_s():
    story = Skirmish(
        FAR,
        {"a": "1-1-4 reserve=true"},
        others={"guests": {"g": "1-1-4 reserve=true"}},
        sides={
            "allies": {"coalition": "west", "variable_replacements": 1},
            "guests": {"coalition": "west", "led_by": "allies"},
        },
        places=[port("D1", "allies")],
    )
    story.until(1, "allies").do(Rebuild("g")).refuses(Rebuild("a"), Refusal.NO_REPLACEMENTS)


def test_a_unit_that_is_part_of_a_substitute_is_not_in_reserve():
    units = {"i": "2-2-4 reserve=true", "s": "2-2-4 substitute=true"}
    story = replacing({"replacements": {"infantry": 2}}, units)
    story.do(Rebuild("i"), Land("i", "D1", "D2"), Combine("s", "D2"))
    story.refuses(Rebuild("i"), Refusal.NO_REPLACEMENTS)


def test_a_partisan_rises_in_its_areas_out_of_enemy_zones():
    story = Skirmish(
        {"p": '1-1-4 type="militia" turn=1'},
        {"x": "1-1-4 D23"},
        ground=AREAS,
        types={"militia": {"rises_in": ["east"]}},
        places=[port("D1", "axis")],
    )
    assert story.do(Select("p")).offered("deploy") == {"D20", "D21"}
    story.do(Deploy("p", "D21")).refuses(Move("p", "D20"), Refusal.HAS_MOVED)


def test_a_unit_that_is_weakened_cannot_be_swapped_for_a_fit_substitute():
    story = Skirmish({"i": "2-2-4 D5", "s": "2-2-4 substitute=true"}, supply={"by": "sources"})
    story.refuses(Combine("s", "D5"), Refusal.NO_SUBSTITUTES)


def test_the_referee_brings_a_replacement_on_by_its_own_hex_of_entry():
    story = Skirmish(
        {"a": "1-1-4 D5 turn=1"},
        {"x": "1-1-4 D6"},
        sides={"axis": {"variable_replacements": 1}},
        places=[port("D1", "axis")],
        result="AE",
    )
    story.to_combat().attack("a", "x").until(2, "allies")
    assert story.events("arrive", "unit", "to") == [("a", "D5")] * 2
