"""The CPU time that a study adds to its games' own, on one core."""

import functools
import tempfile
import time
from collections.abc import Callable
from typing import Any
from unittest import mock

import campaign
from benchmarks.timing import cpu_seconds

RUNS = 500


def overhead(study: Callable[[], object]) -> float:
    """The games are timed from within the study, so that a busy machine slows both alike."""
    in_games = 0.0

    def timed(*arguments: Any, **keywords: Any) -> campaign.Result:
        nonlocal in_games
        started = time.process_time()
        result = campaign.play(*arguments, **keywords)
        in_games += time.process_time() - started
        return result

    with mock.patch("campaign.study.plan.play", timed):
        return cpu_seconds(study) / in_games - 1


def main() -> None:
    scenario = campaign.load("fredericksburg")
    campaign.play(scenario)
    vary = {"weather": ["table", "none"], "supply": ["road", "none"]}
    compare = functools.partial(campaign.compare, scenario, vary, runs=RUNS, workers=1)
    print(f"In memory: {overhead(lambda: compare().to_dict()):.1%} more than the games")
    with tempfile.TemporaryDirectory() as folder:
        print(
            f"With out: {overhead(lambda: compare(out=folder).to_dict()):.1%} more than the games"
        )


if __name__ == "__main__":
    main()
