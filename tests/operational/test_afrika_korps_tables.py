"""The scenario's figures, and the battles, distances and timings of the Series Replay."""

import datetime
import tempfile
from collections import Counter
from itertools import cycle
from pathlib import Path

import pytest
from desert import SHIPPED, Story, always, write

import campaign
from campaign.games.operational.orders import Commit, Done, Engage, Escort, Land, Move, Resolve
from campaign.games.operational.refusals import Refusal

UNITS = {unit["id"]: unit for unit in SHIPPED["forces"]["units"]}
TABLES = SHIPPED["combat"]["tables"]


def test_there_are_38_half_month_turns_with_the_axis_first():
    results = (campaign.play(campaign.load("afrika-korps"), run=run) for run in range(30))
    events = next(result.events for result in results if result.measures["ending"] == 0)
    turns = [event for event in events if event.kind == "turn"]
    assert [turn.side for turn in turns] == ["axis", "allies"] * 38
    dates = {turn.turn: f"{turn.date:%d %b %y}" for turn in turns}
    assert [dates[n] for n in (1, 7, 15, 17, 23, 33, 38)] == [
        *("01 Apr 41", "01 Jul 41", "01 Nov 41", "01 Dec 41"),
        *("01 Mar 42", "01 Aug 42", "16 Oct 42"),
    ]


@pytest.mark.parametrize(
    ("side", "factors", "counters"),
    [
        ("axis", {0: 26, 3: 12, 15: 10, 21: 6, 29: 14, 33: 5}, [9, 3, 4, 3, 6, 2]),
        (
            "allies",
            {0: 17, 5: 10, 7: 9, 9: 4, 15: 22, 27: 5, 33: 11, 37: 3},
            [11, 5, 8, 4, 13, 5, 6, 3],
        ),
    ],
)
def test_the_orders_of_battle_add_up(side, factors, counters):
    army = [u for u in UNITS.values() if u["side"] == side and "attack" in u]
    waves = {turn: [] for turn in factors}
    for unit in army:
        if "substitute" not in unit:
            waves[unit.get("turn", 0)].append(unit["attack"])
    assert {turn: sum(wave) for turn, wave in waves.items()} == factors
    assert [len(wave) for wave in waves.values()] == counters


def test_the_armies_start_where_they_should():
    view = campaign.Game(campaign.load("afrika-korps")).view("axis")
    factors = Counter()
    for unit in view.units.values():
        factors[unit.hex] += unit.strength
    del factors[None]
    assert factors == {"W6": 26, "H2": 1, "H15": 6, "G25": 2, "I33": 2, "I48": 2, "L59": 4}
    others = {u.id: u.hex for u in view.units.values() if u.hex and not u.strength}
    assert others == {"Rommel": "W6", "Axis Supply 1": "W6", "Allies Supply 1": "G25"}


def test_the_substitutes_are_two_of_armour_and_four_of_infantry():
    kinds = [(u["type"], u["attack"], u["movement"]) for u in UNITS.values() if "substitute" in u]
    assert Counter(kinds) == {("armour", 4, 10): 2, ("infantry", 3, 7): 4}


def column(table, odds):
    return [row[TABLES[table]["columns"].index(odds)] for row in TABLES[table]["rows"]]


def test_the_classic_table():
    assert {odds: " ".join(column("classic", odds)) for odds in TABLES["classic"]["columns"]} == {
        "1-6": "AE AE AB2 AE AE AE",
        "1-5": "AE AE AB2 AB2 AE AE",
        "1-4": "AB2 AE AB2 AB2 AE AE",
        "1-3": "AB2 AB2 AB2 AB2 AE AE",
        "1-2": "DB2 EX AB2 AB2 AE AE",
        "1-1": "DE EX DB2 AB2 AE AE",
        "2-1": "DE EX DB2 AB2 EX AE",
        "3-1": "DE EX DB2 DB2 EX DE",
        "4-1": "DE EX DE DB2 DB2 DE",
        "5-1": "DE DB2 DE DB2 DE DE",
        "6-1": "DE DB2 DE DE DE DE",
    }


def test_the_postal_table_is_the_reconstruction_as_fitted():
    """This guards against slips of the pen. It validates nothing: the fit made these figures."""
    tenths = {
        "AE": "8 7 5 3 3 3 1 0 0 0 0",
        "half-AE": "0 0 0 0 0 0 1 0 0 0 0",
        "AB2": "2 3 5 7 3 2 2 0 0 0 0",
        "EX": "0 0 0 0 2 2 3 3 2 0 0",
        "DB2": "0 0 0 0 2 1 1 4 3 4 2",
        "DE": "0 0 0 0 0 2 2 3 5 6 8",
    }
    columns = [column("postal", odds) for odds in TABLES["postal"]["columns"]]
    assert {name: " ".join(str(it.count(name)) for it in columns) for name in tenths} == tenths
    assert TABLES["postal"]["provenance"] == "reconstructed"


@pytest.mark.parametrize(("table", "faces"), [("classic", 6), ("postal", 10)])
def test_battles_are_read_from_the_chosen_table(table, faces):
    scenario = campaign.load("afrika-korps").vary(combat_table=table)
    rolls = [
        e for n in range(8) for e in campaign.play(scenario, run=n).events if e.kind == "combat"
    ]
    assert {roll.die for roll in rolls} == set(range(1, faces + 1))
    assert all(column(table, roll.odds)[roll.die - 1] == roll.result for roll in rolls)


class Replay(Story):
    """The real counters on the real map, where a position of the replay has them."""

    def __init__(self, places, **changes):
        units = [UNITS[id_] | {"at": at, "turn": 0} for id_, at in places.items()]
        tables = SHIPPED | {
            "forces": SHIPPED["forces"] | {"units": units},
            "combat": SHIPPED["combat"] | {"tables": {"fixed": always("DE")}},
            "victory": SHIPPED["victory"] | {"annihilation": False},
        }
        with tempfile.TemporaryDirectory() as folder:
            scenario = campaign.load(write(Path(folder, "replay.toml"), tables | changes))
        self.game = campaign.Game(scenario.vary(supply="guaranteed"), seed=1)


NO_SUPPLY = {"supply": {}, "sides": {"axis": {}, "allies": {}}}


@pytest.mark.parametrize(
    ("attackers", "origins", "defenders", "at", "odds"),
    [
        ("Savena", "J25", "9A/20", "I25", "1-2"),
        ("21/5,21/104", "G22", "7A/1", "G23", "5-1"),
        ("Ariete,Pavia", "H22", "4I/7", "H23", "3-1"),
        ("Ariete,Trenta", "J26", "7A/1", "I26", "3-1"),
        ("Brescia", "J25", "2/3", "I25", "1-4"),
        ("Pavia", "J27", "9A/20,22 Gds", "I27", "1-4"),
        ("15/33,21/104", "J29", "4I/11", "K29", "5-1"),
        ("7/7,7/4", "P36", "15/33", "P37", "3-1"),
        ("70/23", "H25", "Brescia", "H24", "1-6"),
        ("2/3,9A/18,7/4,5I/9,5I/10", "G25 H25", "Pavia", "H26", "2-1"),
    ],
)
def test_the_replay_s_odds(attackers, origins, defenders, at, odds):
    """Where the replay names no hex, one has been chosen with the ground that it implies."""
    attackers, defenders = attackers.split(","), defenders.split(",")
    places = dict(zip(attackers, cycle(origins.split()))) | dict.fromkeys(defenders, at)
    sides = {UNITS[units[0]]["side"]: {} for units in (attackers, defenders)}
    story = Replay(places, supply={}, sides=sides)
    story.to_combat().do(*map(Engage, defenders), *map(Commit, attackers), Resolve())
    assert story.events("combat", "odds") == [odds]


@pytest.mark.parametrize(
    ("axis", "defender", "at", "factors"),
    [
        ({"21/5": "I24"}, "4I/7", "J24", (7, 1)),
        ({"15/8": "J44"}, "4I/23", "J45", (7, 1)),
        ({"15/8": "R24", "15/115": "R24", "15/33": "T26"}, "7A/2", "S25", (12, 2)),
    ],
)
def test_the_replay_s_automatic_victories(axis, defender, at, factors):
    story = Replay(axis | {defender: at}, **NO_SUPPLY).attack(" ".join(axis), defender)
    assert story.events("automatic", "attack", "defence") == [factors]


def test_the_fifteenth_division_has_to_surround_its_victim():
    division = dict.fromkeys(["15/8", "15/115", "15/33"], "R24")
    story = Replay(division | {"7A/2": "S25"}, **NO_SUPPLY).make_up(" ".join(division), "7A/2")
    story.refuses(Resolve(), Refusal.NO_AUTOMATIC_VICTORY)


@pytest.mark.parametrize(("last", "odds"), [("Ariete", "3-1"), ("Trieste", "2-1")])
def test_three_to_one_on_i25_takes_24_factors(last, odds):
    axis = {"21/5": "J25", "15/8": "J25", "21/104": "J26", "15/115": "J26", last: "J26"}
    story = Replay(axis | {"2/3": "I25"}, **NO_SUPPLY).to_combat().attack(" ".join(axis), "2/3")
    assert story.events("combat", "odds") == [odds]


@pytest.mark.parametrize(
    ("at", "fed"), [("M23", ["G23", "S24"]), ("L23", ["G23"]), ("N23", ["S24"])]
)
def test_supply_on_m23_just_reaches_both_h23_and_r23(at, fed):
    places = {"21/5": "H23", "15/8": "R23", "Axis Supply 1": at, "7A/1": "G23", "7A/2": "S24"}
    story = Replay(places)
    while story.game.side == "axis":
        story.do(Done())
    assert story.events("combat", "hex") == fed


def test_a_new_supply_just_reaches_k11_or_j12_with_rommel():
    story = Replay({"Bologna": "W3", "Rommel": "K11"}).until(2)
    story.refuses(Land("Axis Supply 1", "W3", "J11"), Refusal.OUT_OF_REACH)
    story.do(Land("Axis Supply 1", "W3", "K11"), Escort("Axis Supply 1", "J12"))
    assert story.where("Axis Supply 1") == "J12"


def starved(story):
    return [(e.unit, e.date) for e in story.game.events if getattr(e, "cause", "") == "isolation"]


SUPPLIES = {"Axis Supply 1": "W3", "Allies Supply 1": "J62"}


def test_the_garrison_of_bengasi_starves_at_the_end_of_april():
    story = Replay({"Brescia": "J3", "Savena": "F2", "2/2SG": "H2"} | SUPPLIES)
    story.do(Move("Brescia", "I3"), Move("Savena", "G2")).until(2, "allies")
    assert starved(story) == []
    assert starved(story.until(3)) == [("2/2SG", datetime.date(1941, 4, 16))]


def test_a_unit_surrounded_at_salum_lasts_that_turn_and_the_next():
    """As 4I/11 did, from the end of June to the middle of July."""
    story = Replay(
        {"21/5": "K31", "21/3": "K37", "15/8": "I32", "15/33": "N35", "4I/11": "K34"} | SUPPLIES
    )
    story.until(6).do(Move("21/5", "K32"), Move("21/3", "K36"))
    story.do(Move("15/8", "I33"), Move("15/33", "M35")).until(7, "allies")
    assert starved(story) == []
    assert starved(story.until(8)) == [("4I/11", datetime.date(1941, 7, 1))]
