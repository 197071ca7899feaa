"""The CPU time that a comparison adds to its games' own, on one core."""

import tempfile
import time
from typing import Any
from unittest import mock

import campaign

RUNS = 500


def overhead(scenario: campaign.Scenario, out: str | None) -> float:
    """The games are timed from within the study, so that a busy machine slows both alike."""
    in_games = 0.0

    def timed(*arguments: Any, **keywords: Any) -> campaign.Result:
        nonlocal in_games
        started = time.process_time()
        result = campaign.play(*arguments, **keywords)
        in_games += time.process_time() - started
        return result

    vary = {"weather": ["table", "none"], "supply": ["road", "none"]}
    started = time.process_time()
    with mock.patch("campaign.study.plan.play", timed):
        campaign.compare(scenario, vary, runs=RUNS, workers=1, out=out).to_dict()
    return (time.process_time() - started) / in_games - 1


def main() -> None:
    scenario = campaign.load("fredericksburg")
    campaign.play(scenario)
    print(f"In memory: {overhead(scenario, None):.1%} more than the games")
    with tempfile.TemporaryDirectory() as folder:
        print(f"With out: {overhead(scenario, folder):.1%} more than the games")


if __name__ == "__main__":
    main()
