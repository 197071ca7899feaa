"""The command as a process: its imports, its pipes and its signals."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import campaign

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    campaign.play(campaign.load("fredericksburg"))


def as_a_foreground_job():
    os.setsid()
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def start(line, *python_flags, **settings):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    arguments = [sys.executable, *python_flags, "-m", "campaign", *line.split()]
    return subprocess.Popen(arguments, **streams | {"preexec_fn": as_a_foreground_job} | settings)


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("run --help", {"numba", "numpy", "polars"}),
        ("run fredericksburg --runs 2", {"polars", "matplotlib", "scipy.stats"}),
    ],
)
def test_a_command_imports_only_what_it_needs(line, unwanted):
    process = start(line, "-X", "importtime")
    imported = {row.rpartition("|")[2].strip() for row in process.communicate()[1].splitlines()}
    assert process.returncode == 0
    assert "typer" in imported
    assert not imported & unwanted


@pytest.mark.parametrize("line", ["play fredericksburg", "list"])
def test_a_closed_pipe_is_quiet(line):
    with start(line) as process:
        process.stdout.close()
        assert process.stderr.read() == ""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_a_refusal():
    with Path("/dev/full").open("w") as full:
        process = start("list", stdout=full)
    assert process.communicate()[1] == "Error: cannot write the results: No space left on device\n"
    assert process.returncode == 2


def worker_of(process):
    while process.poll() is None:
        for child in psutil.Process(process.pid).children():
            if "--process-name" in child.cmdline() and child.cpu_times().user > 0.1:
                return child
        time.sleep(0.1)
    pytest.fail(f"no worker started: {process.communicate()}")


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_stopped_batch_leaves_no_worker_and_goes_on_later(tmp_path, name):
    process = start("run fredericksburg --runs 200000 --workers 2 --out runs.csv", cwd=tmp_path)
    worker, number = worker_of(process), signal.Signals[name]
    # A terminal sends Ctrl-C to the whole group; `kill` reaches the parent alone.
    (os.killpg if name == "SIGINT" else os.kill)(process.pid, number)
    out, err = process.communicate(timeout=60)  # The pipes stay open while any worker lives.
    if name != "SIGKILL":
        assert (process.returncode, out) == (128 + number, "")
        assert not worker.is_running()
        assert re.fullmatch(r"Playing .*\n.* kept.*runs.csv.partial.*\n", err)
    assert [file.name for file in tmp_path.iterdir()] == ["runs.csv.partial"]
    stored = campaign.read_batch(tmp_path / "runs.csv")
    assert_goes_on(tmp_path / "runs.csv", stored.finished[-1] + 9)


def assert_goes_on(out, runs):
    scenario, counts = campaign.load("fredericksburg"), []
    stored = campaign.read_batch(out).ended
    campaign.run(scenario, runs=runs, workers=1, out=out, progress=counts.append)
    assert counts[0] == stored
    assert campaign.read_batch(out).frame.equals(campaign.run(scenario, runs=runs, workers=1).frame)
    assert list(out.parent.iterdir()) == [out]


def test_a_batch_that_runs_out_of_room_says_so_and_goes_on_later(tmp_path):
    import resource

    def with_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5_000, 5_000))

    line = "run fredericksburg --runs 20 --out runs.parquet"
    process = start(line, "-B", cwd=tmp_path, preexec_fn=with_little_room)
    assert "Error: runs.parquet: cannot write: File too large" in process.communicate()[1]
    assert process.returncode == 2
    assert_goes_on(tmp_path / "runs.parquet", 20)


def test_a_first_run_says_that_it_compiles_and_can_be_stopped_quietly(tmp_path):
    process = start("run fredericksburg", env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)})
    assert process.stderr.readline().startswith("Compiling")
    process.send_signal(signal.SIGINT)
    assert process.communicate() == ("", "")
    assert process.returncode == -signal.SIGINT
