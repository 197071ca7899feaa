"""The commands, called in this process."""

import json
import logging
import re

import attrs
import polars as pl
import pytest

import campaign
from campaign.catalog import shipped
from campaign.cli import messages
from campaign.cli.dispatch import dispatch
from campaign.report.chronicle import chronicle
from campaign.report.scenario_tables import show_scenario
from campaign.report.terminal import Terminal


@pytest.fixture(scope="module")
def scenario():
    return campaign.load("fredericksburg")


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs a command line in an empty folder and 80 columns, and returns what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(line, status=0):
        assert dispatch(line.split()) == status
        return capsys.readouterr()

    return run


def cells(text):
    """The rows of printed tables, by their first cell."""
    rows = (re.split(r"\s{2,}", line.strip()) for line in text.splitlines())
    return {first: rest for first, *rest in rows}


def test_no_command_gives_help(command):
    assert {"list", "show", "run", "play"} <= set(cells(command("").out))


def test_list_names_every_shipped_scenario(command):
    assert set(shipped()) <= set(cells(command("list").out))


def test_show_describes_a_scenario_in_80_columns(command, scenario):
    text, ruleset = command("show fredericksburg").out, scenario.ruleset
    rows = cells(text)
    assert rows["supply_range"][:2] == [
        str(scenario.options["supply_range"]),
        ruleset.options["supply_range"].allowed,
    ]
    assert all(rows[name][0] == source.provenance for name, source in ruleset.sources.items())
    assert set(scenario.measures) <= set(rows)
    assert f"{ruleset.dates[0]} to {ruleset.dates[1]}" in text
    assert "scripted (default), cautious, bold, random, search" in text
    assert max(map(len, text.splitlines())) <= 80


@pytest.mark.parametrize("name", ["fredericksburg", "ice-war", "red-guard"])
def test_the_order_of_battle_accounts_for_every_counter(command, name):
    scenario = campaign.load(name)
    counters = scenario.ruleset.counters(scenario.options)
    leaders = {counter.parent for counter in counters} - {None}
    forces = command(f"show {name}").out.partition("Forces")[2]
    series = re.findall(r"(?:(\d+)\s+to\s+(\d+)\s+\()?\b\d+(?:-\d+)+", forces)
    listed = sum(int(last or 0) - int(first or 0) + 1 for first, last in series)
    assert leaders <= {name.partition(" (")[0] for name in cells(forces)}
    assert listed + len(leaders) == len(counters)


def test_a_chronicle_counts_no_turns_and_tells_weather_only_where_there_is_some(command):
    ice, guard = command("play ice-war").out, command("play red-guard").out
    assert not re.search(r"\d turn\b", ice + guard)
    assert "15 Jan 2007" in ice.splitlines()
    assert "1 Jun 2001, clear" in guard.splitlines()


@pytest.mark.parametrize(
    ("name", "start"), [("map.png", b"\x89PNG"), ("map.svg", b"<?xml"), ("map.pdf", b"%PDF")]
)
def test_show_saves_a_map_and_may_replace_its_own(command, tmp_path, name, start):
    for _ in range(2):
        assert name in command(f"show fredericksburg --map {name}").err
    assert (tmp_path / name).read_bytes().startswith(start)


def test_show_refuses_to_draw_areas_as_hexes(command, tmp_path):
    assert "no map of hexes; `campaign play --html" in command("show origins --map o.png", 2).err
    assert not list(tmp_path.iterdir())


def test_run_prints_the_batchs_rates_endings_and_means(command, scenario):
    printed = command("run fredericksburg --runs 20 --seed 1")
    batch, rows = campaign.run(scenario, runs=20, seed=1), cells(printed.out)
    wins = batch.estimates["win:union"]
    assert rows["union"] == [
        str(batch.frame["win:union"].sum()),
        f"{wins.mean:.1%}",
        f"{wins.low:.1%} to {wins.high:.1%}",
    ]
    draws = (batch.frame["winner"] == "draw").sum()
    assert re.search(rf"^\W*draw\W+{draws}\W+{draws / 20:.1%}", printed.out, re.MULTILINE)
    for ending, counts in batch.endings.items():
        assert rows[ending][:2] == [str(counts.get(side, "-")) for side in scenario.sides]
    mean = rows["attacks"][0]
    assert mean == f"{batch.frame['attacks'].mean():.{len(mean.partition('.')[2])}f}"
    assert "20/20" in printed.err
    assert "20/20" not in printed.out


def test_one_run_has_no_spread(command):
    assert cells(command("run fredericksburg --runs 1").out)["days"][1] == "no spread"


def test_run_passes_on_every_flag(command, scenario, tmp_path):
    printed = command(
        "run fredericksburg --runs 4 --seed 1,000 --set weather=none --set pontoon_delay=-2"
        " --policy union=random --workers 1 --out runs.parquet --json"
    )
    varied = scenario.vary(weather="none", pontoon_delay=-2)
    batch = campaign.run(varied, runs=4, seed=1000, policies={"union": "random"})
    assert json.loads(printed.out) == batch.to_dict()
    assert pl.read_parquet(tmp_path / "runs.parquet").equals(batch.frame)


@pytest.mark.parametrize("flag", ["", "--all"])
def test_play_tells_the_game(command, scenario, flag):
    printed = command(f"play fredericksburg --seed 3 --run 7 --set supply=none {flag}")
    result = campaign.play(scenario.vary(supply="none"), seed=3, run=7)
    assert printed.out.splitlines() == list(chronicle(result, everything=bool(flag)))


def test_play_logs_every_event_and_may_replace_a_log(command, scenario, tmp_path):
    command("play fredericksburg --log game.jsonl")
    command("play fredericksburg --policy confederate=random --log game.jsonl")
    logged = map(json.loads, (tmp_path / "game.jsonl").read_text().splitlines())
    result = campaign.play(scenario, policies={"confederate": "random"})
    assert list(logged) == [event.to_dict() for event in result.events]


@pytest.mark.parametrize("flag", ["run --out", "play --log", "show --map"])
def test_a_users_own_file_is_kept(command, tmp_path, flag):
    mine = tmp_path / ("mine.png" if "map" in flag else "mine.csv")
    mine.write_text("my notes\n")
    assert "choose another name" in command(f"{flag} {mine.name} fredericksburg", status=2).err
    assert mine.read_text() == "my notes\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rnu", 'did you mean "run"'),
        ("run", "SCENARIO"),
        ("run fredricksburg", 'did you mean "fredericksburg"'),
        ("run fredericksburg --rnus 5", 'did you mean "--runs"'),
        ("run fredericksburg --runs", "requires an argument"),
        ("run fredericksburg --runs 0", "--runs must be a whole number from 1 to 10,000,000"),
        ("run fredericksburg --runs 1,5", "--runs must be a whole number from 1 to 10,000,000"),
        ("run fredericksburg --seed -1", "--seed must be a whole number from 0 to"),
        ("run fredericksburg --workers all", "--workers must be a whole number from 1 to 1,024"),
        ("run fredericksburg --set wether=none", 'did you mean "weather"'),
        ("run fredericksburg --set weather=nome", 'did you mean "none"'),
        ("run fredericksburg --set supply_range=far", "supply_range: must be a whole number from"),
        ("run fredericksburg --set weather", "--set takes NAME=VALUE"),
        ("run fredericksburg --set weather=none --set weather=table", "weather twice"),
        ("run fredericksburg --policy onion=random", 'did you mean "union"'),
        ("run fredericksburg --policy union=rando", 'did you mean "random"'),
        ("run fredericksburg --out runs.xlsx", "choose from .csv, .parquet"),
        ("run fredericksburg --scheduler=", "--scheduler needs an address"),
        ("run fredericksburg --scheduler tpc://", "cannot connect"),
        ("play fredericksburg --run x", "--run must be a whole number from 0 to"),
        ("play fredericksburg --log missing/game.jsonl", "its folder does not exist"),
        ("play fredericksburg --log .", "not an ordinary file"),
        ("show fredericksburg --map map.pgn", 'did you mean ".png"'),
    ],
)
def test_a_refusal_is_one_line_and_status_2(command, line, message):
    printed = command(line, status=2)
    (said,) = printed.err.splitlines()
    assert said.startswith("Error: ")
    assert message in said
    assert not printed.out


ODD = "[/b]:smile:\x1b[2J\x9b"
ODD_SHOWN = r"[/b]:smile:\x1b[2J\x9b"


@pytest.mark.parametrize("line", ["{}", "show {}", "list --{}", "run fredericksburg --set {}=1"])
def test_typed_text_stays_text(command, line):
    assert ODD_SHOWN in command(line.format(ODD), status=2).err


def test_a_scenarios_text_stays_text(scenario, capsys):
    show_scenario(Terminal(), attrs.evolve(scenario, title=ODD, description=ODD))
    assert capsys.readouterr().out.count(ODD_SHOWN) == 2


def test_compiling_is_announced_once_and_only_if_it_happens(capsys):
    with messages.compile_notice():
        assert not capsys.readouterr().err
        for kernel in ("one", "another"):
            logging.getLogger("campaign.compile").info("Compiling %s", kernel)
    assert capsys.readouterr().err.count("Compiling") == 1
