"""The PettingZoo environment plays the engine's own games, and shows only what a side may see."""

import datetime
import importlib
import random
import sys

import attrs
import numpy as np
import pytest

pytest.importorskip("pettingzoo")

from pettingzoo.test import api_test, render_test, seed_test

import campaign
from campaign import CampaignError, IllegalOrderError
from campaign.adapters.facts import Fact
from campaign.adapters.parts import leaves
from campaign.adapters.pettingzoo import CampaignEnv
from campaign.catalog import shipped
from campaign.engine.codes import Names
from campaign.games.fredericksburg.orders import Announce, Hide, Move, Select
from campaign.games.origins.orders import Done, Place

# The agents keep their sides' names, which PettingZoo would rather have numbered.
pytestmark = pytest.mark.filterwarnings("ignore:We recommend agents to be named")


@pytest.fixture(scope="module", params=shipped())
def env(request):
    return CampaignEnv(request.param, render_mode="ansi")


def started(scenario, **settings):
    env = CampaignEnv(scenario, **settings)
    env.reset(seed=1)
    return env


def legal(env):
    return np.flatnonzero(env.last()[0]["action_mask"]).tolist()


def give(env, order):
    for action in env.actions_for(order):
        env.step(action)


def parts(env, agent):
    return env.unpack(env.observe(agent)["observation"])


def marked(env, agent, name):
    """The labels and value of each cell of a part that is not zero."""
    part, axes = parts(env, agent)[name], env.labels[name]
    cells = map(tuple, np.argwhere(part))
    return {tuple(axis[n] for axis, n in zip(axes, c, strict=True)): part[c] for c in cells}


def play_out(env, choose=None):
    """Each agent's reward, after random actions to the end."""
    choose, rewards = choose or random.Random(1).choice, {}
    for agent in env.agent_iter():
        _, rewards[agent], over, _, _ = env.last(observe=False)
        env.step(None if over else choose(legal(env)))
    return rewards


def test_pettingzoo_s_api_test(env):
    api_test(env, num_cycles=150)


def test_pettingzoo_s_seed_test(env):
    seed_test(lambda: CampaignEnv(env.scenario), num_cycles=100)


def test_pettingzoo_s_render_test():
    render_test(lambda render_mode: CampaignEnv("origins", render_mode=render_mode))


def test_the_masks_open_the_legal_orders_and_no_others(env):
    """The oracle spells out every legal order, and looks for the first word in which they part."""
    env.reset(seed=2)
    twin, rng = campaign.Game(env.scenario, seed=2), random.Random(2)
    for _ in range(150):
        while len(orders := list(twin.legal_orders())) == 1:
            twin.apply(orders[0])
        if twin.done:
            break
        assert env.agent_selection == twin.side
        order = rng.choice(orders)
        left = [(each.kind, *map(str, attrs.astuple(each))) for each in orders]
        for place, word in enumerate(left[orders.index(order)]):
            if len(words := {each[place] for each in left}) > 1:
                actions = {env.actions[action].word: action for action in legal(env)}
                assert set(actions) == words
                left = [each for each in left if each[place] == word]
                assert env.order_for(actions[word]) == (order if len(set(left)) == 1 else None)
                env.step(actions[word])
        twin.apply(order)
    assert env.game.events[: len(twin.events)] == twin.events


def test_an_observation_holds_the_view_throughout_a_campaign(env):
    """The scripted commanders reach battles, sieges and wars that random agents seldom do."""
    game, facts_met = campaign.Game(env.scenario, seed=1), set()
    _, columns = env.labels["units"]
    while not game.done:
        view = game.view(game.side)
        seen = env.unpack(env._observer.encode(view))
        for name, value in view.facts.items():
            part, axes = seen[f"facts:{name}"], env.labels[f"facts:{name}"]
            assert part.sum() == sum(number for _, number in leaves(value))
            facts_met |= {name} if part.any() else set()
            if isinstance(value, tuple):
                assert {axes[0][row] for row in np.flatnonzero(part)} == set(value)
        hexes = seen["units"][:, columns.index("hex")].astype(int).tolist()
        units = zip(env.labels["units"][0], hexes, strict=True)
        placed = [unit for unit in view.units.values() if unit.hex]
        assert {u: env.ground.hexes[n] for u, n in units if n >= 0} == {u.id: u.hex for u in placed}
        assert seen["strength"].sum() == sum(unit.strength for unit in placed)
        game.step()
    assert len(facts_met) >= 2


def test_an_observation_shows_a_move_as_it_is_made():
    env = started("fredericksburg")
    env.step(env.actions.number("kind", "select"))
    assert marked(env, "union", "draft") == {("kind select",): 1}
    assert marked(env, "confederate", "draft") == {}
    assert not env.observe("confederate")["action_mask"].any()
    give(env, Select("Hancock"))
    assert marked(env, "union", "previous") == {("kind select",): 1, ("unit Hancock",): 1}
    assert marked(env, "confederate", "previous") == {}
    give(env, Move("Hancock", "JJ19"))
    strength = env.game.view("union").units["Hancock"].strength
    node = next(iter(env.scenario.ruleset.boards.values())).nodes["JJ19"]
    row = {c: n for (unit, c), n in marked(env, "union", "units").items() if unit == "Hancock"}
    place = {"hex": env.ground.hexes.index("JJ19"), "q": node["q"], "r": node["r"], "board": 1}
    assert row == {"seen": 1, "own": 1, "strength": strength, "fitness": 1, **place}
    assert marked(env, "confederate", "strength")["JJ19", "union"] == strength
    assert marked(env, "confederate", "counters")["JJ19", "union"] == 1
    assert marked(env, "confederate", "side") == {("confederate",): 1}
    assert marked(env, "union", "phase") == {("deployment",): 1}


def test_an_observation_shows_factors_and_markers_by_area_and_power():
    env = started("origins")
    for _ in range(5):
        give(env, Place("Japan"))
    factors = marked(env, "china", "facts:factors")
    assert (factors["Japan", "us"], factors["Japan", "japan"]) == (5, 10)
    while env.game.view("us").date < datetime.date(1933, 1, 1):
        give(env, Done())
    assert marked(env, "china", "facts:understandings") == {("Japan", "us"): 1}
    assert parts(env, "china")["date"] == pytest.approx(1 / 9)


def test_hidden_units_show_only_to_their_own_side():
    """Both armies wait for Jackson. Then the Union starts a battle, and a unit hides with him."""
    env = started("fredericksburg", render_mode="ansi")
    while not env.game.view("union").facts["hidden_stacks"]:
        give(env, towards_hiding(env.game.view(env.agent_selection), env.game.legal_orders()))
    (unit,) = [unit for unit in env.game.view("confederate").units.values() if unit.hidden]
    assert marked(env, "confederate", "units")[unit.id, "hidden"] == 1
    row = {c: n for (id_, c), n in marked(env, "union", "units").items() if id_ == unit.id}
    assert row == {"hex": -1}
    own, other = (marked(env, side, "counters") for side in ("confederate", "union"))
    assert (own[unit.hex, "confederate"], other[unit.hex, "confederate"]) == (2, 1)
    assert marked(env, "union", "facts:hidden_stacks") == {(unit.hex,): 1}
    while env.agent_selection != "union":
        give(env, Done())
    assert "Jackson (" in env.render()
    assert f" {unit.id} (" not in env.render()


def test_unseen_units_and_cargo_show_only_to_their_own_side():
    env = started("ice-war", policies={"esa": "scripted"})
    for seed in range(20):
        env.reset(seed=seed)
        give(env, env.game.legal_orders()[0])  # With no unit, the US would not be asked again.
        give(env, env.game.legal_orders()[-1])
        if units := [u for u in env.game.view("esa").units.values() if u.pile == "aboard"]:
            break
    assert units
    own = env.unpack(env._observer.encode(env.game.view("esa")))
    ids, columns = env.labels["units"]
    assert own["units"][:, columns.index("aboard")].sum() == len(units) == own["facts:cargo"].sum()
    seen = parts(env, "us")
    assert not seen["units"][[ids.index(unit.id) for unit in units], columns.index("seen")].any()
    assert not seen["facts:cargo"].any()
    raiders = [u for u in env.game.view("esa").units.values() if u.hex and u.side == "esa"]
    spotted = sum(not unit.hidden for unit in raiders)
    assert seen["counters"][:, env.scenario.sides.index("esa")].sum() == spotted < len(raiders)


def test_a_side_that_is_led_is_never_asked_and_shares_the_reward():
    env = started("red-guard", policies=dict.fromkeys(["pal", "sau", "usa", "esc"], "scripted"))
    assert env.result
    assert play_out(env) == {"canada": 2 * env.result.measures["win:canada"] - 1}


def towards_hiding(view, orders):
    deployed = ("Jackson", "Early", "Hancock") if view.phase == "deployment" else ()
    wanted = [Select(unit) for unit in deployed]
    if all(view.units[unit].hex for unit in ("Jackson", "Early")):
        wanted += [Announce(), Hide("Early")]
    return next((order for order in orders if order in wanted or order.kind == "move"), Done())


def test_an_observation_is_the_caller_s_to_change():
    env = started("origins")
    env.observe("us")["observation"][:] = 7
    assert marked(env, "us", "side") == {("us",): 1}


def test_a_batch_of_observations_unpacks():
    env = started("origins-europe")
    batch = np.stack([env.observe(agent)["observation"] for agent in env.agents])
    assert (env.unpack(batch)["side"] == np.eye(5)).all()
    with pytest.raises(CampaignError, match='under "observation"'):
        env.unpack(env.observe("us"))


@pytest.mark.parametrize(("opening", "later"), [(0, "a"), ((), ("z",)), ((), 3), ({}, {"a": "z"})])
def test_a_fact_that_does_not_fit_is_refused(opening, later):
    fact = Fact("odd", opening, Names(area=["a", "b"]), ["red"])
    with pytest.raises(CampaignError, match='the fact "odd" has no cell'):
        fact.write(later, np.zeros([len(axis) for axis in fact.axes]))


@pytest.mark.parametrize("name", ["fredericksburg", "afrika-korps"])
def test_the_ground_is_the_map(name):
    env = CampaignEnv(name)
    ground, (board,) = env.ground, env.scenario.ruleset.boards.values()
    roads = ground.hexsides[..., ground.hexside_labels.index("road")]
    for number, label in enumerate(ground.hexes):
        terrain = ground.terrain_labels.index(f"terrain:{board.nodes[label]['terrain']}")
        assert ground.terrain[number, terrain] == 1
        around = zip(ground.neighbours[number], roads[number], strict=True)
        assert {ground.hexes[n]: road for n, road in around if n >= 0} == {
            other: edge["road"] for other, edge in board[label].items()
        }
    (plane,) = ground.planes(np.arange(1, len(board) + 1))
    ((r, q),) = np.argwhere(plane == 501)
    assert set(ground.neighbours[500] + 1) <= set(plane[r - 1 : r + 2, q - 1 : q + 2].flat)


def test_variants_of_the_weather_and_supply_share_their_spaces():
    scenario = campaign.load("fredericksburg")
    one, other = CampaignEnv(scenario), CampaignEnv(scenario.vary(weather="none", supply="none"))
    assert (one.actions, one.labels) == (other.actions, other.labels)


def test_each_joint_winner_is_rewarded():
    """With five players Germany and Japan win together, and here only they take any action."""
    scenario = campaign.load("origins").vary(players=5)
    env = started(scenario, policies={"japan": "scripted"})
    rewards = play_out(env, lambda _: env.actions.number("kind", "done"))
    assert env.result.winner == "germany+japan"
    assert rewards == {side: 1 if side == "germany" else -1 for side in env.possible_agents}


def test_a_draw_rewards_nobody(monkeypatch):
    scenario = campaign.load("origins-europe").vary()
    monkeypatch.setitem(vars(scenario), "setup", attrs.evolve(scenario.setup, score=nobody_wins))
    assert play_out(started(scenario)) == dict.fromkeys(scenario.sides, 0)


def nobody_wins(_position):
    return [], {}


def test_policies_play_the_other_sides_as_they_do_in_a_game(env):
    def last(view, orders):
        return orders[-1]

    agent, python, *others = env.scenario.sides
    policies = dict.fromkeys(others, "random") | {python: last if others else "scripted"}
    env = started(env.scenario, policies=policies, render_mode="ansi")
    assert env.agents == [agent]
    while not env.result:
        give(env, env.game.legal_orders()[-1])
    expected = campaign.play(env.scenario, seed=1, policies={agent: last, **policies})
    assert env.result.events == expected.events
    observation, reward, over, cut_short, info = env.last()
    assert (over, cut_short) == (True, False)
    assert reward == (expected.winner != "draw") * (2 * expected.measures[f"win:{agent}"] - 1)
    assert info == {"winner": expected.winner, "measures": expected.measures}
    assert not observation["action_mask"].any()
    assert env.render().splitlines()[-1].startswith(("Winner", "The campaign is a draw"))
    with pytest.raises(IllegalOrderError, match="must be None"):
        env.step(0)
    env.step(None)
    with pytest.raises(CampaignError, match="call reset"):
        env.step(None)


def test_successive_resets_play_successive_runs():
    env = CampaignEnv("origins-europe", policies=dict.fromkeys(["france", "germany"], "scripted"))

    def played(**arguments):
        env.reset(**arguments)
        play_out(env, min)
        return env.result.seed, env.result.run, env.result.events

    first, second, again = played(seed=5), played(), played(seed=5)
    assert (first[:2], second[:2]) == ((5, 0), (5, 1))
    assert first == again
    assert first[2] != second[2]
    assert played(seed=5, options={"run": 1}) == second
    with pytest.raises(CampaignError, match="seed must be"):
        env.reset(seed=-1)
    assert played()[:2] == (5, 2)


def test_environments_that_were_never_seeded_differ():
    envs = [CampaignEnv("origins-europe") for _ in range(2)]
    for env in envs:
        env.reset()
    assert len({env.game.fork().finish().seed for env in envs}) == 2


@pytest.mark.parametrize("action", [0, -1, 10**6, 1.0, True, None, "done", np.array([1, 2])])
def test_an_illegal_action_raises_and_changes_nothing(action):
    env = started("origins")
    env.step(np.array(env.actions.number("kind", "place")))
    before, events = env.observe("us"), env.game.events
    with pytest.raises(IllegalOrderError, match=r'^us: .*(must be a whole|"area" for place)'):
        env.step(action)
    assert all((env.observe("us")[key] == before[key]).all() for key in before)
    assert env.game.events == events


@pytest.mark.parametrize("order", [Place("Japan", 5), Place("Poland"), "done"])
def test_an_order_that_is_not_listed_has_no_actions(order):
    with pytest.raises(IllegalOrderError):
        started("origins").actions_for(order)


def test_the_text_shows_the_position_and_the_question():
    env = started("origins", render_mode="ansi")
    env.step(env.actions.number("kind", "place"))
    lines = env.render().splitlines()
    assert "  Japan: japan 10" in lines
    assert 'US chooses "area" for place:' in lines
    assert f"  {env.actions.number('area', 'Japan')}: Japan" in lines


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda: CampaignEnv("origin"), 'did you mean "origins"'),
        (lambda: CampaignEnv("origins", render_mode="ascii"), 'did you mean "ansi"'),
        (lambda: CampaignEnv("origins", policies={"usa": "random"}), 'did you mean "us"'),
        (lambda: CampaignEnv("origins").step(0), "call reset"),
        (lambda: CampaignEnv("origins").observe("us"), "call reset"),
        (lambda: started("origins").observe("Japan"), 'did you mean "japan"'),
        (lambda: started("origins").actions.number("area", "Japn"), 'did you mean "Japan"'),
        (lambda: started("origins").actions.number("areas", "Japan"), 'did you mean "area"'),
    ],
)
def test_a_mistake_is_named(mistake, message):
    with pytest.raises(CampaignError, match=message):
        mistake()


def test_one_side_must_be_an_agent(env):
    with pytest.raises(CampaignError, match="every side has a policy"):
        CampaignEnv(env.scenario, policies=dict.fromkeys(env.scenario.sides, "random"))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "campaign.adapters.pettingzoo")
    with pytest.raises(CampaignError, match=r"campaign\[pettingzoo\]"):
        importlib.import_module("campaign.adapters.pettingzoo")
