"""A picture or a page is the same, byte for byte, in every process."""

import os
import subprocess
import sys

DRAW = """
from campaign.cli.dispatch import dispatch

for command in [
    "show afrika-korps --map desert.svg",
    "show ice-war --map ice.pdf",
    "show ice-war --map ice.png",
    "play fredericksburg --html river.html",
    "play origins --html areas.html",
    "compare fredericksburg --vary handicap=0,1 --runs 2 --workers 1 --report report.html",
]:
    assert dispatch(command.split()) == 0
"""


def drawn(folder, hash_seed):
    folder.mkdir()
    settings = os.environ | {"PYTHONHASHSEED": hash_seed}
    subprocess.run([sys.executable, "-c", DRAW], cwd=folder, env=settings, check=True)
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_pictures_and_pages_depend_on_neither_the_hash_seed_nor_the_time(tmp_path):
    first, second = (drawn(tmp_path / seed, seed) for seed in "12")
    assert len(first) == 6
    assert [name for name in first if first[name] != second[name]] == []
