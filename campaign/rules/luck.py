"""Luck: what the dice gave each side, less what it could expect of them."""

import functools
import math
from collections.abc import Sequence

from campaign.engine import records
from campaign.engine.kernels import rule
from campaign.engine.records import Array, Record, Table
from campaign.rules.combat import CombatPosition, Effect, cell_at, loss_of

type Force = tuple[int, int, int, int]
"""One side of a combat: the side, its strength in the odds, its printed factors, and those of
them that a disruption would eliminate."""


_NO_VARIANCE = 1e-6


class Luck(Record):
    losses: float
    """Actual less expected."""
    gains: float
    """The same for its opponents' losses less its own."""
    gains_variance: float
    ships: float
    ships_variance: float


class LuckPosition(CombatPosition):
    luck: Table[Luck]


def luck_state(sides: int) -> dict[str, Array]:
    return {"luck": records.blank(Luck, sides)}


@rule
def _cost(effects: int, own: Force, other: Force) -> float:
    """In printed factors."""
    lost = loss_of(effects, own[1], other[1]) * own[2] / max(1, own[1])
    return max(lost, own[3]) if effects & Effect.DISRUPT else lost


@rule
def note_luck(
    position: LuckPosition, column: int, modifier: int, roll: int, attacker: Force, defender: Force
) -> None:
    """Set the losses of a modified roll against those of every throw with the same modifier."""
    ours = theirs = squares = 0.0
    for throw in position.throws:
        cell = cell_at(position, column, throw.roll + modifier)
        lost = _cost(cell.attacker, attacker, defender)
        taken = _cost(cell.defender, defender, attacker)
        ours, theirs, squares = ours + lost, theirs + taken, squares + (taken - lost) ** 2
    throws, cell = len(position.throws), cell_at(position, column, roll)
    variance = max(0.0, squares / throws - ((theirs - ours) / throws) ** 2)
    lost = _cost(cell.attacker, attacker, defender) - ours / throws
    taken = _cost(cell.defender, defender, attacker) - theirs / throws
    _credit(position.luck[attacker[0]], lost, taken, variance)
    _credit(position.luck[defender[0]], taken, lost, variance)


@rule
def _credit(luck: Luck, lost: float, taken: float, variance: float) -> None:
    luck.losses += lost
    luck.gains += taken - lost
    luck.gains_variance += variance


def note_voyage(luck: Array, side: int, peril: float, sunk: bool) -> None:
    """A ship has run a known risk of sinking."""
    luck["ships"][side] += peril - sunk
    luck["ships_variance"][side] += peril * (1 - peril)


def luck_measures(sides: Sequence[str], ships: bool = False) -> dict[str, str]:
    meanings = {
        "combat_luck": "factors lost on the combat table, less those expected; above 0 is bad luck",
        "supply_luck": "ships that got through, less those expected; above 0 is good luck",
        "swing": "how far the dice favoured the side, in standard deviations",
    }
    if not ships:
        del meanings["supply_luck"]
    return {f"{name}:{side}": meaning for name, meaning in meanings.items() for side in sides}


_names = functools.cache(luck_measures)


def luck_values(luck: Array, sides: Sequence[str], ships: bool = False) -> dict[str, float]:
    """The measures, in the order of `luck_measures`."""
    rows = luck.tolist()
    values = [row[0] for row in rows] + [row[3] for row in rows if ships]
    values += [_swing(*row[1:]) for row in rows]
    # Adding zero turns -0.0 into 0.0.
    return dict(
        zip(_names(tuple(sides), ships), [round(value, 4) + 0.0 for value in values], strict=True)
    )


def _swing(gains: float, gains_variance: float, ships: float, ships_variance: float) -> float:
    """Combat and supply count alike, each in its own standard deviations (Stouffer's method)."""
    fought, sailed = gains_variance > _NO_VARIANCE, ships_variance > _NO_VARIANCE
    combat = gains / math.sqrt(gains_variance) if fought else 0.0
    supply = ships / math.sqrt(ships_variance) if sailed else 0.0
    return (combat + supply) / math.sqrt(max(1, fought + sailed))
