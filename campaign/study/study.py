"""A study: variants played on the same runs, and how they differ."""

import functools
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import attrs

from campaign.engine.policies import Policy
from campaign.engine.scenario import Scenario
from campaign.study import contrasts, intervals
from campaign.study.batch import Batch
from campaign.study.contrasts import Contrast
from campaign.study.differences import Difference, judge
from campaign.study.grid import Grid, label
from campaign.study.intervals import Estimate
from campaign.study.pairs import Changed, Pairs
from campaign.study.parting import Parting, first_difference
from campaign.study.precision import Schedule
from campaign.study.reproduce import changed_policies, origin, reproduce
from campaign.study.verdict import verdict, warnings

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.figure import Figure

FORMAT = 1
"""The version of `to_dict`."""
_BOUNDS = {"difference": float, "difference_low": float, "difference_high": float}
_NONE = Difference(0.0, 0.0, 0.0, told_apart=False, p_value=1.0, runs_to_settle=None)


class Study:
    """Get one from `campaign.compare`. Variants go by their labels, and the baseline is first."""

    def __init__(
        self,
        grid: Grid,
        batches: Mapping[str, Batch],
        policies: Mapping[str, Policy] | None,
        schedule: Schedule,
    ) -> None:
        self.grid, self.batches, self.precision = grid, batches, schedule.precision
        self.scenario: Scenario = grid.scenario
        self.variants: Mapping[str, Scenario] = grid.variants
        self.baseline = next(iter(batches))
        first = batches[self.baseline]
        self.seed, self.runs, self.policies = first.seed, first.runs, first.policies
        self.pairs = Pairs(list(batches.values()))
        self.policy_objects, self._most_runs = policies, schedule.runs

    def __repr__(self) -> str:
        size = f"variants={len(self.variants)}, runs={self.runs}, seed={self.seed}"
        return f"Study({self.scenario.name!r}, {size})"

    def __str__(self) -> str:
        return "\n".join(self.verdict)

    @functools.cached_property
    def estimates(self) -> Mapping[str, Mapping[str, Estimate]]:
        """For each variant, each measure's mean with its 95% interval."""
        found: dict[str, dict[str, Estimate]] = {variant: {} for variant in self.variants}
        for name, column in self.pairs.columns():
            span = column.span
            for variant, values in zip(found.values(), column.values, strict=True):
                variant[name] = (
                    intervals.rate(int(values.sum()), len(values))
                    if column.is_rate
                    else intervals.count(values, span)
                )
        return found

    @functools.cached_property
    def comparisons(self) -> list[tuple[Contrast, Mapping[str, Difference]]]:
        """Each variant against the baseline, then the main effects, then the interactions."""
        levels = list(self.grid.levels.values())
        asked = [*contrasts.against_baseline(levels), *contrasts.effects(levels)]
        return list(zip(asked, judge(asked, self.pairs.columns()), strict=True))

    @functools.cached_property
    def differences(self) -> Mapping[str, Mapping[str, Difference]]:
        """For each variant but the baseline, each measure's paired difference from it."""
        others = list(self.variants)[1:]
        return {name: found for name, (_, found) in zip(others, self.comparisons, strict=False)}

    @functools.cached_property
    def changed(self) -> Mapping[str, Changed]:
        """For each variant, how many games and how many winners differ from the baseline's."""
        return dict(zip(self.variants, self.pairs.changed(), strict=True))

    @functools.cached_property
    def frame(self) -> "pl.DataFrame":
        """A row for each variant and measure. The baseline differs from itself by exactly 0."""
        import polars as pl

        rows = []
        for variant, estimates in self.estimates.items():
            settings = self.variants[variant].settings
            options = {name: settings[name] for name in self.grid.options}
            for name, estimate in estimates.items():
                difference = self.differences.get(variant, {}).get(name, _NONE)
                figures = {"measure": name, **attrs.asdict(estimate), **_figures(difference)}
                rows.append(options | figures | {"variant": variant})
        return pl.DataFrame(rows, infer_schema_length=None)

    @functools.cached_property
    def effects(self) -> "pl.DataFrame":
        """A row for each main effect or interaction, and measure. Empty with only one factor."""
        import polars as pl

        schema = {"kind": str, "effect": str, "measure": str, **_BOUNDS, "told_apart": bool}
        return pl.DataFrame(self._effects(), schema)

    @functools.cached_property
    def verdict(self) -> list[str]:
        """What the study found, in sentences, with the main finding first."""
        return verdict(self)

    @functools.cached_property
    def warnings(self) -> list[str]:
        """The verdict's sentences on runs that failed, and on a precision that was not reached."""
        return warnings(self)

    @property
    def failed(self) -> int:
        """How many runs are left out, as they failed in some variant."""
        return self.runs - self.pairs.runs

    @property
    def command(self) -> str:
        """The command line that plays it again, or the call if it has parts made in Python."""
        return reproduce(self.grid, self.numbers, changed_policies(self.scenario, self.policies))

    @property
    def numbers(self) -> dict[str, float]:
        """The seed, and whichever of `runs` and `precision` fixed its length."""
        numbers = {"precision": self.precision, "runs": self._most_runs, "seed": self.seed}
        return {name: value for name, value in numbers.items() if value is not None}

    def first_difference(
        self, run: int, a: str | None = None, b: str | None = None
    ) -> Parting | None:
        """Where two variants of a run part: by default, the first two. None if they never do."""
        return first_difference(
            self.variants, a, b, seed=self.seed, run=run, policies=self.policy_objects
        )

    def to_dict(self) -> dict[str, Any]:
        """The plan, the verdict and every figure, as plain values for JSON."""
        return {
            "format": FORMAT,
            **origin(self.scenario),
            "policies": dict(self.policies),
            "seed": self.seed,
            "runs": self.runs,
            "paired_runs": self.pairs.runs,
            "precision": self.precision,
            "command": self.command,
            "verdict": self.verdict,
            "warnings": self.warnings,
            "variants": [self._variant(name) for name in self.variants],
            "effects": self._effects(),
        }

    def plot(self) -> "Figure":
        """A forest plot of the differences."""
        from campaign.report.charts import plot_study

        return plot_study(self)

    def report(self, path: str | os.PathLike[str]) -> None:
        """Save the study as one HTML file that needs no network."""
        from campaign.report.study_page import save_report

        save_report(self, path)

    def _repr_html_(self) -> str:
        from campaign.report.notebook import study_html

        return study_html(self)

    def _variant(self, name: str) -> dict[str, Any]:
        batch = self.batches[name]
        return {
            "label": name,
            "options": self.variants[name].settings,
            "summary": {m: attrs.asdict(e) for m, e in self.estimates[name].items()},
            "differences": {m: attrs.asdict(d) for m, d in self.differences.get(name, {}).items()},
            "changed": attrs.asdict(self.changed[name]),
            "endings": batch.endings,
            "failures": [attrs.asdict(failure) for failure in batch.failures],
        }

    def _effects(self) -> list[dict[str, Any]]:
        return [
            {"kind": contrast.kind, "effect": label(contrast.change), "measure": name}
            | _figures(difference)
            for contrast, found in self.comparisons[len(self.differences) :]
            for name, difference in found.items()
        ]


def _figures(difference: Difference) -> dict[str, Any]:
    bounds = zip(_BOUNDS, (difference.mean, difference.low, difference.high), strict=True)
    return dict(bounds) | {"told_apart": difference.told_apart}
