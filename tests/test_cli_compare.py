"""`campaign compare`, called in this process."""

import json
import re
import shlex
from pathlib import Path

import pytest

import campaign
from campaign.cli.dispatch import dispatch

SQUARE = "--vary weather=table,persistent --vary supply=road,daily --runs 10 --seed 1"
PAIR = "--vary weather=table,none --runs 3"


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Compares Fredericksburg in an empty folder and 80 columns, and returns what was printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(flags, status=0):
        assert dispatch(["compare", "fredericksburg", *shlex.split(flags)]) == status
        return capsys.readouterr()

    return run


@pytest.fixture(scope="module")
def study():
    vary = {"weather": ["table", "persistent"], "supply": ["road", "daily"]}
    return campaign.compare(campaign.load("fredericksburg"), vary, runs=10, seed=1)


def test_the_verdict_comes_first_and_each_variant_has_one_line(command, study):
    out = command(SQUARE).out
    assert " ".join(out.split()).split(" - ")[1].startswith(study.verdict[0])
    found = study.differences["weather=persistent, supply=daily"]["win:union"]
    row = next(line for line in out.splitlines() if line.startswith("weather=persistent, supply"))
    assert row.endswith(f"{found.low * 100:+z.1f} to {found.high * 100:+z.1f}")
    assert "weather=persistent x supply=daily" in out
    assert max(map(len, out.splitlines())) <= 80


def test_all_shows_the_measures_that_did_not_clearly_change(command):
    assert "bombardments" not in command(PAIR).out
    assert re.search(r"bombardments +\d+ +\d+ +[+-]\d+", command(f"{PAIR} --all").out)


def test_json_is_the_study(command, study):
    assert json.loads(command(f"{SQUARE} --json").out) == study.to_dict()


def test_the_command_in_a_study_plays_it_again(command):
    Path("my ideas.toml").write_text("format = 1\n[variants.a]\n[variants.b]\nsupply = 'none'")
    flags = "--variants 'my ideas.toml' --vary 'weather=none,persistent stickiness=0.8'"
    first = json.loads(command(f"{flags} --set pontoon_delay=-7 --runs 2 --json").out)
    again = first["command"].removeprefix("campaign compare fredericksburg")
    assert json.loads(command(f"{again} --json").out) == first


def test_a_limit_met_before_the_precision_is_said_beside_json(command):
    assert "before a precision of 0.01" in command(f"{PAIR} --precision 1% --json").err


def test_trace_shows_where_each_variant_parts(command, study):
    parting = study.first_difference(4)
    assert f"after {parting.index:,} shared events" in command(f"{SQUARE} --trace 4").out
    partings = json.loads(command(f"{SQUARE} --trace 4 --json").out)["partings"]
    assert list(partings) == list(study.differences)
    assert partings[parting.labels[1]] == json.loads(json.dumps(parting.to_dict()))


def test_out_keeps_a_file_a_variant_and_report_a_page(command):
    command(f"{PAIR} --out runs --report study.html")
    assert [campaign.read_batch(file).runs for file in Path("runs").iterdir()] == [3, 3]
    assert "weather=none" in Path("study.html").read_text(encoding="utf-8")


def test_a_variant_s_name_stays_text(command):
    Path("v.toml").write_text('format = 1\n[variants.a]\n[variants."[red]\\u001b[2J"]')
    out = command("--variants v.toml --runs 2").out
    assert "[red]\\x1b[2J changed no game" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "at least two variants"),
        ("--vary weather", "--vary takes NAME=VALUE"),
        ("--vary weather=table,nnoe", 'did you mean "none"'),
        (f"{PAIR} --set weather=none", "both --set and --vary"),
        (f"{PAIR} --precision fine", "--precision takes a number"),
        (f"{PAIR} --trace 1 --out runs", "saves nothing"),
        (f"{PAIR} --report missing/study.html --out runs", "its folder does not exist"),
        ("--variants missing.toml", "missing.toml: no such file"),
    ],
)
def test_a_refusal_comes_before_any_game(command, flags, message):
    printed = command(flags, status=2)
    assert message in printed.err
    assert (printed.out, list(Path().iterdir())) == ("", [])
