"""1776's tactical cards as a game, after J. Richard Jarvinen in The General 13-5."""

import math
from collections.abc import Mapping
from numbers import Real

import attrs
import numpy as np

from campaign.engine.errors import CampaignError
from campaign.engine.records import Array
from campaign.odds.matrix import solve
from campaign.rules.tactics import CARDS, EDGES, OPTIMAL_MIX

_MOST_ADJUSTMENT = 1000
_ASSAULT, _STAND, _WITHDRAW = map(CARDS.index, ("frontal assault", "stand and defend", "withdraw"))
_MIRRORED = [0, 1, 3, 2, 5, 4, 6, 7]
"""The cards with left and right exchanged, which leaves the game as it is."""


@attrs.frozen
class Play:
    """What comes of each side playing the mix that is optimal for the adjustment it assumes."""

    attacker: Mapping[str, float]
    defender: Mapping[str, float]
    edge: float
    """The mean die modifier in the attacker's favour, with no adjustment."""
    withdrawals: float
    value: float
    """To the attacker, by his own adjustment."""
    attacker_gain: float
    defender_gain: float
    """How much better each does, by his own adjustment, than his mix guarantees."""


def withdrawals() -> Array:
    """Where one succeeds: against any card but a frontal assault, or when both sides stand."""
    succeeds = np.zeros((len(CARDS), len(CARDS)), bool)
    succeeds[_WITHDRAW] = succeeds[:, _WITHDRAW] = succeeds[_STAND, _STAND] = True
    succeeds[_ASSAULT] = succeeds[:, _ASSAULT] = False
    return succeeds


def matrix(adjustment: float = 0) -> Array:
    """The attacker's payoffs, a row for each of his cards, if a withdrawal is worth so much."""
    if not isinstance(adjustment, Real) or not math.fabs(adjustment) <= _MOST_ADJUSTMENT:
        limits = f"from -{_MOST_ADJUSTMENT} to {_MOST_ADJUSTMENT}"
        raise CampaignError(f"an adjustment is a number {limits}, not {adjustment!r}")
    return np.array(EDGES) + float(adjustment) * withdrawals()


def play(adjustment: float = 0, defender_adjustment: float | None = None) -> Play:
    """Both sides assume the first adjustment, unless the defender is given his own."""
    ours = matrix(adjustment)
    theirs = ours if defender_adjustment is None else matrix(defender_adjustment)
    attacker, defender = solve(ours), solve(theirs)
    row = _chosen(attacker.row, ours, attacker.value)
    column = _chosen(defender.column, -theirs.T, -defender.value)

    def mean(payoffs: Array, less: float = 0) -> float:
        return round(float(row @ payoffs @ column) - less, 12) + 0.0

    return Play(
        attacker=dict(zip(CARDS, row.tolist(), strict=True)),
        defender=dict(zip(CARDS, column.tolist(), strict=True)),
        edge=mean(matrix()),
        withdrawals=mean(withdrawals()),
        value=mean(ours),
        attacker_gain=mean(ours, attacker.value),
        defender_gain=mean(-theirs, -defender.value),
    )


def _chosen(mix: tuple[float, ...], payoffs: Array, value: float) -> Array:
    """Of the optimal mixes, the article's first if it is one, or else one that favours no flank."""
    first: Array = np.array(OPTIMAL_MIX) / sum(OPTIMAL_MIX)
    if (first @ payoffs).min() >= value - 1e-9:
        return first
    return np.array([(mix[card] + mix[twin]) / 2 for card, twin in enumerate(_MIRRORED)])
