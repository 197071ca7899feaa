"""Ratings against known truths, and ladders of real games."""

import json
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from known_truths import LADDERS, coverage, simulate_ladder

import campaign
from campaign.cli.dispatch import dispatch
from campaign.study import intervals, ratings
from campaign.study.matches import matches, shares_of
from campaign.study.seating import Seating, lineups_of, seats_of

PAIR = np.array([[0, 1], [1, 0]])
OWN = """
print("loading")

class Meek:
    def intend(self, view):
        return None
"""


@pytest.fixture(scope="module")
def europe():
    return campaign.load("origins-europe")


def rate_pair(*runs):
    """Each run is the seats' wins with the first policy seated first, and then second."""
    return ratings.rate(PAIR, shares_of(np.array(runs)), seed=0)


@pytest.mark.parametrize("name", [next(iter(LADDERS)), list(LADDERS)[-1]])
def test_the_fit_finds_known_ratings_and_advantages(name):
    rated, advantages, shared = LADDERS[name]
    games = simulate_ladder(rated, advantages, shared, 10_000, np.random.default_rng(0))
    policies, seats = ratings.rate(*games, seed=0)
    assert [it.mean for it in policies + seats] == pytest.approx(rated + advantages, abs=12)


def test_intervals_cover_when_a_run_s_games_share_their_luck():
    assert min(coverage([0, 100], [80, -80], shared=1, runs=100, ladders=100)) >= 0.93


def test_playing_a_run_s_games_twice_adds_no_certainty():
    seated, shares = simulate_ladder([0, 100], [0, 0], 0, 100, np.random.default_rng(0))
    once = ratings.rate(seated, shares, 0)[0][1]
    twice = ratings.rate(np.tile(seated, (2, 1)), np.tile(shares, (1, 2, 1)), 0)[0][1]
    assert (twice.low, twice.high) == pytest.approx((once.low, once.high), abs=1)


def test_a_policy_that_wins_everything_has_only_a_lower_limit():
    [_, best], seats = rate_pair(*[[[0, 1], [1, 0]]] * 50)
    least = intervals.rate(50, 50).low
    assert best.low == pytest.approx(400 * np.log10(least / (1 - least)), abs=30)
    assert best.low < best.mean < 1_000
    assert best.high is seats[0].low is seats[0].high is None


def test_a_seat_that_always_wins_leaves_the_policies_unrated():
    [_, other], [first, _] = rate_pair(*[[[1, 0], [1, 0]]] * 50)
    assert (other.mean, other.low, other.high) == (pytest.approx(0, abs=0.1), None, None)
    assert first.low > 0


@pytest.mark.parametrize("level", [[0, 0], [1, 1]], ids=["draw", "joint"])
def test_a_draw_or_joint_win_is_half_a_win(level):
    [_, other], _ = rate_pair(*[[level, level], [[0, 1], [1, 0]]] * 500)
    assert other.mean == pytest.approx(400 * np.log10(3), abs=1)


def test_a_circle_of_wins_shows_in_the_matches():
    beats = {"rock": "blade", "blade": "paper", "paper": "rock"}
    lineups = lineups_of(beats, 2)
    wins = np.array([[[beats[a] == b, beats[b] == a] for a, b in lineups]] * 30)
    found = matches(list(beats), lineups, shares_of(wins))
    assert {a: b for a in found for b in found[a] if found[a][b].beats} == beats


def test_a_coalition_is_one_seat_with_the_ally_that_will_join_it():
    seating = Seating.of(campaign.load("red-guard"), ["scripted", "random"])
    assert seating.seats == {"aggressors": ["pal", "sau", "esc"], "defenders": ["usa", "canada"]}
    assert [seating.policies_in(it)["esc"] for it in seating.lineups] == ["scripted", "random"]


def test_the_powers_of_one_player_share_a_seat():
    scenario = campaign.load("origins")
    assert len(seats_of(scenario)) == 7
    seats = seats_of(scenario.vary(players=5))
    assert len(seats) == 5
    assert (seats["germany"], seats["france"]) == (["germany", "japan"], ["france", "china"])


def test_a_ladder_s_games_are_those_of_batches_whoever_plays_them(europe):
    ladder = campaign.ladder(europe, ["random", "scripted"], runs=15, seed=3, workers=1)
    assert ladder.verdict[0] == "scripted beats random."
    assert ladder.frame["name"].to_list() == ["scripted", "random", *europe.sides]
    alone = campaign.run(europe, runs=15, seed=3, policies={"us": "random"}, workers=1)
    assert ladder.batches["random", *["scripted"] * 4].frame.equals(alone.frame)
    counted = []
    with ThreadPoolExecutor(1) as executor:
        again = campaign.ladder(
            europe,
            ["random", "scripted"],
            runs=15,
            seed=3,
            executor=executor,
            progress=counted.append,
        )
    assert again.to_dict() == ladder.to_dict()
    assert sum(counted) == ladder.games == 150


def test_a_failed_run_is_told_and_left_out_of_every_line_up(europe, monkeypatch):
    def play(scenario, **how):
        if how["run"] == 0 and how["policies"]["us"] == "random":
            raise ValueError("lost orders")
        return campaign.play(scenario, **how)

    monkeypatch.setattr("campaign.study.plan.play", play)
    with pytest.warns(RuntimeWarning, match="1 of 4 runs failed.*lost orders"):
        ladder = campaign.ladder(europe, ["scripted", "random"], runs=4, workers=1)
    assert ladder.paired_runs == 3
    assert dispatch(shlex.split(ladder.command)[1:]) == 3


@pytest.mark.parametrize(
    ("policies", "message"),
    [
        (["scripted"], "from 2 to 16, not 1"),
        ("scripted", "must be a list"),
        (["bold", "bold"], "given twice"),
        (["scripted", "blod"], 'did you mean "bold"'),
        (["scripted", "os:getcwd"], "unknown policy"),
        (["scripted", 7], "must be a name, or an object"),
    ],
)
def test_refusals(europe, policies, message):
    with pytest.raises(campaign.CampaignError, match=message):
        campaign.ladder(europe, policies)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "meek_policy.py").write_text(OWN)
    (tmp_path / "broken.py").write_text("def (")


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("typed", ["meek_policy.py:Meek", "meek_policy:Meek"])
def test_the_command_takes_a_user_s_own_policy(typed, capsys):
    words = ["ladder", "origins-europe", "scripted", typed, "--runs", "3", "--seed", "0"]
    assert dispatch([*words, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["format"], found["command"]) == (1, shlex.join(["campaign", *words]))
    assert found["ratings"][typed]["mean"] == pytest.approx(0, abs=1)


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("meek_policy.py:Meak", 'did you mean "Meek"'),
        ("meek_policy.py", "name the policy in it"),
        ("absent.py:Meek", "no such file"),
        ("absent:Meek", "No module named"),
        ("broken.py:Meek", "broken.py, line 1"),
    ],
)
def test_the_command_says_why_a_policy_cannot_be_loaded(typed, message, capsys):
    assert dispatch(["ladder", "origins-europe", "scripted", typed]) == 2
    assert message in capsys.readouterr().err
