"""Every command and public call, small and ten times as large: CPU time and peak memory.

This process imports little, because a child's peak memory starts from its parent's.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import cost_cell

COMMANDS = [
    "--help",
    "list",
    "schema",
    "new mine",
    "show red-guard",
    "check {root}/scenarios/red-guard.toml",
    "play fredericksburg",
    "play red-guard --html replay.html",
    "run fredericksburg --runs 1",
    "run origins --runs 1",
    "compare origins --vary players=7,5 --runs 10 --report report.html",
    "ladder origins --runs 2",
    "balance fredericksburg handicap --games 200",
    "odds attack fredericksburg 17:8",
    "odds cards",
    "odds duel cruiser,cruiser Scharnhorst:1",
    "odds contest",
]
COLD = ["play fredericksburg", "play afrika-korps", "play origins"]
"""One for each ruleset. They are also timed with nothing compiled."""
_ROOT = Path(__file__).parent.parent
_ENVIRONMENT = os.environ | {"PYTHONPATH": str(_ROOT)}


def _whole_process(command: str, cold: bool) -> str:
    """One try with an empty cache. Or else the better of two, as the first may compile."""
    words = [word.format(root=_ROOT) for word in command.split()]
    tries = []
    for _ in range(1 if cold else 2):
        with tempfile.TemporaryDirectory() as folder:
            quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
            line = [sys.executable, "-m", "campaign", *words]
            settings = _ENVIRONMENT | ({"NUMBA_CACHE_DIR": folder} if cold else {})
            child = subprocess.Popen(line, cwd=folder, env=settings, **quiet)
            _, child.returncode, usage = os.wait4(child.pid, 0)
        if child.returncode:
            raise SystemExit(f"campaign {command} failed")
        tries.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss))
    return cost_cell(*min(tries))


def _calls(*arguments: str) -> list[str]:
    line = [sys.executable, "-m", "benchmarks.calls", *arguments]
    with tempfile.TemporaryDirectory() as folder:
        return subprocess.check_output(line, cwd=folder, env=_ENVIRONMENT, text=True).splitlines()


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.wide", description=__doc__)
    parser.add_argument(
        "words", nargs="*", default=[""], help="only the rows that hold any of these"
    )
    parser.add_argument("--profile", action="store_true", help="profile each call at its last size")
    given = parser.parse_args()
    print("| Command | The whole process |\n|---|--:|")
    for command, cold in [(it, False) for it in COMMANDS] + [(it, True) for it in COLD]:
        shown = f"`campaign {command.replace('{root}/', '')}`{', cold' * cold}"
        if any(word in shown for word in given.words):
            print(f"| {shown} | {_whole_process(command, cold)} |", flush=True)
    print("\n| Call | Small | Large |\n|---|---|---|")
    for name in _calls():
        if any(word in name for word in given.words):
            small, large, *_ = *_calls(name, *["--profile"] * given.profile), ""
            print(f"| {name} | {small} | {large} |", flush=True)


if __name__ == "__main__":
    main()
