"""The search for balance, on curves that are known and on real games."""

import json
import shlex

import pytest
from known_truths import CURVES, tune_curve

import campaign
from campaign.cli.dispatch import dispatch


@pytest.fixture(scope="module")
def origins():
    return campaign.load("origins")


@pytest.mark.parametrize(
    ("name", "outcome", "slopes"),
    [
        ("Rises gently", "found", {1}),
        ("Falls steeply", "found", {-1}),
        ("A hump that reaches 60%", "found", {1, -1}),
        ("Jumps from 35% to 65%", "jumps", {1}),
        ("Flat at 35%", "unreached", set()),
        ("Flat at 44%, just outside", "unsettled", set()),
    ],
)
def test_each_shape_of_curve_gets_its_answer_within_the_budget(name, outcome, slopes):
    tuning = tune_curve(CURVES[name], seed=1, games=30_000)
    assert (tuning.outcome, tuning.slopes()) == (outcome, slopes)
    assert (abs(CURVES[name](tuning.nearest) - 0.5) <= 0.05) == (outcome == "found")
    assert sum(it.runs for it in [*tuning.searched.values(), *tuning.confirmed.values()]) <= 30_000


def test_both_sides_of_a_jump_are_confirmed():
    assert list(tune_curve(lambda x: 0.2 if x < 58 else 0.8, seed=0).confirmed) == [57, 58]


def test_one_good_value_is_found_in_a_vast_range():
    tuning = tune_curve(lambda x: min(0.9, 0.1 + x / 7.5), seed=0, most=100_000)
    assert (tuning.outcome, tuning.nearest) == ("found", 3)


def test_the_answer_rests_on_fresh_runs(origins):
    counted = []
    found = campaign.balance(
        origins, "transfer", tolerance=0.5, games=200, seed=4, workers=1, progress=counted.append
    )
    runs = found.frame.filter(stage="confirm")["runs"].item()
    fresh = campaign.run(origins.vary(transfer=found.value), runs=runs, seed=5, workers=1)
    assert found.estimate == fresh.estimates["win:us"]
    assert sum(counted) == found.games == found.frame["runs"].sum() == 200


def test_the_command_says_when_no_value_will_do(tmp_path, capsys):
    words = "balance origins transfer --side china --target 99% --between 0,2 --games 300 --json"
    assert dispatch([*words.split(), "--plot", str(tmp_path / "curve.svg")]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["format"], found["outcome"], found["value"]) == (1, "unreached", None)
    assert found["verdict"][0].startswith("No value of transfer from 0 to 2 brings China")
    assert "fresh runs" in (tmp_path / "curve.svg").read_text()
    assert dispatch([*shlex.split(found["command"])[1:], "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == found


def test_failed_runs_are_told(monkeypatch, capsys):
    def play(scenario, **how):
        if how["run"] == 1:
            raise ValueError("lost orders")
        return campaign.play(scenario, **how)

    monkeypatch.setattr("campaign.study.plan.play", play)
    words = "balance origins transfer --between 0,1 --games 200 --workers 1"
    assert dispatch(words.split()) == 3
    assert "3 of 200 games failed" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("option", "arguments", "message"),
    [
        ("transfr", {}, 'did you mean "transfer"'),
        ("linked", {}, "does not take a range of numbers"),
        ("transfer", {"side": "japn"}, 'did you mean "japan"'),
        ("transfer", {"target": 50}, "target must be a number from 0 to 1"),
        ("transfer", {"between": (0, 101)}, "from 0 to 100"),
        ("transfer", {"between": (3, 3)}, "two different values"),
        ("transfer", {"games": 10}, "from 200"),
    ],
)
def test_refusals(origins, option, arguments, message):
    with pytest.raises(campaign.CampaignError, match=message):
        campaign.balance(origins, option, **arguments)
