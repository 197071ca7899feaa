"""Keyed dice are uniform, and independent across neighbouring keys."""

import numpy as np
import pytest
from scipy import stats

from campaign.engine import clock
from campaign.engine.dice import Stream, face, roll
from campaign.engine.position import Layout
from campaign.engine.setup import Step, engine_scratch, engine_state, sequence_table

ROLLS = 30_000
STEPS = [Step("combat", 0, 0, time=str(turn)) for turn in range(ROLLS + 1)]


def table_with(steps):
    layout = Layout(
        state=engine_state([0]),
        fixed={"sequence": sequence_table(steps)},
        scratch=engine_scratch(0, 0),
        lay_out=lambda position: None,
    )
    return layout.open(layout.start.copy())


@pytest.fixture(scope="module")
def position():
    return table_with(STEPS)


def die(position, seed=1, run=1, stream=Stream.COMBAT, day=1, slot=1, subject=1, draw=1, sides=6):
    words = position.state.words
    words[clock.SEED], words[clock.RUN], words[clock.DAY] = seed, run, day
    words[clock.TICK] = day * len(position.array("sequence")) + slot
    return roll(position, int(stream), subject, draw, sides)


@pytest.mark.parametrize("part", ["seed", "run", "stream", "day", "slot", "subject", "draw"])
def test_neighbouring_keys_roll_fair_and_unrelated_dice(position, part):
    rolls = np.array([die(position, **{part: value}) for value in range(ROLLS)]) - 1
    pairs = 6 * rolls[0::2] + rolls[1::2]
    assert stats.chisquare(np.bincount(rolls, minlength=6)).pvalue > 0.001
    assert stats.chisquare(np.bincount(pairs, minlength=36)).pvalue > 0.001


def test_one_seed_s_runs_are_not_the_next_seed_s_shifted(position):
    ours = [die(position, seed=1, run=run + 1) for run in range(600)]
    theirs = [die(position, seed=2, run=run) for run in range(600)]
    assert np.mean(np.equal(ours, theirs)) == pytest.approx(1 / 6, abs=0.05)


def test_an_extra_phase_leaves_the_other_phases_dice_alone():
    plain, longer = table_with(STEPS[:2]), table_with([Step("extra", 1, 0), *STEPS[:2]])
    assert [die(plain, day=d, slot=1, sides=1000) for d in range(20)] == [
        die(longer, day=d, slot=2, sides=1000) for d in range(20)
    ]


def test_the_extreme_keys_show_the_extreme_faces():
    assert (face(0, 6), face(-1, 6), face(-1, 2**31 - 1)) == (1, 6, 2**31 - 1)
