"""Whole campaigns, with and without a log, and forking one."""

import itertools

import pytest

import campaign
from campaign.catalog import shipped


@pytest.mark.parametrize("log", [False, True], ids=["silent", "logged"])
@pytest.mark.parametrize("name", shipped())
def test_a_campaign(benchmark, name, log):
    benchmark.group = f"a campaign of {name}"
    scenario, runs = campaign.load(name), itertools.count()
    result = benchmark.pedantic(
        lambda: campaign.play(scenario, seed=1, run=next(runs), log=log),
        rounds=300,
        warmup_rounds=1,
    )
    assert bool(result.events) == log


@pytest.mark.parametrize("name", shipped())
def test_a_fork_in_mid_game(benchmark, name):
    benchmark.group = "a fork"
    game = campaign.Game(campaign.load(name), seed=1)
    for _ in range(30):
        game.step()
    assert benchmark(game.fork).finish().events == game.finish().events
