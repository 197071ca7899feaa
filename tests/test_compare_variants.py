"""Named variants in a TOML file."""

import pytest

import campaign
from campaign import CampaignError
from campaign.study.grid import lay_out

FILE = """format = 1
[variants.printed]
[variants."long spells"]
weather = { name = "persistent", stickiness = 0.8 }
supply_range = 3
[variants.storm]
weather = "storm.csv"
"""


@pytest.fixture(scope="module")
def scenario():
    return campaign.load("fredericksburg")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_s_variants_combine_with_vary(scenario, tmp_path, encoding):
    (tmp_path / "ideas.toml").write_text(FILE, encoding=encoding, newline="\r\n")
    (tmp_path / "storm.csv").write_text("date,condition\n1862-11-20,rain\n")
    grid = lay_out(scenario, {"supply": ["road", "none"]}, tmp_path / "ideas.toml")
    assert list(grid.variants)[:2] == ["printed, supply=road", "printed, supply=none"]
    assert grid.options == ["weather", "supply_range", "supply"]
    assert grid.variants["printed, supply=road"] == scenario
    assert grid.variants["long spells, supply=none"] == scenario.vary(
        weather="persistent stickiness=0.8", supply_range=3, supply="none"
    )
    assert grid.variants["storm, supply=road"] == scenario.vary(weather=tmp_path / "storm.csv")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[variants.a]", "ideas.toml: format: missing"),
        ("format = 2", "ideas.toml: format: 2 is newer"),
        ("format = 1\n[variant.a]", 'ideas.toml: unknown key "variant" .did you mean "variants"'),
        ("format = 1\n[variants]\na = 3", "ideas.toml: variants.a: expected a table"),
        ("format = 1\n[variants]", "ideas.toml: variants: expected names"),
        ("format = 1\n[variants.a]\nsuply = 'none'", 'variants.a: unknown option "suply"'),
        ("format = 1\n[variants.a]\nsupply_range = 2.5", "variants.a: supply_range: must be"),
        ("format = 1\n[variants.a]\nweather = 'lost.csv'", "variants.a: weather: .*lost.csv"),
    ],
)
def test_a_fault_is_named_with_its_place(scenario, tmp_path, text, message):
    (tmp_path / "ideas.toml").write_text(text)
    with pytest.raises(CampaignError, match=message):
        lay_out(scenario, None, tmp_path / "ideas.toml")
