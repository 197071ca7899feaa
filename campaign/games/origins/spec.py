"""What a scenario file for this ruleset holds, and how a user's chart replaces one of its own."""

import re
from collections.abc import Sequence
from pathlib import Path

import attrs

from campaign.engine.errors import unknown
from campaign.engine.ruleset import Source
from campaign.files.fields import number
from campaign.files.sheets import read_sheet
from campaign.games.origins.pieces import Aim
from campaign.rules.combat_table import CombatTable
from campaign.rules.pieces import MOST_SIDES

MOST_AREAS, MOST_YEARS, MOST_FACTORS = 200, 50, 300
_AIMS = {
    "U": Aim.UNDERSTANDING,
    "C": Aim.CONTROL,
    "NU": Aim.NO_UNDERSTANDING,
    "NC": Aim.NO_CONTROL,
}
_OTHER_NAMES = {"us": ("u.s.", "usa", "u.s.a.", "united states"), "russia": ("ussr", "u.s.s.r.")}


def objective(text: str) -> tuple[Aim, int]:
    """The aim and the points of a cell such as "NC3"."""
    plain = "".join(text.split()).upper()
    if plain in ("", "-", "\N{EN DASH}", "\N{EM DASH}", "E"):
        return Aim.NONE, 0
    if match := re.fullmatch(r"(N?[UC])-?(\d{1,2})", plain):
        return _AIMS[match[1]], int(match[2])
    raise ValueError(f'"{text}" is not an objective such as U2, C3, NU1, NC4 or -')


@attrs.frozen(kw_only=True)
class BaseRules(Source):
    understanding: int = number(1, 100)
    control: int = number(1, 100)
    war_points: int = number(0, 10_000)


@attrs.frozen(kw_only=True)
class Allocations(Source):
    rows: tuple[tuple[int, ...], ...]


@attrs.frozen(kw_only=True)
class Objectives(Source):
    areas: dict[str, tuple[str, ...]]


@attrs.frozen(kw_only=True)
class Board:
    first_year: int = number(1, 9000)
    weight: int = number(1, 100)
    homes: dict[str, str]
    """In the order of the charts' columns."""
    allocations: Allocations
    objectives: Objectives
    positions: dict[str, tuple[float, ...]] = attrs.Factory(dict)

    def __attrs_post_init__(self) -> None:
        rows, areas, columns = self.allocations.rows, self.objectives.areas, len(self.homes)
        if not 1 <= len(rows) <= MOST_YEARS or not 1 <= len(areas) <= MOST_AREAS:
            raise ValueError(f"a board has 1 to {MOST_YEARS} years and 1 to {MOST_AREAS} areas")
        for index, row in enumerate(rows):
            if len(row) != columns or not all(0 <= factors <= MOST_FACTORS for factors in row):
                wanted = f"{columns} figures from 0 to {MOST_FACTORS}"
                raise ValueError(f"allocations.rows[{index}]: give {wanted}")
        for area, cells in areas.items():
            try:
                if len([*map(objective, cells)]) != columns:
                    raise ValueError(f"give {columns} objectives")
            except ValueError as error:
                raise ValueError(f"objectives.areas.{area}: {error}") from None
        for index, (power, home) in enumerate(self.homes.items()):
            if home not in areas:
                raise ValueError(f"homes.{power}: {unknown('area', home, areas)}")
            if objective(areas[home][index])[1] or [*self.homes.values()].count(home) > 1:
                raise ValueError(
                    f"homes.{power}: a home is one power's, and none of its objectives"
                )

    @property
    def years(self) -> range:
        return range(self.first_year, self.first_year + len(self.allocations.rows))


@attrs.frozen(kw_only=True)
class City:
    name: str
    falls: tuple[int, ...]
    costs: int = number(0, 100)


@attrs.frozen(kw_only=True)
class ChinaWar(Source):
    first_year: int = number(1, 9000)
    control: int = number(1, 100)
    forfeit: str
    cities: tuple[City, ...]

    def __attrs_post_init__(self) -> None:
        falls = [city.falls for city in self.cities]
        same = len({*map(len, falls)}) == 1 and falls[0] and len(falls) <= MOST_AREAS
        if not same or not all(0 <= roll <= 6 for rolls in falls for roll in rolls):
            raise ValueError("cities: each needs a roll from 0 to 6 for each of the same tables")


@attrs.frozen
class Tolerated:
    area: str
    guest: str
    host: str


@attrs.frozen(kw_only=True)
class Linkage(Source):
    soaked_off: tuple[str, ...]
    partners: tuple[tuple[str, ...], ...]
    tolerated: Tolerated


@attrs.frozen
class Spec:
    powers: tuple[str, ...]
    base_rules: BaseRules
    conflict: CombatTable
    europe: Board
    pacific: Board | None = None
    china_war: ChinaWar | None = None
    linkage: Linkage | None = None

    def __attrs_post_init__(self) -> None:
        if not 2 <= len(set(self.powers)) == len(self.powers) <= MOST_SIDES:
            raise ValueError(f"powers: name 2 to {MOST_SIDES} different ones")
        if self.conflict.effects() - {"eliminate", "exchange"}:
            raise ValueError('conflict.results: only "eliminate" and "exchange" apply to factors')
        if len({self.pacific is None, self.china_war is None, self.linkage is None}) > 1:
            raise ValueError("pacific, china_war and linkage go together")
        homed = [power for board in self.boards for power in board.homes]
        _check_known("homes", "power", homed, self.powers)
        _check_known("powers", "power with a home", self.powers, homed)
        if self.pacific and self.china_war and self.linkage:
            self._check_pacific(self.pacific, self.china_war, self.linkage)

    def _check_pacific(self, pacific: Board, war: ChinaWar, linkage: Linkage) -> None:
        areas, tolerated = pacific.objectives.areas, linkage.tolerated
        if twice := areas.keys() & self.europe.objectives.areas.keys():
            raise ValueError(f'pacific: "{min(twice)}" is also the name of an area in Europe')
        if not {*self.europe.years} <= {*pacific.years}:
            raise ValueError("europe: its years must lie within the Pacific's")
        if {"china", "japan"} & (self.europe.homes.keys() | {"china", "japan"} - {*pacific.homes}):
            raise ValueError("pacific.homes: china and japan need homes here, and only here")
        if any(len(set(pair)) != 2 or len(pair) != 2 for pair in linkage.partners):
            raise ValueError("linkage.partners: each is a pair of powers")
        paired = [power for pair in linkage.partners for power in pair]
        named = [*linkage.soaked_off, *paired, tolerated.guest, tolerated.host]
        _check_known("linkage", "power", named, self.powers)
        _check_known("china_war.forfeit", "area", [war.forfeit], [*areas])
        _check_known("linkage.tolerated", "area", [tolerated.area], [*areas])

    @property
    def boards(self) -> list[Board]:
        return [self.europe, *filter(None, [self.pacific])]


def _check_known(place: str, what: str, names: Sequence[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{place}: {unknown(what, name, known)}")


def _power_columns(board: Board) -> dict[str, tuple[str, ...]]:
    return {power: _OTHER_NAMES.get(power, ()) for power in board.homes}


def read_allocations(board: Board, path: Path) -> Allocations:
    """A column for each power, and a row for each of the board's years, in order."""
    rows = read_sheet(path, _power_columns(board))
    rows = [row for row in rows if not any(cell.casefold() == "total" for _, cell in row.others)]
    if len(rows) != len(board.years):
        raise ValueError(f"has {len(rows)} rows of figures, for {len(board.years)} years")
    figures = (tuple(row.whole(power, 0, MOST_FACTORS) for power in board.homes) for row in rows)
    return Allocations(provenance="published", rows=tuple(figures))


def read_objectives(board: Board, path: Path) -> Objectives:
    """A column `area` and one for each power. The powers' homes must be among the areas."""
    known = {name.casefold(): name for name in board.objectives.areas}
    areas: dict[str, tuple[str, ...]] = {}
    for row in read_sheet(path, {"area": ("objective", "country"), **_power_columns(board)}):
        name = known.setdefault(row.cells["area"].casefold(), row.cells["area"])
        if name.casefold() == "total":
            continue
        if name in areas or not name:
            raise row.refuse("area", f"{name} is given twice" if name else "missing")
        areas[name] = tuple(row.cells[power].upper() or "-" for power in board.homes)
        for power in board.homes:
            try:
                objective(row.cells[power])
            except ValueError as error:
                raise row.refuse(power, str(error)) from None
    objectives = Objectives(provenance="published", areas=dict(sorted(areas.items())))
    return attrs.evolve(board, objectives=objectives).objectives
