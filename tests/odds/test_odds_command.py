"""`campaign odds`."""

import json
import subprocess
import sys

import pytest

from campaign.cli.dispatch import dispatch


def test_an_attack_imports_nothing_slow():
    command = [sys.executable, "-X", "importtime", "-m", "campaign", "odds", "attack"]
    done = subprocess.run([*command, "postal", "9:3", "--json"], capture_output=True, text=True)
    assert json.loads(done.stdout)["chances"] == {"EX": "3/10", "DB2": "2/5", "DE": "3/10"}
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported & {"numpy", "numba", "scipy", "polars", "networkx", "matplotlib"} == {"numpy"}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("attack origins -3:1", "attack must be a whole number from 1"),
        ("attack origins 3:0", "defence must be"),
        ("attack origin 3:1", 'did you mean "origins"'),
        ("attack origins 3:1 --shfit 1", 'did you mean "--shift"'),
        ("attack origins 3:1 --leftovers shar", 'did you mean "share"'),
        ("cards --adjustment nan", "an adjustment is a number"),
    ],
)
def test_refusals(line, cause, capsys):
    assert dispatch(["odds", *line.split()]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    "text", ["3,-1\n-2,1", ";a;b\r\nx;3,0;-1\r\n;;\r\ny;-2;1\r\n", "3  -1\n-2 +1\n"]
)
def test_a_matrix_file(saved, text, capsys):
    assert dispatch(["odds", "matrix", str(saved(text, encoding="utf-8-sig")), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["value"] == pytest.approx(1 / 7)


def test_a_chart_replaces_only_a_chart(saved, capsys):
    path = saved("mine", "chart.svg")
    line = ["odds", "table", "origins", "--chart", str(path)]
    assert (dispatch(line), path.read_text()) == (2, "mine")
    path.unlink()
    assert (dispatch(line), dispatch(line)) == (0, 0)
