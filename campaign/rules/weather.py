"""Weather in play: each date's condition, and what it and the day before's do."""

from campaign.board.arrays import Crossing, Road
from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.records import Code, Numbers, Record, Table
from campaign.rules.combat import CombatPosition
from campaign.rules.events import WEATHER
from campaign.rules.pieces import HexPosition


class Hardship(Code):
    """What weather can do, as bits."""

    WASHES_OUT_ROADS = 1
    """Only all-weather roads count as roads."""
    FLOODS_FORDS = 2
    MUD = 4
    """Off the road, foot and horse go at half speed, and wheels not at all."""
    HALTS_MARCHES = 8
    """There is no strategic movement between battles."""
    LEVELS_FORTS = 16
    """Between battles, unoccupied forts are removed."""
    SHORTENS_RANGE = 32
    """Guns reach only adjacent hexes."""
    SLOWS = 64
    """Movement allowances and road bonuses are halved."""
    BLINDS = 128
    """Attacks shift one column towards the defender."""


class Condition(Record):
    today: int
    next_day: int


class Sky(Record):
    condition: int
    hardships: int
    """Those of today's condition, with those left by yesterday's."""
    dormant: int
    """Those that the ruleset holds back for now."""
    next_day: int
    left_over: int
    """Those left by yesterday's."""
    forced: int
    forced_days: int
    """For how many more dates a host has set the condition to `forced`."""


class WeatherPosition(HexPosition, CombatPosition):
    conditions: Table[Condition]
    sky: Sky
    days_of: Numbers
    """How many dates have had each condition."""


@rule
def set_weather(position: WeatherPosition, condition: int) -> None:
    """Begin a date in some condition, unless a host has set another."""
    sky = position.sky
    sky.left_over = sky.next_day
    _bring(position, sky.forced if sky.forced_days else condition)
    sky.forced_days -= sky.forced_days > 0


@rule
def force_weather(position: WeatherPosition, condition: int, days: int, begun: bool) -> None:
    """Set the condition from now on, for some dates. One whose weather has begun is the first."""
    sky = position.sky
    sky.forced, sky.forced_days = condition, days
    if begun:
        sky.forced_days -= 1
        position.days_of[sky.condition] -= 1
        _bring(position, condition)


@rule
def _bring(position: WeatherPosition, condition: int) -> None:
    sky = position.sky
    sky.condition = condition
    sky.hardships = position.conditions[condition].today | sky.left_over
    sky.next_day = position.conditions[condition].next_day
    position.days_of[condition] += 1
    log(position, WEATHER, condition)


@rule
def weather_does(position: WeatherPosition, hardship: int) -> bool:
    return position.sky.hardships & ~position.sky.dormant & hardship != 0


@rule
def least_road(position: WeatherPosition) -> int:
    """The worst grade of road that counts as one today."""
    return Road.ALL_WEATHER if weather_does(position, Hardship.WASHES_OUT_ROADS) else Road.DIRT


@rule
def open_crossings(position: WeatherPosition, side: int) -> int:
    """The ways over water that a side may use today."""
    flooded = Crossing.FORD if weather_does(position, Hardship.FLOODS_FORDS) else 0
    return position.sides[side].crossings & ~flooded
