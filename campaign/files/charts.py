"""Options by which the owner of a board game replaces one of our tables with a file."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs

from campaign.engine.errors import CampaignError, unknown
from campaign.engine.models import BuiltIn
from campaign.files.sheets import Row, read_sheet
from campaign.rules.combat_table import CombatTable

DASHES = ("", "-", "\N{EN DASH}", "\N{EM DASH}")
"""How a chart says "nothing"."""
# A spreadsheet saves 2:1 as the time 2:01, or 02:01:00.
_ODDS = re.compile(r"0?([1-9]\d?) *[-:\N{EN DASH}] *0?([1-9]\d?)(?::00)?(?: *\+| or more)?", re.I)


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
    """A column `die` and one for each odds, with the die and results of a scenario's own table."""
    by_face = _rows_by_face(path, len(model.rows))
    # A heading with no figure in it, such as "Notes", is not meant as odds.
    places = [n for n, (heading, _) in enumerate(by_face[0].others) if re.search(r"\d", heading)]
    odds = {_odds(by_face[0].others[n][0]): n for n in places}
    if not odds or len(odds) < len(places):
        raise ValueError("header: give one column for each odds")
    ordered = sorted(odds, key=lambda pair: pair[0] / pair[1])
    for attack, defence in ordered:
        if not any(row.others[odds[attack, defence]][1] for row in by_face):
            raise ValueError(f"{attack}-{defence}: the column is empty")
    rows = tuple(tuple(_result(model, row, odds[pair]) for pair in ordered) for row in by_face)
    columns = tuple(f"{attack}-{defence}" for attack, defence in ordered)
    return attrs.evolve(model, provenance="published", note="", columns=columns, rows=rows)


def _rows_by_face(path: Path, faces: int) -> list[Row]:
    rows: dict[int, Row] = {}
    for row in read_sheet(path, {"die": ("roll", "die roll")}):
        face = row.whole("die", 1, faces)
        if rows.setdefault(face, row) is not row:
            raise row.refuse("die", f"{face} is given twice")
    if missing := set(range(1, faces + 1)) - rows.keys():
        raise ValueError(f"die: no row for {min(missing)}")
    return [rows[face] for face in sorted(rows)]


def _result(model: CombatTable, row: Row, place: int) -> str:
    heading, cell = row.others[place]
    results = dict.fromkeys(DASHES, "-") | {name.casefold(): name for name in model.results}
    if cell.casefold() not in results:
        raise row.refuse(heading, unknown("result", cell, model.results))
    return results[cell.casefold()]


def _odds(heading: str) -> tuple[int, int]:
    if match := _ODDS.fullmatch(heading):
        return int(match[1]), int(match[2])
    raise ValueError(
        f'header: "{heading}" is not odds such as 3-1; if a spreadsheet made it a date, type 3:1'
    )
