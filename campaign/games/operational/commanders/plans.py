"""What the scripted commander knows, remembers and hands to its staff."""

import numpy as np

from campaign.engine import records
from campaign.engine.records import Array, Int8, Int16, Int32, Numbers, Record, Table
from campaign.games.operational.commanders import squares
from campaign.games.operational.pieces import Position
from campaign.rules.combat import Effect
from campaign.rules.combat_table import CombatTable
from campaign.rules.fields import FieldPosition

HALT = 2
"""The hexes that a commander reckons to lose by entering halting ground."""
MOST_ASSAILANTS = 24
UNKNOWN = -1


def usual_value(points: int) -> int:
    """What an objective is worth in combat factors, if its scenario does not say."""
    return min(1000, 8 + 4 * points)


class Plan(Record):
    """A commander's intent. Each run has its own."""

    made: bool
    daring: float
    """Multiplies what objectives are worth, and divides the fear of losing the army."""
    thrift: float
    """What the last supply unit is worth, in combat factors."""
    nerve: int
    """In quarters: how many times smaller than they are it reckons the threats to its units."""
    rearguard: int
    """The hexes that it keeps between a rearguard and the enemy."""
    storming: int
    """The hex to attack though nothing compels it, or NOWHERE."""
    revolt_turn: int
    """The first on which it would turn on an ally."""
    purging: bool
    """Whether it has begun to throw that ally's units away."""
    sparing: bool
    """Whether it leaves a beaten enemy alone, to have somebody to lose them to."""
    strength: int
    """Its attack factors as the last combat phase began."""
    battle_tick: int
    battle_step: int
    """How far it has looked through its units for battles, in the combat phase at that tick."""


class Chances(Record):
    """For one column of the combat table."""

    kills: float
    repels: float
    exchanges: float
    dies: float
    """The share of the attack that is lost outright."""


class Task(Record):
    """What the staff is to do with one unit in this phase."""

    unit: Int16
    next: Int16
    goal: Int32
    slack: Int8
    """Near enough to the goal, in half hexes."""
    posted: bool
    """It has a job of its own, and is not of the main body."""
    holds: bool
    """It joins no assault."""
    sails: bool
    lane: Int8
    """Whether it puts to sea from its goal, and on which lane."""
    done: bool


class Foe(Record):
    """An enemy stack."""

    hex: Int32
    attack: Int32
    defence: Int32
    """Multiplied by the ground."""
    worth: Int32
    q: Int16
    r: Int16
    reach: Int16
    shut_in: bool
    starving: bool
    promise: float


class Threat(Record):
    """A foe's attack, and how far it reaches."""

    q: Int16
    r: Int16
    reach: Int16
    road_reach: Int16
    attack: Int32


class Desk(Record):
    """The staff's notes on this phase."""

    foes: int
    prizes: int
    strength: int
    """The side's own attack factors on the board."""
    offensive: bool
    wants_losses: bool
    pressed: bool
    """Whether time is against it."""
    target: int
    """The hex that the main body makes for."""
    feeder: int
    """The supply unit that has been moved up to feed attacks, or NOBODY."""
    fed: int
    assailants: int
    survey: int
    """Counts the times that the foes have been listed."""
    den_scale: int
    camp_scale: int
    """Of the squares of the foes, and of the side's own attackers."""
    aims: int
    nerve: int
    """The plan's, for this phase."""
    air: int
    """The support that the assault being considered could have."""
    trains: int
    """Rail units that have yet to move."""


class Note(Record):
    """What the staff has worked out about a hex, since the survey of that number."""

    survey: int
    threat: Int32
    foe: Int32
    """The enemy stack in it, if the foe of that number says so too."""


class Aim(Record):
    """Somewhere that a broad front could send units."""

    hex: Int32
    q: Int16
    r: Int16
    need: Int16
    """The attack factors that it still calls for."""
    lure: Int16
    is_open: bool
    """Whether any unit could walk in."""


class Assailant(Record):
    unit: Int16
    station: Int32
    approaches: Int8
    """A bit for each hex by the target that it can reach, or UNKNOWN."""


class Staff(Position, FieldPosition):
    """A position, with the commander's tables."""

    plans: Table[Plan]
    chances: Table[Chances]
    posts: Numbers
    homes: Numbers
    """Where the scenario starts each unit, or brings it on; or NOWHERE."""
    first_theaters: Numbers
    tasks: Table[Task]
    desk: Desk
    foes: Table[Foe]
    threats: Table[Threat]
    dens: Numbers
    camps: Numbers
    """The first threat, and the task of the first attacker, in each of the `squares`."""
    notes: Table[Note]
    aims: Table[Aim]
    prizes: Numbers
    """The hexes of enemy supply and auxiliaries that have no escort."""
    assailants: Table[Assailant]
    fed: Numbers
    """Equal to `Desk.fed` for each hex in range of the supply unit being considered."""


def state_tables(sides: int) -> dict[str, Array]:
    return {"plans": records.blank(Plan, sides)}


def fixed_tables(table: CombatTable, posts: Array, units: Array) -> dict[str, Array]:
    cells = table.tables()["cells"].reshape(-1, len(table.columns))

    def share(side: str, effect: Effect) -> Array:
        return np.array(np.mean(cells[side] & effect != 0, axis=0))

    chances = records.blank(Chances, len(table.columns))
    chances["exchanges"] = np.maximum(
        *(share(s, Effect.EXCHANGE) for s in ("attacker", "defender"))
    )
    chances["kills"] = share("defender", Effect.ELIMINATE) + share("defender", Effect.HALVE) / 2
    chances["repels"] = share("defender", Effect.RETREAT)
    chances["dies"] = share("attacker", Effect.ELIMINATE) + share("attacker", Effect.HALVE) / 2
    return {
        "chances": chances,
        "posts": posts,
        "homes": np.maximum(units["hex"], units["entry"]),
        "first_theaters": units["theater"].astype(np.int32),
    }


def scratch_tables(hexes: int, units: int, objectives: int) -> dict[str, Array]:
    return {
        "tasks": records.blank(Task, units),
        "desk": records.single(Desk),
        "foes": records.blank(Foe, units),
        "threats": records.blank(Threat, units * squares.MOST_IN_REACH),
        "dens": squares.grid(),
        "camps": squares.grid(),
        "notes": records.blank(Note, hexes),
        "aims": records.blank(Aim, units + objectives),
        "prizes": records.numbers(units),
        "assailants": records.blank(Assailant, MOST_ASSAILANTS),
        "fed": np.zeros(hexes, np.int64),
    }
