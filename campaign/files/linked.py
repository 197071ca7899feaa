"""Sheets that a scenario names in place of a table. Their columns are the fields of its classes."""

import datetime
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import attrs

from campaign.engine.errors import CampaignError, unknown
from campaign.files.combat_tables import DASHES, read_combat_table
from campaign.files.problems import Placed, noting, refusal
from campaign.files.sheets import Row, is_sheet, read_sheet
from campaign.rules.combat_table import MOST_FACES, CombatTable, Outcome, rolls_of

OTHER_HEADINGS = {
    "id": ("unit", "name", "unit id", "unit name"),
    "at": ("hex", "start", "location"),
    "attack": ("strength", "att"),
    "defence": ("defense", "def"),
    "movement": ("move", "ma"),
    "turn": ("arrives", "arrival", "arrival turn"),
    "theater": ("theatre",),
    "name": ("terrain",),
}
_REMARKS = re.compile(r"#.*|notes?|comments?|remarks?", re.IGNORECASE | re.DOTALL)
_FREE_TEXT = {"id", "name", "title", "type", "place", "at"}
_TRUTHS = dict.fromkeys(("true", "yes", "y", "x", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "0"), False
)


def required(kind: Any) -> Any:
    """X, given `X | None`."""
    kinds = [each for each in get_args(kind) if each is not NoneType]
    return kinds[0] if get_origin(kind) in (Union, UnionType) and len(kinds) == 1 else kind


def row_class(kind: Any) -> Any:
    """The class of each row, if a field of this type can be given as a sheet."""
    if get_origin(kind) not in (tuple, dict):
        return None
    item = get_args(kind)[get_origin(kind) is dict]
    return item if attrs.has(item) and not issubclass(item, CombatTable) else None


def with_sheets(data: dict[str, Any], cls: type, folder: Path) -> tuple[dict[str, Any], list[str]]:
    """A scenario's tables with its sheets read in, and the faults of their layout.

    If a sheet cannot be read at all, that is raised: all else would follow from it.
    """
    tables = [data.get(it.name) for it in attrs.fields(cls) if get_origin(it.type) is dict]
    names = {name.casefold(): name for it in tables if isinstance(it, dict) for name in it}
    reader = _Reader(folder, names)
    filled = reader.fill(data, cls)
    if reader.failures:
        raise refusal(reader.failures + reader.problems)
    return filled, reader.problems


@attrs.frozen
class _Reader:
    folder: Path
    names: Mapping[str, str]
    """The scenario's own spelling of its sides and theaters."""
    problems: list[str] = attrs.Factory(list)
    failures: list[str] = attrs.Factory(list)

    def fill(self, value: Any, kind: Any) -> Any:
        kind = required(kind)
        if attrs.has(kind) and isinstance(value, dict):
            if issubclass(kind, CombatTable) and is_sheet(value.get("rows")):
                with noting(self.failures):
                    return value | _chart(self.folder / value["rows"], value)
            kinds = {field.name: field.type for field in attrs.fields(kind)}
            return {key: self.fill(item, kinds.get(key)) for key, item in value.items()}
        if get_origin(kind) is dict:
            if is_sheet(value) and row_class(kind):
                return self._by_name(value, row_class(kind))
            if isinstance(value, dict):
                return {key: self.fill(item, get_args(kind)[1]) for key, item in value.items()}
        elif (cls := row_class(kind)) and (is_sheet(value) or isinstance(value, list)):
            return [
                row
                for item in (value if isinstance(value, list) else [value])
                for row in (self._rows(item, cls) if is_sheet(item) else [self.fill(item, cls)])
            ]
        return value

    def _by_name(self, file: str, cls: Any) -> dict[str, Placed]:
        rows: dict[str, Placed] = {}
        for row in self._rows(file, cls, keyed=True):
            name = row.pop("name", "").casefold()
            if not name or rows.setdefault(name, row) is not row:
                self.problems.append(f"{row.place}: name: each row needs a name of its own")
        return rows

    def _rows(self, file: str, cls: Any, keyed: bool = False) -> list[Placed]:
        fields = [field for field in attrs.fields(cls) if field.init]
        kinds = {field.name: field.type for field in fields} | ({"name": str} if keyed else {})
        needed = [it.name for it in fields if it.default is attrs.NOTHING] + ["name"] * keyed
        columns = {
            key: [name for name in OTHER_HEADINGS.get(key, ()) if name not in kinds]
            for key in kinds
        }
        with noting(self.failures):
            rows = read_sheet(self.folder / file, columns, optional=kinds.keys() - needed)
            self.problems.extend(_stray_columns(Path(file).name, rows, kinds))
            return [Placed(self._values(row, kinds), row.place, row.headings) for row in rows]
        return []

    def _values(self, row: Row, kinds: Mapping[str, Any]) -> dict[str, Any]:
        """An empty cell, or a dash, leaves its field's default."""
        return {
            key: _value(text, kinds[key], {} if key in _FREE_TEXT else self.names)
            for key, text in row.cells.items()
            if text not in DASHES
        }


def _stray_columns(source: str, rows: list[Row], known: Mapping[str, Any]) -> Iterator[str]:
    """A misspelt heading would otherwise lose a whole column without a word."""
    for heading in dict.fromkeys(heading for row in rows for heading, cell in row.others if cell):
        if not _REMARKS.fullmatch(heading):
            problem = unknown("column", heading, known)
            yield f'{source}: {problem}; to leave a column out, head it "#{heading}"'
    for row in rows:
        if row.unheaded:
            yield f'{row.place}: "{row.unheaded[0]}" is under no heading'


def _value(text: str, kind: Any, names: Mapping[str, str]) -> Any:
    """A cell as TOML would give it. Text that does not fit is kept, for `structure` to refuse."""
    kind = required(kind)
    if get_origin(kind) is tuple:
        return [_value(item, get_args(kind)[0], names) for item in _items(text)]
    if get_origin(kind) is dict:
        pairs = [re.split(r" *[=:] *", item, maxsplit=1) for item in _items(text)]
        if len({pair[0].casefold() for pair in pairs if len(pair) == 2}) < len(pairs):
            return text
        return {_value(k, str, names): _value(v, get_args(kind)[1], names) for k, v in pairs}
    kinds = get_args(kind) or (kind,)
    if bool in kinds and text.casefold() in _TRUTHS:
        return _TRUTHS[text.casefold()]
    if int in kinds and (whole := re.fullmatch(r"([+-]?[0-9]{1,18})(?:[.,]0{1,2})?", text)):
        return int(whole[1])
    if float in kinds and (part := re.fullmatch(r"([+-]?[0-9]*[.,]?[0-9]+) *(%?)", text[:40])):
        return float(part[1].replace(",", ".") + ("e-2" if part[2] else ""))
    if kind is datetime.date:
        return text.removesuffix(" 00:00:00")
    return names.get(text.casefold(), text)


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;\n]", text) if item.strip()]


def _chart(path: Path, table: Mapping[str, Any]) -> dict[str, Any]:
    """A combat table's columns, rows and dice. Without `dice`, a plain die has a face a row."""
    if not isinstance(results := table.get("results"), dict) or not results:
        raise CampaignError(f"{path.name}: the scenario must give this table's `results`")
    headings = ("roll", "die roll", "dice", "1d6", "d6", "2d6", "1d10", "d10")
    faces = max(1, min(len(read_sheet(path, {"die": headings})), MOST_FACES))
    dice = str(table.get("dice") or f"1d{faces}")
    try:
        blank = CombatTable(
            provenance="reconstructed",
            columns=("1-1",),
            dice=dice,
            rows=((next(iter(results)),),) * len(rolls_of(dice)),
            results=dict.fromkeys(results, Outcome()),
        )
        read = read_combat_table(blank, path)
        if "dice" in table and rolls_of(read.dice) != rolls_of(dice):
            raise ValueError(f"its rolls are of {read.dice}, but the table's dice are {dice}")
    except ValueError as error:
        raise CampaignError(f"{path.name}: {error}") from None
    return {key: getattr(read, key) for key in ("columns", "dice", "below", "rows", "above")}
