"""What a scenario file for this ruleset holds."""

import datetime
from itertools import pairwise
from typing import Literal

import attrs

from campaign.engine.ruleset import Source
from campaign.files.fields import number
from campaign.rules.climate import Climate
from campaign.rules.combat_table import CombatTable

MOST_DATES = 3660
MOST_TURNS = 48


@attrs.frozen(kw_only=True)
class Calendar(Source):
    first: datetime.date
    last: datetime.date
    last_announcement: datetime.date
    battle_days: int = number(1, 30)
    day_turns: tuple[str, ...]
    night_turns: tuple[str, ...]

    def __attrs_post_init__(self) -> None:
        if not 0 <= self.day(self.last) < MOST_DATES:
            raise ValueError(f"last: must be from the first date to {MOST_DATES:,} dates after it")
        if self.day(self.last_announcement) + self.battle_days - 1 > self.day(self.last):
            raise ValueError("last_announcement: a battle begun then would end after the last date")
        if not 1 <= len(set(self.turns)) == len(self.turns) <= MOST_TURNS:
            raise ValueError(f"day_turns: a day needs 1 to {MOST_TURNS} turns, each named once")

    @property
    def turns(self) -> tuple[str, ...]:
        return self.day_turns + self.night_turns

    def day(self, date: datetime.date) -> int:
        """Dates since the first."""
        return (date - self.first).days


@attrs.frozen(kw_only=True)
class VariantRules(Source):
    union_stacking: int = number(1, 40)
    confederate_stacking: int = number(1, 40)
    forts_north: int = number(0, 200)
    forts_south: int = number(0, 200)
    grand_divisions: int = number(1, 15)
    river_range: int = number(1, 10)
    long_range: int = number(1, 3)
    supply_range: int = number(0, 100)
    replacements: int = number(0, 1000)
    replacements_from: datetime.date


@attrs.frozen(kw_only=True)
class BaseRules(Source):
    road_bonus: int = number(0, 50)
    retreat: int = number(1, 10)
    gun_range: int = number(1, 10)
    best_bombardment: int = number(0, 6)
    fort_defence: int = number(0, 10)


@attrs.frozen
class Ground:
    cost: int = number(1, 20, 1)
    defence: int = number(1, 10, 1)
    rough: bool = False
    """Where it has no road: closed to wheels and to strategic movement, and stacking is halved."""
    water: bool = False
    cover: bool = False
    blocks_sight: bool = False
    takes_fort: bool = True


@attrs.frozen(kw_only=True)
class Terrain(Source):
    types: dict[str, Ground]


@attrs.frozen(kw_only=True)
class Level:
    margin: int = number(0, 1000)
    name: str
    carries: int = number(0, 1000, 0)
    ends: bool = False


@attrs.frozen(kw_only=True)
class Victory(Source):
    levels: tuple[Level, ...]

    def __attrs_post_init__(self) -> None:
        margins = [level.margin for level in self.levels]
        if margins[:1] != [0] or any(low >= high for low, high in pairwise(margins)):
            raise ValueError("levels: list them by rising margin, from 0")


@attrs.frozen
class Listed:
    """A line of an order of battle."""

    id: str
    kind: Literal[
        "army",
        "grand_division",
        "corps",
        "branch",
        "infantry",
        "cavalry",
        "artillery",
        "pontoon",
        "boat",
    ]
    title: str = ""
    parent: str | None = None
    strength: int = number(0, 99, 0)
    movement: int | None = number(1, 50, None)
    attached: bool = False
    long_range: bool = False
    gift: Literal["none", "shifts_column", "hides_stack"] = "none"
    only: Literal["attached", "alternative"] | None = None
    brigades: dict[str, int] = attrs.Factory(dict)

    def __attrs_post_init__(self) -> None:
        if (self.kind in ("infantry", "cavalry", "artillery")) != (self.strength > 0):
            raise ValueError("strength: infantry, cavalry and artillery need one; others have none")
        strengths = self.brigades.values()
        if strengths and (sum(strengths) != self.strength or min(strengths) < 1):
            raise ValueError(f"brigades: must each be 1 or more, and add up to {self.strength}")
        if strengths and self.kind != "infantry":
            raise ValueError("brigades: only infantry has them")
        if self.gift != "none" and not self.is_headquarters:
            raise ValueError("gift: only a headquarters has one")

    @property
    def is_headquarters(self) -> bool:
        return self.kind in ("army", "grand_division", "corps", "branch")

    @property
    def substitutes(self) -> list[str]:
        """The ids of the counters that can replace it: a headquarters, then the brigades."""
        brigades = [f"{name}'s Brigade" for name in self.brigades]
        return [f"{self.id}'s HQ", *brigades] if brigades else []


@attrs.frozen(kw_only=True)
class OrderOfBattle(Source):
    union: tuple[Listed, ...]
    confederate: tuple[Listed, ...]


@attrs.frozen
class Arrival:
    date: datetime.date
    time: str
    hex: str


@attrs.frozen
class Entry:
    present: datetime.date
    units: tuple[str, ...]
    arrives: Arrival | None = None


@attrs.frozen(kw_only=True)
class Appearance(Source):
    entries: tuple[Entry, ...]


@attrs.frozen
class Spec:
    map: str
    calendar: Calendar
    variant_rules: VariantRules
    base_rules: BaseRules
    terrain: Terrain
    combat: CombatTable
    weather: Climate
    victory: Victory
    order_of_battle: OrderOfBattle
    appearance: Appearance
