"""A ladder in a terminal."""

from rich.table import Table

from campaign.report.study_tables import figures_table, sentences
from campaign.report.terminal import Terminal, facts, table
from campaign.study.grid import label
from campaign.study.intervals import Estimate
from campaign.study.ladder import Ladder
from campaign.study.wording import counted

_INTERVAL = "95% interval"


def show_ladder(terminal: Terminal, ladder: Ladder) -> None:
    """The verdict, the ratings, the seats' advantages and each pair's scores."""
    ratings = [
        [name, *(("0", "by definition") if name == ladder.anchor else _told(rating))]
        for name, rating in ladder.ratings.items()
    ]
    seats = [[_seat(ladder, name), *_told(it)] for name, it in ladder.advantages.items()]
    size = f"{len(ladder.batches)} line-ups, {counted(ladder.runs, 'run')} each"
    terminal.show(
        f"{ladder.scenario.title}: {size}, seed {ladder.seed}",
        [
            sentences(ladder.verdict),
            facts({"Options": label(ladder.scenario.settings)}),
            figures_table(["Policy", "Rating", _INTERVAL], ratings),
            figures_table(["Seat", "Advantage", _INTERVAL], seats),
            _scores(ladder),
            "400 points multiply the odds of winning by ten. A score is the row's share of the wins"
            " over all seats, with the column's policy in every other seat; equals score"
            f" {1 / len(ladder.seats):.1%}. A * marks a row that beats the column: the risk that"
            " any * is a fluke is at most 5%.",
        ],
    )


def _told(figure: Estimate) -> tuple[str, str]:
    mean, low, high = (f"{it or 0:+z,.0f}" for it in (figure.mean, figure.low, figure.high))
    if figure.low is None:
        return mean, "no limits" if figure.high is None else f"{high} or less"
    return mean, f"{low} or more" if figure.high is None else f"{low} to {high}"


def _seat(ladder: Ladder, name: str) -> str:
    sides = list(ladder.seats[name])
    return name if sides == [name] else f"{name} ({', '.join(sides)})"


def _scores(ladder: Ladder) -> Table:
    rows = []
    for name, found in ladder.matches.items():
        cells = {other: f"{'* ' * it.beats}{it.score:.1%}" for other, it in found.items()}
        rows.append([name, *(cells.get(other, "") for other in ladder.matches)])
    return table(["Score against", *ladder.matches], rows, figures=len(rows))
