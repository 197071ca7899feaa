"""Checked fields for the classes that scenario files are read into."""

from collections.abc import Callable
from typing import Any, Literal

import attrs

from campaign.engine.ruleset import Source


def number(least: int, most: int, default: Any = attrs.NOTHING) -> Any:
    """A field for a whole number within limits."""
    limits = {"minimum": least, "maximum": most}
    return attrs.field(default=default, validator=_within(least, most), metadata={"limits": limits})


def _within(least: int, most: int) -> Callable[[Any, Any, int | None], None]:
    def check(_owner: Any, field: Any, value: int | None) -> None:
        if value is not None and not least <= value <= most:
            raise ValueError(f"{field.name}: must be from {least} to {most}, not {value}")

    return check


@attrs.frozen(kw_only=True)
class Sourced(Source):
    """A table that is its author's own work unless it says otherwise."""

    provenance: Literal["published", "secondary", "reconstructed"] = "reconstructed"
