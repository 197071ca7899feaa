"""The shipped charts, an owner's own from CSV, and scenario files good and bad."""

import pickle
import re
from importlib import resources
from itertools import pairwise

import pytest
from diplomacy import BRITAIN, FRANCE, RUSSIA, US, scenario_of

import campaign
from campaign.games.origins.orders import Done

CHART_I = {
    "us": "- U1 NC3 U2 U2 - U1 U2 U2 U1 NC4 - U2 -",
    "france": "- U1 NC2 U2 U2 - NC5 U2 U1 U2 U1 - U2 -",
    "britain": "- NC3 NC2 U2 NC3 - U1 U1 U1 U1 U2 - NC4 -",
    "russia": "- - U3 - - - U2 U5 U3 C4 U3 - - -",
    "china": "U3 U1 - - - U3 U1 U1 C3 C1 - U3 - U4",
    "japan": "U1 C1 U1 C2 C2 U1 C1 - C3 U2 C2 U2 C2 U1",
}
ROWS = [BRITAIN, "Burma", "China", "Dutch East Indies", "Malaya", FRANCE, "Indochina", "Japan"]
ROWS += ["Manchuria", "Mongolia", "Philippines", RUSSIA, "Hong Kong", US]
CHART_II = {
    "us": [6, 8, 10, 12, 16, 20, 22, 26, 28],
    **{power: [4, 5, 6, 7, 9, 11, 13, 15, 17] for power in ("france", "britain", "russia")},
    "china": [6, 8, 10, 12, 14, 16, 18, 20, 22],
    "japan": [10, 13, 16, 19, 22, 25, 28, 31, 34],
}
EUROPEANS = ["us", "france", "britain", "russia", "germany"]


def objectives(board, power):
    areas = scenario_of("origins").ruleset.boards[board].nodes(data="objectives")
    return {area: cells[power] for area, cells in areas if power in cells}


def total(board, power):
    return sum(int(cell[-1]) for cell in objectives(board, power).values())


def allocations(scenario, board):
    idle = dict.fromkeys(scenario.sides, lambda view, orders: Done())
    got = {}
    for event in campaign.play(scenario, policies=idle).events:
        if event.kind == "allocation" and event.time == board:
            got.setdefault(event.side, []).append(event.factors)
    return got


@pytest.mark.parametrize("power", CHART_I)
def test_the_published_objectives(power):
    column = zip(ROWS, CHART_I[power].split(), strict=True)
    assert objectives("pacific", power) == {area: cell for area, cell in column if cell != "-"}
    assert total("pacific", power) == (21 if power == "japan" else 20)


def test_the_published_allocations():
    got = allocations(scenario_of("origins"), "Pacific")
    assert got == CHART_II
    assert [sum(column) for column in got.values()] == [148, 87, 87, 87, 126, 198]


def test_the_reconstructed_objectives_keep_to_what_is_known():
    assert [total("europe", power) for power in EUROPEANS] == [25] * 5
    us, france, britain, russia, germany = (objectives("europe", power) for power in EUROPEANS)
    assert all(cell.startswith("N") for cell in us.values())
    assert {"Britain", "France", "Russia"} <= us.keys()
    assert {"Britain", "Russia"} <= france.keys()
    assert {"France", "Russia", "United States"} <= britain.keys()
    assert {russia["Britain"][0], russia["France"][0], germany["Britain"][0]} == {"U"}
    claims = [russia["Poland"], russia["Romania"], germany["Austria"], germany["Czechoslovakia"]]
    assert {cell[0] for cell in claims} == {"C"}


def test_the_reconstructed_allocations_rise_with_the_us_least_and_germany_most():
    got = allocations(scenario_of("origins"), "Europe")
    assert got == allocations(scenario_of("origins-europe"), "Europe")
    assert all(a < b for column in got.values() for a, b in pairwise(column))
    for us, *others, germany in zip(*got.values(), strict=True):
        assert us < min(others) <= max(others) < germany


def test_each_table_says_where_it_comes_from():
    sources = {name: it.provenance for name, it in scenario_of("origins").ruleset.sources.items()}
    assert sources == {
        "base_rules": "secondary",
        **dict.fromkeys(
            ["europe_objectives", "europe_allocations", "conflict_table"], "reconstructed"
        ),
        **dict.fromkeys(
            ["pacific_objectives", "pacific_allocations", "china_war", "linkage"], "published"
        ),
    }


CHARTS = {
    "europe_allocations": "year,us,france,britain,russia,germany\n"
    + "".join(f"{1935 + n},{1 + n},2,3,4,{10 + n}\n" for n in range(6)),
    "europe_objectives": """area,us,france,britain,russia,germany
United States,-,-,U3,-,-
France,NU2,-,U2,U2,U1
Britain,NU2,U4,-,U2,U1
Russia,NU2,U3,U2,-,U2
Germany,NU3,U2,U4,U5,-
Danzig Ö,NC12,-,NC1,C5,C4
""",
    "conflict_table": "die,1-2,1-1,3-1\n1,X,D,D\n2,-,X,D\n3,A,-,D\n4,A,A,X\n5,A,A,X\n6,A,A,-\n",
}


@pytest.fixture
def varied(tmp_path):
    def vary(option, text, encoding="utf-8"):
        (tmp_path / "mine.csv").write_bytes(text.encode(encoding))
        return scenario_of("origins").vary(**{option: tmp_path / "mine.csv"})

    return vary


def test_an_owner_s_allocations_are_played(varied):
    got = allocations(varied("europe_allocations", CHARTS["europe_allocations"]), "Europe")
    assert (got["us"], got["germany"]) == ([1, 2, 3, 4, 5, 6], [10, 11, 12, 13, 14, 15])


def test_an_owner_s_objectives_are_played_on_the_areas_that_they_name(varied):
    scenario = varied("europe_objectives", CHARTS["europe_objectives"])
    game = campaign.Game(
        scenario, policies=dict.fromkeys(scenario.sides, lambda view, orders: Done())
    )
    assert {"Danzig Ö", "Poland"} & game.view("us").facts["factors"].keys() == {"Danzig Ö"}
    assert game.finish().measures["europe_points:us"] == 21


def test_an_owner_s_conflict_table_is_played(varied):
    scenario = varied("conflict_table", CHARTS["conflict_table"])
    policies = dict.fromkeys(scenario.sides, "random")
    events = [
        e for run in range(5) for e in campaign.play(scenario, run=run, policies=policies).events
    ]
    header, *rows = (line.split(",") for line in CHARTS["conflict_table"].split())
    cells = {(odds, int(row[0]), row[n]) for n, odds in enumerate(header) for row in rows if n}
    assert {(e.odds, e.die, e.result) for e in events if e.kind == "attack"} == cells


def reversed_rows(text):
    header, *rows = text.splitlines()
    return "\n".join([header, *reversed(rows)])


def reversed_columns(text):
    return "\n".join(",".join(line.split(",")[::-1]) for line in text.splitlines())


SAVED = {
    "windows": (lambda text: text.replace("\n", "\r\n"), "utf-8-sig"),
    "semicolons": (lambda text: text.replace(",", ";"), "cp1252"),
    "unicode text": (lambda text: text.replace(",", "\t"), "utf-16"),
    "title and gaps": (lambda text: "My chart,,\n\n" + text.replace("\n", "\n,,,\n"), "utf-8"),
    "spaces": (lambda text: text.replace(",", " , "), "utf-8"),
    "rows reversed": (reversed_rows, "utf-8"),
    "columns reversed": (reversed_columns, "utf-8"),
    "long dashes": (lambda text: text.replace("-", "\N{EN DASH}"), "utf-8"),
    "empty for none": (lambda text: text.replace(",-", ","), "utf-8"),
    "printed names": (
        lambda text: re.sub("(?i)russia", "USSR", text.replace("us,", "U.S.,")),
        "utf-8",
    ),
    "lower case": (lambda text: re.sub(r",[A-Z]+", lambda it: it[0].lower(), text), "utf-8"),
    "odds as times": (lambda text: text.replace("1-2,1-1,3-1", "1:02,01:01:00,3:1+"), "utf-8"),
    "notes": (lambda text: text.replace("\n", ",notes\n"), "utf-8"),
    "hard spaces": (lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"), "utf-8"),
    "footnote": (lambda text: text + "* House rule" * text.startswith("area"), "utf-8"),
    "turns": (lambda text: re.sub(r"19\d\d", lambda it: str(int(it[0]) - 1934), text), "utf-8"),
    "totals": (lambda text: text + "Total,9,9,9,9,9" * (not text.startswith("die")), "utf-8"),
}


@pytest.mark.parametrize("option", CHARTS)
@pytest.mark.parametrize("way", SAVED)
def test_a_chart_is_the_same_however_it_was_saved(varied, option, way):
    change, encoding = SAVED[way]
    assert varied(option, change(CHARTS[option]), encoding) == varied(option, CHARTS[option])


def test_a_chart_travels_with_its_scenario_and_is_part_of_its_identity(varied):
    text = CHARTS["conflict_table"]
    scenario = varied("conflict_table", text)
    assert scenario != varied("conflict_table", text.replace("6,A,A,-", "6,A,A,X"))
    assert (
        campaign.play(pickle.loads(pickle.dumps(scenario))).events == campaign.play(scenario).events
    )


@pytest.mark.parametrize(
    ("option", "old", "new", "message"),
    [
        ("europe_allocations", "1936,2,", "1936,two,", "line 3: us: must be a whole number"),
        ("europe_allocations", "1936,2,", "1936,301,", "line 3: us: .* 0 to 300"),
        ("europe_allocations", "1936,2,", "1936,,", "line 3: us: must be"),
        ("europe_allocations", "1936", "1935", "line 3: year: 1935 is given twice"),
        ("europe_allocations", "1940", "1941", "year: give 6 years in a row; found 6 from 1935"),
        ("europe_allocations", "1940", "#", "year: give 6 years in a row; found 5"),
        ("europe_allocations", "germany", "italy", "found no header row .* germany"),
        ("europe_objectives", "NC12", "NX1", 'line 7: us: "NX1" is not an objective'),
        ("europe_objectives", "Danzig Ö", "france", "line 7: area: France is given twice"),
        ("europe_objectives", "Danzig Ö", "", "line 7: area: missing"),
        ("europe_objectives", "Danzig Ö", "Burma", '.*"Burma" is also the name of an area'),
        ("europe_objectives", "Germany,", "Germny,", 'area: no row for "Germany"'),
        ("europe_objectives", "U5,-", "U5,U0", "line 6: germany: .* its own home"),
        ("europe_objectives", "U5,-", "C5,-", "line 6: russia: a home cannot be"),
        ("conflict_table", "2,-,X", "2,-,EX", 'line 3: 1-1: unknown result "EX" .did you mean "X"'),
        ("conflict_table", "6,A", "5,A", "line 7: die: 5 is given twice"),
        ("conflict_table", "6,A", "7,A", "line 7: die: .* 1 to 6"),
        ("conflict_table", "6,A", "#", "die: no row for 6"),
        ("conflict_table", "3-1", "3-Jan", 'header: "3-Jan" is not odds .* made it a date'),
        ("conflict_table", "3-1", "3-1,4-1", "4-1: the column is empty"),
        ("conflict_table", "3-1", "1:1", "header: give one column for each odds"),
    ],
)
def test_a_bad_chart_is_refused_with_its_file_place_and_cause(varied, option, old, new, message):
    with pytest.raises(campaign.CampaignError, match=f"{option}: mine.csv: {message}"):
        varied(option, CHARTS[option].replace(old, new))


@pytest.fixture
def extended(tmp_path):
    def load(text, base="origins"):
        (tmp_path / "mine.toml").write_text(f'format = 1\nextends = "{base}"\n{text}\n')
        return campaign.load(tmp_path / "mine.toml")

    return load


def test_a_scenario_that_extends_another_changes_only_what_it_names(extended):
    scenario = extended('europe.objectives.areas.Spain = ["NC9", "-", "-", "C1", "C1"]')
    boards, shipped = scenario.ruleset.boards, scenario_of("origins").ruleset.boards
    assert {*boards["europe"]} == {*shipped["europe"], "Spain"}
    assert allocations(scenario, "Pacific") == CHART_II
    assert any(getattr(event, "area", "") == "Spain" for event in campaign.play(scenario).events)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('powers = ["us"]', "powers: name 2 to 8"),
        ('powers = ["us", "a+b"]', 'powers: "a.b" is not a lower-case name'),
        ('powers = ["us", "draw"]', 'powers: "draw"'),
        ('powers = ["us", "france"]', 'homes: unknown power "britain"'),
        ("europe.first_year = 1936", "europe: its years must lie within"),
        ('europe.homes.us = "Amerika"', 'europe: homes.us: unknown area "Amerika"'),
        ('europe.homes.us = "France"', "europe: homes.us: .* another power's home"),
        ("europe.allocations.rows = []", "europe: a board has 1 to 50 years"),
        ("europe.allocations.rows = [[1, 2]]", r"europe: allocations.rows\[0\]: give 5 figures"),
        ('europe.objectives.areas.Italy = ["U1"]', "europe: objectives.areas.Italy: give 5"),
        ("europe.positions.Italy = [1]", "europe: positions.Italy: give a longitude"),
        ("base_rules.control = 0", "base_rules: control: must be from 1"),
        ('conflict.results.A.attacker = ["retreat"]', "conflict.results: only"),
        ("china_war.cities = []", "china_war: cities: each needs"),
        ("china_war.control = 7", "china_war: control: there are only 6 cities"),
        ('china_war.forfeit = "Manchukuo"', 'china_war.forfeit: .*did you mean "Manchuria"'),
        ('linkage.partners = [["us", "japan"], ["us", "china"]]', "linkage.partners: .* twice"),
        ('linkage.tolerated.guest = "italy"', 'linkage: unknown power "italy"'),
    ],
)
def test_a_bad_scenario_is_refused_with_its_file_place_and_cause(extended, text, message):
    with pytest.raises(campaign.CampaignError, match=f"mine.toml: {message}"):
        extended(text)


@pytest.mark.parametrize("name", ["origins", "origins-europe"])
def test_a_scenario_with_any_line_missing_is_refused_or_plays(tmp_path, name):
    lines = resources.files("campaign.scenarios").joinpath(f"{name}.toml").read_text().splitlines()
    outcomes = set()
    for number in range(len(lines)):
        (tmp_path / "mine.toml").write_text("\n".join(lines[:number] + lines[number + 1 :]))
        try:
            scenario = campaign.load(tmp_path / "mine.toml")
        except campaign.CampaignError as error:
            outcomes.add(str(error).split(":")[0])
        else:
            outcomes.add(campaign.play(scenario, log=False).winner and "played")
    assert outcomes == {"mine.toml", "played"}
