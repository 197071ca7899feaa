"""A search for balance in a terminal."""

from campaign.engine.events import side_name
from campaign.report.study_tables import figures_table, sentences, told_rate
from campaign.report.terminal import Terminal, facts
from campaign.study.balance import Balance
from campaign.study.grid import label


def show_balance(terminal: Terminal, found: Balance) -> None:
    """The verdict, then the win rate at each value tried."""
    rows = [
        [f"{value}{mark}", f"{trial.runs:,}", *told_rate(trial.estimate)]
        for mark, trials in (("", found.tuning.searched), (", fresh", found.tuning.confirmed))
        for value, trial in trials.items()
    ]
    fixed = {k: v for k, v in found.scenario.settings.items() if k != found.option}
    lines = {"Fixed": label(fixed), "Policies": label(found.policies)}
    headings = [found.option, "Runs", f"{side_name(found.side)} wins", "95% interval"]
    terminal.show(
        f"{found.scenario.title}: {found.games:,} games, seed {found.seed}",
        [
            sentences(found.verdict),
            facts({name: text for name, text in lines.items() if text}),
            figures_table(headings, rows),
            "The search chose by its own rates, which flatters the best. The fresh runs, with seed"
            f" {found.fresh_seed}, had no part in the choice.",
        ],
    )
