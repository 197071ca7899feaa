"""What a program that embeds the engine pays: forks, Python policies, stepping and saving."""

import operator
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import campaign
from benchmarks import yardstick
from campaign.catalog import shipped

GAMES, DECISIONS = 100, 100_000


class Observant:
    """An intent policy that reads parts of its view, and leaves the game to the script."""

    def __init__(self, *parts: str) -> None:
        self.read = operator.attrgetter(*parts)

    def intend(self, view: campaign.View) -> campaign.Intent:
        self.read(view)
        return campaign.Intent()


def seconds(work: Callable[[], object], times: int) -> float:
    work()
    started = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - started) / times


def intent_cost(scenario: campaign.Scenario, *parts: str) -> float:
    """A game with one side's intents from Python, as a multiple of the same game without."""

    def play(run: int, policies: Any) -> float:
        started = time.process_time()
        campaign.play(scenario, seed=1, run=run, policies=policies, log=False)
        return time.process_time() - started

    policies = {scenario.sides[0]: Observant(*parts)}
    pairs = [(play(run, policies), play(run, None)) for run in range(GAMES + 1)]
    intended, scripted = map(sum, zip(*pairs[1:], strict=True))
    return float(intended / scripted)


def decisions_a_second(scenario: campaign.Scenario) -> float:
    choose, run = random.Random(1).choice, 0
    game = campaign.Game(scenario, log=False)

    def decide() -> None:
        nonlocal game, run
        if game.done:
            run += 1
            game = campaign.Game(scenario, run=run, log=False)
        game.apply(choose(game.legal_orders()))

    return 1 / seconds(decide, DECISIONS)


def report(scenario: campaign.Scenario, path: Path) -> str:
    game = campaign.Game(scenario, seed=1)
    for _ in range(30):
        game.step()
    slow, fork = yardstick.seconds_per_campaign(1), seconds(game.fork, 50_000)
    return (
        f"{scenario.name}, beside a yardstick of {slow:.2f} s: a fork {fork * 1e6:.1f} us"
        f" (1/{slow / fork:,.0f}); intents {intent_cost(scenario, 'date', 'weather'):.2f} times,"
        f" or {intent_cost(scenario, 'units', 'facts'):.2f} reading every unit;"
        f" {decisions_a_second(scenario):,.0f} decisions a second;"
        f" save {seconds(lambda: game.save(path), 5) * 1000:.0f} ms;"
        f" load {seconds(lambda: campaign.load_game(path), 5) * 1000:.0f} ms"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name in shipped():
            print(report(campaign.load(name), Path(folder, "game.json")))
