"""A batch holds the same games as `play`, and adds them up."""

import pickle
import re
import threading
from collections import Counter
from statistics import fmean

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import campaign
from campaign.report.batch_tables import show_batch
from campaign.report.terminal import Terminal
from campaign.study import intervals
from campaign.study.batch import play_batch
from campaign.study.table import Chunk, Table
from campaign.study.workers import Players

RUNS = 24


@pytest.fixture(scope="module")
def scenario():
    return campaign.load("fredericksburg")


@pytest.fixture(scope="module")
def batch(scenario):
    return campaign.run(scenario, runs=RUNS, seed=5, workers=1)


@pytest.fixture(scope="module")
def results(scenario):
    return [campaign.play(scenario, seed=5, run=run) for run in range(RUNS)]


def row(result):
    return {"run": result.run, "winner": result.winner, **result.measures}


def test_each_row_is_the_game_of_that_run_number(scenario, batch, results):
    assert batch.frame.columns == ["run", "winner", *scenario.measures]
    assert batch.frame.to_dicts() == [row(result) for result in results]


def test_a_shorter_batch_is_the_start_of_a_longer_one(scenario, batch):
    assert campaign.run(scenario, runs=3, seed=5).frame.equals(batch.frame.head(3))


def test_options_and_policies_reach_the_games(scenario):
    dry, policies = scenario.vary(weather="none"), {"union": "random"}
    batch = campaign.run(dry, runs=2, policies=policies)
    assert batch.frame.row(1, named=True) == row(campaign.play(dry, run=1, policies=policies))
    assert batch.policies == {"union": "random", "confederate": "scripted"}


def test_the_summary_is_a_recount_of_the_games(scenario, batch, results):
    means = dict(batch.summary.select("measure", "mean").iter_rows())
    expected = {name: fmean(r.measures[name] for r in results) for name in scenario.measures}
    expected["draw"] = fmean(result.winner == "draw" for result in results)
    assert means == pytest.approx(expected)


@pytest.mark.parametrize("measure", ["win:union", "union_crossed"])
def test_a_yes_or_no_measure_has_a_rates_interval(batch, results, measure):
    hits = sum(result.measures[measure] for result in results)
    assert batch.estimates[measure] == intervals.rate(hits, RUNS)


def test_a_count_has_a_means_interval(batch):
    assert batch.estimates["attacks"] == intervals.mean(batch.frame["attacks"].to_numpy())


def test_endings_are_counted_by_winner(scenario, batch, results):
    measure, names = scenario.ruleset.endings
    counted = {(e, w): n for e, winners in batch.endings.items() for w, n in winners.items()}
    assert counted == Counter((names[r.measures[measure]], r.winner) for r in results)


def test_progress_counts_every_run_once(scenario):
    counts = []
    campaign.run(scenario, runs=20, progress=counts.append)
    assert sum(counts) == 20
    assert len(counts) > 1


class Diarist:
    """Fails if it remembers a later date than today's, as it would after another game."""

    def __init__(self):
        self.dates = []

    def decide(self, view, orders):
        assert self.dates[-1:] <= [view.date]
        self.dates.append(view.date)
        return orders[-1]


@pytest.mark.parametrize("in_a_lambda", [False, True])
def test_each_run_gets_a_fresh_copy_of_a_python_policy(scenario, in_a_lambda):
    diarist = Diarist()
    policy = (lambda view, orders: diarist.decide(view, orders)) if in_a_lambda else diarist
    batch = campaign.run(scenario, runs=2, policies={"union": policy})
    assert not diarist.dates
    alone = campaign.play(scenario, run=1, policies={"union": policy})
    assert batch.frame.row(1, named=True) == row(alone)


def test_copying_a_policy_leaves_its_class_alone(scenario):
    class Last:
        def decide(self, view, orders):
            return orders[-1]

    decide = Last.decide
    campaign.run(scenario, runs=1, policies={"union": Last()})
    assert Last.decide is decide


def test_a_policy_that_cannot_be_copied_is_refused(scenario):
    policy = Diarist()
    policy.lock = threading.Lock()
    with pytest.raises(campaign.CampaignError, match=r"cannot be copied.*lock"):
        campaign.run(scenario, runs=1, policies={"union": policy})


def test_a_batch_is_extended_without_playing_its_runs_again(scenario, batch):
    counts = []
    with Players(workers=1) as players:
        short = play_batch(players, scenario, runs=10, seed=5)
        longer = play_batch(
            players, scenario, runs=RUNS, seed=5, earlier=short, progress=counts.append
        )
        with pytest.raises(campaign.CampaignError, match="seed is 5 there and 6 here"):
            play_batch(players, scenario, runs=RUNS, seed=6, earlier=short)
    assert longer.frame.equals(batch.frame)
    assert (sum(counts), short.runs, short.frame.height) == (RUNS - 10, 10, 10)


def test_arrays_agree_with_the_games(batch, results):
    assert batch.finished.tolist() == list(range(RUNS))
    assert batch.winners.tolist() == [result.winner for result in results]
    assert batch.column("days").tolist() == [result.measures["days"] for result in results]
    with pytest.raises(campaign.CampaignError, match='did you mean "days"'):
        batch.column("dais")


def test_a_batch_can_be_pickled(batch):
    assert pickle.loads(pickle.dumps(batch)).frame.equals(batch.frame)


def test_seven_sides_win_alone_or_jointly_and_fit_a_terminal(batch, capsys, monkeypatch):
    sides = ["russia", "germany", "france", "britain", "italy", "austria", "turkey"]
    measures = {f"win:{side}": "1 if it wins" for side in sides} | {"level": "How it ended"}
    table = Table(3, len(measures))
    rows = [[0, 1, 0, 1, 0, 0, 0, 0, 1], [1, 0, 0, 0, 0, 0, 0, 0, 0], [2, 0, 0, 0, 0, 0, 0, 1, 1]]
    table.put(Chunk.of(rows, len(measures), {}))
    made = campaign.Batch(attrs.evolve(batch.header, sides=sides, measures=measures), table)
    assert made.frame["winner"].to_list() == ["france+russia", "draw", "turkey"]
    monkeypatch.setenv("COLUMNS", "80")
    show_batch(Terminal(), made)
    assert re.search(r"^joint win +- +1$", capsys.readouterr().out, re.MULTILINE)


@given(st.lists(st.sampled_from("e!."), min_size=1), st.randoms(use_true_random=False))
@settings(derandomize=True, max_examples=50, deadline=None)
def test_a_table_takes_runs_in_any_order_and_knows_what_it_lacks(fates, dice):
    ended, failed, left = ([n for n, it in enumerate(fates) if it == fate] for fate in "e!.")
    table, shuffled = Table(len(fates), 2), dice.sample(ended, len(ended))
    for runs in (shuffled[::2], shuffled[1::2]):
        table.put(Chunk.of([[n, -n, n << 40] for n in runs], 2, dict.fromkeys(failed, "oops")))
    assert table.chunk(0, len(fates)).rows.tolist() == [[n, -n, n << 40] for n in ended]
    assert [run for stretch in table.unplayed() for run in stretch] == left


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"runs": 0}, "runs must be a whole number from 1 to 10,000,000"),
        ({"runs": 2.5}, "runs must be a whole number"),
        ({"seed": -1}, "seed must be a whole number from 0"),
        ({"workers": 0}, "workers must be a whole number from 1 to 1,024"),
        ({"executor": "dask"}, "must be a concurrent.futures.Executor"),
        ({"progress": True}, "must be a function"),
        ({"policies": {"onion": "random"}}, 'did you mean "union"'),
        ({"out": 3}, "the name of a file"),
    ],
)
def test_bad_arguments_are_refused(scenario, arguments, message):
    with pytest.raises(campaign.CampaignError, match=message):
        campaign.run(scenario, **arguments)


def test_a_name_is_not_a_scenario():
    with pytest.raises(campaign.CampaignError, match=r"campaign\.load"):
        campaign.run("fredericksburg")
