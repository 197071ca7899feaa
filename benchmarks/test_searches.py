"""The peers find what the rules find."""

import numpy as np
import pytest

from benchmarks import searches


@pytest.mark.parametrize("case", searches.CASES)
def test_every_peer_gives_our_answers(case):
    jobs = searches.jobs_of(case, positions=3)
    assert [searches.disagreeing(job) for job in jobs] == [[], [], []]
    assert any(np.ptp(row) for job in jobs for row in job.our_answers(job.game._position()))
