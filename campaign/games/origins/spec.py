"""What a scenario file for this ruleset holds."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from campaign.engine.errors import unknown
from campaign.engine.result import DRAW
from campaign.engine.ruleset import Source
from campaign.engine.setup import MOST_SIDES
from campaign.files.charts import DASHES
from campaign.files.fields import number
from campaign.games.origins.pieces import Aim
from campaign.rules.combat_table import CombatTable

MOST_AREAS, MOST_YEARS, MOST_FACTORS = 200, 50, 300
_AIMS = {
    "U": Aim.UNDERSTANDING,
    "C": Aim.CONTROL,
    "NU": Aim.NO_UNDERSTANDING,
    "NC": Aim.NO_CONTROL,
}


def objective(text: str) -> tuple[Aim, int]:
    """The aim and the points of a cell such as "NC3"."""
    plain = "".join(text.split()).upper()
    if plain in (*DASHES, "E"):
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
        for power, home in self.homes.items():
            _check_known(f"homes.{power}", "area", [home], [*areas])
            if [*self.homes.values()].count(home) > 1:
                raise ValueError(f'homes.{power}: "{home}" is also another power\'s home')
        for area, cells in areas.items():
            if len(cells) != columns:
                raise ValueError(f"objectives.areas.{area}: give {columns} objectives")
            for power, cell in zip(self.homes, cells, strict=True):
                try:
                    self.check_objective(area, power, cell)
                except ValueError as error:
                    raise ValueError(f"objectives.areas.{area}: {error}") from None
        for area, position in self.positions.items():
            if len(position) != 2:
                raise ValueError(f"positions.{area}: give a longitude and a latitude")

    def check_objective(self, area: str, power: str, cell: str) -> None:
        aim, _ = objective(cell)
        if aim != Aim.NONE and self.homes[power] == area:
            raise ValueError("a power has no objective in its own home")
        if aim == Aim.CONTROL and area in self.homes.values():
            raise ValueError("a home cannot be an objective for Control")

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
        if len({city.name for city in self.cities}) < len(self.cities):
            raise ValueError("cities: two have the same name")
        if self.control > len(self.cities):
            raise ValueError(f"control: there are only {len(self.cities)} cities")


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
        for power in self.powers:
            if power == DRAW or not re.fullmatch(r"[a-z][a-z0-9_]*", power):
                raise ValueError(f'powers: "{power}" is not a lower-case name such as "italy"')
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
        paired = [power for pair in linkage.partners for power in pair]
        if any(len(pair) != 2 for pair in linkage.partners) or len({*paired}) < len(paired):
            raise ValueError("linkage.partners: give pairs of powers, with no power twice")
        named = [*linkage.soaked_off, *paired, tolerated.guest, tolerated.host]
        _check_known("linkage", "power", named, self.powers)
        _check_known("china_war.forfeit", "area", [war.forfeit], [*areas])
        _check_known("linkage.tolerated", "area", [tolerated.area], [*areas])

    @property
    def boards(self) -> list[Board]:
        return [self.europe, *filter(None, [self.pacific])]

    def partners(self, options: Mapping[str, Any]) -> Sequence[Sequence[str]]:
        """The pairs of powers that have one player."""
        return self.linkage.partners if self.linkage and options["players"] == 5 else ()


def _check_known(place: str, what: str, names: Sequence[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{place}: {unknown(what, name, known)}")
