"""Options: the flat, checked values by which a scenario is varied."""

import numbers
import re
from collections.abc import Mapping
from typing import Any, Protocol

import attrs

from campaign.engine.errors import CampaignError, unknown

_SWITCHES = dict.fromkeys(("true", "on", "yes", "1"), True)
_SWITCHES |= dict.fromkeys(("false", "off", "no", "0"), False)


class Option(Protocol):
    """One way in which a scenario can be varied."""

    @property
    def default(self) -> Any: ...
    @property
    def help(self) -> str: ...
    @property
    def allowed(self) -> str:
        """The values it takes, in words."""

    def check(self, value: object) -> Any:
        """The value in its usual form, from Python or as typed, or else a `CampaignError`."""


@attrs.frozen
class Choice:
    """One of a few names."""

    names: tuple[str | int, ...]
    default: str | int
    help: str

    @property
    def allowed(self) -> str:
        return ", ".join(map(str, self.names))

    def check(self, value: object) -> Any:
        by_text, text = {str(name): name for name in self.names}, str(value).strip().casefold()
        if text not in by_text:
            raise CampaignError(unknown("value", value, by_text))
        return by_text[text]


@attrs.frozen
class Switch:
    """On or off."""

    default: bool
    help: str
    allowed = "true, false"

    def check(self, value: object) -> bool:
        word = str(value).strip().casefold()
        if word not in _SWITCHES:
            raise CampaignError(unknown("value", value, ("true", "false")))
        return _SWITCHES[word]


@attrs.frozen
class Whole:
    """A whole number within limits."""

    least: int
    most: int
    default: int
    help: str

    @property
    def allowed(self) -> str:
        return f"{self.least} to {self.most}"

    def check(self, value: object) -> int:
        typed = isinstance(value, str) and re.fullmatch(r"\s*[+-]?\d{1,30}\s*", value)
        return whole(int(str(value)) if typed else value, self.least, self.most)


def whole(value: object, least: int, most: int, name: str = "") -> int:
    """A user's whole number as an `int`, or a refusal that gives its range."""
    if isinstance(value, numbers.Integral) and not isinstance(value, bool):
        number = int(value)
        if least <= number <= most:
            return number
    problem = f"must be a whole number from {least:,} to {most:,}, not {value!r}"
    raise CampaignError(f"{name} {problem}".lstrip())


def check_options(options: Mapping[str, Option], values: Mapping[str, object]) -> dict[str, Any]:
    """The values in their usual forms, or a refusal that names the option."""
    checked = {}
    for name, value in values.items():
        if name not in options:
            raise CampaignError(unknown("option", name, options))
        try:
            checked[name] = options[name].check(value)
        except CampaignError as error:
            raise CampaignError(f"{name}: {error}") from None
    return checked
