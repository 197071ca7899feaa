"""`campaign odds`. Only a scenario file or a chart makes it wait for Numba."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import attrs
import typer

from campaign.cli import messages
from campaign.cli.arguments import AsJson, number
from campaign.cli.signals import stop_tidily
from campaign.engine.errors import CampaignError, unknown
from campaign.engine.output import Output
from campaign.report.terminal import Terminal

odds_app = typer.Typer(
    help="Work out exact odds: of attacks, tables, matrix games and duels.",
    rich_markup_mode=None,
)

_TABLE_HELP = "A shipped table, such as fredericksburg, or a table or scenario file."
_CHART_MAKER = "campaign odds"
_MOST = 1000
Modifier = Annotated[str, typer.Option(metavar="N", help="Added to the dice.")]
Cards = Annotated[bool, typer.Option("--cards", help="Play 1776's tactical cards.")]
KeepBonus = Annotated[
    bool, typer.Option("--keep-bonus", help="A damaged German ship keeps its gunnery bonus.")
]


def _answer(as_json: bool, answer: Any, show: Callable[[Terminal], None]) -> None:
    """In JSON a fraction is text, such as "1/6"."""
    with messages.results() as terminal:
        if as_json:
            print(json.dumps(answer, indent=2, default=_plain))
        else:
            show(terminal)


def _plain(value: Any) -> Any:
    return attrs.asdict(value, recurse=False) if attrs.has(type(value)) else str(value)


# A negative strength would otherwise be taken for an option.
@odds_app.command(context_settings={"ignore_unknown_options": True})
def attack(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="TABLE", help=_TABLE_HELP)],
    attacks: Annotated[
        list[str],
        typer.Argument(metavar="ATTACK:DEFENCE...", help="Such as 41:14. Several make a chain."),
    ],
    shift: Annotated[str, typer.Option(metavar="N", help="Columns, to the attacker's good.")] = "0",
    modifier: Modifier = "0",
    leftovers: Annotated[
        str | None, typer.Option(metavar="HOW", help="none, count or share.")
    ] = None,
    cards: Cards = False,
    as_json: AsJson = False,
) -> None:
    """The chances of one attack, or of a chain of attacks on one defender."""
    from campaign import odds
    from campaign.odds.attacks import read_strengths
    from campaign.report.odds_tables import show_attack, show_chain

    for word in (name, *attacks):
        if word.startswith("--"):
            flags = (flag for it in context.command.params for flag in it.opts if "--" in flag)
            raise CampaignError(unknown("option", word, flags))
    table = odds.table(name, leftovers=leftovers, cards=cards or None)
    changes = {
        "shift": number("--shift", shift, -_MOST, _MOST),
        "modifier": number("--modifier", modifier, -_MOST, _MOST),
    }
    if len(attacks) == 1:
        one = table.attack(*read_strengths(attacks[0]), **changes)
        _answer(as_json, one, lambda terminal: show_attack(terminal, table, one))
    else:
        chain = table.chain(*attacks, **changes)
        _answer(as_json, chain, lambda terminal: show_chain(terminal, table, chain))


@odds_app.command("table")
def table_(
    names: Annotated[list[str], typer.Argument(metavar="TABLE...", help=_TABLE_HELP)],
    modifier: Modifier = "0",
    cards: Cards = False,
    chart: Annotated[
        str | None, typer.Option(metavar="FILE", help="Save a chart as .png, .svg or .pdf.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """The chances in every column of one table, or of several."""
    from campaign import odds
    from campaign.report.odds_tables import show_columns

    tables = [odds.table(name, cards=cards or None) for name in names]
    pips = number("--modifier", modifier, -_MOST, _MOST)
    if chart is not None:
        output = Output(chart, (".png", ".svg", ".pdf"))
        if output.occupied and _CHART_MAKER.encode() not in output.path.read_bytes():
            raise output.kept("it exists, and is not a chart drawn by this command")
        figure = odds.plot(*tables, modifier=pips)
        with stop_tidily(), output.replace() as file:
            figure.savefig(file, format=output.suffix[1:], metadata={"Creator": _CHART_MAKER})
        messages.say(f"Saved the chart to {chart}")

    def show(terminal: Terminal) -> None:
        for count, table in enumerate(tables):
            terminal.line(bool(count))
            show_columns(terminal, table, pips)

    columns = {n: it.columns(modifier=pips) for n, it in zip(names, tables, strict=True)}
    _answer(as_json, columns, show)


@odds_app.command()
def matrix(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The row player's payoffs, as CSV.")],
    as_json: AsJson = False,
) -> None:
    """The value of a zero-sum game, and both optimal mixes."""
    from campaign.files.matrices import read_matrix
    from campaign.odds import solve
    from campaign.report.odds_tables import show_solution

    payoffs = read_matrix(Path(file))
    try:
        solution = solve(payoffs)
    except CampaignError as error:
        raise CampaignError(f"{Path(file).name}: {error}") from None
    _answer(as_json, solution, lambda terminal: show_solution(terminal, solution))


@odds_app.command("cards")
def cards_(
    adjustment: Annotated[
        float, typer.Option(metavar="N", help="What a withdrawal is worth to the attacker.")
    ] = 0,
    defender_adjustment: Annotated[
        float | None, typer.Option(metavar="N", help="What the defender takes that to be.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """The optimal mix of 1776's tactical cards."""
    from campaign.odds import cards
    from campaign.report.odds_tables import show_cards

    play = cards.play(adjustment, defender_adjustment)
    _answer(as_json, play, lambda terminal: show_cards(terminal, play))


@odds_app.command()
def richthofen(
    ace: Annotated[str, typer.Option(metavar="WHO", help="none, firing, target or both.")] = "none",
    as_json: AsJson = False,
) -> None:
    """Hit chances in Richthofen's War, beside the article's."""
    from campaign.odds.richthofen import HITS, RANGES, shot
    from campaign.report.odds_tables import show_shots

    shots = {letter: [shot(letter, range_, ace) for range_ in RANGES] for letter in HITS}
    _answer(as_json, shots, lambda terminal: show_shots(terminal, shots))


@odds_app.command()
def duel(
    first: Annotated[str, typer.Argument(metavar="SHIPS", help="Such as cruiser,cruiser.")],
    second: Annotated[str, typer.Argument(metavar="SHIPS", help="Such as Bismarck:2 or 4+9-6.")],
    keep_bonus: KeepBonus = False,
    as_json: AsJson = False,
) -> None:
    """A War at Sea fight to the end, under unverified rules."""
    from campaign.odds import war_at_sea
    from campaign.report.odds_tables import show_duel

    end = war_at_sea.duel(first, second, keep_bonus=keep_bonus)
    answer = _plain(end) | {"caveat": war_at_sea.CAVEAT}
    _answer(as_json, answer, lambda terminal: show_duel(terminal, (first, second), end))


@odds_app.command()
def contest(keep_bonus: KeepBonus = False, as_json: AsJson = False) -> None:
    """Answers to the War at Sea contest, under unverified rules."""
    from campaign.odds import war_at_sea
    from campaign.report.odds_tables import show_at_sea

    answers = {f"Q{n}": text for n, text in war_at_sea.contest(keep_bonus=keep_bonus).items()}
    answer = answers | {"caveat": war_at_sea.CAVEAT}
    _answer(as_json, answer, lambda terminal: show_at_sea(terminal, answers))
