"""Several refusals at once, and the places that they name."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from campaign.engine.errors import CampaignError

MOST_PROBLEMS = 200
_STEP = re.compile(r"\[(\d+)\]|(?:\.|: )?([^.:\[]+)")


class ProblemsError(CampaignError):
    """Its message is the first of its `problems`."""

    problems: Sequence[str] = ()


class ShapeError(ProblemsError):
    """Keys or values that their classes do not take."""


def problems_of(error: CampaignError) -> Sequence[str]:
    return getattr(error, "problems", ()) or [str(error)]


def refusal(problems: Iterable[str], kind: type[ProblemsError] = ProblemsError) -> ProblemsError:
    """One error for several problems. The search for them stops at the limit."""
    found = list(islice(problems, MOST_PROBLEMS))
    error = kind(*found[:1])
    error.problems = found
    return error


def refuse_all(problems: Iterable[str]) -> None:
    """Raise if there are any problems."""
    if (error := refusal(problems)).problems:
        raise error


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put a place in front of any refusal."""
    try:
        yield
    except CampaignError as error:
        raise refusal(f"{place}: {problem}" for problem in problems_of(error)) from None


@contextmanager
def noting(problems: list[str], place: str = "") -> Iterator[None]:
    """Add any refusal to a list, and go on until the list is full."""
    try:
        yield
    except CampaignError as error:
        problems += [f"{place}: {it}" if place else it for it in problems_of(error)]
        if len(problems) >= MOST_PROBLEMS:
            refuse_all(problems)


def gather[T, U](items: Iterable[T], read: Callable[[T], U]) -> tuple[U, ...]:
    """What each item reads as, or else one refusal for all that cannot be read."""
    values, problems = [], list[str]()
    for item in items:
        with noting(problems):
            values.append(read(item))
    refuse_all(problems)
    return tuple(values)


class Placed(dict[str, Any]):
    """A table that knows where it was written, and under which heading each key was."""

    def __init__(self, values: dict[str, Any], place: str, headings: dict[str, str]) -> None:
        super().__init__(values)
        self.place, self.headings = place, headings


def trail(data: Any, problem: str) -> Iterator[tuple[Any, Any, str]]:
    """Follow "units[3].at: ..." into data, giving each holder, its key and the text left over."""
    while step := _STEP.match(problem):
        key = step[2] or int(step[1])
        if isinstance(key, int):
            if not isinstance(data, list) or key >= len(data):
                return
        elif not isinstance(data, dict) or key not in data:
            return
        problem = problem[step.end() :]
        yield data, key, problem
        data = data[key]


def relocate(data: dict[str, Any], source: str, problem: str) -> str:
    """Name the row and column of a sheet, if that is where a scenario's problem lies."""
    for holder, key, rest in trail(data, problem.removeprefix(f"{source}: ")):
        if isinstance(row := holder[key], Placed):
            if not row.headings:
                return row.place + rest
            step = _STEP.match(rest)
            if step and step[2] in row.headings:
                return f"{row.place}: {row.headings[step[2]]}{rest[step.end() :]}"
            return f"{row.place}: {rest.lstrip('.: ')}"
    return problem
