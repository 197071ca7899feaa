"""The shape of a campaign: victory, coalitions, calendars and theaters."""

import datetime

import pytest
from desert import SUPPLY_UNITS, Story, scenario

import campaign
from campaign.games.operational.orders import Done, Embark, Engage, Land, Move
from campaign.games.operational.refusals import Refusal


def decisive(axis, allies=(), **changes):
    places = [
        {"place": "D5", "decisive": ["axis"], "owner": "allies", "watch": True},
        {"place": "D20", "decisive": ["axis"], "exposed": True},
    ]
    victory = {"objectives": places, "hold_turns": 2, "otherwise": "allies"}
    return Story(axis, allies, victory=victory, **SUPPLY_UNITS, **changes)


@pytest.mark.parametrize("holder", ["1-1-4", "supply", "leader"])
def test_holding_every_decisive_place_for_two_turns_wins(holder):
    story = decisive({"a": "1-1-4 D4", "b": f"{holder} D20"}).until(2).do(Move("a", "D5"))
    result = story.finish()
    assert (result.winner, result.measures["turns"], result.measures["ending"]) == ("axis", 3, 1)
    assert (result.measures["d5_fell"], result.measures["d5_fell_turn"]) == (1, 2)


def test_the_turns_must_run_together():
    story = decisive({"a": "1-1-4 D5", "b": "1-1-4 D20"}).until(2).do(Move("a", "D6"))
    assert story.until(3).do(Move("a", "D5")).finish().measures["turns"] == 4


def test_a_base_in_an_enemy_zone_is_not_held_and_time_wins_for_the_named_side():
    armies = {"a": "1-1-4 D5", "b": "1-1-4 D20"}, {"x": "1-1-6 D21"}
    story = decisive(*armies, combat={"compulsory": False})
    assert story.view.facts["holders"] == {"D5": "axis", "D20": None}
    result = story.finish()
    assert (result.winner, result.measures["turns"], result.measures["ending"]) == ("allies", 6, 0)


@pytest.mark.parametrize(("annihilation", "winner"), [(True, "axis"), (False, "draw")])
def test_killing_every_combat_unit_on_the_board_wins(annihilation, winner):
    allies = {"x": "1-1-6 D6", "late": "4-4-7 D30 turn=5", "Auchinleck": "leader D20"}
    story = Story({"a": "2-2-4 D5"}, allies, victory={"annihilation": annihilation})
    assert story.finish().winner == winner


@pytest.mark.parametrize(
    ("points", "must_occupy", "winner"),
    [(4, False, "axis"), (3, False, "draw"), (2, False, "allies"), (4, True, "allies")],
)
def test_points_decide_if_no_side_is_named(points, must_occupy, winner):
    places = [{"place": "D5", "points": points}, {"place": "D20", "points": 3}]
    victory = {"objectives": places, "must_occupy": must_occupy}
    result = (
        Story({"a": "1-1-4 D5"}, {"x": "1-1-6 D20"}, victory=victory).do(Move("a", "D6")).finish()
    )
    assert (result.winner, result.measures["points:allies"]) == (winner, 3)


def test_a_coalition_s_sides_stack_together_never_fight_and_win_together():
    story = Story(
        {"a": "2-2-4 D4"},
        {"x": "1-1-6 D20"},
        others={"italy": {"i": "2-2-4 D5", "j": "2-2-4 D5", "k": "2-2-4 D6"}},
        sides={"axis": {"coalition": "pact"}, "italy": {"coalition": "pact"}},
        victory={"objectives": [{"place": "D6", "points": 1}]},
    )
    story.do(Move("a", "D5")).refuses(Engage("k"), Refusal.CANNOT_FIGHT)
    story.until(1, "italy").refuses(Move("k", "D5"), Refusal.OVERSTACKED)
    result = story.finish()
    assert (result.winner, result.measures["attacks"]) == ("axis+italy", 0)


def test_sides_with_no_coalition_all_fight_each_other():
    story = Story({"a": "2-2-4 D1"}, {"x": "2-2-6 D5"}, others={"third": {"t": "1-1-4 D6"}})
    assert story.until(1, "third").events("eliminated", "unit") == ["t"]


def turns_of(length, last):
    story = Story(
        {"a": "1-1-4 D5"},
        theaters={"desert": {"map": "desert.toml", "turn": length}},
        calendar={"last": datetime.date(1941, *last)},
    )
    return [e for e in story.finish().events if e.kind == "turn" and e.side == "axis"]


@pytest.mark.parametrize(
    ("length", "last", "dates"),
    [
        ("half-month", (5, 16), "04-01 04-16 05-01 05-16"),
        ("3 days", (4, 9), "04-01 04-04 04-07"),
        ("Week", (4, 15), "04-01 04-08 04-15"),
        ("2 months", (7, 31), "04-01 06-01"),
        ("day", (4, 1), "04-01"),
    ],
)
def test_turn_lengths(length, last, dates):
    assert [f"{turn.date:%m-%d}" for turn in turns_of(length, last)] == dates.split()


def test_hourly_turns():
    turns = [(it.turn, it.date.day, it.time) for it in turns_of("8 hours", (4, 2))]
    assert turns[2:4] == [(3, 1, "16:00"), (4, 2, "00:00")]
    assert len(turns) == 6


TWO_THEATERS = {
    "theaters": {"island": {"map": "desert.toml", "turn": "week"}},
    "forces": {"lanes": [{"sides": ["axis"], "ports": ["desert:D1", "island:D1"], "days": 10}]},
    "victory": {
        "must_occupy": False,
        "objectives": [
            {"place": "desert:D1", "owner": "axis", "port": ["axis"]},
            {"place": "island:D1", "owner": "axis", "port": ["axis"]},
            {"place": "island:D9", "owner": "allies", "points": 5},
        ],
    },
}


def test_two_theaters_keep_their_own_turns_and_a_lane_joins_them():
    story = Story({"a": "1-1-4 desert:D1", "b": "1-1-4 island:D2"}, **TWO_THEATERS)
    story.refuses(Move("b", "island:D3"), Refusal.NOT_ON_BOARD)
    story.refuses(Move("a", "island:D1"), Refusal.OUT_OF_REACH)
    story.do(Embark("a"))
    while "a" not in story.offered("select", "unit"):
        story.do(Done())
    assert (story.view.date.day, story.view.time, story.now[0]) == (15, "island", 3)
    assert story.do(Land("a", "island:D1", "island:D5")).where("a") == "island:D5"
    times = [e.time for e in story.finish().events if e.kind == "turn" and e.side == "axis"]
    assert (times.count("desert"), times.count("island")) == (6, 13)


def test_a_place_is_held_for_turns_of_the_first_theater():
    places = [{"place": "island:D9", "decisive": ["axis"]}]
    changes = TWO_THEATERS | {"victory": {"objectives": places, "hold_turns": 3}, "forces": {}}
    assert Story({"a": "1-1-4 island:D9"}, **changes).finish().events[-1].date.month == 5


def test_the_scripted_commander_takes_the_points_in_a_campaign_of_one_s_own():
    axis = {"a": "6-6-6 island:D2", "b": "6-6-6 island:D2", "c": "2-2-6 desert:D1"}
    mine = scenario(axis, {"x": "1-1-4 island:D9"}, **TWO_THEATERS)
    assert campaign.play(mine).winner == "axis"
    assert (
        campaign.play(mine, policies={"axis": lambda view, orders: orders[-1]}).winner == "allies"
    )


def test_eight_sides_play_hourly_turns_by_either_commander():
    others = {
        f"side{n}": {f"u{n}": f"3-3-4 D{3 * n}", f"v{n}": f"2-2-4 D{3 * n}"} for n in range(3, 9)
    }
    mine = scenario(
        {"a": "3-3-4 D3"},
        {"x": "3-3-4 D6"},
        others=others,
        result="EX",
        theaters={"desert": {"map": "desert.toml", "turn": "hour"}},
        calendar={"last": datetime.date(1941, 4, 1)},
        victory={"objectives": [{"place": "D14", "points": 9}]},
    )
    for name in ("scripted", "random"):
        result = campaign.play(mine, policies=dict.fromkeys(mine.sides, name))
        assert result.measures["turns"] == 24
        assert result.measures["attacks"] > 0


@pytest.mark.parametrize("turn", [1, 3])
def test_weather_from_a_host_takes_hold_in_the_turn_in_which_it_is_fed(turn):
    game = campaign.Game(campaign.load("red-guard").vary(weather="none"), seed=1)
    while (view := game.view("usa")).facts["turn"] < turn or view.phase != "movement":
        game.step()
    game.feed(campaign.SetWeather("snow", 1))
    snows = [e.date for e in game.finish().events if e.kind == "weather" and e.condition == "snow"]
    assert snows == [view.date]
