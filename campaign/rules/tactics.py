"""The tactical cards of 1776, from J. Richard Jarvinen's analysis in The General 13-5."""

from campaign.engine import records
from campaign.engine.records import Array
from campaign.rules.arithmetic import Clash

CARDS = (
    "frontal assault",
    "recon in force",
    "enfilade left",
    "enfilade right",
    "refuse the left",
    "refuse the right",
    "stand and defend",
    "withdraw",
)
EDGES = (
    (0, 2, -2, -2, 1, 1, -1, 3),
    (-2, 0, 1, 1, 0, 0, -2, 2),
    (2, -1, 0, 0, 2, -3, 2, 0),
    (2, -1, 0, 0, -3, 2, 2, 0),
    (-1, 0, -2, 3, 0, 0, 0, 0),
    (-1, 0, 3, -2, 0, 0, 0, 0),
    (1, 2, -2, -2, 0, 0, 0, 0),
    (-3, -2, 0, 0, 0, 0, 0, 0),
)
"""Pips in the attacker's favour: a row for his card, and a column for the defender's."""
OPTIMAL_MIX = (2, 3, 2, 2, 1, 1, 0, 0)
"""In elevenths, for either side, when neither sets any value on a withdrawal."""


def clash_table(played: bool) -> Array:
    """Every pair of cards from two hands in the optimal mix, or none."""
    hand = [card for card, copies in enumerate(OPTIMAL_MIX) for _ in range(copies * played)]
    pairs = ({"attacker": a, "defender": d, "edge": EDGES[a][d]} for a in hand for d in hand)
    return records.table(Clash, pairs)
