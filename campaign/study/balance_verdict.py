"""What a search for balance found, in a few plain sentences."""

from collections.abc import Iterator

from campaign.engine.events import side_name
from campaign.study.question import Question
from campaign.study.tuning import FOUND, JUMPS, UNREACHED, Trial, Tuning
from campaign.study.wording import counted, listed, points

_SHAPES = {
    (): "No clear change in the win rate showed between the values tried.",
    (1,): "The win rate rises with {}; no clear fall showed.",
    (-1,): "The win rate falls as {} rises; no clear rise showed.",
    (-1, 1): "The win rate both rises and falls with {}, so values far apart may give the same.",
}


def verdict(question: Question, tuning: Tuning) -> Iterator[str]:
    """The answer comes first."""
    goal, option, side = question.goal, question.option, side_name(question.side)
    aim = f"within {points(goal.tolerance)} of {goal.target:.1%}"
    fresh = tuning.confirmed[tuning.nearest]
    nearest = (
        f"{option}={tuning.nearest} gives {side} a win rate of {_rate(fresh)}"
        f" in {counted(fresh.runs, 'fresh run')}"
    )
    untried = goal.most - goal.least + 1 - len(tuning.searched)
    span = f"of {option} from {goal.least} to {goal.most}"
    if tuning.outcome == FOUND:
        yield f"{nearest}: {aim}."
    elif tuning.outcome in (JUMPS, UNREACHED):
        yield f"No value {span}{' that was tried' * bool(untried)} brings {side} {aim}."
        yield from _jumps(question, tuning)
        yield f"Nearest in the search: {nearest}."
        if untried:
            yield f"{len(tuning.searched)} values were tried, and {untried:,} others were not."
    else:
        yield f"These games do not settle whether a value {span} brings {side} {aim}."
        yield f"Nearest in the search: {nearest}."
        yield _advice(tuning)
    yield _SHAPES[tuple(sorted(tuning.slopes()))].format(option)


def _rate(trial: Trial) -> str:
    low, high = trial.bounds
    return f"{trial.rate:.1%} ({low * 100:.1f} to {high:.1%})"


def _jumps(question: Question, tuning: Tuning) -> Iterator[str]:
    latest = tuning.latest
    if jumps := [
        f"from {latest[a].rate:.1%} at {question.option}={a} to {latest[b].rate:.1%} at {b}"
        for a, b in tuning.crossings
    ]:
        yield f"The win rate jumps over the target, {listed(jumps)}."


def _advice(tuning: Tuning) -> str:
    if tuning.open:
        nearest_first = sorted(tuning.open, key=lambda value: abs(value - tuning.nearest))
        doubt = f"Not ruled out: {listed(list(map(str, nearest_first)))}"
    else:
        gaps = [f"{a} and {b}" for a, b in tuning.crossings if b - a > 1]
        doubt = f"The rate crosses the target between {gaps[0]}"
    return f"{doubt}. Allow more games, a narrower range or a wider tolerance."
