"""Ratings on the Elo scale, for policies and for seats, with 95% intervals.

A seat's chance of the win is in proportion to 10 ** ((rating + advantage) / 400), where the rating
is that of the policy in it. With two seats this is Elo's own rule.
"""

import math

import numpy as np

from campaign.engine.records import Array
from campaign.study.intervals import Estimate

ELO = 400 / math.log(10)
_RESAMPLES, _TAIL = 1_000, 0.025
_MOST_BLOCKS = 2_000
"""More runs than this are resampled in blocks, so that the work stops growing."""
_DRAWN, _TRACE = 0.5, 0.01
"""The weights of an imagined run of draws, which keeps a fit finite: in the fit, and resampled."""
_MOST_STEPS, _SETTLED = 200, 0.01
_MOST_CELLS = 2_000_000
"""How many figures of the resamples are worked on at once."""


def rate(seated: Array, shares: Array, seed: int) -> tuple[list[Estimate], list[Estimate]]:
    """Each policy's rating, with the first at 0; and each seat's advantage over their mean.

    `seated` holds a policy's number for each line-up and seat. `shares` holds each seat's share of
    the win, by run, line-up and seat. A bound is None if the games set no limit on that side.
    """
    policies, seats = int(seated.max()) + 1, seated.shape[1]
    fit = _Fit(_design(seated, policies), shares, seed)
    asked = np.eye(policies + seats - 2)
    ratings = [Estimate(0.0, 0.0, 0.0), *map(fit.estimate, asked[: policies - 1])]
    of_seats = np.vstack([np.zeros(len(asked)), asked[policies - 1 :]])
    return ratings, list(map(fit.estimate, of_seats - of_seats.mean(axis=0)))


def _design(seated: Array, policies: int) -> Array:
    """Which unknowns add up to each seat's strength. The first policy and seat have none."""
    seats = np.broadcast_to(np.eye(seated.shape[1]), (*seated.shape, seated.shape[1]))
    return np.concatenate([np.eye(policies)[seated][..., 1:], seats[..., 1:]], axis=2)


class _Fit:
    """The likeliest strengths, and a Bayesian bootstrap that weighs each run's games together."""

    def __init__(self, design: Array, shares: Array, seed: int) -> None:
        self._design, self._totals = design, shares.sum(axis=0, dtype=float)
        self._seats, unknowns = design.shape[1:]
        self._flat = design.reshape(-1, unknowns)
        self._squares = (self._flat[:, :, None] * self._flat[:, None, :]).reshape(-1, unknowns**2)
        drawn = self._totals + _DRAWN / self._seats
        self._best = self._solve(drawn[None], np.zeros(unknowns))[0]
        self._information = self._curvature(self._chances(self._best[None]))[0]
        starts = np.linspace(0, len(shares), min(len(shares), _MOST_BLOCKS), endpoint=False)
        blocks = np.add.reduceat(shares, starts.astype(int), dtype=float)
        weights = np.random.default_rng(seed).exponential(size=(_RESAMPLES, len(blocks) + 1))
        self._resampled = np.tensordot(weights[:, 1:], blocks, 1) + _TRACE / self._seats
        self._imagined = weights[:, 0, None, None]

    def estimate(self, contrast: Array) -> Estimate:
        """Of a weighted sum of the unknowns."""
        mean, below, above = contrast @ self._best, self._most(-contrast), self._most(contrast)
        return Estimate(
            ELO * float(mean) + 0.0,
            None if below is None else ELO * float(min(-below, mean)),
            None if above is None else ELO * float(max(above, mean)),
        )

    def _most(self, contrast: Array) -> float | None:
        """The upper bound. One imagined run, which favours the contrast all it can, is resampled
        with the rest. For a single rate, that gives Clopper and Pearson's bound.
        """
        if self._is_unbounded(contrast):
            return None
        pull = self._design @ np.linalg.solve(self._information, contrast)
        favoured = np.isclose(pull, pull.max(axis=1, keepdims=True))
        totals = self._resampled + self._imagined * favoured / favoured.sum(axis=1, keepdims=True)
        parts = np.array_split(totals, math.ceil(totals.size / _MOST_CELLS))
        fits = np.concatenate([self._solve(part, self._best) for part in parts])
        return float(np.quantile(fits @ contrast, 1 - _TAIL))

    def _is_unbounded(self, contrast: Array) -> bool:
        """Whether it can grow for ever while no seat that has won falls behind another."""
        if self._totals.all():
            return False
        from scipy.optimize import linprog

        lineups, winners = np.nonzero(self._totals)
        leads = self._design[lineups] - self._design[lineups, winners][:, None]
        rows = leads.reshape(-1, len(contrast))
        steepest = linprog(-contrast, rows, np.zeros(len(rows)), bounds=(-1, 1))
        return bool(contrast @ steepest.x > 1e-6)

    def _solve(self, totals: Array, start: Array) -> Array:
        """Newton's method, for many tables of wins at once. No step is longer than 1."""
        shares = totals / totals.sum(axis=2, keepdims=True)
        fits, moving = np.tile(start, (len(totals), 1)), np.arange(len(totals))
        for _ in range(_MOST_STEPS):
            chances = self._chances(fits[moving])
            slope = (shares[moving] - chances).reshape(len(moving), -1) @ self._flat
            step = np.linalg.solve(self._curvature(chances), slope[..., None])[..., 0]
            length = np.abs(step).max(axis=1)
            fits[moving] += step / np.maximum(length, 1)[:, None]
            if not len(moving := moving[length > _SETTLED]):
                break
        return fits

    def _chances(self, fits: Array) -> Array:
        odds = np.exp(fits @ self._flat.T).reshape(len(fits), -1, self._seats)
        chances: Array = odds / odds.sum(axis=2, keepdims=True)
        return chances

    def _curvature(self, chances: Array) -> Array:
        count, unknowns = len(chances), self._flat.shape[1]
        squares = (chances.reshape(count, -1) @ self._squares).reshape(count, unknowns, unknowns)
        means = (chances.swapaxes(0, 1) @ self._design).swapaxes(0, 1)
        curvature: Array = squares - means.swapaxes(1, 2) @ means + 1e-12 * np.eye(unknowns)
        return curvature
