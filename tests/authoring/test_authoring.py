"""The template, extensions, schemas and plug-ins."""

import json
import re
import tomllib
from pathlib import Path

import jsonschema
import networkx as nx
import pytest
from desk import FILE, edit

import campaign
from campaign.board.graph import essence
from campaign.catalog import check, shipped
from campaign.cli.dispatch import dispatch
from campaign.files.graphs import save_map

ROOT = Path(__file__).parents[2]


def test_either_side_can_win_the_template_and_it_draws_no_warning():
    scenario = campaign.load(FILE)
    assert {campaign.play(scenario, run=run).winner for run in range(60)} >= {"blue", "red"}
    assert check(FILE) == ([], [])


def test_new_writes_over_nothing():
    edit("units.csv", "Guards", "Mine")
    assert dispatch(["new", "mine"]) == 2
    assert "Mine" in Path("mine/units.csv").read_text()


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


def validator(capsys, *arguments):
    assert dispatch(["schema", *arguments]) == 0
    schema = json.loads(capsys.readouterr().out)
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


def as_json(path):
    return json.loads(json.dumps(tomllib.loads(path.read_text("utf-8")), default=str))


@pytest.mark.parametrize("name", [*shipped(), "template/scenario"])
def test_the_schema_takes_every_shipped_scenario(name, capsys):
    data = base = as_json(ROOT / f"scenarios/{name}.toml")
    while "ruleset" not in base:
        base = as_json(ROOT / f"scenarios/{base['extends']}.toml")
    validator(capsys, "--ruleset", base["ruleset"]).validate(data)


def test_the_schema_takes_every_shipped_map(capsys):
    maps = validator(capsys, "--map")
    for path in [*ROOT.glob("maps/*.toml"), Path("mine/island.toml"), Path("mine/mainland.toml")]:
        maps.validate(as_json(path))
    assert not maps.is_valid(as_json(path) | {"labels": "round"})


def test_the_schema_takes_an_extension_and_no_misspelt_key(capsys):
    is_valid, data = validator(capsys).is_valid, as_json(Path(FILE))
    assert is_valid({"format": 1, "extends": "x", "weather": {"script": "wet.xlsx#April"}})
    assert not is_valid(data | {"movement": {"staking": 2}})
    assert not is_valid(data | {"movement": {"stacking": 0}})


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
