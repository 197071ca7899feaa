"""`campaign check` finds every problem, and none that only follows from another."""

from pathlib import Path

import pytest
from desk import FILE, edit

from campaign.catalog import check


def test_check_names_every_problem_where_it_was_typed():
    edit("units.csv", "2nd Armoured,blue,armour,6", "2nd Armoured,blue,armour,six")
    edit("units.csv", "Guards,red", "Guards,rde")
    edit("arrivals.csv", "6,Eastburg", "6,Eastberg")
    edit("scenario.toml", "stacking", "staking")
    assert [problem.split(" (did")[0] for problem in check(FILE)[0]] == [
        'scenario.toml: movement: unknown key "staking"',
        'units.csv: line 3: attack: expected a whole number, found "six"',
        'units.csv: line 9: side: unknown side "rde"',
        'arrivals.csv: line 5: at: unknown hex or place "Eastberg"',
    ]


@pytest.mark.parametrize(
    ("name", "old", "new", "causes"),
    [
        ("units.csv", "id,side", "", ["found no header row"]),
        ("units.csv", "red,infantry,6,6,4", "rd,infantry,6,6,x", ['found "x"', 'side "rd"']),
        ("combat.csv", "1,DR,DR", "1,DX,DY", ['result "DX"', 'result "DY"']),
        ("mainland.toml", "~ t .", "~ x y", ['column 2: "x"', 'column 3: "y"']),
        ("mainland.toml", "~ ~ . . w", "~", ["row 1 has 8 hexes, but row 2 has 12"]),
        ("mainland.toml", '"0204"', '"9999"', ['Westport: "9999" is off the map']),
        ("mainland.toml", "[hexsides]", "[hexside]", ['key "hexside"']),
        ("scenario.toml", 'name = "mine"', "", ["name: missing"]),
        ("scenario.toml", "last = 1942", "last = 1941", ["last: must be"]),
        ("scenario.toml", '"week"', '"wek"', ['"wek" is not a length']),
        ("scenario.toml", "[victory]", "[victry]", ['key "victry"']),
        ("scenario.toml", "[terrain.", "[terain.", ['key "terain"']),
        ("scenario.toml", 'by = "units"', 'by = "unit"', ['value "unit"']),
        ("scenario.toml", '"rain", "rain"', '"rain", "rian"', ['condition "rian"']),
        ("scenario.toml", 'port = ["blue"]', 'port = "blue"', ["expected a list"]),
        ("scenario.toml", "2\nroad_bonus = 2", "99\nroad_bonus = -2", ["not 99", "not -2"]),
        (
            "scenario.toml",
            "[weather]",
            '[weather]\nscript = [{ date = 1943-01-01, condition = "rian" }]',
            ['script[0]: date: "1943-01-01"', 'script[0]: condition: unknown condition "rian"'],
        ),
    ],
)
def test_one_fault_hides_no_other_and_causes_none(name, old, new, causes):
    edit(name, old, new)
    edit("arrivals.csv", "4,Eastburg", "4,Eastberg")
    *problems, last = check(FILE)[0]
    assert last.startswith('arrivals.csv: line 4: at: unknown hex or place "Eastberg"')
    assert all(cause in problem for cause, problem in zip(causes, problems, strict=True))


def test_missing_files_hide_only_what_needs_them():
    for name in ("island.toml", "combat.csv", "units.csv"):
        Path("mine", name).unlink()
    edit("arrivals.csv", "Militia,red", "Militia,rde")
    *missing, last = check(FILE)[0]
    assert ["no such file" in problem for problem in missing] == [True] * 3
    assert 'unknown side "rde"' in last


def test_an_inherited_problem_names_the_file_that_has_it():
    edit("scenario.toml", "stacking", "staking")
    Path("a.toml").write_text(f'format = 1\nextends = "{FILE}"\nmovement.zones = "halt"')
    inherited, own = check("a.toml")[0]
    assert inherited.endswith("(inherited from scenario.toml)")
    assert "inherited" not in own


def test_a_circle_of_extensions_is_named():
    Path("a.toml").write_text('format = 1\nextends = "b.toml"')
    Path("b.toml").write_text('format = 1\nextends = "./a.toml"')
    assert check("a.toml")[0] == ["a.toml: extends: b.toml: extends: a.toml would extend itself"]


def test_check_warns_of_what_cannot_be_reached_or_supplied():
    edit("island.toml", "~ . . w . . . ~\n  ~ t . . . . t ~", "~ . . w . ~ ~ ~\n  ~ t . . . ~ t ~")
    edit("island.toml", "~ . . h w . . ~", "~ . . h w ~ ~ ~")
    edit("scenario.toml", "range = 5", "range = 5\nisolation_turns = 2")
    warnings = "\n".join(check(FILE)[1])
    assert "objectives[4].place: no unit of blue can reach Beacon" in warnings
    assert "units.csv: line 7: at: Marines is out of supply" in warnings
    assert "1st Armoured" not in warnings


def test_check_warns_of_what_has_no_port_in_its_theater():
    edit("scenario.toml", 'owner = "red", port = ["red"], points = 2', 'owner = "red", points = 2')
    edit("arrivals.csv", "6,Eastburg", "6,")
    problems, warnings = check(FILE)
    assert not problems
    assert "sides.red: its supply and replacements come to mainland" in warnings[0]
    assert "arrivals.csv: line 5: turn: red has no port in mainland" in warnings[-1]
