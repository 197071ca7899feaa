"""A batch that was stopped goes on, and only with its own runs."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import campaign
from campaign.study import formats, plan
from campaign.study.identity import Identity

RUNS = 12


@pytest.fixture(scope="module")
def scenario():
    return campaign.load("fredericksburg")


@pytest.fixture(scope="module")
def unbroken(scenario):
    return campaign.run(scenario, runs=RUNS).frame


@pytest.fixture
def out(tmp_path):
    return tmp_path / "runs.parquet"


def interrupt(scenario, out, after=5, runs=RUNS, **arguments):
    """Stop a batch once so many runs have ended, and return its journal."""
    counts = []

    def count(finished):
        counts.append(finished)
        if sum(counts) >= after:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        campaign.run(scenario, runs=runs, out=out, progress=count, **arguments)
    return out.with_name(out.name + ".partial")


@pytest.mark.parametrize("name", ["runs.csv", "runs.parquet"])
def test_a_stopped_batch_ends_as_the_very_file_of_an_unbroken_one(scenario, tmp_path, name):
    campaign.run(scenario, runs=RUNS, out=tmp_path / f"whole-{name}")
    campaign.run(scenario, runs=3, out=tmp_path / name)
    for after in (5, 8):
        journal = interrupt(scenario, tmp_path / name, after)
    campaign.run(scenario, runs=RUNS, out=tmp_path / name)
    assert (tmp_path / name).read_bytes() == (tmp_path / f"whole-{name}").read_bytes()
    assert not journal.exists()


def test_stored_runs_are_not_played_again_but_for_a_spot_check(scenario, out, monkeypatch):
    campaign.run(scenario, runs=RUNS, out=out)
    played = []

    def play(scenario, *, run, **settings):
        played.append(run)
        return campaign.play(scenario, run=run, **settings)

    monkeypatch.setattr(plan, "play", play)
    campaign.run(scenario, runs=RUNS + 2, out=out)
    assert played == [0, 3, 7, 11, 12, 13]


def test_a_stopped_batch_reads_back_as_far_as_it_went(scenario, out, unbroken):
    campaign.run(scenario, runs=2, out=out)
    interrupt(scenario, out)
    batch = campaign.read_batch(out)
    assert 5 <= batch.ended < RUNS
    assert batch.frame.equals(unbroken.head(batch.ended))
    assert f"unplayed={RUNS - batch.ended}" in repr(batch)


@pytest.mark.parametrize("kept", [0, 1, 4, 300, -90, -1])
def test_a_journal_may_be_cut_anywhere(scenario, out, unbroken, kept):
    journal = interrupt(scenario, out)
    journal.write_bytes(journal.read_bytes()[:kept])
    interrupt(scenario, out, after=8)
    assert campaign.read_batch(out).ended >= 8
    assert campaign.run(scenario, runs=RUNS, out=out).frame.equals(unbroken)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("name", ["runs.csv", "runs.parquet"])
def test_a_disk_that_fills_at_the_end_loses_nothing(
    scenario, tmp_path, monkeypatch, unbroken, name
):
    write = formats.write
    with Path("/dev/full").open("wb", buffering=0) as full, monkeypatch.context() as patch:
        patch.setattr(formats, "write", lambda _file, *rest: write(full, *rest))
        with pytest.raises(campaign.CampaignError, match="No space left"):
            campaign.run(scenario, runs=RUNS, out=tmp_path / name)
    assert campaign.read_batch(tmp_path / name).frame.equals(unbroken)
    campaign.run(scenario, runs=RUNS, out=tmp_path / name)
    assert list(tmp_path.iterdir()) == [tmp_path / name]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"seed": 1}, "seed is 0 there and 1 here"), ({"runs": 2}, "beyond 2")],
)
def test_another_batchs_journal_is_kept(scenario, out, arguments, message):
    journal = interrupt(scenario, out)
    before = journal.read_bytes()
    with pytest.raises(campaign.CampaignError, match=rf"parquet\.partial: .*{message}"):
        campaign.run(scenario, out=out, **arguments)
    assert journal.read_bytes() == before


def test_a_users_file_with_the_journals_name_is_kept(scenario, out):
    (mine := out.with_name("runs.parquet.partial")).write_text("mine")
    with pytest.raises(campaign.CampaignError, match="does not hold a batch"):
        campaign.run(scenario, runs=2, out=out)
    assert mine.read_text() == "mine"


def test_a_second_batch_cannot_write_a_file_that_is_being_written(scenario, out, unbroken):
    def intrude(_finished):
        with pytest.raises(campaign.CampaignError, match="another batch is writing it"):
            campaign.run(scenario, runs=RUNS, out=out)

    campaign.run(scenario, runs=RUNS, out=out, progress=intrude)
    assert campaign.read_batch(out).frame.equals(unbroken)


def test_a_change_that_no_hash_sees_is_caught_by_the_spot_check(scenario, out, tmp_path):
    (forecast := tmp_path / "forecast.txt").write_text("clear")

    class Oracle:
        def condition(self, day):
            return forecast.read_text()

    campaign.run(scenario.vary(weather=Oracle()), runs=2, out=out)
    forecast.write_text("rain")
    with pytest.raises(campaign.CampaignError, match="run 0 is another game"):
        campaign.run(scenario.vary(weather=Oracle()), runs=3, out=out)


SCRIPT = """
import dataclasses, sys, attrs, campaign, numpy

@attrs.frozen
class Drizzle:
    every: int
    def condition(self, day):
        return "clear" if day.date.day % self.every else "rain"

@dataclasses.dataclass
class Idle:
    def decide(self, view, orders):
        return orders[PICKS[int(view.side in {"union", "north", "blue"})]]

PICKS = numpy.array([-1, -1])
scenario = campaign.load("fredericksburg").vary(weather=Drizzle(3))
counts = []
try:
    campaign.run(scenario, runs=int(sys.argv[1]), policies={"union": Idle()}, out="runs.csv",
                 progress=counts.append)
    print(counts)
except campaign.CampaignError as error:
    print(error)
"""


def test_a_script_goes_on_with_its_policy_and_model_until_their_code_changes(tmp_path):
    def run(text, runs):
        (tmp_path / "study.py").write_text(text)
        command, env = [sys.executable, "study.py", runs], os.environ | {"PYTHONHASHSEED": runs}
        return subprocess.check_output(command, cwd=tmp_path, env=env, text=True).strip()

    assert run(SCRIPT, "2") == "[1, 1]"
    assert run(f"# A remark moves every line.\n{SCRIPT}", "3") == "[2, 1]"
    assert "code or data for weather has changed" in run(SCRIPT.replace(".day %", ".month %"), "4")


POLICY = """
import functools, threading, types
LIMIT, UNUSED, guard = 1, 2, threading.Lock()
tools = types.ModuleType("tools")
tools.margin, tools.spare = 3, 4

@functools.cache
def helper(x, step=5):
    with guard:
        return helper(x - step) + LIMIT + tools.margin

class Base:
    rank = 6
    @property
    def mood(self): return 7

class General(Base):
    def __init__(self): self.nerve = {"steady": [8]}
    def decide(self, view, orders): return helper(self.mood)

def bound(general, luck): return lambda view, orders: general.decide(view, orders) + luck
policy = functools.partial(bound(General(), 9))
"""


def hash_of(source):
    variables = {"__name__": "notebook"}
    exec(source, variables)
    return Identity(variables["policy"]).hash


@pytest.mark.parametrize("digit", "123456789")
def test_a_policys_hash_covers_what_it_uses_and_nothing_else(digit):
    assert (hash_of(POLICY.replace(digit, "0")) == hash_of(POLICY)) == (digit in "24")


def test_moving_an_annotated_class_down_its_file_keeps_its_hash():
    source = "class General:\n    nerve: int = 1\npolicy = General()"
    assert hash_of("\n\n" + source) == hash_of(source) != hash_of(source.replace("1", "2"))
