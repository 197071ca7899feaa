"""Options by which the owner of a board game replaces one of our tables with a file."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs

from campaign.engine.errors import CampaignError, unknown
from campaign.engine.models import BuiltIn
from campaign.files.sheets import read_sheet
from campaign.rules.combat_table import CombatTable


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


def read_combat_table(model: CombatTable, path: Path) -> CombatTable:
    """A column `die` and one for each odds, with the results that a scenario's own table has."""
    rows = read_sheet(path, {"die": ("roll", "die roll")})
    results = {name.casefold(): name for name in model.results} | {"": "-"}
    by_face: dict[int, tuple[str, ...]] = {}
    for row in rows:
        face = row.whole("die", 0, len(rows))
        cells = tuple(results.get(cell.casefold(), cell) for _, cell in row.others)
        for (heading, _), cell in zip(row.others, cells, strict=True):
            if cell not in model.results:
                raise row.refuse(heading, unknown("result", cell, model.results))
        if by_face.setdefault(face, cells) is not cells:
            raise row.refuse("die", f"{face} is given twice")
    if by_face and max(by_face) - min(by_face) >= len(by_face):
        raise CampaignError(f"{path.name}: die: a face is missing")
    columns = tuple(heading for row in rows[:1] for heading, _ in row.others)
    table = tuple(by_face[face] for face in sorted(by_face))
    return attrs.evolve(model, provenance="published", note="", columns=columns, rows=table)
