"""Leftovers, tactical cards and luck in the operational rules."""

import math
from collections import Counter

import numpy as np
import pytest

import campaign
from campaign import odds

AFRIKA = campaign.load("afrika-korps")


def events(scenario, runs):
    return [it for run in range(runs) for it in campaign.play(scenario, seed=1, run=run).events]


@pytest.mark.parametrize(
    "options",
    [{}, {"combat_table": "engberg", "leftovers": "share"}, {"cards": True, "leftovers": "count"}],
)
def test_combats_fall_as_previewed(options):
    scenario = AFRIKA.vary(**options)
    table, seen, expected, edge = odds.table(scenario), Counter(), Counter(), 0
    for it in events(scenario, 80):
        if it.kind == "cards":
            edge = it.edge
        elif it.kind == "combat":
            attack = table.attack(it.attack, it.defence)
            assert attack.column == it.odds
            assert 1 <= it.die - attack.modifier - table.printed.favour * edge <= 6
            seen[it.result] += 1
            expected.update(attack.chances)
    assert seen.total() > 200
    assert all(abs(seen[name] - n) < 4 * math.sqrt(n) for name, n in expected.items())


def test_cards_are_played_by_the_optimal_mix():
    played = [it for it in events(AFRIKA.vary(cards=True), 80) if it.kind == "cards"]
    for side in ("attacker", "defender"):
        counts = Counter(getattr(it, side) for it in played)
        for card, share in odds.cards.play().attacker.items():
            assert abs(counts[card] - share * len(played)) <= 4 * math.sqrt(share * len(played))
    assert len(played) > 200


def test_the_article_s_example_on_its_whole_table():
    attack = odds.table("engberg", leftovers="count").attack(41, 14)
    assert {name: 6 * p for name, p in attack.chances.items()} == {
        "AB2": 1,
        "EX": 1,
        "DB2": 3,
        "DE": 1,
    }


@pytest.mark.parametrize("options", [{}, {"supply": "convoys", "cards": True}])
def test_luck_averages_zero(options):
    batch = campaign.run(AFRIKA.vary(**options), runs=300, seed=1, workers=1)
    for measure in ("combat_luck:axis", f"combat_luck:{AFRIKA.sides[1]}", "supply_luck:axis"):
        luck = batch.column(measure)
        assert abs(luck.mean()) < 3.5 * luck.std() / math.sqrt(len(luck))


def test_guaranteed_ships_owe_nothing_to_luck():
    batch = campaign.run(AFRIKA.vary(supply="guaranteed"), runs=5, workers=1)
    assert batch.column("ships_arrived").all()
    assert not np.any(batch.column("supply_luck:axis"))


def test_a_model_of_one_s_own_may_state_its_peril():
    class Charmed:
        name = "charmed"

        def peril(self, ship):
            return 0.25

        def sail(self, ship):
            return "arrived"

    measures = campaign.play(AFRIKA.vary(supply=Charmed())).measures
    assert measures["supply_luck:axis"] == measures["ships_arrived"] / 4 > 0
