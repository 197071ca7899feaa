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
    fit = _Fit(_Model(seated, policies), shares, seed)
    asked = np.eye(policies + seats - 2)
    ratings = [Estimate(0.0, 0.0, 0.0), *map(fit.estimate, asked[: policies - 1])]
    of_seats = np.vstack([np.zeros(len(asked)), asked[policies - 1 :]])
    return ratings, list(map(fit.estimate, of_seats - of_seats.mean(axis=0)))


class _Model:
    """The chances that strengths give, for many fits at once: a row of unknowns each.

    A role is one policy in one seat. The products are sparse or small, because a large dense one
    wakes BLAS's threads, which then spin on every core.
    """

    def __init__(self, seated: Array, policies: int) -> None:
        from scipy.sparse import csr_array

        lineups, seats = seated.shape
        policy, seat = np.divmod(np.arange(policies * seats), seats)
        terms = np.hstack([np.eye(policies)[policy, 1:], np.eye(seats)[seat, 1:]])
        roles = seated * seats + np.arange(seats)
        self.design: Array = terms[roles]
        """Which unknowns add up to each seat's strength. The first policy and seat have none."""
        cast = np.zeros((lineups, len(terms)))
        np.put_along_axis(cast, roles, 1, axis=1)
        self._terms, self._cast = csr_array(terms), csr_array(cast)
        self._squares = csr_array(np.einsum("ru,rv->uvr", terms, terms).reshape(-1, len(terms)))
        self._cast_terms = csr_array(np.einsum("lr,ru->ulr", cast, terms).reshape(-1, len(terms)))

    def credit(self, shares: Array) -> Array:
        """The wins that count for each unknown, which is all that a fit needs to know of them."""
        credit: Array = np.einsum("...ls,lsu->...u", shares, self.design)
        return credit

    def expect(self, fits: Array) -> tuple[Array, Array]:
        """The credit that one run should bring, and its covariance."""
        count, unknowns = fits.shape
        odds = np.exp(self._terms @ fits.T)
        scale = 1 / (self._cast @ odds)
        wins = odds * (self._cast.T @ scale)
        means = (self._cast_terms @ odds).reshape(unknowns, -1, count)
        means *= scale
        squares = (self._squares @ wins).T.reshape(count, unknowns, unknowns)
        covariance = squares - np.einsum("ulf,vlf->uvf", means, means).T
        return (self._terms.T @ wins).T, covariance + 1e-12 * np.eye(unknowns)

    def solve(self, credits: Array, start: Array) -> Array:
        """Newton's method, for each row of credit a run. No step is longer than 1."""
        fits, moving = np.tile(start, (len(credits), 1)), np.arange(len(credits))
        expected, covariance = self.expect(start[None])
        for _ in range(_MOST_STEPS):
            step = np.linalg.solve(covariance, (credits[moving] - expected)[..., None])[..., 0]
            length = np.abs(step).max(axis=1)
            fits[moving] += step / np.maximum(length, 1)[:, None]
            if not len(moving := moving[length > _SETTLED]):
                break
            expected, covariance = self.expect(fits[moving])
        return fits


class _Fit:
    """The likeliest strengths, and a Bayesian bootstrap that weighs each run's games together."""

    def __init__(self, model: _Model, shares: Array, seed: int) -> None:
        self._model, self._design = model, model.design
        self._totals, runs = shares.sum(axis=0, dtype=float), len(shares)
        draws = model.credit(np.full(self._totals.shape, 1 / shares.shape[2]))
        usual = (model.credit(self._totals) + _DRAWN * draws) / (runs + _DRAWN)
        self._best = model.solve(usual[None], np.zeros(len(usual)))[0]
        self._information = model.expect(self._best[None])[1][0]
        self._resampled, self._imagined = _resample(model, shares, draws, seed)
        lineups, winners = np.nonzero(self._totals)
        leads = self._design[lineups] - self._design[lineups, winners][:, None]
        self._leads = leads.reshape(-1, len(usual))
        """How far each seat is ahead of each that has won in its line-up."""
        self._one_sided = not self._totals.all() and self._is_unbounded(-self._leads.sum(axis=0))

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
        if self._one_sided and self._is_unbounded(contrast):
            return None
        pull = self._design @ np.linalg.solve(self._information, contrast)
        favoured = np.isclose(pull, pull.max(axis=1, keepdims=True))
        favour = self._model.credit(favoured / favoured.sum(axis=1, keepdims=True))
        credits = self._resampled + self._imagined * favour
        start = self._model.solve(credits.mean(axis=0)[None], self._best)[0]
        parts = np.array_split(credits, math.ceil(credits.size * len(pull) / _MOST_CELLS))
        fits = np.concatenate([self._model.solve(part, start) for part in parts])
        return float(np.quantile(fits @ contrast, 1 - _TAIL))

    def _is_unbounded(self, contrast: Array) -> bool:
        """Whether it can grow for ever while no seat that has won falls behind another."""
        from scipy.optimize import linprog

        steepest = linprog(-contrast, self._leads, np.zeros(len(self._leads)), bounds=(-1, 1))
        return bool(contrast @ steepest.x > 1e-6)


def _resample(model: _Model, shares: Array, draws: Array, seed: int) -> tuple[Array, Array]:
    """Each resample's credit a run, and the share of its weight that is left to an imagined run."""
    runs = len(shares)
    starts = np.linspace(0, runs, min(runs, _MOST_BLOCKS), endpoint=False).astype(int)
    blocks = model.credit(np.add.reduceat(shares, starts, dtype=float))
    weights = np.random.default_rng(seed).exponential(size=(_RESAMPLES, len(blocks) + 1))
    imagined, weights = weights[:, :1], weights[:, 1:]
    whole = imagined + (weights * np.diff(starts, append=runs)).sum(axis=1)[:, None] + _TRACE
    resampled = (np.einsum("rb,bu->ru", weights, blocks) + _TRACE * draws) / whole
    return resampled, imagined / whole
