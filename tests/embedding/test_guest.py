"""The library leaves its host's process as it found it."""

import gc
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from importlib import resources

import pytest
import simpy

import campaign

_GLOBALS = """
import logging, multiprocessing, os, random, signal
import numba, numpy

def state():
    return (
        random.getstate(), repr(numpy.random.get_state()), dict(os.environ),
        [signal.getsignal(number) for number in signal.valid_signals()],
        multiprocessing.get_start_method(allow_none=True),
        list(logging.root.handlers), logging.root.level, logging.root.manager.disable,
        {name: value for name, value in vars(numba.config).items() if name.isupper()},
    )

before = state()
import campaign
campaign.run(campaign.load("origins"), runs=5, workers=1)
assert state() == before
"""


def test_playing_changes_no_global_setting_and_prints_nothing():
    done = subprocess.run([sys.executable, "-c", _GLOBALS], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_the_package_is_typed():
    assert (resources.files("campaign") / "py.typed").is_file()


def test_games_in_threads_are_the_same_games(scenario):
    def measures(run):
        return campaign.play(scenario, run=run, log=False).measures

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as threads:
            together = list(threads.map(measures, range(8)))
    finally:
        sys.setswitchinterval(interval)
    assert together == list(map(measures, range(8)))


@pytest.mark.parametrize("how", ["finished", "abandoned", "hosted"])
def test_a_game_is_freed(load, how):
    env = simpy.Environment() if how == "hosted" else None
    game = campaign.Game(load("origins"), policies={"us": lambda view, orders: orders[0]}, env=env)
    {"finished": game.finish, "abandoned": game.step, "hosted": lambda: env.run()}[how]()
    reference = weakref.ref(game)
    del game
    gc.collect()
    assert reference() is None
