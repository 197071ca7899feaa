"""The kernel cache, and the tables that kernels see."""

import os
import subprocess
import sys

import pytest

from campaign.engine.bits import count, members
from campaign.engine.kernels import rule

MAIN = """
import logging
from campaign.engine import records
from campaign.engine.kernels import rule
from campaign.engine.position import Layout
from toy.callee import cell

@rule
def read(position, index):
    return cell(position, index)

logging.basicConfig(level=logging.INFO)
layout = Layout(
    state={"cells": records.numbers(3, 7)}, fixed={}, scratch={}, lay_out=lambda position: None
)
position = layout.open(layout.start.copy())
"""
CALLEE = """
from campaign.engine.kernels import rule

@rule
def cell(position, index):
    return position.cells[index] + {}
"""


def run_toy(folder, bonus, index=0, callee=CALLEE, **settings):
    (folder / "toy").mkdir(exist_ok=True)
    (folder / "toy" / "__init__.py").write_text(MAIN)
    (folder / "toy" / "callee.py").write_text(callee.format(bonus))
    code = f"import toy; print(toy.read(toy.position, {index}))"
    settings = os.environ | settings | {"PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.run(
        [sys.executable, "-c", code], cwd=folder, env=settings, capture_output=True, text=True
    )


def test_a_kernel_compiles_once_and_again_when_a_callee_in_another_file_changes(tmp_path):
    runs = [run_toy(tmp_path, bonus) for bonus in (1, 1, 2)]
    assert [run.stdout for run in runs] == ["8\n", "8\n", "9\n"]
    assert ["Compiling read" in run.stderr for run in runs] == [True, False, True]


def test_a_callee_may_print(tmp_path):
    callee = CALLEE.replace("    return", "    print(42)\n    return")
    assert run_toy(tmp_path, 1, callee=callee).stdout == "42\n8\n"


def test_bounds_checks_catch_a_negative_index(tmp_path):
    assert "IndexError" in run_toy(tmp_path, 1, index=-1, NUMBA_BOUNDSCHECK="1").stderr


@rule
def _digits_of(bits):
    digits = count(bits)
    for member in members(bits):
        digits = 100 * digits + member
    return digits


@pytest.mark.parametrize(("bits", "digits"), [(0, 0), (0b10110, 3_01_02_04), (1 << 62, 1_62)])
def test_a_set_is_counted_and_walked_from_its_lowest_member(bits, digits):
    assert _digits_of(bits) == digits
