"""A real Dask cluster on this machine plays the same games."""

import json
import os

import distributed
import psutil
import pytest

import campaign
from campaign.cli.dispatch import dispatch

RUNS = 150


@pytest.fixture(scope="module")
def serial():
    return campaign.run(campaign.load("fredericksburg"), runs=RUNS, seed=4, workers=1)


@pytest.fixture(scope="module")
def client(serial):
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def tasks_done(client):
    return sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values())


def test_the_command_plays_on_a_scheduler(client, serial, capsys):
    line = (
        f"run fredericksburg --runs {RUNS} --seed 4 --json --scheduler {client.scheduler.address}"
    )
    before = tasks_done(client)
    assert dispatch(line.split()) == 0
    assert json.loads(capsys.readouterr().out) == serial.to_dict()
    assert tasks_done(client) > before


def test_a_worker_killed_on_the_way_changes_no_row(client, serial, tmp_path):
    victim, counts, killed_at = psutil.Process(min(client.run(os.getpid).values())), [], []

    def kill_one(finished):
        counts.append(finished)
        if sum(counts) > 10 and not killed_at:
            victim.kill()
            killed_at.append(sum(counts))

    settings = {"executor": client.get_executor(pure=False), "out": tmp_path / "runs.parquet"}
    campaign.run(serial.scenario, runs=RUNS, seed=4, progress=kill_one, **settings)
    assert killed_at[0] < RUNS == sum(counts)
    assert campaign.read_batch(settings["out"]).frame.equals(serial.frame)
