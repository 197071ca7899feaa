"""What a batch says of itself: enough to read its rows, and to play them again."""

import shlex
from typing import Any

import attrs

from campaign.engine.models import PYTHON

FORMAT = 1
"""The version of stored results and of JSON summaries."""


class UnusableError(ValueError):
    """Why a file cannot be used. The caller adds which file."""


@attrs.frozen
class Header:
    """A plan in plain values. It needs no scenario file, and does not count the runs."""

    scenario: str
    title: str = attrs.field(eq=False)
    source: str = attrs.field(eq=False)
    """What to pass to `campaign.load`. A scenario that has only been moved is the same one."""
    seed: int
    options: dict[str, str | int] = attrs.field(eq=False)
    """For people to read. The fingerprint covers them."""
    policies: dict[str, str]
    fingerprint: str
    rules: int
    library: str
    code: dict[str, str]
    """A hash of each Python policy and model, by its side or option."""
    sides: list[str]
    measures: dict[str, str]
    fractional: list[str]
    """The measures that need not be whole numbers."""
    ending: str
    """The measure that tells how a game ended."""
    ending_names: list[str]
    changes: list[str] = attrs.field(eq=False)
    """The options and sides that are not as the scenario has them."""
    start: str = attrs.field(eq=False)
    """The date of the position that every run starts from, or "" for the opening one."""

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT, **attrs.asdict(self)}

    def check(self, stored: Header) -> None:
        if reason := self.difference(stored):
            raise UnusableError(f"it holds another batch ({reason})")

    def difference(self, stored: Header) -> str | None:
        """Why a stored batch is not this one, in words; None if it is."""
        if stored == self:
            return None
        ours, theirs = self._choices(), stored._choices()
        for name, value in ours.items():
            if theirs.get(name) != value:
                return f"{name} is {theirs.get(name)} there and {value} here"
        if stored.fingerprint != self.fingerprint:
            started = stored.start or self.start
            return "it has another start" if started else "the scenario's files have changed since"
        for name, code in self.code.items():
            if stored.code.get(name) != code:
                return f"the Python code or data for {name} has changed"
        return "it was played by another version of the library"

    def replay(self, run: int) -> str:
        """The command that plays one run again, or the call if it needs a Python object."""
        options = {name: self.options[name] for name in self.changes if name in self.options}
        policies = {side: self.policies[side] for side in self.changes if side in self.policies}
        if not self.code and not self.start:
            words = ["campaign", "play", self.source, "--seed", str(self.seed), "--run", str(run)]
            for flag, values in (("--set", options), ("--policy", policies)):
                words += (word for name in values for word in (flag, f"{name}={values[name]}"))
            return shlex.join(words)
        commanders = ", ".join(f"{side!r}: {_typed(name)}" for side, name in policies.items())
        tail = f", policies={{{commanders}}}" if policies else ""
        changes = ", ".join(f"{name}={_typed(value)}" for name, value in options.items())
        scenario = "position.as_scenario()" if self.start else f"campaign.load({self.source!r})"
        scenario += f".vary({changes})" if options else ""
        return f"campaign.play({scenario}, seed={self.seed}, run={run}{tail})"

    def _choices(self) -> dict[str, object]:
        chosen = {"scenario": self.scenario, "seed": self.seed, "the rules' version": self.rules}
        return chosen | self.options | self.policies


def _typed(value: str | int) -> str:
    """A value as it would be typed in Python."""
    own = isinstance(value, str) and value.startswith(PYTHON)
    return str(value).removeprefix(PYTHON).replace("<lambda>", "...") if own else repr(value)
