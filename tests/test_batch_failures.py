"""A run that raises is reported wherever the batch is, and the others are kept."""

import json
import shlex

import polars as pl
import pytest

import campaign
from campaign.cli.dispatch import dispatch
from campaign.study import plan


@pytest.fixture(scope="module")
def scenario():
    return campaign.load("fredericksburg")


@pytest.fixture
def unlucky(monkeypatch):
    """The runs that raise in a batch, for as long as they are in this set."""
    runs = {0, 4}

    def play(scenario, *, run, **settings):
        if run in runs:
            raise MemoryError("no room")
        return campaign.play(scenario, run=run, **settings)

    monkeypatch.setattr(plan, "play", play)
    return runs


def test_the_other_runs_are_kept_and_every_summary_tells(scenario, unlucky):
    with pytest.warns(RuntimeWarning, match="2 of 8 runs failed"):
        batch = campaign.run(scenario, runs=8)
    unlucky.clear()
    whole = campaign.run(scenario, runs=8).frame
    assert batch.frame.equals(whole.filter(~pl.col("run").is_in([0, 4])))
    assert batch.estimates["win:union"].mean == pytest.approx(batch.frame["win:union"].mean())
    assert [(it.run, it.error) for it in batch.failures] == [
        (n, "MemoryError: no room") for n in (0, 4)
    ]
    assert batch.summary.row(0)[:2] == ("failed", 0.25)
    assert "failed=2" in repr(batch)


@pytest.mark.parametrize("name", ["runs.csv", "runs.parquet"])
def test_failures_are_stored_and_tried_again(scenario, unlucky, tmp_path, name):
    with pytest.warns(RuntimeWarning):
        batch = campaign.run(scenario, runs=5, out=tmp_path / name)
    assert campaign.read_batch(tmp_path / name).to_dict() == batch.to_dict()
    unlucky.clear()
    campaign.run(scenario, runs=5, out=tmp_path / name)
    healed = campaign.read_batch(tmp_path / name)
    assert (healed.failures, healed.ended) == ((), 5)


def test_the_command_ends_with_3_and_prints_a_command_that_replays(unlucky, capsys):
    line = ["fredericksburg", "--seed", "7", "--set", "supply_range=3", "--policy", "union=random"]
    assert dispatch(["run", *line, "--runs", "5"]) == 3
    tables = capsys.readouterr().out
    assert dispatch(["run", *line, "--runs", "5", "--json"]) == 3
    printed = capsys.readouterr()
    replay = json.loads(printed.out)["failures"][1]["replay"]
    for text in (tables, printed.err):
        assert "2 of 5 runs failed" in text
        assert replay in text
    assert dispatch(shlex.split(replay)[1:]) == 0
    replayed = capsys.readouterr().out
    assert dispatch(["play", *line, "--run", "4"]) == 0
    assert replayed == capsys.readouterr().out


def fair_weather_general(view, orders):
    if view.weather != "clear" and view.date.day < 20 and view.date.month == 11:
        raise RuntimeError(f"wet on {view.date}")
    return orders[-1]


def test_a_python_policys_failure_comes_with_the_call_that_replays_it(scenario):
    policies = {"union": fair_weather_general}
    with pytest.warns(RuntimeWarning):
        batch = campaign.run(scenario.vary(supply_range=4), runs=12, policies=policies)
    failure = batch.failures[-1]
    with pytest.raises(RuntimeError) as replayed:
        eval(failure.replay)
    assert failure.error == f"RuntimeError: {replayed.value}"
    assert ".vary(supply_range=4)" in failure.replay


def test_a_batch_in_which_every_run_raises_stops_early_and_leaves_no_file(scenario, tmp_path):
    counts, policies = [], {"union": lambda view, orders: 1 / 0}
    with pytest.raises(campaign.CampaignError, match=r"every run.*run 0 raised ZeroDivisionError"):
        campaign.run(scenario, policies=policies, progress=counts.append, out=tmp_path / "a.csv")
    assert sum(counts) == 20
    assert not list(tmp_path.iterdir())
