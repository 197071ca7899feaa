"""Stored batches: what a file holds, and when it may be replaced."""

import csv
import json
import shutil
from importlib import resources
from pathlib import Path

import duckdb
import pandas as pd
import polars as pl
import pytest

import campaign
from campaign.engine.output import Output
from campaign.study import formats, header, plan, table


@pytest.fixture(scope="module")
def scenario():
    return campaign.load("fredericksburg")


@pytest.fixture(params=["runs.csv", "runs.parquet"])
def out(request, tmp_path):
    return tmp_path / request.param


def read(path):
    """A file's plan and rows, as any program would get them."""
    if path.suffix == ".parquet":
        return json.loads(pl.read_parquet_metadata(path)["campaign_plan"]), pl.read_parquet(path)
    rows = pl.read_csv(path)
    return json.loads(rows["campaign_plan"][0]), rows.drop("campaign_plan")


def refused_before_playing(scenario, out, message, **arguments):
    played = []
    with pytest.raises(campaign.CampaignError, match=message) as refusal:
        campaign.run(scenario, **{"runs": 3} | arguments, out=out, progress=played.append)
    assert str(out) in str(refusal.value)
    assert not played


def test_a_file_alone_is_enough_to_play_its_batch_again(scenario, out):
    varied, seed = scenario.vary(supply_range=3), 2**63 - 1
    batch = campaign.run(varied, runs=3, seed=seed, policies={"union": "random"}, out=out)
    plan, rows = read(out)
    loaded = campaign.load(plan["source"]).vary(**plan["options"])
    again = campaign.run(loaded, runs=rows.height, seed=plan["seed"], policies=plan["policies"])
    assert rows.equals(batch.frame)
    assert rows.equals(again.frame)
    assert (plan["format"], plan["fingerprint"]) == (1, varied.fingerprint)
    assert plan["rules"] == scenario.ruleset.version
    assert list(out.parent.iterdir()) == [out]


def test_a_plain_reader_takes_the_csv(scenario, tmp_path):
    batch = campaign.run(scenario, runs=3, out=tmp_path / "RUNS.CSV")
    with (tmp_path / "RUNS.CSV").open(newline="") as file:
        header, *rows = csv.reader(file)
    assert header == [*batch.frame.columns, "campaign_plan"]
    assert [row[:-1] for row in rows] == [list(map(str, row)) for row in batch.frame.rows()]


def test_the_same_batch_or_a_longer_one_replaces_a_file(scenario, out):
    out.touch()
    for runs in (2, 2, 4):
        batch = campaign.run(scenario, runs=runs, out=out)
        assert read(out)[1].equals(batch.frame)


@pytest.mark.parametrize(
    ("options", "arguments", "message"),
    [
        ({}, {"seed": 1}, "seed is 0 there and 1 here"),
        ({"weather": "none"}, {}, "weather is table there and none here"),
        ({}, {"policies": {"union": "random"}}, "union is scripted there and random here"),
        ({}, {"runs": 2}, "holds 3 runs"),
    ],
)
def test_another_batch_is_kept(scenario, out, options, arguments, message):
    campaign.run(scenario, runs=3, out=out)
    before = out.read_bytes()
    refused_before_playing(scenario.vary(**options), out, message, **arguments)
    assert out.read_bytes() == before


def test_pandas_and_duckdb_open_a_file_of_many_blocks(scenario, out, monkeypatch):
    monkeypatch.setattr(table, "BLOCK", 4)
    monkeypatch.setattr(formats, "BLOCK", 3)
    batch = campaign.run(scenario, runs=10, out=out)
    opened = (pd.read_csv if out.suffix == ".csv" else pd.read_parquet)(out)
    assert opened[batch.frame.columns].to_dict("records") == batch.frame.to_dicts()
    found = duckdb.sql(f"select run, winner, days from '{out}'").fetchall()
    assert found == batch.frame.select("run", "winner", "days").rows()
    assert campaign.read_batch(out).frame.equals(batch.frame)


def test_a_batch_reads_back_even_when_its_scenario_has_gone(tmp_path, out):
    shipped = Path(str(resources.files("campaign.scenarios"))) / "fredericksburg.toml"
    mine = Path(shutil.copy(shipped, tmp_path / "mine.toml"))
    batch = campaign.run(campaign.load(mine).vary(weather="none"), runs=4, seed=3, out=out)
    assert campaign.read_batch(out).scenario == batch.scenario
    mine.unlink()
    stored = campaign.read_batch(out)
    assert stored.frame.equals(batch.frame)
    assert stored.to_dict() == batch.to_dict()
    with pytest.raises(campaign.CampaignError, match=r"mine\.toml"):
        _ = stored.scenario


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_csv_that_a_spreadsheet_sorted_and_saved_is_the_same_batch(scenario, tmp_path, separator):
    batch = campaign.run(scenario, runs=4, out=(out := tmp_path / "runs.csv"))
    text = pl.read_csv(out).reverse().write_csv(separator=separator, line_terminator="\r\n")
    out.write_bytes(f"{text}{separator * 3}\r\n\r\n".encode("utf-8-sig"))
    assert campaign.read_batch(out).frame.equals(batch.frame)


@pytest.mark.parametrize(
    ("name", "message"), [("none.csv", "No such file"), ("a.txt", r"\.parquet"), (3, "the name")]
)
def test_what_cannot_be_read_is_refused(name, message):
    with pytest.raises(campaign.CampaignError, match=message):
        campaign.read_batch(name)


@pytest.mark.parametrize(
    ("module", "name", "value", "message"),
    [(header, "FORMAT", 3, "it has format 3"), (plan, "LIBRARY", "0", "another version of the")],
)
def test_another_versions_batch_is_kept(scenario, out, monkeypatch, module, name, value, message):
    with monkeypatch.context() as patch:
        patch.setattr(module, name, value)
        campaign.run(scenario, runs=2, out=out)
    refused_before_playing(scenario, out, message)


@pytest.mark.parametrize(
    "content",
    [b"a,b\n1,2\n", b"\xff\xfe\x00\x01", b"\n", b"campaign_plan\n", b"campaign_plan\n3\n"],
)
def test_a_file_of_something_else_is_kept(scenario, out, content):
    out.write_bytes(content)
    refused_before_playing(scenario, out, "does not hold a batch")
    assert out.read_bytes() == content


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"note": pl.lit("mine")}, "columns have been changed"),
        ({"days": pl.col("days") + 1}, "rows have been changed"),
        ({"days": pl.lit("many")}, "rows have been changed"),
        ({"winner": pl.lit("me")}, "rows have been changed"),
        ({"run": pl.lit(0)}, "rows have been changed"),
    ],
)
def test_a_users_edits_are_kept(scenario, tmp_path, edit, message):
    out = tmp_path / "runs.csv"
    campaign.run(scenario, runs=2, out=out)
    edited = pl.read_csv(out).with_columns(**edit).write_csv()
    out.write_text(edited)
    with pytest.raises(campaign.CampaignError, match=message):
        campaign.run(scenario, runs=2, out=out)
    assert out.read_text() == edited


def test_a_file_that_appears_during_the_batch_is_kept(scenario, out):
    with pytest.raises(campaign.CampaignError, match="something else has written"):
        campaign.run(scenario, runs=2, out=out, progress=lambda _: out.write_text("mine"))
    assert out.read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("runs.cvs", 'did you mean ".csv"'),
        ("missing/runs.csv", "its folder does not exist"),
        ("folder.csv", "not an ordinary file"),
        pytest.param("x" * 300 + ".csv", "too long", id="long"),
    ],
)
def test_a_place_that_cannot_be_written_is_refused_first(scenario, tmp_path, name, message):
    (tmp_path / "folder.csv").mkdir()
    refused_before_playing(scenario, tmp_path / name, message)


def test_a_write_that_fails_leaves_the_old_file(out):
    def fill_the_disk():
        with Output(out).replace() as file:
            file.write(b"half")
            raise OSError(28, "No space left on device")

    out.write_text("old")
    with pytest.raises(campaign.CampaignError, match="cannot write: No space left"):
        fill_the_disk()
    assert [file.read_text() for file in out.parent.iterdir()] == ["old"]
