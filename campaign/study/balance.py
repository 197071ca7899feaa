"""Finding the value of an option that gives a side a win rate."""

import functools
import warnings
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

import attrs
import numpy as np

from campaign.engine.game import Game, start_from
from campaign.engine.models import PYTHON
from campaign.engine.options import whole
from campaign.engine.play import LARGEST_KEY
from campaign.engine.policies import Policy, check_policies
from campaign.engine.scenario import Scenario
from campaign.study import reproduce
from campaign.study.balance_verdict import verdict
from campaign.study.batch import Batch, noting, play_batch
from campaign.study.question import Question
from campaign.study.tuning import FOUND, Trial, Tuning, tune
from campaign.study.wording import counted, listed
from campaign.study.workers import Players

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

FORMAT = 1
"""The version of `to_dict`."""
SEARCH, CONFIRM = "search", "confirm"


def balance(
    scenario: Scenario | Game,
    option: str,
    *,
    side: str | None = None,
    target: float | None = None,
    tolerance: float = 0.05,
    between: tuple[int, int] | None = None,
    games: int = 10_000,
    seed: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    policies: Mapping[str, Policy] | None = None,
    progress: Callable[[int], object] | None = None,
) -> "Balance":
    """Find a value of a numeric option that gives a side a win rate, and confirm it on fresh dice.

    By default `side` is the first, and `target` is an even share: 0.5 with two players. A value is
    found if its win rate is shown to be within `tolerance` of that. `between` gives the least and
    the most to try, by default the option's own. No more than `games` are played in all. The other
    arguments are those of `campaign.run`.
    """
    scenario, policies = start_from(scenario, policies)
    question = Question.of(
        scenario,
        option,
        side=side,
        target=target,
        tolerance=tolerance,
        between=between,
        games=games,
    )
    with Players(workers, executor) as players:
        found = play_balance(players, question, seed=seed, policies=policies, progress=progress)
    for warning in found.warnings:
        warnings.warn(warning, RuntimeWarning, stacklevel=2)
    return found


def play_balance(
    players: Players,
    question: Question,
    *,
    seed: int,
    policies: Mapping[str, Policy] | None,
    progress: Callable[[int], object] | None,
) -> "Balance":
    """Search with one seed, and confirm with the next."""
    seed = whole(seed, 0, LARGEST_KEY, "seed")
    policies = check_policies(question.scenario, policies)
    seeds = {SEARCH: seed, CONFIRM: (seed + 1) % (LARGEST_KEY + 1)}
    batches: dict[tuple[str, int], Batch] = {}

    def play(stage: str, value: int, runs: int) -> Trial:
        earlier = batches.get((stage, value))
        players.expect(question.goal.games - sum(batch.runs for batch in batches.values()))
        with noting(f"at {question.option}={value}"):
            batch = batches[stage, value] = play_batch(
                players,
                earlier.scenario if earlier else question.scenario.vary(**{question.option: value}),
                runs=runs,
                seed=seeds[stage],
                policies=policies,
                progress=progress,
                earlier=earlier,
            )
        wins = np.full(runs, np.nan)
        wins[batch.finished] = batch.column(f"win:{question.side}")
        return Trial.of(wins)

    tuning = tune(question.goal, functools.partial(play, SEARCH), functools.partial(play, CONFIRM))
    return Balance(question, tuning, batches)


class Balance:
    """Get one from `campaign.balance`."""

    def __init__(
        self, question: Question, tuning: Tuning, batches: Mapping[tuple[str, int], Batch]
    ) -> None:
        self.question, self.tuning, self.batches = question, tuning, batches
        self.scenario, self.option, self.side = question.scenario, question.option, question.side
        self.outcome, self.nearest = tuning.outcome, tuning.nearest
        self.value = self.nearest if self.outcome == FOUND else None
        """The value that fresh runs confirmed, if one was."""
        self.estimate = tuning.confirmed[self.nearest].estimate
        """The win rate at `nearest`, in the fresh runs alone."""
        first = batches[SEARCH, self.nearest]
        self.seed, self.policies = first.seed, first.policies
        self.fresh_seed = batches[CONFIRM, self.nearest].seed
        self.games = sum(batch.runs for batch in batches.values())

    def __repr__(self) -> str:
        return f"Balance({self.scenario.name!r}, {self.option}={self.value}, {self.outcome!r})"

    def __str__(self) -> str:
        return "\n".join(self.verdict)

    @functools.cached_property
    def frame(self) -> "pl.DataFrame":
        """A row a stage and value: `stage`, `value`, `runs`, `failed`, `mean`, `low` and `high`."""
        import polars as pl

        return pl.DataFrame(list(self._rows()))

    @functools.cached_property
    def verdict(self) -> list[str]:
        """The answer, then any warning, then what is known of the curve."""
        first, *rest = verdict(self.question, self.tuning)
        return [first, *self.warnings, *rest]

    @functools.cached_property
    def warnings(self) -> list[str]:
        """The verdict's sentence on runs that failed, if any did."""
        failures = [failure for batch in self.batches.values() for failure in batch.failures]
        values = sorted({value for (_, value), batch in self.batches.items() if batch.failures})
        return [
            f"{len(failures):,} of {counted(self.games, 'game')} failed, with {self.option} at"
            f" {listed(list(map(str, values)))}. They are left out, which may bias the rates."
            f" First, {first}"
            for first in failures[:1]
        ]

    @property
    def command(self) -> str:
        """The command line that plays it again, or the call if it has parts made in Python."""
        goal, policies = self.tuning.goal, reproduce.changed_policies(self.scenario, self.policies)
        given = {"side": self.side, "target": goal.target, "tolerance": goal.tolerance}
        given |= {"games": goal.games, "seed": self.seed}
        words = [self.option, "--between", f"{goal.least},{goal.most}"]
        words += [*reproduce.number_flags(given), *reproduce.flags("--policy", policies)]
        arguments = {"option": self.option, "between": (goal.least, goal.most), **given}
        typable = not any(name.startswith(PYTHON) for name in policies.values())
        return reproduce.spell(
            "balance",
            self.scenario,
            (),
            arguments | {"policies": policies},
            words if typable else None,
        )

    def to_dict(self) -> dict[str, Any]:
        """The question, the answer and the curve, as plain values for JSON."""
        goal = self.tuning.goal
        return {
            "format": FORMAT,
            **reproduce.origin(self.scenario),
            "options": self.scenario.settings,
            "policies": dict(self.policies),
            "option": self.option,
            "side": self.side,
            "target": goal.target,
            "tolerance": goal.tolerance,
            "between": [goal.least, goal.most],
            "budget": goal.games,
            "games": self.games,
            "seed": self.seed,
            "fresh_seed": self.fresh_seed,
            "command": self.command,
            "verdict": self.verdict,
            "warnings": self.warnings,
            "outcome": self.outcome,
            "value": self.value,
            "nearest": self.nearest,
            "estimate": attrs.asdict(self.estimate),
            "curve": list(self._rows()),
            "failures": [
                {"stage": stage, "value": value, **attrs.asdict(failure)}
                for (stage, value), batch in self.batches.items()
                for failure in batch.failures
            ],
        }

    def plot(self) -> "Figure":
        """The win rate at each value tried, with its interval, against the target."""
        from campaign.report.balance_chart import plot_balance

        return plot_balance(self)

    def _rows(self) -> Iterator[dict[str, Any]]:
        for stage, trials in ((SEARCH, self.tuning.searched), (CONFIRM, self.tuning.confirmed)):
            for value, trial in trials.items():
                failed = len(self.batches[stage, value].failures)
                row = {"stage": stage, "value": value, "runs": trial.runs, "failed": failed}
                yield row | attrs.asdict(trial.estimate)
