"""Sides that are led, surprise, the revolt and the clearance victory."""

from collections import defaultdict

import pytest
from desert import SHIPPED, Skirmish, port

import campaign
from campaign.games.operational.orders import Done, Lose, Move, Rebuild, Revolt
from campaign.games.operational.refusals import Refusal

FAR = {"x": "1-1-4 D30"}
CLEARANCE = {"clearance": {"side": "allies", "areas": ["home"]}, "otherwise": "axis"}


def joint(allies, guests, axis=FAR, *, ratio=0, guest=(), **changes):
    """The Allies lead the guests, who may go over to the Axis. It is the Allies' first move."""
    sides = {
        "allies": {"coalition": "west"},
        "guests": {"coalition": "west", "led_by": "allies", **dict(guest)},
    }
    revolt = {"against": "guests", "joins": "axis", "ratio": ratio}
    story = Skirmish(axis, allies, others={"guests": guests}, sides=sides, revolt=revolt, **changes)
    return story.until(1, "allies")


def test_a_led_side_moves_and_fights_in_its_leader_s_turn_and_has_none_of_its_own():
    story = joint({"a": "2-2-4 D5"}, {"g": "2-2-4 D3"}, {"x": "1-1-4 D6"})
    story.do(Move("g", "D5")).to_combat().attack("a g", "x")
    assert story.events("combat", "side", "attack") == [("allies", 4)]
    story.finish()
    assert set(story.events("turn", "side")) == {"axis", "allies"}


def test_a_led_side_wins_by_its_own_decisive_places():
    story = joint(
        {"a": "1-1-4 D1"}, {"g": "1-1-4 D5"}, places=[{"place": "D5", "decisive": ["guests"]}]
    )
    result = story.finish()
    assert (result.winner, result.measures["turns"]) == ("allies+guests", 1)


def test_surprise_shifts_only_that_side_s_attacks_on_the_first_turn():
    story = Skirmish(
        {"a": "2-2-4 D5"}, {"x": "2-2-4 D6"}, sides={"axis": {"surprise": 1}}, result="DB2"
    )
    for turn, side, odds in [(1, "axis", "2-1"), (1, "allies", "1-1"), (2, "axis", "1-1")]:
        twin = story.until(turn, side, "combat").game.fork()
        story.attack(*("ax" if side == "axis" else "xa"))
        assert story.events("combat", "odds") == [odds]
        story.game = twin


def test_the_revolt_needs_its_ratio_of_counters_and_comes_once():
    allies = {"a": "1-1-4 D1 count=3", "b": "1-1-4 D2"}
    joint(allies, {"g": "9-9-4 D9"}, ratio=5).refuses(Revolt(), Refusal.NO_REVOLT)
    story = joint(allies | {"c": "1-1-4 D2"}, {"g": "9-9-4 D9"}, ratio=5).do(Revolt())
    assert story.view.facts["revolt_turn"] == 1
    story.refuses(Revolt(), Refusal.NO_REVOLT)


def test_only_the_leader_may_revolt():
    joint({"a": "1-1-4 D1"}, {"g": "1-1-4 D9"}).until(2).refuses(Revolt(), Refusal.NO_REVOLT)


def test_only_units_in_one_hex_fight_in_the_revolt_and_neither_ground_nor_supply_counts():
    story = joint(
        {"a": "4-4-4 D5", "b": "4-4-4 D6"},
        {"g": "2-2-4 D5", "h": "2-2-4 D7"},
        ground={"escarpment": "D5"},
        supply={"by": "sources"},
    )
    assert story.view.units["a"].fitness == 50
    story.do(Revolt())
    assert story.events("combat", "hex", "attack", "defence") == [("D5", 4, 2)]
    assert [story.where(unit) for unit in "gh"] == ["eliminated", "D7"]


@pytest.mark.parametrize("result", ["DB2", "AB2"])
def test_a_retreat_in_the_revolt_is_an_exchange_which_can_be_saved(result, tmp_path):
    story = joint({"a": "2-2-4 D5", "b": "3-3-4 D5"}, {"g": "2-2-4 D5"}, result=result).do(Revolt())
    story.game.save(tmp_path / "game.json")
    story.game = campaign.load_game(tmp_path / "game.json", scenario=story.game.scenario)
    assert story.offered("lose", "unit") == {"a", "b"}
    story.do(Lose("a"), Move("b", "D6"))
    assert story.events("eliminated", "unit") == ["g", "a"]


def test_units_too_weak_to_attack_in_the_revolt_are_lost():
    story = joint({"a": "1-1-4 D5"}, {"g": "9-9-4 D5"}).do(Revolt())
    assert story.events("eliminated", "unit", "cause") == [("a", "no_attack")]


def test_a_counter_that_does_not_fight_is_lost_to_the_troops_in_its_hex():
    story = joint(
        {"a": "1-1-4 D5", "b": '--4 D9 type="van"'},
        {"g": '--4 D5 type="van"', "h": "1-1-4 D9"},
        types={"van": {"fights": False}},
    )
    assert story.do(Revolt()).events("eliminated", "unit") == ["b", "g"]


def test_a_hidden_ally_is_found_in_a_shared_hex_and_fought():
    story = joint({"a": "4-4-4 D5"}, {"g": "2-2-4 D5", "h": "2-2-4 D9"}, guest={"hidden": True})
    assert story.do(Revolt()).where("g") == "eliminated"
    assert "h" not in story.seen_by("allies")


def test_the_ally_keeps_only_the_places_that_it_occupies():
    places = [port("D1", "guests"), port("D5", "guests"), port("D9", "allies")]
    story = joint({"a": "1-1-4 D20"}, {"g": "1-1-4 D5", "h": "1-1-4 D9"}, places=places)
    holders = story.do(Revolt()).view.facts["holders"]
    assert holders == {"D1": "allies", "D5": "guests", "D9": "guests"}


def test_the_ally_then_has_its_own_turn_and_wins_with_its_new_coalition():
    story = joint({"a": "1-1-4 D1"}, {"g": "1-1-4 D9"}, victory={"otherwise": "axis"}).do(Revolt())
    story.refuses(Move("g", "D8"), Refusal.NOT_YOURS)
    assert story.until(1, "guests").do(Move("g", "D8")).finish().winner == "axis+guests"


def test_the_ally_gets_one_turn_s_replacements_in_the_turn_of_the_revolt():
    story = joint(
        {"a": "1-1-4 D1"},
        {"g": "1-1-4 D9", "r": "1-1-4 reserve=true count=3"},
        guest={"variable_replacements": 1},
        places=[port("D9", "guests")],
    )
    story.do(Rebuild("r 1"), Revolt()).until(1, "guests")
    story.refuses(Rebuild("r 2"), Refusal.NO_REPLACEMENTS).until(2, "guests").do(Rebuild("r 2"))


@pytest.mark.parametrize(
    ("enemy", "guest", "order", "winner", "intruders"),
    [
        ("D30", "D20", Revolt(), "allies", 0),
        ("D9", "D20", Revolt(), "axis+guests", 1),
        ("D30", "D9", Revolt(), "axis+guests", 1),
        ("D30", "D20", Done(), "axis", 0),
    ],
)
def test_clearance_needs_the_revolt_and_no_enemy_in_the_areas(
    enemy, guest, order, winner, intruders
):
    armies = {"a": "1-1-4 D1"}, {"g": f"1-1-4 {guest}"}, {"x": f"1-1-4 {enemy}"}
    story = joint(*armies, ground={"areas": {"home": "D1-D9"}}, victory=CLEARANCE)
    result = story.do(order).finish()
    assert (result.winner, result.measures["intruders"]) == (winner, intruders)


def test_the_cards_do_not_fix_the_die_of_the_revolt():
    changes = {"combat": {"tables": SHIPPED["combat"]["tables"]}, "options": {"cards": True}}
    game = joint({"a": "2-2-4 D5"}, {"g": "2-2-4 D5"}, **changes).game
    dice = defaultdict(set)
    for seed in range(300):
        twin = game.fork(seed=seed)
        twin.apply(Revolt())
        cards, combat = (event for event in twin.events if event.kind in ("cards", "combat"))
        dice[cards.attacker, cards.defender].add(combat.die)
    assert max(map(len, dice.values())) == 6
