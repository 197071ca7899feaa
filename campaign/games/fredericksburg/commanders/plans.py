"""What the scripted commanders know, remember and hand to their staff."""

import numpy as np

from campaign.engine import records
from campaign.engine.records import Array, Int8, Int16, Int32, Numbers, Record, Table
from campaign.games.fredericksburg.pieces import SIDES, Position
from campaign.rules.fields import FieldPosition

BERTHS = 8
"""River hexes listed for each site."""
POSTS = 4
"""Defensive posts listed for each site."""
MOST_ASSAILANTS = 60
CROSSING_FIELDS = 64


class Site(Record):
    """A place where a road meets the Rappahannock."""

    hex: Int32
    north: Int32
    south: Int32
    """Its landings. A site above the fork has none in the south."""
    ford: bool
    remoteness: Int16
    """Hexes to the nearest all-weather road on the north bank."""


class Plan(Record):
    """A commander's intent. Each run, and each battle, has its own."""

    battle: int
    """The number of the battle that it is for."""
    least_odds: int
    """Attack at this many tenths to one, or better."""
    pause: int
    """The days to let pass after the last battle, or from the first date."""
    daring: int
    """From 0 to 100."""
    caution: int
    """What a unit gives up, in eighths of a hex, to face odds one column less bad."""
    wariness: int
    """An assault needs this many twentieths of the strength that could strike back."""
    lingers: int
    """The turns of a battle's last day that pass before units make for their supply."""
    pickets: int
    """Union: fords held by infantry. Confederate: divisions broken down to watch the roads."""
    bridges: int
    """Union: the pontoons to wait for."""
    whim: int
    """Union: fixes his liking for each crossing and each road south."""
    rain_fear: int
    """Union: what each hex from a crossing to an all-weather road counts against it."""
    hunts: int
    """Union: the turns for which the wing seeks out the enemy before it goes south."""
    site: int
    """Union: where to cross."""
    exit: int
    """Union: the road on the south edge to make for."""
    wing: int
    """Union: the Grand Divisions that strike, as bits."""
    spread: int
    """Confederate: the sites over which the army is spread."""
    depth: int
    """Confederate: how many hexes ahead of the enemy to make a stand."""
    raids: int
    """Confederate: Stuart tries a ford whose guard is no stronger than this."""


class Task(Record):
    """What the staff is to do with one unit in this phase."""

    goal: Int32
    slack: Int16
    """Near enough to the goal, in half hexes."""
    edge: Int8
    """The edge to leave by, if any."""
    holds: bool
    """It joins no assault."""
    done: bool
    gap: Int16
    """Hexes to the nearest enemy stack."""


class Desk(Record):
    """The staff's notes on this phase."""

    foes: int
    commands: int
    """The Grand Divisions chosen to move."""
    last_day: bool
    minds_supply: bool
    safe_in_zones: bool
    """No more combat will be fought in this battle."""
    assailants: int


class Assailant(Record):
    unit: Int16
    factors: Int16
    station: Int32
    """Where it would stand in the assault being weighed."""


class Staff(Position, FieldPosition):
    """A position, with the commanders' tables."""

    plans: Table[Plan]
    sites: Table[Site]
    """Those that can be bridged come first, the most central leading."""
    berths: Numbers
    posts: Numbers
    exits: Numbers
    to_south: Numbers
    tasks: Table[Task]
    desk: Desk
    foes: Numbers
    menace: Numbers
    """The strength seen in each of those hexes."""
    lifeline: Numbers
    """Hexes to a supply road."""
    approach: Numbers
    """For a hex beside the enemy, a bit for each assailant that can get there."""
    assailants: Table[Assailant]


def state_tables() -> dict[str, Array]:
    return {"plans": records.blank(Plan, len(SIDES))}


def scratch_tables(hexes: int, units: int) -> dict[str, Array]:
    return {
        "tasks": records.blank(Task, units),
        "desk": records.single(Desk),
        "foes": records.numbers(units),
        "menace": records.numbers(units),
        "lifeline": records.numbers(hexes),
        "approach": np.zeros(hexes, np.int64),
        "assailants": records.blank(Assailant, MOST_ASSAILANTS),
    }
