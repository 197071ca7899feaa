"""Reading on past a file's faults, so that all of them are reported at once."""

import copy
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Any

import attrs

from campaign.engine.errors import CampaignError
from campaign.files.problems import MOST_PROBLEMS, Placed, ShapeError, problems_of, relocate, trail

_Steps = list[tuple[Any, Any]]
"""Each table or list on the way to a value, with the key or index that is taken."""
_ROUNDS = 10
_DROPPED = object()
_STRAY = re.compile(r': unknown key "(.*)" \(did you mean "(\w+)"', re.DOTALL)
_MISSING = re.compile(r"(?:\.|: )?(\w+): missing")


@attrs.frozen
class Gap:
    """How to do without a part of a file that is at fault."""

    stand_in: Any = None
    """A sound value to put in its place, if it cannot be left out."""
    follows: str = ""
    """A pattern for the problems that its loss would cause elsewhere."""


@attrs.frozen
class Salvage:
    """One file's problems, and what has been set aside to find more."""

    source: str
    gaps: Mapping[str, Gap] = attrs.Factory(dict)
    """By dotted path, in which * is any name."""
    problems: list[str] = attrs.Factory(list)
    lost: set[str] = attrs.Factory(set)

    def read[T](self, data: dict[str, Any], read: Callable[[dict[str, Any]], T]) -> T | None:
        """What data reads as, once its faulty values, rows and tables are taken out of it."""
        for round_ in range(_ROUNDS):
            try:
                return read(data)
            except ShapeError as error:
                # A class tells of one value out of range at a time. Its other complaints, after
                # the first round, are of what was taken out.
                self._note(data, (it for it in error.problems if not round_ or "be from" in it))
                if len(self.problems) >= MOST_PROBLEMS or not self._set_aside(data, error.problems):
                    break
            except CampaignError as error:
                self._note(data, problems_of(error))
                break
        return None

    def _note(self, data: dict[str, Any], problems: Iterable[str]) -> None:
        patterns = list(self._consequences())
        for problem in (relocate(data, self.source, it) for it in problems):
            cause = problem.removeprefix(f"{self.source}: ")
            if problem not in self.problems and not any(re.search(it, cause) for it in patterns):
                self.problems.append(problem)

    def _consequences(self) -> Iterator[str]:
        for path in self.lost:
            name, last = re.escape(path), re.escape(path.rpartition(".")[2])
            yield rf"(^|[ \[]){name}[.:\]]" + rf"|\b{name}\b(?!\[)" * ("." in path)
            yield rf'unknown (?!key)\w+ "{last}"'
            for inner, gap in self.gaps.items():
                if gap.follows and (inner.startswith(f"{path}.") or fnmatchcase(path, inner)):
                    yield gap.follows

    def _set_aside(self, data: dict[str, Any], problems: Iterable[str]) -> bool:
        """Whether anything could be. Every fault is found before any is taken out."""
        faults = [_fault(data, it.removeprefix(f"{self.source}: ")) for it in problems]
        changes = [self._mend(*fault) for fault in faults]
        lists = {id(way[n][0]): way[: n + 1] for way, _, _ in faults for n in range(len(way))}
        for *above, (rows, _) in lists.values():
            if isinstance(rows, list) and _DROPPED in rows:
                _pin(rows, f"{self.source}: {_path(above)}")
                rows[:] = [row for row in rows if row is not _DROPPED]
        return any(changes)

    def _mend(self, steps: _Steps, value: Any, cause: str) -> bool:
        if isinstance(value, dict):
            if stray := _STRAY.match(cause):
                if stray[2] not in value:
                    self.lost.add(_path([*steps, (value, stray[2])]))
                return value.pop(stray[1], None) is not None
            missing = _MISSING.fullmatch(cause)
            if missing and self._stand_in([*steps, (value, missing[1])]):
                return True
        # A list of plain values is one value.
        while steps and isinstance(steps[-1][0], list) and not isinstance(value, dict):
            value, _ = steps.pop()
        return bool(steps) and (self._stand_in(steps) or self._take_out(steps))

    def _stand_in(self, steps: _Steps) -> bool:
        holder, key = steps[-1]
        for path, gap in self.gaps.items():
            if gap.stand_in is not None and fnmatchcase(_path(steps), path):
                holder[key] = copy.deepcopy(gap.stand_in)
                self.lost.add(_path(steps))
                return True
        return False

    def _take_out(self, steps: _Steps) -> bool:
        holder, key = steps[-1]
        if isinstance(holder, list):
            holder[key] = _DROPPED
            self.lost.add(_path(steps[:-1]))
        else:
            holder.pop(key, None)
            self.lost.add(_path(steps))
        return True


def _fault(data: dict[str, Any], problem: str) -> tuple[_Steps, Any, str]:
    """The way to the value that a problem is about, that value, and the rest of the problem."""
    steps, value, cause = [], data, f": {problem}"
    for holder, key, rest in trail(data, problem):
        steps.append((holder, key))
        value, cause = holder[key], rest
    return steps, value, cause


def _path(steps: _Steps) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for _, key in steps)[1:]


def _pin(rows: list[Any], place: str) -> None:
    """Let rows keep their places when others are dropped."""
    for index, row in enumerate(rows):
        if type(row) is dict:
            rows[index] = Placed(row, f"{place}[{index}]", {})
