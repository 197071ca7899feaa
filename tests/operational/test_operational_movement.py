"""Movement: allowances, ground, the road, zones, stacking and leaders."""

import random

import pytest
from desert import ROWS, SHIPPED, WIDTH, Story, desert, hexes, write

from campaign.files.maps import load_map
from campaign.games.operational.orders import Done, Escort, Move, Select
from campaign.games.operational.refusals import Refusal

ROAD = {"roads": ["D1-D30"]}


def test_a_unit_moves_a_hex_a_point_once_a_turn():
    story = Story({"a": "2-2-4 D5"})
    story.refuses(Move("a", "D10"), Refusal.OUT_OF_REACH)
    story.do(Move("a", "D9")).refuses(Move("a", "D8"), Refusal.HAS_MOVED)
    assert story.until(2).do(Move("a", "D13")).where("a") == "D13"


def test_a_side_moves_only_its_own_units_and_one_at_a_time():
    story = Story({"a": "2-2-4 D5", "b": "2-2-4 D5"}, {"x": "1-1-6 D20"})
    story.refuses(Move("x", "D19"), Refusal.NOT_YOURS)
    story.do(Select("a")).refuses(Move("b", "D6"), Refusal.OTHER_SELECTED)
    story.do(Done()).refuses(Move("a", "D6"), Refusal.HAS_MOVED)


def test_ground_can_cost_more():
    story = Story({"a": "2-2-3 D5", "b": "2-2-2 D5"}, ground={"dune": "D6"})
    assert "D6" in story.reach("a")
    assert "D6" not in story.reach("b")


@pytest.mark.parametrize("barrier", ["qattara", "sea"])
def test_qattara_and_the_sea_are_impassable(barrier):
    story = Story({"a": "2-2-12 D5"}, ground={barrier: "A7 B7 C7 D7 E7 F7 G7"})
    assert max(int(label[1:]) for label in story.reach("a")) == 6


def test_a_closed_hexside_stops_a_step_and_a_zone():
    story = Story({"a": "2-2-1 D5"}, {"x": "1-1-6 C4"}, ground={"closed": ["D5/D6", "C4/D5"]})
    assert story.reach("a") == {"C5", "D4", "E5", "E6"}
    assert story.do(Done()).now == (1, "allies", "movement")


def test_entering_an_escarpment_ends_the_move_and_leaving_is_free():
    story = Story({"a": "2-2-6 D5"}, ground={"escarpment": "A7 B7 C7 D7 E7 F7 G7"})
    assert max(int(label[1:]) for label in story.reach("a")) == 7
    assert "D13" in story.do(Move("a", "D7")).until(2).reach("a")


def test_the_road_gives_ten_more_hexes_along_it():
    reach = Story({"a": "2-2-4 D1"}, ground=ROAD).reach("a")
    assert "D15" in reach
    assert "D16" not in reach


def test_the_road_bonus_mixes_with_other_steps():
    reach = Story({"a": "2-2-4 B1"}, ground=ROAD).reach("a")
    assert {"D15", "F15"} <= reach
    assert not {"D16", "G15", "F16"} & reach


def test_the_bonus_is_for_road_hexsides_only():
    reach = Story({"a": "2-2-1 D1"}, ground={"roads": ["D1-D4", "D5-D7", "D8-D9"]}).reach("a")
    assert "D7" in reach
    assert "D8" not in reach


def test_the_road_crosses_an_escarpment():
    story = Story({"a": "2-2-4 D1"}, ground=ROAD | {"escarpment": "A7 B7 C7 D7 E7 F7 G7"})
    assert "D15" in story.reach("a")


def test_one_step_off_the_road_on_to_or_off_its_escarpment_and_not_both():
    ground = {"roads": ["C7 D7"], "escarpment": "C7 D7", "sea": "A7 B7 E7 F7 G7"}
    story = Story({"below": "2-2-6 D5", "above": "2-2-6 C7"}, ground=ground)
    assert max(int(label[1:]) for label in story.reach("below")) == 7
    assert "D13" in story.reach("above")


def test_a_unit_stops_in_an_enemy_zone_and_never_enters_his_hex():
    ground = {"sea": "A1-A30 B1-B30 C1-C6 C8-C30 E1-E30"}
    story = Story({"a": "2-2-9 D5"}, {"x": "1-1-6 C7"}, ground=ground)
    assert story.reach("a") == set(hexes("D1-D4 D6 D7"))


@pytest.mark.parametrize(("zones", "slips"), [("stop and hold", False), ("stop", True)])
def test_whether_a_unit_may_step_round_one_enemy(zones, slips):
    story = Story({"a": "2-2-1 D5"}, {"x": "1-1-6 D6"}, movement={"zones": zones})
    assert story.reach("a") == {"C4", "D4", "E5"} | ({"C5", "E6"} if slips else set())


def test_a_unit_may_leave_a_zone_and_come_back_or_step_into_another_unit_s():
    story = Story({"a": "2-2-2 D5"}, {"x": "1-1-6 D6", "y": "1-1-6 D3"})
    assert {"C5", "E6", "D4"} <= story.reach("a")


def test_a_fortress_has_no_zone_and_feels_none():
    lane = {"sea": "A1-A30 B1-B30 C1-C6 C8-C30 E1-E30"}
    garrisoned = Story({"a": "2-2-9 D5"}, {"x": "1-1-6 C7"}, ground=lane | {"fortress": "C7"})
    assert "D14" in garrisoned.reach("a")
    passing = Story({"a": "2-2-9 D5"}, {"x": "1-1-6 C7"}, ground=lane | {"fortress": "D7"})
    assert max(int(label[1:]) for label in passing.reach("a")) == 8


def test_with_no_zones_neither_moves_nor_retreats_feel_any():
    story = Story(
        {"a": "2-2-9 D5", "b": "2-2-9 D7", "c": "2-2-9 D4"},
        {"x": "1-1-6 D6"},
        movement={"zones": "none"},
        combat={"compulsory": False},
        result="DB2",
    )
    assert {"C5", "D11"} <= story.reach("a")
    assert "B5" in story.to_combat().attack("a b", "x").offered("move")


def test_three_combat_units_stack_and_others_pass_through_or_are_free():
    stack = dict.fromkeys("bcd", "1-1-4 D6")
    story = Story({"a": "2-2-2 D5", "Rommel": "leader D5", **stack})
    story.refuses(Move("a", "D6"), Refusal.OVERSTACKED)
    story.do(Move("Rommel", "D6"))
    assert "D7" in story.reach("a")
    assert story.do(Move("b", "D7"), Move("a", "D6")).where("a") == "D6"


def test_a_starting_stack_that_is_left_too_big_is_spread_out():
    story = Story(dict.fromkeys("abcde", "1-1-4 D5")).do(Done())
    assert [story.where(unit) for unit in "abcde"].count("D5") == 3
    assert set(story.events("push", "to")) <= {"D4", "D6", "C4", "C5", "E5", "E6"}


def test_rommel_takes_a_unit_two_hexes_further_once_a_turn():
    story = Story({"a": "2-2-4 D5", "Rommel": "leader D5"})
    story.refuses(Escort("a", "D8"), Refusal.OUT_OF_REACH)
    story.do(Escort("a", "D7")).refuses(Escort("a", "D8"), Refusal.NO_LEADER)
    assert story.where("Rommel") == "D7"
    assert story.do(Move("a", "D11")).where("a") == "D11"


def test_rommel_must_be_with_the_unit_and_spends_his_own_points():
    story = Story({"a": "2-2-4 D8", "b": "2-2-4 D14", "Rommel": "leader D1"})
    story.do(Move("a", "D12")).refuses(Escort("a", "D13"), Refusal.NO_LEADER)
    story.do(Move("Rommel", "D12")).refuses(Escort("a", "D14"), Refusal.OUT_OF_REACH)
    story.do(Escort("a", "D13")).refuses(Move("Rommel", "D14"), Refusal.OUT_OF_REACH)


def test_rommel_s_hexes_add_to_the_road_s_and_he_helps_several_units():
    story = Story({"a": "2-2-4 D1", "b": "2-2-4 D17", "Rommel": "leader D1"}, ground=ROAD)
    story.do(Move("a", "D15"), Move("Rommel", "D15"), Escort("a", "D17"), Escort("b", "D19"))
    assert [story.where(unit) for unit in ("a", "b", "Rommel")] == ["D17", "D19", "D19"]


def test_rommel_cannot_take_on_a_unit_that_has_been_stopped():
    story = Story({"a": "2-2-4 D5", "Rommel": "leader D7"}, ground={"escarpment": "D7"})
    story.do(Move("a", "D7")).refuses(Escort("a", "D8"), Refusal.NO_LEADER)


@pytest.mark.parametrize("first", [[], [Select("a")]])
def test_a_unit_is_not_stopped_if_a_longer_way_by_the_road_was_open(first):
    ground = {"roads": ["D7 D8", "C7 B7"], "escarpment": "D7 C7"}
    story = Story(
        {"a": "2-2-4 C7", "Rommel": "leader D7"}, ground=ground, movement={"road_bonus": 0}
    )
    assert story.do(*first, Move("a", "D7"), Escort("a", "D8")).where("a") == "D8"


def test_rommel_has_no_zone_and_caught_alone_goes_to_the_nearest_unit():
    axis = {"near": "2-2-4 D15", "far": "2-2-4 D25", "Rommel": "leader D7"}
    story = Story(axis, {"x": "1-1-6 D4"}).until(1, "allies")
    assert "D10" in story.reach("x")
    assert story.do(Move("x", "D6")).where("Rommel") == "D15"


def test_only_units_that_exploit_move_again_after_combat():
    story = Story(
        {"tank": "7-7-4 D5 exploits=true", "foot": "2-2-4 D5"},
        calendar={"sequence": ["movement", "combat", "exploitation"]},
    )
    story.do(Move("tank", "D9")).until(1, "axis", "exploitation")
    story.refuses(Move("foot", "D6"), Refusal.HAS_MOVED)
    assert story.do(Move("tank", "D13")).where("tank") == "D13"


@pytest.mark.parametrize(
    ("effect", "on_road", "off_road"),
    [("slows", "D9", "A4"), ("mud", "D16", "A3"), ("washes_out_roads", "D6", "A6")],
)
def test_weather_hinders_movement(effect, on_road, off_road):
    weather = {
        "provenance": "reconstructed",
        "conditions": {"clear": {}, "foul": {"today": [effect]}},
        "table": {month: ["foul"] for month in SHIPPED["weather"]["table"]},
    }
    story = Story({"a": "2-2-5 D1", "b": "2-2-5 A1"}, ground={"roads": ["D1-D30"]}, weather=weather)
    assert max((h for h in story.reach("a") if h[0] == "D"), key=lambda h: int(h[1:])) == on_road
    assert max((h for h in story.reach("b") if h[0] == "A"), key=lambda h: int(h[1:])) == off_road


def test_the_longest_move_over_a_web_of_roads_can_be_listed():
    rows = [f"{row}1-{row}{WIDTH}" for row in ROWS]
    columns = [" ".join(f"{row}{n}" for row in ROWS) for n in range(1, WIDTH + 1)]
    story = Story(
        {"a": "1-1-120 D5"}, ground={"roads": rows + columns}, movement={"road_bonus": 120}
    )
    assert len(story.reach("a")) == len(ROWS) * WIDTH - 1


def slow_reach(board, start, points, bonus, enemies):
    """Try every way of paying for every step."""
    terrain = dict(board.nodes(data="terrain"))
    road = {label for a, b, on in board.edges(data="road") if on for label in (a, b)}
    zones = [
        {near for near in board[enemy] if terrain[near] != "fortress"}
        for enemy in enemies
        if terrain[enemy] != "fortress"
    ]
    ends, seen, ways = set(), set(), [(start, points, bonus, 0)]
    while ways:
        here, left, extra, scrambles = ways.pop()
        for there in board[here]:
            if terrain[there] == "sea" or there in enemies:
                continue
            if any(here in zone and there in zone for zone in zones):
                continue
            halted, steps = any(there in zone for zone in zones), scrambles
            if board.edges[here, there]["road"]:
                payments = [(left - 1, extra), (left, extra - 1)]
            else:
                payments = [(left - (3 if terrain[there] == "dune" else 1), extra)]
                steps += terrain[here] == "escarpment" and here in road
                if steps > 1:
                    continue
                if terrain[there] == "escarpment":
                    halted |= steps > 0 or there not in road
                    steps += 1
            for paid in payments:
                way = (there, *paid, steps)
                if min(paid) >= 0:
                    ends.add(there)
                    if not halted and way not in seen:
                        seen.add(way)
                        ways.append(way)
    return ends - {start}


def winding_road(chance):
    row, number, labels = chance.randrange(7), 1, []
    while number <= WIDTH:
        labels.append(f"{ROWS[row]}{number}")
        down, along = chance.choice([(0, 1), (0, 1), (1, 1), (-1, 0)])
        if not 0 <= row + down < len(ROWS):
            down, along = 0, 1
        row, number = row + down, number + along
    return " ".join(labels)


@pytest.mark.parametrize("seed", range(30))
def test_reach_is_what_trying_every_way_finds(seed, tmp_path):
    chance = random.Random(seed)
    labels = chance.sample([f"{r}{n}" for r in ROWS for n in range(1, WIDTH + 1)], 100)
    starts, enemies = labels[:4], labels[4:9]
    ground = {
        "escarpment": " ".join(labels[3:5] + labels[10:65]),
        "fortress": " ".join(labels[8:10] + labels[65:68]),
        "dune": " ".join(labels[68:85]),
        "sea": " ".join(labels[85:]),
        "roads": [winding_road(chance), winding_road(chance)],
    }
    board = load_map(write(tmp_path / "map.toml", desert(**ground)))
    points, bonus = {start: chance.randint(1, 8) for start in starts}, chance.choice([0, 3, 10])
    story = Story(
        {start: f"1-1-{points[start]} {start}" for start in starts},
        {enemy: f"1-1-1 {enemy}" for enemy in enemies},
        ground=ground,
        movement={"road_bonus": bonus},
    )
    for start in starts:
        expected = slow_reach(board, start, points[start], bonus, enemies)
        assert story.reach(start) == expected
        # A move given outright is checked by a narrower search.
        for label in chance.sample(sorted(expected), min(8, len(expected))):
            story.game.fork().apply(Move(start, label))
