"""A ladder's games, taken two policies at a time and with no model."""

import itertools
from collections.abc import Sequence

import attrs
import numpy as np

from campaign.engine.records import Array
from campaign.study.differences import holm
from campaign.study.intervals import Sample
from campaign.study.seating import Lineup, alone

_LEVEL = 0.05


@attrs.frozen
class Match:
    """How a policy did against an opponent, over all seats."""

    score: float
    """Its share of the wins, alone against a field of the opponent."""
    beats: bool
    """Whether that is clearly more than the opponent's against it, allowing for all the pairs."""


def shares_of(wins: Array) -> Array:
    """Joint winners share a win, and in a draw all seats do. The last axis is the seats'."""
    sharing = (wins > 0) | ~wins.any(axis=-1, keepdims=True)
    shares: Array = sharing / sharing.sum(axis=-1, keepdims=True)
    return shares


def matches(
    policies: Sequence[str], lineups: Sequence[Lineup], shares: Array
) -> dict[str, dict[str, Match]]:
    """By policy and opponent. `shares` is by run, line-up and seat."""
    number, seats = {lineup: n for n, lineup in enumerate(lineups)}, shares.shape[2]
    scores = {
        (a, b): np.mean([shares[:, number[alone(a, s, b, seats)], s] for s in range(seats)], axis=0)
        for a, b in itertools.permutations(policies, 2)
    }
    leads = {(a, b): Sample.of(scores[a, b] - scores[b, a], span=1) for a, b in scores}
    bar = holm([leads[pair].p_value for pair in itertools.combinations(policies, 2)], _LEVEL)
    found: dict[str, dict[str, Match]] = {policy: {} for policy in policies}
    for (a, b), lead in leads.items():
        found[a][b] = Match(float(scores[a, b].mean()), lead.mean > 0 and lead.p_value < bar)
    return found
