"""The public calls that `benchmarks.wide` times, each in a process of its own.

A case is given a size, does what is not to be timed, and returns the work.
"""

import contextlib
import cProfile
import functools
import io
import itertools
import operator
import pstats
import random
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import numpy as np

import campaign
from benchmarks.authoring import generate
from benchmarks.comparing import overhead
from benchmarks.timing import cost_cell, cpu_seconds
from campaign.cli.dispatch import dispatch
from campaign.study.plan import Plan
from campaign.study.table import Chunk

Work = Callable[[], object]
SEED = 4242
"""Nothing was tuned on it."""
UNITS, ROWS = (100, 1_000), (100_000, 1_000_000)
_LEAST_SECONDS = 0.3


class Case(NamedTuple):
    prepare: Callable[[Any], Work]
    sizes: tuple[Any, ...]
    counting: str
    plays_batches: bool


CASES: dict[str, Case] = {}


def case(name: str, sizes: tuple[Any, ...], counting: str = "", plays_batches: bool = False) -> Any:
    def register(prepare: Callable[[Any], Work]) -> None:
        CASES[name] = Case(prepare, sizes, counting, plays_batches)

    return register


def on_armies(name: str) -> Any:
    """A case that is given a generated scenario, with 6.25 hexes to each unit."""
    return lambda prepare: case(name, UNITS, "units")(lambda n: prepare(campaign.load(_armies(n))))


def on_shipped(name: str, names: tuple[str, ...] = ("fredericksburg", "red-guard")) -> Any:
    return lambda prepare: case(name, names)(lambda it: prepare(campaign.load(it)))


def _armies(units: int) -> Path:
    return generate(Path(), round((6.25 * units) ** 0.5), units)


def _midway(scenario: campaign.Scenario) -> campaign.Game:
    game, steps = campaign.Game(scenario, seed=SEED), 0
    scout = game.fork()
    while not scout.done:
        scout.step()
        steps += 1
    for _ in range(steps // 2):
        game.step()
    return game


def _playing(scenario: campaign.Scenario, **keywords: Any) -> Callable[[], campaign.Result]:
    runs = itertools.cycle(range(5))
    return lambda: campaign.play(scenario, seed=SEED, run=next(runs), **keywords)


def _command(*arguments: object) -> None:
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
        if dispatch(list(map(str, arguments))):
            raise RuntimeError(f"campaign {arguments[0]} failed")


# Loading


@case("load", UNITS, "units")
def _(units: int) -> Work:
    path = _armies(units)
    return lambda: campaign.load(path).setup


@case("load_map", (6_250, 62_500), "hexes")
def _(hexes: int) -> Work:
    generate(Path(), round(hexes**0.5), 10)
    return lambda: campaign.load_map("map.toml")


@case("check", UNITS, "units")
def _(units: int) -> Work:
    return functools.partial(_command, "check", _armies(units))


@on_shipped("vary, and start a game")
def _(scenario: campaign.Scenario) -> Work:
    ranges = itertools.cycle(range(1, 10))
    return lambda: campaign.Game(scenario.vary(supply_range=next(ranges)))


# Playing


@on_armies("play, with no log")
def _(scenario: campaign.Scenario) -> Work:
    return _playing(scenario, log=False)


@on_armies("play, and read the events")
def _(scenario: campaign.Scenario) -> Work:
    play = _playing(scenario)
    return lambda: play().events


@on_armies("play, and read the frame")
def _(scenario: campaign.Scenario) -> Work:
    play = _playing(scenario)
    return lambda: play().frame


@on_armies("step through a game")
def _(scenario: campaign.Scenario) -> Work:
    def step_through() -> None:
        game = campaign.Game(scenario, seed=SEED, log=False)
        while not game.done:
            game.step()

    return step_through


@on_armies("legal_orders and apply")
def _(scenario: campaign.Scenario) -> Work:
    choose, start = random.Random(SEED).choice, campaign.Game(scenario, seed=SEED, log=False)
    game = start.fork()

    def decide() -> None:
        nonlocal game
        game = start.fork() if game.done else game
        game.apply(choose(game.legal_orders()))

    return decide


@on_armies("view, and read every unit")
def _(scenario: campaign.Scenario) -> Work:
    game = _midway(scenario)
    return lambda: game.view("west").units


@on_armies("board")
def _(scenario: campaign.Scenario) -> Work:
    return functools.partial(_midway(scenario).board, "west")


@on_armies("explain_supply")
def _(scenario: campaign.Scenario) -> Work:
    game = campaign.Game(scenario, seed=SEED)
    return functools.partial(game.explain_supply, "west 1")


@on_armies("fork")
def _(scenario: campaign.Scenario) -> Work:
    return _midway(scenario).fork


@on_armies("fork, with an option")
def _(scenario: campaign.Scenario) -> Work:
    return functools.partial(_midway(scenario).fork, supply_range=9)


@on_armies("save")
def _(scenario: campaign.Scenario) -> Work:
    return functools.partial(_midway(scenario).save, "game.json")


@on_armies("load_game")
def _(scenario: campaign.Scenario) -> Work:
    _midway(scenario).save("game.json")
    return lambda: campaign.load_game("game.json")


# Python in the loop


class Observant:
    """An intent policy that reads parts of its view, and leaves the game to the script."""

    def __init__(self, *parts: str) -> None:
        self.read = operator.attrgetter(*parts)

    def intend(self, view: campaign.View) -> campaign.Intent:
        self.read(view)
        return campaign.Intent()


class Foraging:
    """A supply model that traces lines on every date."""

    def each_date(self, lines: Any) -> Any:
        return 0.7 + 0.3 * lines.traced(reach=3)

    def supplied(self, lines: Any) -> bool:
        return True


class Drizzle:
    def condition(self, day: Any) -> str:
        return "rain" if day.chance() < 0.2 else "clear"


@on_shipped("a scripted game")
def _(scenario: campaign.Scenario) -> Work:
    return _playing(scenario, log=False)


@on_shipped("a game with its log")
def _(scenario: campaign.Scenario) -> Work:
    return _playing(scenario)


@on_shipped("a game with intents that read the date")
def _(scenario: campaign.Scenario) -> Work:
    return _playing(scenario, log=False, policies={scenario.sides[0]: Observant("date", "weather")})


@on_shipped("a game with intents that read everything")
def _(scenario: campaign.Scenario) -> Work:
    return _playing(scenario, log=False, policies={scenario.sides[0]: Observant("units", "facts")})


@on_shipped("a game with Python weather and supply", ("fredericksburg",))
def _(scenario: campaign.Scenario) -> Work:
    return _playing(scenario.vary(weather=Drizzle(), supply=Foraging()), log=False)


@on_armies("a PettingZoo step")
def _(scenario: campaign.Scenario) -> Work:
    from campaign.adapters.pettingzoo import CampaignEnv

    env, choose = CampaignEnv(scenario), random.Random(SEED).choice
    env.reset(seed=SEED)

    def step() -> None:
        observation, _, over, _, _ = env.last()
        env.reset() if over else env.step(choose(observation["action_mask"].nonzero()[0]))

    return step


# Pictures and pages


@on_armies("svg")
def _(scenario: campaign.Scenario) -> Work:
    return _midway(scenario).svg


@on_armies("replay")
def _(scenario: campaign.Scenario) -> Work:
    return functools.partial(campaign.play(scenario, seed=SEED).replay, "replay.html")


@case("show --map", UNITS, "units")
def _(units: int) -> Work:
    return functools.partial(_command, "show", _armies(units), "--map", "map.png")


@case("play --all --log", UNITS, "units")
def _(units: int) -> Work:
    return functools.partial(_command, "play", _armies(units), "--all", "--log", "log.jsonl")


@case("report", (2, 20), "variants")
def _(variants: int) -> Work:
    vary = {"handicap": list(range(variants))}
    study = campaign.compare(campaign.load("fredericksburg"), vary, runs=20, seed=SEED, workers=1)
    return functools.partial(study.report, "report.html")


# Studies


@case("compare", (2, 20), "variants", plays_batches=True)
def _(variants: int) -> Work:
    scenario, vary = campaign.load("fredericksburg"), {"handicap": list(range(variants))}
    return lambda: campaign.compare(scenario, vary, runs=25, seed=SEED, workers=1).to_dict()


@case("ladder", (10, 100), "runs", plays_batches=True)
def _(runs: int) -> Work:
    scenario = campaign.load("origins")
    return lambda: campaign.ladder(scenario, runs=runs, seed=SEED, workers=1).to_dict()


@case("balance", (200, 2_000), "games", plays_batches=True)
def _(games: int) -> Work:
    balance = functools.partial(campaign.balance, campaign.load("fredericksburg"), "handicap")
    return lambda: balance(games=games, tolerance=0.01, seed=SEED, workers=1).to_dict()


def _copying() -> Any:
    """Have batches draw their rows from 200 real games, to reach a million soon."""
    batch = campaign.run(campaign.load("fredericksburg"), runs=200, seed=SEED, workers=1)
    real, dice = batch.table.chunk(0, batch.runs).measures, np.random.default_rng(SEED)

    def copies(_plan: Plan, hand: Iterable[int]) -> Chunk:
        numbers = np.array(hand)
        return Chunk(numbers, dice.choice(real, len(numbers)), {}, len(numbers) / 2_000)

    return mock.patch.object(Plan, "play", copies)


def _storing(suffix: str, rows: int) -> Work:
    copying, out = _copying(), Path(f"runs.{suffix}")

    def store() -> None:
        out.unlink(missing_ok=True)
        with copying:
            _command("run", "fredericksburg", "--runs", rows, "--workers", 1, "--out", out)

    return store


def _reading(suffix: str, rows: int) -> Work:
    _storing(suffix, rows)()
    return lambda: campaign.read_batch(f"runs.{suffix}").frame


for _suffix in ("parquet", "csv"):
    case(f"run --out runs.{_suffix}, without the games", ROWS, "rows")(
        functools.partial(_storing, _suffix)
    )
    case(f"read_batch of runs.{_suffix}, and frame", ROWS, "rows")(
        functools.partial(_reading, _suffix)
    )


@case("compare, without the games", (20_000, 200_000), "runs")
def _(runs: int) -> Work:
    copying, scenario = _copying(), campaign.load("fredericksburg")

    def compare() -> None:
        with copying:
            campaign.compare(scenario, {"handicap": [0, 1]}, runs=runs, workers=1).to_dict()

    return compare


# Odds


@case("odds.solve", (10, 100), "rows and columns")
def _(size: int) -> Work:
    matrix = np.random.default_rng(SEED).integers(-9, 10, (size, size)).tolist()
    return lambda: campaign.odds.solve(matrix)


@case("odds: a chain", (2, 20), "attacks")
def _(attacks: int) -> Work:
    table = campaign.odds.table("afrika-korps")
    return lambda: table.chain(*["1-1"] * attacks).eliminated


@case("odds: resolve", ROWS, "combats")
def _(combats: int) -> Work:
    factors = np.random.default_rng(SEED).integers(8, 24, (2, combats))
    return functools.partial(campaign.odds.table("fredericksburg").resolve, *factors, seed=SEED)


def measure(name: str, profile: bool) -> None:
    """Print a case's cells. A first call pays for imports and for loading kernels."""
    prepare, sizes, counting, plays_batches = CASES[name]
    for size in sizes:
        work = prepare(size)
        if size == sizes[0] or sizes is UNITS or isinstance(size, str):
            work()
        times = 1
        while (seconds := cpu_seconds(work, times)) * times < _LEAST_SECONDS:
            times *= 5
        note = f", {overhead(work):.1%} over its games" if plays_batches else ""
        label = f"{size:,} {counting}" if counting else f"`{size}`"
        print(f"{label}: {cost_cell(seconds)}{note}")
    if profile:
        with cProfile.Profile() as profiler:
            cpu_seconds(work, times)
        pstats.Stats(profiler, stream=sys.stderr).sort_stats("cumulative").print_stats(25)


if __name__ == "__main__":
    measure(sys.argv[1], "--profile" in sys.argv) if sys.argv[1:] else print(*CASES, sep="\n")
