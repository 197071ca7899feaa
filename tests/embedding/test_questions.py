"""Observing a game, and asking it why."""

import itertools
import random
import xml.etree.ElementTree as ET

import pytest

import campaign
from campaign import CampaignError

_ROLLS = ("combat", "attack")


def test_a_listener_hears_each_event_once_and_in_order(scenario):
    game, heard, rolls = campaign.Game(scenario), [], []
    game.subscribe(heard.append)
    kind = next(e.kind for e in game.fork().finish().events if e.kind in _ROLLS)
    stop = game.subscribe(lambda event: (rolls.append(event), stop()), kind)
    events = game.finish().events
    assert tuple(heard) == events
    assert rolls == [event for event in events if event.kind == kind][:1]


def test_a_listener_may_look_at_the_game_and_play_others(load):
    scenario = load("fredericksburg")
    game, seen = campaign.Game(scenario, seed=1), []

    def look(event):
        seen.append(game.view("union").weather == event.condition)
        campaign.Game(scenario, seed=2).step()

    game.subscribe(look, "weather")
    assert game.finish().events == campaign.play(scenario, seed=1).events
    assert seen
    assert all(seen)


def test_an_unknown_kind_of_event_names_the_nearest(load):
    with pytest.raises(CampaignError, match='"combat"'):
        campaign.Game(load("fredericksburg")).subscribe(print, "combta")


def test_the_frame_has_a_row_for_each_event(scenario):
    result = campaign.play(scenario)
    for row, event in zip(result.frame.iter_rows(named=True), result.events, strict=True):
        assert {**row, "date": row["date"].isoformat()}.items() >= event.to_dict().items()


def test_the_board_carries_the_position(scenario, midway):
    game = midway(scenario)
    view = game.view(game.side)
    boards = [game.board(game.side, name) for name in scenario.ruleset.boards]
    placed = [unit for board in boards for _, units in board.nodes("units") for unit in units]
    assert sorted(u.id for u in placed) == sorted(u.id for u in view.units.values() if u.hex)
    for area, factors in view.facts.get("factors", {}).items():
        assert [board.nodes[area]["factors"] for board in boards if area in board] == [factors]
    assert all(
        "units" not in node for it in scenario.ruleset.boards.values() for node in it.nodes.values()
    )


def test_a_position_draws_as_svg(scenario, midway):
    assert ET.fromstring(midway(scenario)._repr_svg_()).tag.endswith("svg")


@pytest.mark.parametrize("name", ["fredericksburg", "afrika-korps"])
def test_a_line_of_supply_is_a_path_or_is_cut_by_the_enemy(load, name):
    scenario, answers = load(name), set()
    (board,) = scenario.ruleset.boards.values()
    for run in range(4):
        game = campaign.Game(scenario, seed=6, run=run)
        for step in itertools.takewhile(lambda _, game=game: not game.done, itertools.count()):
            game.step()
            units = [] if step % 23 else game.view(scenario.sides[1]).units.values()
            for unit in [unit for unit in units if unit.hex][::3]:
                line = game.explain_supply(unit.id)
                answers.add((line.supplied, bool(line.cut_by)))
                assert line.path[:1] == (unit.hex,) * line.supplied
                assert all(board.has_edge(*step) for step in itertools.pairwise(line.path))
                enemy = {other.hex for other in units if other.side != unit.side}
                assert all(enemy & {hex_, *board[hex_]} for hex_ in line.cut_by)
        assert game.finish().events == campaign.play(scenario, seed=6, run=run).events
    assert answers >= {(True, False), (False, True)}


def test_a_surrounded_unit_is_cut_off_by_its_six_neighbours(load):
    game = campaign.Game(load("fredericksburg"), seed=1, run=7)
    while not (cut := [e for e in game.events[-30:] if e.kind == "supply" and not e.supplied]):
        game.step()
    unit = game.view("confederate").units[cut[-1].unit]
    assert set(game.explain_supply(unit.id).cut_by) == set(game.board("union")[unit.hex])


def test_the_answer_agrees_with_the_supply_check(load):
    scenario = load("fredericksburg").vary(supply_range=1)
    game, answers = campaign.Game(scenario, seed=1), {}

    def ask(event):
        answers.setdefault(event.unit, (event.supplied, game.explain_supply(event.unit).supplied))

    game.subscribe(
        lambda event: game.view(event.side).units[event.unit].hex and ask(event), "supply"
    )
    game.finish()
    assert len(answers) > 5
    assert all(logged == explained for logged, explained in answers.values())


def test_an_attack_is_explained_as_it_is_then_fought(scenario):
    explained, rng = 0, random.Random(1)
    for run in range(30):
        game = campaign.Game(scenario, seed=8, run=run)
        while not game.done and explained < 5:
            if game.view(game.side).phase not in ("combat", "attacks"):
                game.step()
                continue
            orders = [order for order in game.legal_orders() if order.kind != "done"]
            order = rng.choice(orders or game.legal_orders())
            fights = order.kind in ("resolve", "attack")
            odds = fights and game.explain_attack(*[order] * (order.kind == "attack"))
            before = len(game.events) if fights else 0
            game.apply(order)
            if odds and odds.column:
                roll = next(event for event in game.events[before:] if event.kind in _ROLLS)
                assert (roll.attack, roll.defence) == (odds.attack, odds.defence)
                assert (roll.odds, sum(odds.chances.values())) == (odds.column, 1)
                assert odds.chances[roll.result] > 0
                assert odds.attack <= sum(odds.attackers.values()) < odds.attack + 1
                explained += 1
    assert explained == 5


@pytest.mark.parametrize(
    ("name", "ask", "message"),
    [
        ("fredericksburg", lambda game: game.explain_supply("Hancok"), '"Hancock"'),
        ("fredericksburg", lambda game: game.explain_supply("Jackson"), "not on the board"),
        ("fredericksburg", lambda game: game.explain_attack(), "no attack is being made up"),
        ("afrika-korps", lambda game: game.explain_attack(), "no attack is being made up"),
        ("origins", lambda game: game.explain_attack(), "give the Attack"),
        ("origins", lambda game: game.explain_supply("x"), "no lines of supply"),
        ("origins", lambda game: game.board("germany", "asia"), "board"),
        ("origins", lambda game: game.finished, "env"),
    ],
)
def test_a_question_without_an_answer_is_refused(load, name, ask, message):
    with pytest.raises(CampaignError, match=message):
        ask(campaign.Game(load(name)))
