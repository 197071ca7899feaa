"""Sheets that a scenario names in place of a table. Their columns are the fields of its classes."""

import datetime
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

import attrs

from campaign.engine.errors import CampaignError, unknown
from campaign.files import weather_scripts
from campaign.files.cells import cell_text, number_in, whole_in
from campaign.files.combat_tables import DASHES, read_combat_table
from campaign.files.problems import Placed, noting
from campaign.files.salvage import Salvage
from campaign.files.sheets import Row, is_sheet, read_sheet
from campaign.rules.climate import Climate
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
_LONGEST_CALENDAR = 100 * 366
_REMARKS = re.compile(r"#.*|notes?|comments?|remarks?", re.IGNORECASE | re.DOTALL)
_FREE_TEXT = {"id", "name", "title", "type", "place", "at"}
_TRUTHS = dict.fromkeys(("true", "yes", "y", "x", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "0"), False
)


def required(kind: Any) -> Any:
    """X, given `X | None`."""
    kinds = [each for each in get_args(kind) if each is not NoneType]
    return kinds[0] if get_origin(kind) is UnionType and len(kinds) == 1 else kind


def row_class(kind: Any) -> Any:
    """The class of each row, if a field of this type can be given as a sheet."""
    if get_origin(kind) not in (tuple, dict):
        return None
    item = get_args(kind)[get_origin(kind) is dict]
    return item if attrs.has(item) and not issubclass(item, CombatTable) else None


def with_sheets(data: dict[str, Any], cls: type, folder: Path, salvage: Salvage) -> dict[str, Any]:
    """A scenario's tables with its sheets read in. One that cannot be read is noted as lost."""
    reader = _Reader(folder, salvage, _dates(data.get("calendar")))
    kinds = {field.name: field.type for field in attrs.fields(cls)}
    named = {
        key: reader.fill(value, kinds[key], key)
        for key, value in data.items()
        if get_origin(kinds.get(key)) is dict
    }
    tables = [table for table in named.values() if isinstance(table, dict)]
    reader.names.update({name.casefold(): name for table in tables for name in table})
    return {
        key: named[key] if key in named else reader.fill(value, kinds.get(key), key)
        for key, value in data.items()
    }


def _dates(calendar: Any) -> tuple[datetime.date, datetime.date] | None:
    """A calendar's first and last dates, if it is sound."""
    try:
        first, last = (datetime.date.fromisoformat(str(calendar[key])) for key in ("first", "last"))
    except TypeError, KeyError, ValueError:
        return None
    return (first, last) if 0 <= (last - first).days < _LONGEST_CALENDAR else None


@attrs.frozen
class _Reader:
    folder: Path
    salvage: Salvage
    dates: tuple[datetime.date, datetime.date] | None
    names: dict[str, str] = attrs.Factory(dict)
    """The scenario's own spelling of its sides and theaters."""

    def fill(self, value: Any, kind: Any, path: str) -> Any:
        kind = required(kind)
        if attrs.has(kind) and isinstance(value, dict):
            return self._table(value, kind, path)
        if get_origin(kind) is dict:
            if is_sheet(value) and row_class(kind):
                return self._by_name(value, row_class(kind), path)
            if isinstance(value, dict):
                return {k: self.fill(v, get_args(kind)[1], f"{path}.{k}") for k, v in value.items()}
        elif (cls := row_class(kind)) and (is_sheet(value) or isinstance(value, list)):
            return [
                row
                for it in (value if isinstance(value, list) else [value])
                for row in (
                    self._rows(it, cls, path) if is_sheet(it) else [self.fill(it, cls, path)]
                )
            ]
        return value

    @contextmanager
    def _or_lost(self, *paths: str) -> Iterator[None]:
        with noting(self.salvage.problems):
            yield
            return
        self.salvage.lost.update(paths)

    def _table(self, table: dict[str, Any], cls: Any, path: str) -> dict[str, Any]:
        kinds = {field.name: field.type for field in attrs.fields(cls)}
        if issubclass(cls, CombatTable) and is_sheet(table.get("rows")):
            with self._or_lost(f"{path}.rows", f"{path}.columns"):
                return table | _chart(self.folder / table["rows"], table)
        scripted = issubclass(cls, Climate) and kinds.pop("script") and "script" in table
        filled = {key: self.fill(it, kinds.get(key), f"{path}.{key}") for key, it in table.items()}
        return filled | {"script": self._script(filled, f"{path}.script")} if scripted else filled

    def _script(self, weather: dict[str, Any], path: str) -> Any:
        """A script's dates are read by the calendar. Without one, only that is reported."""
        script, conditions, rows = weather["script"], weather.get("conditions"), list[Row]()
        if not (is_sheet(script) or isinstance(script, list)):
            return script
        with self._or_lost(path):
            for index, item in enumerate(script if isinstance(script, list) else [script]):
                place = f"{self.salvage.source}: {path}[{index}]"
                if is_sheet(item):
                    rows += read_sheet(self.folder / item, weather_scripts.COLUMNS)
                elif isinstance(item, dict) and item.keys() == weather_scripts.COLUMNS.keys():
                    rows.append(Row(place, {key: cell_text(it) for key, it in item.items()}, ()))
                else:
                    raise CampaignError(f"{place}: expected a sheet, or a date and a condition")
            if self.dates and isinstance(conditions, dict) and conditions:
                days = weather_scripts.read_days(rows, conditions, *self.dates)
                return [{"date": date, "condition": days[date]} for date in sorted(days)]
        return []

    def _by_name(self, file: str, cls: Any, path: str) -> dict[str, Placed]:
        rows: dict[str, Placed] = {}
        for row in self._rows(file, cls, path, keyed=True):
            name = row.pop("name", "").casefold()
            if not name or rows.setdefault(name, row) is not row:
                self.salvage.problems.append(f"{row.place}: name: each row needs a name of its own")
        return rows

    def _rows(self, file: str, cls: Any, path: str, keyed: bool = False) -> list[Placed]:
        fields = [field for field in attrs.fields(cls) if field.init]
        kinds = {field.name: field.type for field in fields} | ({"name": str} if keyed else {})
        needed = [it.name for it in fields if it.default is attrs.NOTHING] + ["name"] * keyed
        columns = {
            key: [name for name in OTHER_HEADINGS.get(key, ()) if name not in kinds]
            for key in kinds
        }
        with self._or_lost(path):
            rows = read_sheet(self.folder / file, columns, optional=kinds.keys() - needed)
            self.salvage.problems.extend(_stray_columns(Path(file).name, rows, kinds))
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
    if int in kinds and (whole := whole_in(text)) is not None:
        return whole
    if float in kinds and (number := number_in(text)) is not None:
        return float(number)
    if kind is datetime.date:
        return text.removesuffix(" 00:00:00")
    return names.get(text.casefold(), text)


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;\n]", text) if item.strip()]


def _chart(path: Path, table: Mapping[str, Any]) -> dict[str, Any]:
    """A combat table's columns, rows and dice. Without `dice`, the rolls tell which they are."""
    if not isinstance(results := table.get("results"), dict) or not results:
        raise CampaignError(f"{path.name}: the scenario must give this table's `results`")
    headings = ("roll", "die roll", "dice", "1d6", "d6", "2d6", "1d10", "d10")
    rows = read_sheet(path, {"die": headings})
    dice = str(table.get("dice") or _dice(rows))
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


def _dice(rows: list[Row]) -> str:
    rolls = {whole_in(row.cells["die"]) for row in rows}
    fitting = (dice for dice in ("2d6", "3d6", "1d10-1") if rolls == set(rolls_of(dice)))
    return next(fitting, f"1d{max(1, min(len(rows), MOST_FACES))}")
