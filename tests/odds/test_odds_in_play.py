"""Previews against games, and luck."""

import math
from collections import Counter

import attrs
import pytest

import campaign
from campaign import odds
from campaign.games.fredericksburg.orders import Resolve

TWO_DICE = """format = 1
extends = "fredericksburg"
[combat]
dice = "2d6"
columns = ["1-3", "3-2"]
below = [["DE", "DE"]]
rows = [
    ["DRd", "DE"], ["DR", "DE"], ["DR", "DRd"], ["DR", "DRd"], ["AR", "DRd"], ["AR", "DR"],
    ["AR", "DR"], ["ARd", "AR"], ["ARd", "AR"], ["AE", "ARd"], ["AE", "AE"],
]
"""


@pytest.mark.parametrize("name", ["fredericksburg", "afrika-korps", "origins", "origins-europe"])
def test_a_shipped_table_is_its_scenario_s(name):
    spec = campaign.load(name).ruleset.spec
    played = spec.conflict if "origins" in name else spec.combat
    played = played.tables["classic"] if name == "afrika-korps" else played
    assert odds.table(name).printed == played


@pytest.mark.parametrize("leftovers", ["none", "count", "share"])
def test_two_dice_and_leftovers_fall_in_play_as_previewed(saved, leftovers):
    scenario = campaign.load(saved(TWO_DICE, "two.toml")).vary(leftovers=leftovers)
    table, seen, expected = odds.table(scenario), Counter(), Counter()
    rows = table.printed.below + table.printed.rows
    for run in range(60):
        for it in campaign.play(scenario, seed=2, run=run).events:
            if it.kind == "combat":
                shift = table.attack(it.attack, it.defence).column != it.odds
                attack = table.attack(it.attack, it.defence, shift=int(shift))
                assert 2 <= it.die - attack.modifier <= 12
                assert it.result == rows[max(0, it.die - 1)][it.odds == "3-2"]
                seen[it.result] += 1
                expected.update(attack.chances)
    assert seen.total() > 300
    assert all(abs(seen[name] - n) < 4 * math.sqrt(n) for name, n in expected.items())


def test_an_attack_is_explained_with_its_dice_and_leftovers(saved):
    scenario = campaign.load(saved(TWO_DICE, "two.toml")).vary(leftovers="share")
    table, modifiers = odds.table(scenario), set()
    for run in range(20):
        game = campaign.Game(scenario, seed=1, run=run)
        while not game.done and len(modifiers) < 2:
            orders = game.legal_orders()
            fighting = [it for it in orders if it.kind in ("target", "commit")]
            if Resolve() in orders:
                try:
                    said = game.explain_attack()
                except campaign.CampaignError:
                    game.apply(Resolve())
                    continue
                shift = table.attack(said.attack, said.defence).column != said.column
                attack = table.attack(said.attack, said.defence, shift=int(shift))
                assert said.chances == attack.chances
                assert ("leftovers" in str(said)) == bool(attack.modifier)
                modifiers.add(attack.modifier)
                game.apply(Resolve())
            elif fighting:
                game.apply(fighting[0])
            else:
                game.step()
    assert len(modifiers) == 2


def test_luck_is_what_the_log_shows():
    scenario = campaign.load("origins")
    table, result = odds.table(scenario), campaign.play(scenario, seed=1, run=19)
    luck = Counter()
    for it in result.events:
        if it.kind == "attack":
            attack = table.attack(it.attack, it.defence)
            lost = {"A": it.attack, "X": it.defence}.get(it.result, 0)
            luck[it.side] += lost - attack.attacker_loss
            luck[it.defender] += it.defence * (it.result in "DX") - attack.defender_loss
    assert any(luck.values())
    for side in scenario.sides:
        assert result.measures[f"combat_luck:{side}"] == pytest.approx(luck[side], abs=1e-4)


@pytest.mark.parametrize(
    ("name", "options"), [("origins", {}), ("fredericksburg", {"leftovers": "share"})]
)
def test_luck_averages_zero(name, options):
    scenario = campaign.load(name).vary(**options)
    batch = campaign.run(scenario, runs=300, seed=1, workers=1)
    for side in scenario.sides:
        luck = batch.column(f"combat_luck:{side}")
        assert abs(luck.mean()) < 3.5 * luck.std() / math.sqrt(len(luck))
    assert 0.7 < batch.column(f"swing:{scenario.sides[-1]}").std() < 1.2


def test_only_a_loser_with_a_bad_swing_is_robbed():
    result = campaign.play(campaign.load("origins"))
    swings = {"swing:us": -2, "swing:japan": -2, "swing:china": -1.6}
    assert attrs.evolve(result, winner="france+us", measures=swings).robbed == ("japan",)
    assert attrs.evolve(result, winner="draw", measures=swings).robbed == ()
