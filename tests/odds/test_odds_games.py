"""Matrix games, Richthofen's War and War at Sea."""

from fractions import Fraction

import icepool
import numpy as np
import pytest

from campaign import CampaignError, odds
from campaign.odds import cards, richthofen, war_at_sea

ARTICLE_ADJUSTMENTS = (0, -1, -2, -4, -6, -24)


@pytest.mark.parametrize("scale", [1, 1e-12, 1e300])
def test_no_reply_beats_either_mix(scale):
    chance = np.random.default_rng(1)
    for _ in range(30):
        payoffs = chance.integers(-9, 10, chance.integers(1, 9, 2))
        solution = odds.solve(payoffs * scale)
        assert (solution.row @ payoffs).min() == pytest.approx(solution.value / scale, abs=1e-7)
        assert (payoffs @ solution.column).max() == pytest.approx(solution.value / scale, abs=1e-7)
        assert (sum(solution.row), sum(solution.column)) == pytest.approx((1, 1))


def test_a_huge_payoff_does_not_drown_the_rest():
    assert odds.solve([[3, -1, 1e9], [-2, 1, 1e9]]).value == pytest.approx(1 / 7)


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        ([], "from 1 to"),
        ([1, 2], "list of rows"),
        ([[1, 2], [3]], "row 2 has 1"),
        ([[1, np.nan]], "row 1, column 2"),
        ([[np.inf]], "no finite"),
        ([["1"]], "no finite"),
    ],
)
def test_a_bad_matrix_is_refused(matrix, cause):
    with pytest.raises(CampaignError, match=cause):
        odds.solve(matrix)


def test_the_1776_article_s_figures():
    plays = [cards.play(it) for it in ARTICLE_ADJUSTMENTS]
    assert [round(it.value, 2) for it in plays] == [0, 0, -0.12, -0.5, -0.74, -1.46]
    assert [round(100 * it.withdrawals, 1) for it in plays] == [0, 0, 24.7, 14.8, 9.8, 1.9]
    mix = [round(100 * share) for share in plays[0].attacker.values()]
    assert mix == [18, 27, 18, 18, 9, 9, 0, 0]
    assert np.array_equal(cards.matrix(), -cards.matrix().T)


def test_a_misreading_costs_nobody_his_guarantee():
    for ours in ARTICLE_ADJUSTMENTS:
        for theirs in ARTICLE_ADJUSTMENTS:
            play = cards.play(ours, theirs)
            assert min(play.attacker_gain, play.defender_gain) >= 0
    assert cards.play(-24, 0).attacker_gain == pytest.approx(-cards.play(-24).value)


def test_richthofen_s_published_averages():
    shots = [[richthofen.shot(c, r) for r in richthofen.RANGES] for c in "ABCD"]
    hits = [float(sum(it.article_chance for it in row) / 7) for row in shots]
    damage = [float(sum(it.article_damage for it in row) / 7) for row in shots]
    assert hits == pytest.approx([0.623, 0.571, 0.545, 0.390], abs=0.001)
    assert damage == pytest.approx([2.49, 2.37, 1.98, 1.48], abs=0.01)


@pytest.mark.parametrize(("ace", "pips"), [("none", 0), ("firing", 1), ("target", -1)])
def test_richthofen_s_true_chances(ace, pips):
    rolls = 2 @ icepool.d6 + pips
    assert richthofen.shot("a", 1, ace).chance == rolls.probability(">=", 3)
    assert richthofen.shot("D", 7, ace).chance == rolls.probability(">=", 11)


@pytest.mark.parametrize("keeps", [False, True])
def test_a_duel_is_icepool_s(keeps):
    def fire(gunnery, armour, damage, bonus):
        one = (icepool.d6 + bonus).map(lambda n: icepool.d6 if n >= 6 else 99 * (n == 5))
        return (1 if damage == armour else gunnery) @ one

    def exchange(german, british):
        if german > 2 or british > 3:
            return german, british
        ours = (german + fire(3, 3, british, 0)).clip(0, 3)
        theirs = (british + fire(2, 2, german, int(keeps or not german))).clip(0, 4)
        return icepool.tupleize(ours, theirs)

    ends = icepool.Die([(0, 0)]).map(exchange, star=True, repeat="inf")
    duel = war_at_sea.duel("Scheer", "3-3-6", keep_bonus=keeps)
    assert duel.first == ends.map(lambda ours, _: ours <= 2, star=True).probability(True)
    assert duel.second == ends.map(lambda _, theirs: theirs <= 3, star=True).probability(True)


def test_u_boats_and_convoys():
    stopped = 20 @ (icepool.d6 >= 5)
    assert war_at_sea.clears_u_boats(20, 7) == stopped.probability(">=", 7)
    assert war_at_sea.clears_u_boats(3, 7) == 0
    assert [war_at_sea.points_to_clear(boats) for boats in (7, 5)] == [20, 14]
    assert war_at_sea.convoys_arrive() == Fraction(3, 4) ** 3
    damage = 3 @ icepool.d6.map(lambda n: icepool.d6 if n == 6 else 0)
    assert war_at_sea.convoys_arrive(1, 3, delays=True) == damage.probability("<=", 3)


def test_the_doubtful_bonus_changes_question_five():
    assert "up to 0 damage" in war_at_sea.contest()[5]
    assert "up to 5 damage" in war_at_sea.contest(keep_bonus=True)[5]
    assert "British 68.9%, Germans 24.9%" in war_at_sea.contest()[8]


@pytest.mark.parametrize(
    ("ship", "cause"), [("Bismark", 'mean "Bismarck"'), ("Hood:5", "0 to 4"), ("0-2-7", "gunnery")]
)
def test_a_bad_ship_is_refused(ship, cause):
    with pytest.raises(CampaignError, match=cause):
        war_at_sea.duel(ship, "Hood")
