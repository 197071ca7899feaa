"""What must hold of every shipped scenario, under every built-in commander."""

import hashlib
import itertools
import json
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from meddling import meddle

import campaign
from campaign.catalog import shipped

MOST_DECISIONS = 200_000


@pytest.fixture(scope="module", params=shipped())
def scenario(request):
    return campaign.load(request.param)


@pytest.fixture(params=["scripted", "random"])
def policies(request, scenario):
    return dict.fromkeys(scenario.sides, request.param)


def runs(scenario, usual):
    """Fewer, for a scenario of many counters, whose games are long."""
    great = len(scenario.ruleset.counters(scenario.options)) > 300
    return range(max(1, usual // 10) if great else usual)


def story(result):
    return result.winner, dict(result.measures), result.events


def fingerprint(result):
    lines = json.dumps([event.to_dict() for event in result.events])
    return hashlib.sha256(lines.encode()).hexdigest()


def test_the_log_changes_nothing(scenario, policies):
    for run in runs(scenario, 20):
        logged = campaign.play(scenario, seed=3, run=run, policies=policies)
        silent = campaign.play(scenario, seed=3, run=run, policies=policies, log=False)
        assert (silent.winner, silent.measures) == (logged.winner, logged.measures)
        assert logged.events
        assert not silent.events


def test_a_result_has_the_measures_that_its_scenario_names(scenario, policies):
    result = campaign.play(scenario, policies=policies)
    assert list(result.measures) == list(scenario.measures)
    winners = [side for side in scenario.sides if result.measures[f"win:{side}"]]
    assert result.winner == ("+".join(sorted(winners)) or "draw")


def test_runs_and_seeds_differ(scenario, policies):
    keys = [(1, 0), (1, 1), (2, 0), (0, 1)]
    games = [campaign.play(scenario, seed=s, run=r, policies=policies) for s, r in keys]
    assert len({fingerprint(game) for game in games}) == len(keys)


def test_events_are_plain_json_in_order_and_can_be_told(scenario, policies):
    events = campaign.play(scenario, seed=4, policies=policies).events
    dates = [json.loads(json.dumps(event.to_dict()))["date"] for event in events]
    assert dates == sorted(dates)
    assert all("date=" not in str(event) for event in events)


def test_a_game_does_not_depend_on_those_played_before_it(scenario, policies):
    for run in runs(scenario, 30):
        campaign.play(scenario, seed=9, run=run, policies=policies, log=False)
    fresh = campaign.load(scenario.source)
    assert story(campaign.play(scenario, seed=5, policies=policies)) == story(
        campaign.play(fresh, seed=5, policies=policies)
    )


def test_stepping_and_forking_anywhere_play_the_same_game(scenario, policies):
    chance = random.Random(1)
    for run in runs(scenario, 6):
        expected = story(campaign.play(scenario, seed=6, run=run, policies=policies))
        game = campaign.Game(scenario, seed=6, run=run, policies=policies)
        while not game.done:
            if chance.random() < 0.3:
                game = game.fork()
            if chance.random() < 0.004:
                assert story(game.fork().finish()) == expected
            game.step()
        assert story(game.finish()) == expected


def test_games_interleaved_or_in_threads_equal_the_same_games_alone(scenario, policies):
    def new(run):
        return campaign.Game(scenario, seed=7, run=run, policies=policies)

    alone = [story(new(run).finish()) for run in range(3)]
    games = [new(run) for run in range(3)]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda run: story(new(run).finish()), range(3))) == alone
        for turn in range(60):
            for game in games:
                if not game.done:
                    pool.submit(game.step).result() if turn % 2 else game.step()
    assert [story(game.finish()) for game in games] == alone


def test_a_fork_with_a_new_seed_shares_the_past_and_not_the_future(scenario):
    game = campaign.Game(scenario, seed=8)
    for _ in range(10):
        game.step()
    past = game.events
    twin = game.fork(seed=99).finish()
    assert twin.events[: len(past)] == past == game.events
    assert twin.events != game.finish().events


def test_random_legal_orders_from_python_reach_the_end(scenario):
    chance = random.Random(2)
    game = campaign.Game(scenario, seed=2)
    for _ in range(MOST_DECISIONS):
        if game.done:
            break
        game.apply(chance.choice(game.legal_orders()))
    assert game.done
    assert game.legal_orders() == ()


def test_commanders_can_take_over_at_any_decision(scenario):
    chance = random.Random(3)
    for run in runs(scenario, 25):
        game = campaign.Game(scenario, seed=3, run=run, log=False)
        for _ in range(MOST_DECISIONS):
            if game.done:
                break
            if chance.random() < 0.4:
                game.apply(chance.choice(game.legal_orders()))
            else:
                game.step()
        assert game.done


def test_an_order_that_is_not_listed_is_refused_and_changes_nothing(scenario):
    """Orders that were legal at other decisions make likely near misses at this one."""
    chance, seen, refused = random.Random(4), [], 0
    game = campaign.Game(scenario, seed=4)
    while not game.done:
        legal = list(game.legal_orders())
        seen += chance.sample(legal, min(3, len(legal)))
        order = chance.choice(seen)
        twin = game.fork()
        before = twin._state.data.tobytes()
        try:
            twin.apply(order)
        except campaign.IllegalOrderError:
            refused += 1
            assert order not in legal
            assert twin._state.data.tobytes() == before
        else:
            assert order in legal or order in after_selecting(game, order)
        game.step() if chance.random() < 0.5 else game.apply(chance.choice(legal))
    assert refused > 20


def after_selecting(game, order):
    """A unit's order may be given without first selecting the unit."""
    twin = game.fork()
    twin.apply(next(o for o in twin.legal_orders() if o.kind == "select" and o.unit == order.unit))
    return twin.legal_orders()


def test_a_game_can_be_saved_whatever_its_host_has_done(scenario, tmp_path):
    path, scripted = tmp_path / "game.json", dict.fromkeys(scenario.sides, "scripted")
    steps = sum(1 for _ in meddle(scenario, 1))
    for game in itertools.islice(meddle(scenario, 1), 0, None, steps // 8):
        game.save(path)
        loaded = campaign.load_game(path, scenario=scenario, policies=scripted)
        assert loaded.finish() == game.fork(policies=scripted).finish()


def test_nothing_touches_global_random_state(scenario, policies):
    before = random.getstate(), np.random.get_state()[1].tolist()
    campaign.play(scenario, policies=policies)
    assert (random.getstate(), np.random.get_state()[1].tolist()) == before


BOUNDS_CHECKED = """
import hashlib, itertools, json, sys, campaign, meddling
scenario = campaign.load(sys.argv[1])
for first, others in itertools.product(["scripted", "random"], repeat=2):
    policies = dict.fromkeys(scenario.sides, others) | {scenario.sides[0]: first}
    for run in range(int(sys.argv[2])):
        campaign.play(scenario, seed=11, run=run, policies=policies)
for run in range(1 + int(sys.argv[2]) // 8):
    list(meddling.meddle(scenario, run))
lines = json.dumps([event.to_dict() for event in campaign.play(scenario, seed=12).events])
print(hashlib.sha256(lines.encode()).hexdigest())
"""


def test_another_process_with_bounds_checks_on_plays_the_same_game(scenario):
    settings = os.environ | {"NUMBA_BOUNDSCHECK": "1", "PYTHONHASHSEED": "7"}
    command = [sys.executable, "-c", BOUNDS_CHECKED, scenario.name, str(len(runs(scenario, 60)))]
    here = Path(__file__).parent
    other = subprocess.run(command, env=settings, cwd=here, capture_output=True, text=True)
    assert other.stdout.strip() == fingerprint(campaign.play(scenario, seed=12)), other.stderr
