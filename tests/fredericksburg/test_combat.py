"""Attacks: the odds, the table, Longstreet's shift, retreats and the advance."""

import pytest
from story import story, valley

from campaign.games.fredericksburg.orders import Advance, Commit, Done, Exit, Move, Resolve, Target

# An attack that just reaches each column, and the column's results from a roll of 1 to 6.
TABLE = {
    "1-3": ("Pleasonton", "A. P. Hill", "AR AR ARd ARd ARd AE"),
    "1-2": ("Pleasonton", "Hood", "DR AR AR ARd ARd ARd"),
    "1-1": ("Howe", "Hood", "DRd DR DR AR AR ARd"),
    "2-1": ("Howe", "Ransom", "DRd DRd DR DR AR ARd"),
    "3-1": ("Hancock", "Walton", "DRd DRd DRd DR DR AR"),
    "4-1": ("Howe", "Walton", "DRd DRd DRd DRd DR DR"),
    "5-1": ("Burns", "Norfolk Blues", "DE DRd DRd DRd DRd DR"),
    "6-1": ("Hancock", "Norfolk Blues", "DE DE DE DRd DRd DRd"),
}


def attack(attackers, defenders, die, also=None, side="union", **rest):
    """An attack from C5 on C6, just rolled for."""
    game = story({"C5": attackers, "C6": defenders, **(also or {})}, "combat", side, **rest)
    return game, game.engage("C6", attackers, die)


@pytest.mark.parametrize("odds", TABLE)
def test_every_cell_of_the_combat_table(odds):
    attacker, defender, results = TABLE[odds]
    combats = [attack(attacker, defender, die)[1] for die in range(1, 7)]
    assert [(it.odds, it.result) for it in combats] == [(odds, it) for it in results.split()]


@pytest.mark.parametrize(
    ("attackers", "defender", "odds"),
    [("French", "Hood", "1-2"), ("French, Howe", "Hood", "1-1"), ("Howe, Newton", "Cutts", "6-1")],
)
def test_odds_round_down_and_stop_at_the_best_column(attackers, defender, odds):
    assert attack(attackers, defender, 1)[1].odds == odds


def test_no_attack_is_made_at_worse_than_one_to_three():
    game = story({"C5": "Pleasonton", "C6": "A. P. Hill, Norfolk Blues"}, "combat")
    game.refuses(Target("C6"), "odds are worse")


@pytest.mark.parametrize(
    ("ground", "forts", "defence"),
    [("clear", "", 4), ("woods", "", 4), ("hill", "", 8), ("clear", "C6", 8), ("hill", "C6", 12)],
)
def test_a_hill_or_a_fort_doubles_the_defence_and_both_triple_it(ground, forts, defence):
    _, combat = attack("Howe", "Ransom", 1, on=valley(**{ground: "C6"}), forts=forts)
    assert combat.defence == defence


def test_a_stack_defends_as_one_and_attackers_from_several_hexes_add_up():
    game = story({"C5": "Hancock", "D6": "Howe", "C6": "Ransom, Walton", "C2": "Burns"}, "combat")
    game.refuses(Commit("Howe"), "no place")
    game.do(Target("C6"), Commit("Hancock"), Commit("Howe"))
    game.refuses(Commit("Burns"), "out of range")
    combat = game.roll(1)
    assert (combat.attack, combat.defence, combat.odds) == (14, 6, "2-1")


def test_an_attack_out_of_a_river_is_halved():
    game = story({"C10": "Pontoon 1, Howe", "C11": "Ransom"}, "combat")
    assert game.engage("C11", "Howe", die=1).attack == 4


def test_a_unit_attacks_once_a_turn():
    game, _ = attack("Howe", "Ransom", 3, also={"C4": "Walton"})
    game.do(Move("Ransom", "C8"), Done()).refuses(Target("C4"), "odds")


def test_a_unit_in_an_enemy_zone_must_attack():
    story({"C5": "Howe", "C6": "Hood"}, "combat").refuses(Done(), "must attack")
    assert Done() in story({"C5": "Howe", "C6": "Hood"}, "combat", disrupted="Hood").listed()


def test_a_unit_in_an_enemy_zone_with_no_attack_to_make_falls_back():
    game = story({"C5": "Di Cesnola", "C6": "A. P. Hill"}, "combat").do(Done())
    assert game.do(Move("Di Cesnola", "C3")).turn == ("confederate", "movement")


@pytest.mark.parametrize(
    ("attackers", "defender", "odds"),
    [
        ("Hood", "Howe", "1-1"),
        ("Hood, Longstreet", "Howe", "2-1"),
        ("Hampton, Longstreet", "Howe", "1-2"),
        ("A. P. Hill, Longstreet", "Di Cesnola", "6-1"),
    ],
)
def test_longstreet_shifts_the_attack_that_he_joins_by_one_column(attackers, defender, odds):
    assert attack(attackers, defender, 1, side="confederate")[1].odds == odds


def test_only_longstreet_shifts_and_only_from_next_to_the_target_and_not_alone():
    places = {"C5": "Hood, Jackson, Lee", "C6": "Howe"}
    game = story({**places, "C4": "Longstreet"}, "combat", "confederate").do(Target("C6"))
    assert game.listed() == [Commit("Hood")]
    game = story({**places, "D6": "Longstreet"}, "combat", "confederate")
    game.do(Target("C6"), Commit("Longstreet")).refuses(Resolve(), "odds")


def test_longstreet_shares_the_attackers_result():
    game, _ = attack("Hood, Longstreet", "Howe", 6, side="confederate")
    game.do(Move("Longstreet", "C3"), Move("Hood", "C3"))
    assert game.unit("Longstreet").disrupted


def test_the_owner_retreats_a_unit_two_hexes_clear_of_enemy_zones():
    game, _ = attack("Howe", "Hood", 2)
    assert game.turn == ("confederate", "combat")
    assert game.reach("Hood") == {"A5", "A6", "B7", "C8", "D8", "E8", "E7"}
    game.refuses(Move("Hood", "C7"), "full distance")
    game.refuses(Done(), "must finish first")
    assert not game.do(Move("Hood", "C8")).unit("Hood").disrupted


@pytest.mark.parametrize(
    ("die", "loser", "to", "disrupted"),
    [(1, "Hood", "C8", True), (4, "Howe", "C3", False), (6, "Howe", "C3", True)],
)
def test_a_retreat_with_and_without_disruption(die, loser, to, disrupted):
    game, _ = attack("Howe", "Hood", die)
    assert game.do(Move(loser, to)).unit(loser).disrupted == disrupted


def test_elimination_takes_the_whole_stack_and_is_measured_in_factors():
    game, _ = attack("Howe, Newton", "Walton, Lee", 1, date="Jan 27")
    assert game.losses() == dict.fromkeys(("Walton", "Lee"), "eliminated: combat")
    measures = game.finish().measures
    assert [measures[it] for it in ("losses:confederate", "losses:union", "attacks")] == [2, 0, 1]
    assert attack("Pleasonton", "A. P. Hill", 6)[0].losses() == {"Pleasonton": "eliminated: combat"}


def test_a_disrupted_unit_is_eliminated_only_if_disrupted_again():
    assert attack("Howe", "Hood", 1, disrupted="Hood")[0].where("Hood") == "eliminated"
    assert attack("Howe", "Hood", 2, disrupted="Hood")[0].where("Hood") == "C6"


def test_a_unit_ringed_by_enemy_zones_cannot_retreat_and_is_eliminated():
    game, _ = attack("Howe", "Hood", 2, also={"C7": "Burns"})
    assert game.losses() == {"Hood": "eliminated: no_retreat"}


@pytest.mark.parametrize(("bridge", "ends"), [("", "eliminated"), ("Pontoon 1", "C11")])
def test_a_retreat_crosses_a_river_only_where_a_move_could(bridge, ends):
    places = {"C11": "Howe", "C12": "Hood", "A10": "Walton", "E13": "Cutts", "C10": bridge}
    game = story(places, "combat", "confederate")
    game.engage("C11", "Hood", die=2)
    assert game.where("Howe") == ends
    assert ("C9" in game.reach("Howe")) == bool(bridge)


def test_a_retreat_does_not_overstack():
    game, _ = attack("Howe", "Hood", 4, also={"C3": "Hancock, Howard"})
    game.refuses(Move("Howe", "C3"), "with room")


def test_a_unit_may_retreat_off_the_board():
    game = story({"C3": "Howe, Smith", "C4": "Hood"}, "combat", "confederate")
    game.engage("C3", "Hood", die=2)
    game.do(Exit("Smith", "C2", "north"), Exit("Howe", "C2", "north"))
    assert game.where("Howe") == "north"


def test_the_victors_may_advance_up_to_the_stacking_limit():
    places = {"C5": "Howe, Newton", "D6": "Brooks", "C4": "Left Battery", "C6": "Walton"}
    game = story(places, "combat")
    game.engage("C6", "Howe, Newton, Brooks, Left Battery", die=1)
    game.refuses(Advance("Left Battery"), "only an attacker next to")
    assert game.fork().do(Done()).where("Howe") == "C5"
    game.do(Advance("Howe"), Advance("Brooks")).refuses(Advance("Newton"), "no place")
    assert game.where("Howe") == game.where("Brooks") == "C6"


def test_an_advance_destroys_the_pontoon_that_the_defenders_left():
    game = story({"C10": "Pontoon 1, Burns", "C11": "Hood"}, "combat", "confederate")
    game.engage("C10", "Hood", die=3)
    game.do(Move("Burns", "C8"), Advance("Hood"))
    assert game.losses() == {"Pontoon 1": "eliminated: overrun"}


def test_an_advance_into_the_ditch_disrupts():
    game, _ = attack("Howe", "Norfolk Blues", 1, on=valley(ditch="C6"))
    assert game.do(Advance("Howe")).unit("Howe").disrupted
