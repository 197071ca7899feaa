"""Exact attacks, against icepool and the compiled rules."""

import random
from collections import Counter
from fractions import Fraction

import icepool
import numpy as np
import pytest

from campaign import CampaignError, odds
from campaign.rules.combat_table import CombatTable

SIXTH = Fraction(1, 6)
DICE = {"1d6": icepool.d6, "2d6": 2 @ icepool.d6, "1d10": icepool.d10, "1d10-1": icepool.d10 - 1}
COLUMNS = {"1:2": Fraction(1, 2), "1:1": 1, "3:2": Fraction(3, 2), "2:1": 2, "3:1": 3}
RESULTS = odds.table("afrika-korps").printed.results


def any_table(dice, chance):
    def rows(count):
        return tuple(tuple(chance.choices(list(RESULTS), k=len(COLUMNS))) for _ in range(count))

    printed = CombatTable(
        provenance="reconstructed",
        columns=tuple(COLUMNS),
        dice=dice,
        modifier=chance.randint(-1, 1),
        below=rows(2),
        rows=rows(len(DICE[dice].outcomes())),
        above=rows(1),
        results=RESULTS,
    )
    return odds.Table("any", printed)


@pytest.mark.parametrize("dice", DICE)
def test_chances_and_losses_are_icepool_s(dice):
    chance = random.Random(dice)
    for _ in range(40):
        table, defence = any_table(dice, chance), chance.randint(1, 12)
        attack = chance.randint((defence + 1) // 2, 4 * defence)
        shift, modifier = chance.randint(-2, 2), chance.randint(-4, 4)
        reached = sum(Fraction(attack, defence) >= it for it in COLUMNS.values())
        printed, column = table.printed, np.clip(reached - 1 + shift, 0, 4)
        cells = [row[column] for row in printed.below + printed.rows + printed.above]
        rows = DICE[dice] + modifier + printed.modifier - DICE[dice].min_outcome() + 2
        results = rows.clip(0, len(cells) - 1).map(dict(enumerate(cells)))
        costs = {"AE": attack, "half-AE": (attack + 1) // 2, "EX": min(attack, defence)}
        exact = table.attack(attack, defence, shift=shift, modifier=modifier)
        assert exact.chances == {name: results.probability(name) for name in results.outcomes()}
        assert exact.attacker_loss == results.map(dict.fromkeys(RESULTS, 0) | costs).mean()


@pytest.mark.parametrize("dice", DICE)
@pytest.mark.parametrize("rules", [{}, {"leftovers": "share"}, {"cards": True}])
def test_the_compiled_rules_roll_what_is_expected(dice, rules):
    table, count = odds.table(any_table(dice, random.Random(1)), **rules), 60_000
    rolled = Counter(table.resolve(np.full(count, 19), 10, 1, seed=3).tolist())
    chances = table.attack(19, 10, shift=1).chances
    assert rolled.keys() == chances.keys()
    for name, chance in chances.items():
        assert rolled[name] / count == pytest.approx(chance, abs=0.008)


def test_bulk_combats_may_be_too_weak_or_automatic():
    table = odds.table("afrika-korps")
    assert table.resolve([1, 7], [7, 1]).tolist() == ["", "automatic victory"]
    assert table.attack(7, 1).chances == {"automatic victory": 1}
    with pytest.raises(CampaignError, match="defences must be whole numbers from 1"):
        table.resolve([1, 2], [1, 0])


@pytest.mark.parametrize("how", ["count", "share"])
def test_41_against_14_comes_near_three_to_one(article, how):
    attack = odds.table(article, leftovers=how).attack(41, 14)
    assert (attack.column, attack.modifier) == ("2-1", -3)
    assert attack.chances == {"AB2": SIXTH, "EX": SIXTH, "DB2": 3 * SIXTH, "DE": SIXTH}
    assert article.attack(41, 14).chances["AE"] == SIXTH
    assert article.attack(42, 14).chances == dict.fromkeys(("EX", "DB2", "DE"), 2 * SIXTH)


@pytest.mark.parametrize(("how", "steps"), [("count", (4, 8, 13)), ("share", (20, 50, 70))])
def test_each_threshold_earns_a_pip(article, how, steps):
    table = odds.table(article, leftovers=how)
    for surplus in range(100):
        assert table.attack(200 + surplus, 100).modifier == -sum(surplus >= it for it in steps)


def test_leftovers_add_where_high_rolls_are_good(saved):
    path = saved("die,1-1\n1,AE\n2,AR\n3,AR\n4,DR\n5,DR\n6,DE")
    attack = odds.table(path, leftovers="share").attack(15, 10)
    assert (attack.modifier, attack.chances) == (2, {"AR": SIXTH, "DR": 2 * SIXTH, "DE": 3 * SIXTH})


def test_a_chain_goes_on_against_what_an_exchange_leaves():
    chain = odds.table("afrika-korps").chain("1-2", "3-1")
    assert (chain.strengths, chain.made) == (((1, 2), (6, 2)), (1, 5 * SIXTH))
    assert chain.eliminated == 4 * SIXTH * 4 * SIXTH + SIXTH * 5 * SIXTH
    assert chain.attacker_loss == 3 * SIXTH + 4 * SIXTH * 2 * SIXTH * 2
    assert (chain.held, chain.defender_loss) == (0, SIXTH + SIXTH * 5 * SIXTH + Fraction(8, 9))


def test_a_second_disruption_ends_a_chain(saved):
    text = 'format = 1\ncolumns = ["1-1"]\nrows = [["d"], ["-"]]\n'
    path = saved(text + '[results]\nd = { defender = ["disrupt"] }\n"-" = {}', "table.toml")
    assert odds.table(path).chain("1-1", "1-1", "1-1").eliminated == Fraction(1, 2)


@pytest.mark.parametrize(
    ("strengths", "cause"),
    [
        ((0, 1), "attack must"),
        ((3, -1), "defence must"),
        ((2.5, 1), "not 2.5"),
        ((1, 4), "worse than 1-3"),
    ],
)
def test_bad_strengths_are_refused(strengths, cause):
    with pytest.raises(CampaignError, match=cause):
        odds.table("fredericksburg").attack(*strengths)


@pytest.mark.parametrize(
    ("heading", "rolls", "dice"),
    [
        ("Die", range(1, 7), "1d6"),
        ("roll", range(2, 13), "2d6"),
        ("die", range(10), "1d10-1"),
        ("D10", range(12), "1d10"),
        ("2D6", range(15), "2d6"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_sheet_tells_its_dice(saved, heading, rolls, dice, encoding):
    text = f"{heading};3:2\r\n\r\n" + "".join(f"{roll};de\r\n" for roll in reversed(rolls))
    table = odds.table(saved(text, encoding=encoding))
    assert (table.printed.thrown, table.columns()) == (dice, {"3-2": {"DE": 1}})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("die,1-1\n1,DE\n2,DE", "head the column 1d6"),
        ("2d6,1-1\n2,DE", "no row for 3"),
        ("d6,1-1\n" + "".join(f"{n},DEE\n" for n in range(1, 7)), 'line 2: 1-1: .*mean "DE"'),
        ("d6,1-1,2-1\n1,DE,DE\n" + "".join(f"{n},DE\n" for n in range(2, 7)), "line 3: 2-1: miss"),
    ],
)
def test_a_bad_sheet_is_refused(saved, text, cause):
    with pytest.raises(CampaignError, match=f"table.csv: .*{cause}"):
        odds.table(saved(text))


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ('below = [["a", "a"]]', r"below\[0\]: 2 results for 1 columns"),
        ('above = [["b"]]', r'above\[0\]: unknown result "b"'),
        ('dice = "2d6"', "2d6 needs 11, not 1"),
        ('dice = "9d99"', "is not dice"),
    ],
)
def test_a_bad_table_file_is_refused(saved, more, cause):
    text = f'format = 1\ncolumns = ["1-1"]\nrows = [["a"]]\nresults.a = {{}}\n{more}'
    with pytest.raises(CampaignError, match=cause):
        odds.table(saved(text, "table.toml"))


def test_a_chart_stacks_each_column_to_certainty():
    for axes, columns in zip(odds.plot("origins", "postal").axes, (5, 11), strict=True):
        heights = np.array([[bar.get_height() for bar in bars] for bars in axes.containers])
        assert heights.sum(axis=0) == pytest.approx(np.ones(columns))
