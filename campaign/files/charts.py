"""Options by which the owner of a board game replaces one of our tables with a file."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs

from campaign.engine.errors import CampaignError, unknown
from campaign.engine.models import BuiltIn
from campaign.files.combat_tables import DASHES as DASHES
from campaign.files.combat_tables import read_combat_table as read_combat_table


@attrs.frozen
class Chart(BuiltIn):
    """A table read from a user's file."""

    name = "chart"
    source: str = attrs.field(repr=False)
    table: Any = attrs.field(hash=False)

    def __str__(self) -> str:
        return self.source


@attrs.frozen
class ChartOption:
    """One of the scenario's own tables, by name, or a file's."""

    read: Callable[[Path], Any]
    help: str
    names: tuple[str, ...] = ("shipped",)

    @property
    def default(self) -> str:
        return self.names[0]

    @property
    def allowed(self) -> str:
        return f"{', '.join(self.names)}, a table's file"

    def check(self, value: object) -> str | Chart:
        if isinstance(value, Chart):
            return value
        text = os.fspath(value) if isinstance(value, os.PathLike) else str(value)
        if text.strip().casefold() in self.names:
            return text.strip().casefold()
        if not Path(text).suffix:
            raise CampaignError(f"{unknown('value', value, self.names)}, or give a file's path")
        try:
            return Chart(text, self.read(Path(text)))
        except ValueError as error:
            raise CampaignError(f"{Path(text).name}: {error}") from None


def chosen(value: str | Chart, shipped: Any) -> Any:
    """The table that an option's value stands for."""
    return value.table if isinstance(value, Chart) else shipped
