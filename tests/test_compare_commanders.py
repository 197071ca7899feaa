"""A study repeated with several commanders."""

import json
import shlex

import attrs
import pytest

import campaign
from campaign.cli.dispatch import dispatch

VARY = {"transfer": [0, 50]}


@pytest.fixture(scope="module")
def origins():
    return campaign.load("origins")


def rig(monkeypatch, origins, changes):
    """With each commander, the variant makes the US win always (1), never (-1) or as before."""
    real = campaign.play(origins)

    def play(scenario, run, policies, **_):
        change = changes[policies["us"]] * bool(scenario.options["transfer"])
        wins = {f"win:{side}": 0 for side in origins.sides}
        wins["win:us"] = int(change > 0) if change else run % 2
        return attrs.evolve(real, measures=real.measures | wins)

    monkeypatch.setattr("campaign.study.plan.play", play)


@pytest.mark.parametrize(
    ("changes", "status", "headline"),
    [
        ((1, 1, 1), "holds", "Every clear change in who wins holds"),
        ((1, 0, -1), "reverses", "The verdict depends on the commander"),
        ((1, 0, 1), "not shown", "These runs do not show the verdict for every commander"),
        ((0, 0, 0), "no clear change", "No change in who wins is clear"),
    ],
)
def test_each_finding_has_a_status(origins, monkeypatch, changes, status, headline):
    names = ["scripted", "bold", "random"]
    rig(monkeypatch, origins, dict(zip(names, changes, strict=True)))
    found = campaign.compare(origins, VARY, commanders=names, runs=40, workers=1)
    assert found.verdict[0].startswith(headline)
    rows = found.frame.filter(measure="win:us")
    assert rows["robustness"].to_list() == [None, status] * 3
    assert rows["commander"].to_list()[::2] == names
    assert found.to_dict()["findings"][0]["robustness"] == status
    assert found.effects.is_empty()


def test_each_study_is_the_one_that_its_policies_give(origins, tmp_path):
    how = {"runs": 5, "seed": 2, "workers": 1}
    fixed, names = {"us": "scripted"}, ["bold", "random"]
    found = campaign.compare(origins, VARY, commanders=names, policies=fixed, out=tmp_path, **how)
    policies = dict.fromkeys(origins.sides, "random") | fixed
    alone = campaign.compare(origins, VARY, policies=policies, **how)
    assert found.studies["random"].to_dict() == alone.to_dict()
    assert sorted(path.name for path in tmp_path.iterdir()) == names
    assert found.command.endswith("--policy us=scripted --commanders bold,random")


def test_the_command_tells_a_reversal_everywhere(origins, monkeypatch, tmp_path, capsys):
    rig(monkeypatch, origins, {"scripted": 1, "bold": -1})
    words = "compare origins --vary transfer=0,50 --commanders scripted,bold --runs 40 --workers 1"
    assert dispatch([*words.split(), "--report", str(tmp_path / "study.html")]) == 0
    told = "with scripted (+50.0 points), but lowers it with bold (-50.0 points)."
    assert told in " ".join(capsys.readouterr().out.split())
    assert told in (tmp_path / "study.html").read_text(encoding="utf-8")
    assert dispatch([*shlex.split(words), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["verdict"][1].endswith(told)


def test_a_later_commander_s_failures_are_told(monkeypatch, capsys):
    def play(scenario, **how):
        if how["run"] == 1 and how["policies"]["us"] == "random":
            raise ValueError("lost orders")
        return campaign.play(scenario, **how)

    monkeypatch.setattr("campaign.study.plan.play", play)
    words = "compare origins --vary transfer=0,50 --commanders bold,random --runs 3 --workers 1"
    assert dispatch(words.split()) == 3
    assert "With random: 1 of 3 runs failed" in capsys.readouterr().out


def test_commanders_need_a_side_to_command(origins):
    policies = dict.fromkeys(origins.sides, "bold")
    with pytest.raises(campaign.CampaignError, match="leaves none for the commanders"):
        campaign.compare(origins, VARY, commanders=["bold", "random"], policies=policies)
