"""Who plays a batch's games changes nothing in them."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import loky
import psutil
import pytest

import campaign
from campaign.engine.policies import check_policies
from campaign.study import workers
from campaign.study.plan import Plan


@pytest.fixture(scope="module")
def scenario():
    return campaign.load("fredericksburg").vary(pontoon_delay=-3)


@pytest.fixture(scope="module")
def serial(scenario):
    return campaign.run(scenario, runs=40, seed=2, workers=1).frame


@pytest.fixture
def pools(monkeypatch):
    """The size of each local pool that is started."""
    sizes, start = [], loky.ProcessPoolExecutor

    def counted(size, **settings):
        sizes.append(size)
        return start(size, **settings)

    monkeypatch.setattr(loky, "ProcessPoolExecutor", counted)
    return sizes


def live_workers():
    return [child for child in psutil.Process().children() if "--process-name" in child.cmdline()]


def test_local_workers_play_the_same_games_and_then_end(scenario, serial, pools):
    assert campaign.run(scenario, runs=40, seed=2, workers=3).frame.equals(serial)
    assert pools == [2]
    assert not live_workers()


def test_an_executor_plays_the_same_games_and_is_left_running(scenario, serial):
    with ThreadPoolExecutor(2) as threads:
        assert campaign.run(scenario, runs=40, seed=2, executor=threads).frame.equals(serial)
        assert threads.submit(abs, -1).result() == 1


@pytest.mark.parametrize(("start_seconds", "expected"), [(1e6, []), (1e-6, [1])])
def test_by_default_cores_are_used_only_if_the_games_outlast_a_workers_start(
    scenario, serial, pools, monkeypatch, start_seconds, expected
):
    monkeypatch.setattr(workers, "_START_SECONDS", start_seconds)
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)
    assert campaign.run(scenario, runs=40, seed=2).frame.equals(serial)
    assert pools == expected


def test_a_worker_is_lean(scenario):
    with loky.ProcessPoolExecutor(1) as pool:
        campaign.run(scenario, runs=40, executor=pool)
        modules = pool.submit(lambda: set(sys.modules)).result()
        (worker,) = live_workers()
        assert worker.memory_info().rss < 400e6
    assert "campaign.study.plan" in modules
    assert not modules & {"polars", "matplotlib", "rich"}


def test_a_plan_that_arrives_with_every_chunk_is_rebuilt_once(scenario):
    plan = Plan(scenario, 1, check_policies(scenario, None))
    first, second = (pickle.loads(pickle.dumps(plan)) for _ in range(2))
    assert first is second
    assert first.scenario == scenario


def on_a_worker(act):
    """A policy that does something if it finds itself in another process."""
    parent = os.getpid()
    return {"union": lambda view, orders: orders[-1] if os.getpid() == parent else act()}


def test_an_error_on_a_worker_comes_home_and_ends_the_workers(scenario):
    with pytest.raises(ZeroDivisionError, match="in run 1 with seed 0"):
        campaign.run(scenario, runs=3, workers=2, policies=on_a_worker(lambda: 1 / 0))
    assert not live_workers()


def test_a_worker_that_dies_is_reported(scenario):
    with pytest.raises(campaign.CampaignError, match="a worker stopped"):
        campaign.run(scenario, runs=3, workers=2, policies=on_a_worker(lambda: os._exit(1)))


SCRIPT = """
import random, campaign
dice = random.Random(1)
policies = {"union": lambda view, orders: orders[-1 if dice.random() < 0.8 else 0]}
scenario = campaign.load("fredericksburg")
one, two = (campaign.run(scenario, runs=3, workers=n, policies=policies).frame for n in (1, 2))
print(one.equals(two))
"""


def test_a_script_needs_no_main_guard_and_its_lambdas_globals_are_copied(tmp_path):
    (script := tmp_path / "study.py").write_text(SCRIPT)
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert (ran.stdout, ran.stderr) == ("True\n", "")
