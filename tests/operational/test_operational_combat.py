"""Battles: odds, obligations, results, retreats, advances and automatic victory."""

import pytest
from desert import SHIPPED, Story, always

from campaign.games.operational.orders import Commit, Done, Engage, Escort, Lose, Move, Resolve
from campaign.games.operational.refusals import Refusal

OPTIONAL = {"compulsory": False}


def duel(attack, defence, **changes):
    return Story({"a": f"{attack}-1-4 D5"}, {"x": f"1-{defence}-4 D6"}, **changes)


@pytest.mark.parametrize(
    ("attack", "defence", "odds"),
    [(7, 2, "3-1"), (2, 7, "1-4"), (1, 6, "1-6"), (3, 4, "1-2"), (4, 4, "1-1"), (13, 2, "6-1")],
)
def test_odds_round_towards_the_defender(attack, defence, odds):
    assert duel(attack, defence).to_combat().attack("a", "x").events("combat", "odds") == [odds]


def test_seven_to_one_kills_with_no_roll():
    story = duel(14, 2, result="AE").to_combat().attack("a", "x")
    assert (story.where("x"), story.events("combat", "die")) == ("eliminated", [])


def test_below_one_to_six_no_attack_is_made_and_a_unit_forced_into_one_dies():
    story = duel(1, 7).to_combat().make_up("a", "x")
    story.refuses(Resolve(), Refusal.TOO_WEAK)
    assert story.do(Done()).events("eliminated", "unit", "cause") == [("a", "no_attack")]


@pytest.mark.parametrize("ground", ["escarpment", "fortress"])
def test_ground_doubles_a_defence_wherever_the_attacker_stands(ground):
    story = duel(
        8, 2, ground={ground: "D6"} | {"escarpment": "D5 D6" if ground[0] == "e" else "D5"}
    )
    assert story.to_combat().attack("a", "x").events("combat", "attack", "defence") == [(8, 4)]


def test_blinding_weather_shifts_a_column():
    weather = SHIPPED["weather"] | {
        "table": {m: ["sandstorm"] for m in SHIPPED["weather"]["table"]}
    }
    story = duel(6, 2, weather=weather, options={"weather": "sandstorms"})
    assert story.to_combat().attack("a", "x").events("combat", "odds") == ["2-1"]


def test_every_attacker_is_next_to_every_defender():
    story = Story({"a": "2-2-4 D5", "b": "2-2-4 D9"}, {"x": "1-1-6 D6", "y": "1-1-6 D8"})
    story.to_combat().refuses(Commit("a"), Refusal.NO_BATTLE)
    story.do(Engage("x")).refuses(Resolve(), Refusal.NO_BATTLE)
    story.refuses(Commit("b"), Refusal.CANNOT_FIGHT)
    story.do(Commit("a")).refuses(Engage("y"), Refusal.CANNOT_FIGHT)


def test_no_unit_fights_twice():
    armies = {"a": "2-2-4 D5", "b": "2-2-4 D5"}, {"x": "1-1-6 D6", "y": "1-1-6 D6"}
    story = Story(*armies, combat=OPTIONAL).to_combat().attack("a", "x")
    story.do(Engage("y")).refuses(Commit("a"), Refusal.CANNOT_FIGHT)
    story = Story(*armies, combat=OPTIONAL, result="AE").to_combat().attack("a", "x")
    story.refuses(Engage("x"), Refusal.CANNOT_FIGHT)


@pytest.mark.parametrize(("compulsory", "battles"), [(True, 1), (False, 0)])
def test_a_unit_in_an_enemy_zone_attacks_only_if_combat_is_compulsory(compulsory, battles):
    story = duel(2, 2, combat={"compulsory": compulsory}).until(1, "allies")
    assert len(story.events("combat", "odds")) == battles


def test_a_battle_may_leave_out_no_attacker_and_no_defender():
    story = Story({"a": "2-2-4 D5", "b": "2-2-4 D5"}, {"x": "1-1-6 D6"}).to_combat()
    story.make_up("a", "x").refuses(Resolve(), Refusal.LEAVES_UNFOUGHT)
    story = Story({"a": "2-2-4 D5"}, {"x": "1-1-6 D6", "y": "1-1-6 C5"}).to_combat()
    story.make_up("a", "x").refuses(Resolve(), Refusal.LEAVES_UNFOUGHT)
    assert story.do(Engage("y"), Resolve()).events("combat", "odds") == ["1-1"]


@pytest.mark.parametrize(("defence", "allowed"), [(6, True), (7, False)])
def test_a_soak_off_may_go_down_to_one_to_six(defence, allowed):
    axis = {"main": "6-6-4 D5", "soak": "1-1-4 D5"}
    story = Story(axis, {"x": "2-2-6 D6", "y": f"1-{defence}-6 C5"}).to_combat()
    assert (Resolve() in story.make_up("main", "x").game.legal_orders()) == allowed
    if allowed:
        assert story.do(Resolve(), Done()).events("combat", "odds") == ["3-1", "1-6"]


def test_the_referee_divides_what_is_left_so_that_all_fight():
    axis = {"a": "2-2-4 D5", "b": "3-3-4 D7", "c": "4-4-4 D9"}
    story = Story(axis, {"x": "1-1-6 D6", "y": "1-2-6 D8"}, result="AE").until(1, "allies")
    assert story.events("combat", "attack", "defence") == [(2, 1), (7, 2)]


def test_the_referee_drags_no_garrison_into_a_sortie():
    axis = {"garrison": "4-4-4 C6", "a": "2-2-4 D5"}
    allies = {"x": "1-1-6 D6", "y": "1-1-6 D4"}
    story = Story(axis, allies, ground={"fortress": "C6"}, result="AE").to_combat().do(Done())
    assert story.events("eliminated", "unit") == ["a"]
    assert story.events("combat", "attack", "defence") == [(2, 2)]


def test_a_unit_held_back_for_a_fortress_must_attack_it():
    axis = {"a": "2-2-4 D5", "b": "3-3-4 D5"}
    story = Story(axis, {"x": "1-1-6 D6", "y": "1-1-6 D4"}, ground={"fortress": "D4"}, result="AE")
    story.to_combat().attack("a", "x").do(Done())
    assert story.events("combat", "hex") == ["D6", "D4"]


@pytest.mark.parametrize("fortress", ["D5", "D6"])
def test_attacks_into_and_out_of_a_fortress_are_optional(fortress):
    story = duel(2, 2, ground={"fortress": fortress})
    assert story.finish().measures["attacks"] == 0


def test_an_attack_on_a_fortress_fights_the_whole_garrison_in_one_battle_or_more():
    allies, ground = {"x": "4-4-7 D6", "y": "4-4-7 D6"}, {"fortress": "D6"}
    story = Story({"a": "24-7-4 D5"}, allies, ground=ground).to_combat()
    story.make_up("a", "x").refuses(Resolve(), Refusal.LEAVES_UNFOUGHT)
    story = Story({"a": "24-7-4 D5", "b": "4-4-4 D5"}, allies, ground=ground).to_combat()
    assert story.attack("b", "x").do(Done()).events("combat", "odds") == ["1-2", "3-1"]


def test_a_sortie_fights_all_that_are_next_to_the_fortress():
    story = Story({"a": "4-4-4 D5"}, {"x": "1-1-6 D6", "y": "1-1-6 D4"}, ground={"fortress": "D5"})
    story.to_combat().make_up("a", "x").refuses(Resolve(), Refusal.LEAVES_UNFOUGHT)
    assert story.do(Engage("y"), Resolve()).events("combat", "defence") == [2]


@pytest.mark.parametrize(("result", "lost"), [("AE", ["a"]), ("DE", ["x"]), ("EX", ["a", "x"])])
def test_eliminations_and_an_even_exchange(result, lost):
    story = duel(2, 2, result=result).to_combat().attack("a", "x")
    assert story.events("eliminated", "unit") == lost


def test_in_an_exchange_the_stronger_loses_at_least_the_doubled_factors():
    axis = {"a": "3-3-4 D5", "b": "2-2-4 D5", "c": "7-7-4 D5", "idle": "1-1-4 D20"}
    story = Story(axis, {"x": "2-2-6 D6"}, ground={"escarpment": "D6"}, result="EX")
    story.to_combat().attack("a b c", "x").refuses(Lose("idle"), Refusal.NOT_IN_BATTLE)
    story.do(Lose("a")).refuses(Done(), Refusal.WRONG_PHASE)
    assert story.do(Lose("b")).offered("lose", "unit") == set()
    assert story.do(Move("c", "D6")).events("eliminated", "unit") == ["x", "a", "b"]


def test_a_stronger_defender_chooses_his_own_losses_at_their_doubled_worth():
    allies = {"x": "2-2-6 D6", "y": "2-2-6 D6"}
    story = Story({"a": "4-4-4 D5"}, allies, ground={"escarpment": "D6"}, result="EX")
    assert story.to_combat().attack("a", "x y").now == (1, "allies", "combat")
    assert story.do(Lose("y")).events("eliminated", "unit") == ["a", "y"]
    assert story.offered("lose", "unit") == set()


def test_half_the_attack_is_lost_rounded_up():
    axis = {"a": "2-2-4 D5", "b": "1-1-4 D5", "c": "2-2-4 D5"}
    story = Story(axis, {"x": "2-2-6 D6"}, result="half-AE").to_combat().attack("a b c", "x")
    assert story.do(Lose("a")).offered("lose", "unit") == {"b", "c"}
    assert story.do(Lose("b")).offered("lose", "unit") == set()


def test_a_table_can_halve_the_defender():
    table = always("DE") | {"results": {"DE": {"defender": ["halve"]}}}
    story = Story(
        {"a": "4-4-4 D5"}, dict.fromkeys("xy", "1-1-6 D6"), combat={"tables": {"t": table}}
    )
    story.to_combat().attack("a", "x y").do(Lose("x"))
    assert (story.where("y"), story.offered("lose", "unit")) == ("D6", set())


@pytest.mark.parametrize(
    ("result", "routed_by", "side"),
    [("DB2", "winner", "axis"), ("AB2", "winner", "allies"), ("DB2", "owner", "allies")],
)
def test_who_routes_a_retreat(result, routed_by, side):
    story = duel(2, 2, result=result, combat={"routed_by": routed_by})
    assert story.to_combat().attack("a", "x").game.side == side


def test_a_retreat_is_two_hexes_clear_of_zones_to_a_hex_with_room():
    allies = {"x": "1-1-6 D6"} | dict.fromkeys("pqr", "1-1-6 D8")
    story = Story({"a": "2-2-4 D5"}, allies, result="DB2", ground={"escarpment": "C6 D7 E7"})
    story.to_combat().attack("a", "x")
    assert story.offered("move") == {"B5", "B6", "C7", "E8", "F7", "F8"}
    for wrong in ("D7", "D8", "D9", "B4"):
        story.refuses(Move("x", wrong), Refusal.BAD_RETREAT)
    assert story.do(Move("x", "C7")).where("x") == "C7"


@pytest.mark.parametrize(
    ("axis", "at", "ground"),
    [
        ({"a": "2-2-4 D5", "b": "2-2-4 D7"}, "D6", {}),
        ({"a": "2-2-4 D5", "b": "2-2-4 D7"}, "D6", {"fortress": "D6"}),
        ({"a": "2-2-4 D5"}, "D6", {"sea": "C6 D7", "qattara": "E7"}),
        ({"a": "2-2-4 B2"}, "A1", {}),
    ],
    ids=["zones", "surrounded garrison", "sea and Qattara", "edge"],
)
def test_a_unit_with_no_retreat_dies(axis, at, ground):
    story = Story(axis, {"x": f"1-1-6 {at}"}, ground=ground, result="DB2")
    story.to_combat().attack(" ".join(axis), "x")
    assert story.events("eliminated", "unit", "cause") == [("x", "no_retreat")]


@pytest.mark.parametrize("ground", ["escarpment", "fortress"])
def test_the_victors_may_advance_into_an_escarpment_or_fortress(ground):
    axis = dict.fromkeys("abc", "1-1-4 D5") | {"d": "1-1-4 C5"}
    story = Story(axis, {"x": "1-1-6 D6"}, ground={ground: "D6"}).to_combat().attack("a b c d", "x")
    story.refuses(Move("a", "E6"), Refusal.CANNOT_ADVANCE)
    story.do(Move("a", "D6"), Move("b", "D6"), Move("c", "D6"))
    assert [story.where(unit) for unit in "abcd"] == ["D6", "D6", "D6", "C5"]
    assert story.offered("move") == set()


def test_there_is_no_advance_into_clear_ground_or_a_hex_still_held():
    assert duel(4, 2).to_combat().attack("a", "x").offered("move") == set()
    armies = dict.fromkeys("ab", "4-4-4 D5"), dict.fromkeys("xy", "1-1-6 D6")
    story = Story(*armies, ground={"escarpment": "D6"}).to_combat()
    assert story.attack("a", "x").offered("move") == set()
    assert story.attack("b", "y").offered("move") == {"D6"}


def test_an_automatic_victory_opens_the_way_but_its_hex_and_its_victors_are_stopped():
    axis = {"a": "7-7-10 D5", "b": "2-2-6 D3", "Rommel": "leader D5"}
    story = Story(axis, {"x": "1-1-6 D6"}, ground={"sea": "A1-A30 B1-B30 C1-C30 E1-E30"})
    assert "D7" not in story.reach("b")
    story.attack("a", "x").refuses(Move("b", "D6"), Refusal.OVERRUN_HEX)
    story.refuses(Move("a", "D4"), Refusal.HAS_MOVED)
    story.refuses(Escort("a", "D4"), Refusal.NO_LEADER)
    assert story.do(Move("b", "D9")).events("automatic", "attack", "defence") == [(7, 1)]
    assert "D6" in story.until(2).reach("b")


@pytest.mark.parametrize(
    ("attack", "other", "wins"), [(12, "C5", True), (11, "C5", False), (8, "D7", True)]
)
def test_an_automatic_victory_needs_seven_to_one_or_five_surrounded(attack, other, wins):
    story = Story({"a": f"{attack}-1-4 D5", "b": f"2-2-4 {other}"}, {"x": "2-2-6 D6"})
    assert (Resolve() in story.make_up("a b", "x").game.legal_orders()) == wins


def test_less_than_five_to_one_is_never_automatic():
    story = Story({"a": "7-7-4 D5", "b": "2-2-4 D7"}, {"x": "2-2-6 D6"})
    story.refuses(Engage("x"), Refusal.NO_AUTOMATIC_VICTORY)


def test_a_scenario_may_have_no_automatic_victories():
    story = duel(20, 1, combat={"overruns": False, "sure_ratio": 0}, result="AE")
    story.refuses(Engage("x"), Refusal.NO_AUTOMATIC_VICTORY)
    assert story.to_combat().attack("a", "x").events("combat", "odds") == ["6-1"]


def test_an_automatic_victory_can_be_called_off():
    story = duel(7, 1).make_up("a", "x").do(Done())
    assert (story.now, story.where("x")) == ((1, "axis", "movement"), "D6")
    assert story.do(Move("a", "D3")).where("a") == "D3"


@pytest.mark.parametrize(("order", "ends"), [(Move("a", "D6"), "D6"), (Done(), "D5")])
def test_the_victors_may_advance_after_an_automatic_victory(order, ends):
    story = duel(14, 1, ground={"escarpment": "D6"}).attack("a", "x").do(order)
    assert (story.where("a"), story.now) == (ends, (1, "axis", "movement"))
    assert story.do(Done()).game.side == "allies"


def test_an_automatic_victory_in_a_fortress_is_over_the_whole_garrison():
    story = Story({"a": "14-7-4 D5"}, dict.fromkeys("xy", "1-1-6 D6"), ground={"fortress": "D6"})
    story.make_up("a", "x").refuses(Resolve(), Refusal.LEAVES_UNFOUGHT)


def test_an_automatic_victor_fights_no_more_and_an_exploiter_overruns_nobody():
    story = Story(
        {"a": "7-7-4 D5 exploits=true"},
        {"x": "1-1-6 D6", "y": "1-1-6 D4"},
        calendar={"sequence": ["movement", "exploitation", "combat"]},
    )
    story.attack("a", "x").do(Done()).refuses(Engage("y"), Refusal.CANNOT_FIGHT)
    assert story.do(Done()).now == (1, "allies", "movement")
    story = duel(7, 1, calendar={"sequence": ["exploitation", "movement"]})
    story.refuses(Engage("x"), Refusal.NO_AUTOMATIC_VICTORY)


@pytest.mark.parametrize("handicap", [-50, 0, 100])
def test_a_halved_attacker_loses_half_its_own_factors_whatever_the_handicap(handicap):
    table = always("DE") | {"results": {"DE": {"attacker": ["halve"]}}}
    story = Story(
        {"a": "2-2-4 D5", "b": "2-2-4 D5", "c": "2-2-4 C5", "d": "2-2-4 C5"},
        {"x": "4-4-4 D6"},
        combat={"tables": {"t": table}},
        options={"handicap": handicap},
    )
    story.to_combat().attack("a b c d", "x").do(Lose("a"), Lose("b"))
    assert story.offered("lose", "unit") == set()


def test_a_handicap_counts_towards_an_overrun():
    duel(4, 1).refuses(Engage("x"), Refusal.NO_AUTOMATIC_VICTORY)
    assert duel(4, 1, options={"handicap": 100}).attack("a", "x").where("x") == "eliminated"


def test_air_support_counts_towards_an_overrun():
    story = Story(
        {"a": "4-1-4 D5", "wing": '4--4 D3 type="air"'},
        {"x": "1-1-4 D6"},
        forces={"types": {"air": {"fights": False, "support_range": 3}}},
    )
    assert story.attack("a wing", "x").where("x") == "eliminated"
