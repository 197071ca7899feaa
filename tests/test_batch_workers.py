"""Who plays a batch's games changes nothing in them."""

import contextlib
import importlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import loky
import psutil
import pytest

import campaign
from campaign.study import plan, workers
from campaign.study.batch import play_batch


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
    found = []
    for child in psutil.Process().children():
        with contextlib.suppress(psutil.NoSuchProcess):
            found += [child] * ("--process-name" in child.cmdline())
    return found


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
    monkeypatch.setattr(workers, "_TRIAL_SECONDS", 0)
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


def test_many_batches_share_one_pool_when_together_they_are_worth_it(
    scenario, serial, pools, monkeypatch
):
    monkeypatch.setattr(workers, "_TRIAL_SECONDS", 0)
    monkeypatch.setattr(loky, "cpu_count", lambda: 2)
    with workers.Players() as players:
        players.expect(1_000_000)
        for runs in (10, 40):
            assert play_batch(players, scenario, runs=runs, seed=2).frame.equals(serial.head(runs))
    assert pools == [1]
    assert not live_workers()


def test_a_killed_worker_is_replaced(scenario, serial, pools):
    def kill_the_first(_runs):
        if pools == [1]:
            for worker in live_workers():
                worker.kill()

    batch = campaign.run(scenario, runs=40, seed=2, workers=2, progress=kill_the_first)
    assert batch.frame.equals(serial)
    assert pools == [1, 1]


def test_a_worker_with_another_library_plays_nothing(scenario, monkeypatch):
    monkeypatch.setattr(plan, "LIBRARY", "older")
    with pytest.raises(campaign.CampaignError, match="another version of campaign"):
        campaign.run(scenario, runs=9, workers=2)
    assert not live_workers()


def test_a_worker_that_imports_an_edited_policy_plays_nothing(scenario, tmp_path, monkeypatch):
    (file := tmp_path / "general.py").write_text("def decide(view, orders): return orders[-1]")
    monkeypatch.syspath_prepend(tmp_path)
    policies = {"union": importlib.import_module("general").decide}
    file.write_text("def decide(view, orders): return orders[0]")
    with pytest.raises(campaign.CampaignError, match=r"another version of general\.decide"):
        campaign.run(scenario, runs=3, workers=2, policies=policies)


def on_a_worker(act):
    """A policy that does something if it finds itself in another process."""
    parent = os.getpid()
    return {"union": lambda view, orders: orders[-1] if os.getpid() == parent else act()}


def test_an_error_on_a_worker_comes_home(scenario):
    with pytest.warns(RuntimeWarning, match="run 1 raised ZeroDivisionError"):
        batch = campaign.run(scenario, runs=3, workers=2, policies=on_a_worker(lambda: 1 / 0))
    assert batch.finished.tolist() == [0]


def test_an_executor_that_breaks_is_reported(scenario):
    policies = on_a_worker(lambda: os._exit(1))
    with loky.ProcessPoolExecutor(1) as pool, pytest.raises(campaign.CampaignError) as refusal:
        campaign.run(scenario, runs=3, executor=pool, policies=policies)
    assert "workers stop before their games are done" in str(refusal.value)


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
