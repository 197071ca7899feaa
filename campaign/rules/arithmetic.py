"""Reading an odds table, in plain Python that needs no Numba.

`combat.py` compiles these very functions for play, and `campaign.odds` calls them as they are.
"""

from typing import Protocol

from campaign.engine.records import Code, Int8, Int16, Int32, Record, Table

TOO_WEAK = -1
"""The column of an attack that is worse than any on the table."""


class Effect(Code):
    """What a result does to one side's units, as bits."""

    RETREAT = 1
    DISRUPT = 2
    ELIMINATE = 4
    EXCHANGE = 8
    """It loses as many factors as the other side does."""
    HALVE = 16
    """It loses at least half its factors."""


class Leftovers(Code):
    """How the factors beyond an odds column are counted."""

    NONE = 0
    COUNT = 1
    SHARE = 2


class Column(Record):
    attack: Int32
    defence: Int32


class Cell(Record):
    result: Int16
    """Which of the table's named results it is."""
    attacker: Int8
    defender: Int8


class Throw(Record):
    """One of the equally likely ways in which the dice can fall."""

    roll: Int32
    """Their total, with the table's own modifier."""


class Clash(Record):
    """One of the equally likely pairs of tactical cards."""

    attacker: Int8
    defender: Int8
    edge: Int8
    """The pips by which it favours the attacker."""


class Reading(Record):
    lowest: int
    """The roll of the first printed row."""
    favour: int
    """1 if high rolls favour the attacker, and -1 if low ones do."""
    leftovers: int


class OddsTable(Protocol):
    columns: Table[Column]
    printed: Table[Cell]
    reading: Reading


def reaches(attack: int, defence: int, needed: int, against: int) -> bool:
    """Whether strengths are as good as the odds of `needed` to `against`."""
    return attack * against >= defence * needed


def columns_reached(table: OddsTable, attack: int, defence: int) -> int:
    reached = 0
    for column in table.columns:
        reached += reaches(attack, defence, column.attack, column.defence)
    return reached * (attack > 0)


def shifted(reached: int, shift: int, columns: int) -> int:
    """A shift never takes an attack off the table, nor brings one on to it."""
    return max(0, min(reached + shift, columns) - 1) if reached else TOO_WEAK


def odds_column(table: OddsTable, attack: int, defence: int, shift: int) -> int:
    """The best column that the strengths reach, then shifted."""
    return shifted(columns_reached(table, attack, defence), shift, len(table.columns))


def leftover_edge(table: OddsTable, attack: int, defence: int) -> int:
    """The pips that an attack earns by its factors beyond the column that it reaches.

    By count, 4, 8 and 13 factors earn one each. By share, 20%, 50% and 70% of the defence do.
    """
    reached = columns_reached(table, attack, defence)
    if table.reading.leftovers == Leftovers.NONE or reached == 0:
        return 0
    column = table.columns[reached - 1]
    surplus = attack * column.defence - defence * column.attack
    if table.reading.leftovers == Leftovers.COUNT:
        factors = surplus // column.defence
        return (factors >= 4) + (factors >= 8) + (factors >= 13)
    percent = 100 * surplus // (column.defence * max(1, defence))
    return (percent >= 20) + (percent >= 50) + (percent >= 70)


def cell_at(table: OddsTable, column: int, roll: int) -> Cell:
    """A modified roll beyond the printed rows is read on the nearest."""
    width = len(table.columns)
    row = max(0, min(roll - table.reading.lowest, len(table.printed) // width - 1))
    return table.printed[row * width + column]


def loss_of(effects: int, own: int, other: int) -> int:
    """The least that a result costs a side, in factors."""
    if effects & Effect.ELIMINATE:
        return own
    if effects & Effect.EXCHANGE:
        return min(own, other)
    return (own + 1) // 2 if effects & Effect.HALVE else 0
