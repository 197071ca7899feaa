"""`campaign ladder`. It imports what it needs when it is called, so that `--help` is quick."""

from typing import Annotated

import attrs
import typer

import campaign
from campaign.cli import messages
from campaign.cli.arguments import AsJson, ScenarioName, Seed, Settings, number, pairs
from campaign.cli.own_policies import typed_policies
from campaign.cli.players import Scheduler, Workers, players_for

_WORTH_TIMING = 20
"""With fewer runs, timing one would add too much."""


def ladder(
    name: ScenarioName,
    policies: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[POLICY]...",
            help="Built-in names, or your own as FILE.py:OBJECT or MODULE:OBJECT. The first is"
            " rated 0. By default, the built-in ones but for search.",
        ),
    ] = None,
    runs: Annotated[str, typer.Option(metavar="N", help="Runs of each line-up.")] = "200",
    seed: Seed = "0",
    settings: Settings = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    as_json: AsJson = False,
) -> None:
    """Play policies against each other, and rate them."""
    from campaign.engine.play import LARGEST_KEY
    from campaign.report.ladder_tables import show_ladder
    from campaign.study.batch import MOST_RUNS
    from campaign.study.ladder import count_games, play_ladder, seconds_a_run
    from campaign.study.seating import Seating

    count, dice = number("--runs", runs, 1, MOST_RUNS), number("--seed", seed, 0, LARGEST_KEY)
    scenario = campaign.load(name).vary(**pairs("--set", settings))
    seating = Seating.of(scenario, typed_policies(policies) if policies else None)
    games = count_games(seating, count)
    with players_for(workers, scheduler) as players:
        if count >= _WORTH_TIMING:
            time = _duration(count * seconds_a_run(seating, dice))
            messages.say(f"{games:,} games to play: roughly {time} on one core.")
        with messages.progress_bar(games) as advance:
            played = play_ladder(
                players, attrs.evolve(seating, typed=True), runs=count, seed=dice, progress=advance
            )
    messages.present(played, show_ladder, as_json=as_json)
    if played.warnings:
        raise typer.Exit(messages.RUNS_FAILED)


def _duration(seconds: float) -> str:
    for unit, length in (("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{max(seconds, 1):.0f} s"
