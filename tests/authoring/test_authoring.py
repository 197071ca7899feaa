"""A designer's files: the template, sheets, extensions, drawn maps, schemas and plug-ins."""

import base64
import contextlib
import csv
import datetime
import gzip
import json
import random
import re
import tomllib
import zlib
from pathlib import Path

import jsonschema
import networkx as nx
import numpy as np
import openpyxl
import pytest
import zstandard

import campaign
from campaign import CampaignError
from campaign.board.graph import essence
from campaign.catalog import check
from campaign.cli.dispatch import dispatch
from campaign.files.graphs import save_map

ROOT = Path(__file__).parents[2]
FILE = "mine/scenario.toml"
LEGEND = {1: "clear", 2: "woods"}
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


@pytest.fixture(autouse=True)
def _template(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert dispatch(["new", "mine"]) == 0


def edit(name, old, new):
    text = Path("mine", name).read_text()
    assert old in text
    Path("mine", name).write_text(text.replace(old, new))


def tmx(tiles, width, height, axis="x", index="odd", compression="zlib"):
    data = base64.b64encode(PACKERS[compression](np.array(tiles, "<u4").tobytes())).decode()
    size = f'width="{width}" height="{height}"'
    Path("m.tmx").write_text(
        f'<map orientation="hexagonal" staggeraxis="{axis}" staggerindex="{index}" {size}>'
        f'<layer {size}><data encoding="base64" compression="{compression}">{data}</data></layer>'
        "</map>"
    )
    return "m.tmx"


def infinite():
    chunk = {"x": -3, "y": -4, "width": 2, "height": 2, "data": [1, 1, 1, 2]}
    tileset = {"firstgid": 1, "tiles": [{"id": 0, "type": "Clear"}, {"id": 1, "type": "woods"}]}
    layers = [{"layers": [{"chunks": [chunk]}]}]
    shape = {"orientation": "hexagonal", "staggeraxis": "x", "staggerindex": "odd"}
    document = shape | {"infinite": True, "layers": layers, "tilesets": [tileset]}
    Path("m.tmj").write_text(json.dumps(document))
    return "m.tmj"


def test_either_side_can_win_the_template_and_it_draws_no_warning():
    scenario = campaign.load(FILE)
    assert {campaign.play(scenario, run=run).winner for run in range(60)} >= {"blue", "red"}
    assert check(FILE) == ([], [])


def test_new_writes_over_nothing():
    edit("units.csv", "Guards", "Mine")
    assert dispatch(["new", "mine"]) == 2
    assert "Mine" in Path("mine/units.csv").read_text()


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


def test_a_misspelt_column_is_not_lost():
    edit("units.csv", "defence", "defnce")
    with pytest.raises(CampaignError, match=r'column "defnce" \(did you mean "defence"'):
        campaign.load(FILE)


def test_check_warns_of_what_cannot_be_reached_or_supplied():
    edit("island.toml", "~ . . w . . . ~\n  ~ t . . . . t ~", "~ . . w . ~ ~ ~\n  ~ t . . . ~ t ~")
    edit("island.toml", "~ . . h w . . ~", "~ . . h w ~ ~ ~")
    edit("scenario.toml", "range = 5", "range = 5\nisolation_turns = 2")
    edit("units.csv", "Beach Depot,blue,supply,,,6,Landing,", "")
    warnings = "\n".join(check(FILE)[1])
    assert "objectives[4].place: no unit of blue can reach Beacon" in warnings
    assert "units.csv: line 7: at: Marines is out of supply" in warnings
    assert "1st Armoured" not in warnings


def test_a_workbook_is_read_as_a_spreadsheet_saves_it():
    before, book = campaign.load(FILE), openpyxl.Workbook()
    for name in ("units", "arrivals", "combat"):
        tab = book.create_sheet(name.title())
        tab.append(["My campaign"])
        tab.append([])
        for row in csv.reader(Path(f"mine/{name}.csv").read_text().splitlines()):
            row = [datetime.time(*map(int, c.split(":"))) if ":" in c else c for c in row]
            row = [c.upper() if c in ("blue", "side") else c for c in row]
            tab.append([None, *(float(c) if str(c).isdigit() else c for c in row)])
        edit("scenario.toml", f"{name}.csv", f"all.xlsx#{name}")
    book.save("mine/all.xlsx")
    assert campaign.play(campaign.load(FILE)).events == campaign.play(before).events
    edit("scenario.toml", "#units", "")
    with pytest.raises(CampaignError, match="several tabs fit"):
        campaign.load(FILE)


def test_a_weather_script_may_be_toml():
    Path("w.toml").write_text('format = 1\ndays = [{ date = 1942-04-08, weather = "Rain" }]')
    Path("w.csv").write_text("date;condition\n8 April;rain")
    one, other = (campaign.load(FILE).vary(weather=name) for name in ("w.toml", "w.csv"))
    assert campaign.play(one).events == campaign.play(other).events


@pytest.mark.parametrize(
    "change",
    [
        ("units.csv", "armour,7", "armour,8"),
        ("combat.csv", "1,DR", "1,AR"),
        ("island.toml", ". h w", ". w w"),
        ("island.toml", "labels =", 'stagger = "even"\nlabels ='),
    ],
)
def test_the_digest_covers_sheets_and_maps(change):
    before = campaign.load(FILE).digest
    edit(*change)
    assert campaign.load(FILE).digest != before


def test_an_extension_finds_each_file_beside_the_one_that_names_it():
    Path("other").mkdir()
    Path("other/combat.csv").write_text("die,1:1\n1,DE\n2,AE")
    Path("other/short.toml").write_text(
        'format = 1\nextends = "../mine/scenario.toml"\nreplace = ["movement"]\n'
        'combat.tables.standard.rows = "combat.csv"\nsupply.range = 2'
    )
    scenario = campaign.load("other/short.toml")
    spec = scenario.ruleset.spec
    assert spec.combat.tables["standard"].rows == (("DE",), ("AE",))
    assert (scenario.name, spec.movement.road_bonus, len(spec.forces.units)) == ("short", 0, 19)
    assert (spec.supply.range, spec.supply.by) == (2, "units")


def test_a_shipped_scenario_takes_another_map_and_a_changed_table_is_no_longer_its_source_s():
    graph = nx.Graph(campaign.load_map("afrika-korps"))
    graph.nodes["W6"]["terrain"] = "fortress"
    save_map(graph, "mine/m.json")
    Path(FILE).write_text(
        'format = 1\nextends = "afrika-korps"\ntheaters.desert.map = "m.json"\nsupply.range = 2'
    )
    ruleset = campaign.load(FILE).ruleset
    assert essence(ruleset.boards["desert"])[:3] == essence(graph)[:3]
    assert ruleset.sources["supply"].provenance == "reconstructed"
    assert ruleset.sources["movement"].provenance == "secondary"


@pytest.mark.parametrize(
    ("axis", "index", "compression", "corners"),
    [
        ("x", "odd", "", {"0103", "0303"}),
        ("x", "even", "zlib", {"0101", "0301"}),
        ("y", "odd", "gzip", {"0301", "0303"}),
        ("y", "even", "zstd", {"0101", "0103"}),
    ],
)
def test_tiled_s_staggers_compressions_and_flips(axis, index, compression, corners):
    tiles = [1, 1, 0xE0000002, *[1] * 6]
    board = campaign.load_map(tmx(tiles, 3, 3, axis, index, compression), legend=LEGEND)
    assert set(board["0202"]) == {"0201", "0203", "0102", "0302"} | corners
    assert board.nodes["0301"]["terrain"] == "woods"


def test_an_infinite_map_keeps_its_stagger_when_it_is_cut():
    board = campaign.load_map(infinite())
    assert board.nodes["0202"]["terrain"] == "woods"
    assert board.has_edge("0101", "0202")


@pytest.mark.parametrize(
    ("count", "across", "cause"), [(1, 99_999, "over the limit"), (10**6, 2, "should hold 4 tiles")]
)
def test_a_small_file_cannot_claim_or_unpack_to_a_huge_map(count, across, cause):
    with pytest.raises(CampaignError, match=cause):
        campaign.load_map(tmx([1] * count, across, across), legend=LEGEND)


def test_the_schema_takes_what_loads_and_no_misspelt_key(capsys):
    assert dispatch(["schema"]) == 0
    validator = jsonschema.Draft7Validator(json.loads(capsys.readouterr().out))
    for path in (Path(FILE), ROOT / "scenarios/afrika-korps.toml"):
        data = json.loads(json.dumps(tomllib.loads(path.read_text("utf-8")), default=str))
        validator.validate(data)
    assert validator.is_valid({"format": 1, "extends": "x", "calendar": {"last": "1942-01-01"}})
    assert not validator.is_valid(data | {"movement": {"staking": 2}})
    assert not validator.is_valid(data | {"movement": {"stacking": 0}})


def test_the_reference_page_is_current(capsys):
    assert dispatch(["schema", "--reference"]) == 0
    page = (ROOT / "docs/format.md").read_text("utf-8")
    assert page == capsys.readouterr().out, "run: campaign schema --reference > docs/format.md"


def test_the_manual_s_ruleset_plays_once_it_is_registered(monkeypatch):
    page = (ROOT / "docs/games.md").read_text("utf-8")
    for name, text in re.findall(r"^```\w+ title=(\S+)\n(.*?)^```", page, re.M | re.S):
        Path(name).write_text(text)
    points = tomllib.loads(Path("pyproject.toml").read_text())["project"]["entry-points"]
    ((group, names),) = points.items()
    Path("attrition-1.dist-info").mkdir()
    Path("attrition-1.dist-info/METADATA").write_text("Name: attrition\nVersion: 1\n")
    lines = [f"[{group}]", *(f"{name} = {module}" for name, module in names.items())]
    Path("attrition-1.dist-info/entry_points.txt").write_text("\n".join(lines))
    monkeypatch.syspath_prepend(Path.cwd())
    scenario = campaign.load("bloodless.toml")
    for result in (campaign.play(scenario, run=run) for run in range(5)):
        losses = {side: result.measures[f"losses:{side}"] for side in scenario.sides}
        assert losses[result.winner.split("+")[0]] == min(losses.values())


@pytest.mark.parametrize("name", ["scenario.toml", "mainland.toml", "units.csv", "combat.csv"])
def test_a_damaged_scenario_loads_or_is_refused(name):
    assert fuzz(Path("mine", name), lambda: campaign.load(FILE)) > 0


def test_a_damaged_drawn_map_loads_or_is_refused():
    save_map(campaign.load_map("mine/island.toml"), "m.json")
    for name in (tmx([1, 2, 1, 2], 2, 2), infinite(), "m.json"):
        legend = LEGEND if name == "m.tmx" else None
        assert fuzz(Path(name), lambda: campaign.load_map(name, legend)) > 0  # noqa: B023


def fuzz(path, load, rounds=100):
    """Swap words and values for others. Returns how many results were refused."""
    dice, loaded = random.Random(1), 0
    parts = re.findall(r'"[^"\n]*"|\w+|\s+|.', path.read_text())
    odd = ["", "-1", "0", "9" * 400, "1e999", "[]", "{}", "[[1]]", '""', '"a.csv"', "true", "\0"]
    for _ in range(rounds):
        changed = list(parts)
        for _ in range(dice.randint(1, 2)):
            changed[dice.randrange(len(parts))] = dice.choice(dice.choice([odd, parts]))
        path.write_text("".join(changed))
        with contextlib.suppress(CampaignError):
            loaded += bool(load())
    return rounds - loaded
