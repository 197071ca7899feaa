"""`campaign balance`. It imports what it needs when it is called, so that `--help` is quick."""

from typing import Annotated

import typer

import campaign
from campaign.cli import messages
from campaign.cli.arguments import (
    AsJson,
    Policies,
    ScenarioName,
    Seed,
    Settings,
    number,
    pairs,
    share,
)
from campaign.cli.players import Scheduler, Workers, players_for
from campaign.engine.errors import CampaignError

_MAKER = "campaign balance --plot"


def balance(
    name: ScenarioName,
    option: Annotated[str, typer.Argument(metavar="OPTION", help="One that takes a number.")],
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose win rate. By default, the first side.")
    ] = None,
    target: Annotated[
        str | None, typer.Option(metavar="P", help="Such as 0.5 or 50%. By default, an even share.")
    ] = None,
    tolerance: Annotated[
        str, typer.Option(metavar="P", help="How near the target is near enough.")
    ] = "0.05",
    between: Annotated[
        str | None, typer.Option(metavar="A,B", help="The values to search. By default, all.")
    ] = None,
    games: Annotated[str, typer.Option(metavar="N", help="The most to play in all.")] = "10000",
    seed: Seed = "0",
    settings: Settings = None,
    policies: Policies = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save the curve as .png, .svg or .pdf.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Find the value of an option that gives a side a win rate."""
    from campaign.cli.saving import picture_file, save_picture
    from campaign.engine.play import LARGEST_KEY
    from campaign.report.balance_tables import show_balance
    from campaign.study.balance import play_balance
    from campaign.study.batch import MOST_RUNS
    from campaign.study.question import FEWEST_GAMES, Question

    question = Question.of(
        campaign.load(name).vary(**pairs("--set", settings)),
        option,
        side=side,
        target=None if target is None else share("--target", target),
        tolerance=share("--tolerance", tolerance),
        between=None if between is None else _ends(between),
        games=number("--games", games, FEWEST_GAMES, MOST_RUNS),
    )
    dice, commanders = number("--seed", seed, 0, LARGEST_KEY), pairs("--policy", policies)
    output = None if plot is None else picture_file(plot, _MAKER, "curve")
    with (
        messages.progress_bar(question.goal.games) as advance,
        players_for(workers, scheduler) as players,
    ):
        found = play_balance(players, question, seed=dice, policies=commanders, progress=advance)
    messages.present(found, show_balance, as_json=as_json)
    if output is not None:
        save_picture(output, found.plot(), _MAKER)
        messages.say(f"Saved the curve to {plot}")
    if found.warnings:
        raise typer.Exit(messages.RUNS_FAILED)


def _ends(text: str) -> list[str]:
    if len(ends := text.split(",")) != 2:
        raise CampaignError(f'--between takes two whole numbers, such as -10,10, not "{text}"')
    return ends
