"""The published orders of battle."""

import pytest

import campaign

# Each Grand Division's corps, their divisions, then its cavalry and its artillery factors.
UNION = {
    "Sumner": (
        {
            "Couch": {"Hancock": 5, "Howard": 5, "French": 6},
            "Willcox": {"Burns": 4, "Sturgis": 5, "Getty": 4},
        },
        {"Pleasonton": 3},
        [],
    ),
    "Hooker": (
        {
            "Stoneman": {"Birney": 5, "Sickles": 5, "Whipple": 5},
            "Butterfield": {"Griffin": 5, "Sykes": 5, "Humphreys": 5},
        },
        {"Averell": 3},
        [3],
    ),
    "Franklin": (
        {
            "Reynolds": {"Doubleday": 6, "Gibbon": 5, "Meade": 5},
            "Smith": {"Brooks": 7, "Howe": 7, "Newton": 7},
        },
        {"Bayard": 3},
        [2],
    ),
    "Sigel": (
        {
            "Stahel": {"McLean": 4, "Steinwehr": 4, "Schurz": 4},
            "Slocum": {"Williams": 4, "Geary": 4},
        },
        {"Di Cesnola": 2},
        [3],
    ),
}
# Each division's strength, its brigades of two factors and of one, and its artillery factors.
CONFEDERATE = {
    "Longstreet": {
        "McLaws": (8, "Barksdale Cobb Semmes Kershaw", "", [2]),
        "Anderson": (8, "Wilcox Mahone Wright", "Featherston Perry", []),
        "Pickett": (8, "Garnett Kemper Jenkins", "Armistead Corse", []),
        "Hood": (8, "Law Robertson Anderson Toombs", "", []),
        "Ransom": (4, "Ransom Cooke", "", []),
    },
    "Jackson": {
        "Early": (8, "Atkinson Hoke Walker Hays", "", [3]),
        "A. P. Hill": (12, "Brockenbrough Gregg Thomas Lane Archer Pender", "", [3]),
        "D. H. Hill": (9, "Rodes Doles Colquitt Iverson", "Ramseur", [2]),
        "Taliaferro": (5, "Paxton", "Jones Warren Pendleton", [2]),
    },
}


def counters(artillery="attached"):
    scenario = campaign.load("fredericksburg").vary(artillery=artillery)
    return scenario.ruleset.counters(scenario.options)


@pytest.fixture(scope="module")
def army():
    return counters()


def under(army, leader, kind):
    return {it.id: it.strength for it in army if it.parent == leader and it.kind == kind}


def factors(army, side, kind):
    return [it.strength for it in army if (it.side, it.kind, it.substitute) == (side, kind, False)]


@pytest.mark.parametrize("leader", UNION)
def test_each_grand_division(army, leader):
    corps, cavalry, guns = UNION[leader]
    leaders = under(army, leader, "headquarters")
    assert {name: under(army, name, "infantry") for name in leaders} == corps
    assert under(army, leader, "cavalry") == cavalry
    assert list(under(army, leader, "artillery").values()) == guns


@pytest.mark.parametrize("leader", CONFEDERATE)
def test_each_confederate_corps_and_its_substitutes(army, leader):
    divisions = CONFEDERATE[leader]
    assert under(army, leader, "infantry") == {name: it[0] for name, it in divisions.items()}
    for name, (_, twos, ones, guns) in divisions.items():
        brigades = dict.fromkeys(twos.split(), 2) | dict.fromkeys(ones.split(), 1)
        listed = under(army, f"{name}'s HQ", "infantry")
        assert {id_.removesuffix("'s Brigade"): n for id_, n in listed.items()} == brigades
        assert list(under(army, f"{name}'s HQ", "artillery").values()) == guns


def test_the_reserves_and_the_confederate_cavalry(army):
    assert list(under(army, "Hunt", "artillery").values()) == [6, 3, 4, 5]
    assert under(army, "Pendleton", "artillery") == {"Cutts": 2, "Nelson": 2}
    first_corps = {"Alexander": 3, "Walton": 2, "Norfolk Blues": 1}
    assert under(army, "Longstreet", "artillery") == first_corps
    assert under(army, "Jackson", "artillery") == {"Brown": 3}
    assert under(army, "Stuart", "cavalry") == {"Hampton": 3, "F. Lee": 3, "W. H. F. Lee": 3}
    assert under(army, "Stuart", "artillery") == {"Pelham": 3}


def test_the_totals(army):
    assert sum(factors(army, "union", "infantry")) == 116
    assert sum(factors(army, "confederate", "infantry")) == 70
    assert len(factors(army, "union", "pontoon")) == 5
    assert len(factors(army, "union", "boat")) == 2


def test_the_movement_factors(army):
    assert {(it.side, it.kind, it.movement) for it in army if it.id != "Pelham"} == {
        *((side, "infantry", 4) for side in ("union", "confederate")),
        *((side, "artillery", 6) for side in ("union", "confederate")),
        *((side, "headquarters", 8) for side in ("union", "confederate")),
        ("union", "cavalry", 6),
        ("confederate", "cavalry", 8),
        ("union", "pontoon", 4),
        ("union", "boat", 4),
    }
    assert [it.movement for it in army if it.id == "Pelham"] == [8]


def test_the_alternative_artillery_replaces_all_the_unions_guns():
    guns = [it for it in counters("alternative") if (it.side, it.kind) == ("union", "artillery")]
    assert {it.id: (it.strength, it.movement, it.parent) for it in guns} == {
        "I Corps Artillery": (8, 6, "Reynolds"),
        "II Corps Artillery": (6, 6, "Couch"),
        "III Corps Artillery": (7, 6, "Stoneman"),
        "V Corps Artillery": (5, 6, "Butterfield"),
        "VI Corps Artillery": (7, 6, "Smith"),
        "IX Corps Artillery": (5, 6, "Willcox"),
        "XI Corps Artillery": (5, 6, "Stahel"),
        "XII Corps Artillery": (4, 6, "Slocum"),
        "Horse Battery": (2, 8, "Hunt"),
        "Reserve Battery": (6, 6, "Hunt"),
    }


def test_the_alternative_artillery_adds_four_confederate_counters_and_drops_one(army):
    usual, other = (
        {(it.id, it.strength) for it in each if it.side == "confederate"}
        for each in (army, counters("alternative"))
    )
    assert usual - other == {("Norfolk Blues", 1)}
    batteries = {(f"{name}'s Artillery", 1) for name in ("Hood", "Ransom", "Pickett")}
    assert other - usual == {*batteries, ("Hardaway", 2)}
