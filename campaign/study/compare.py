"""Playing every variant on the same runs."""

from collections.abc import Mapping

from campaign.engine.policies import Policy
from campaign.engine.scenario import Scenario
from campaign.study.batch import run
from campaign.study.grid import Named, Vary, lay_out
from campaign.study.study import Study


def compare(
    scenario: Scenario,
    vary: Vary | None = None,
    *,
    variants: Named | None = None,
    runs: int = 1_000,
    seed: int = 0,
    workers: int | None = None,
    policies: Mapping[str, Policy] | None = None,
) -> Study:
    """Play every combination on the same run numbers, and compare each with the first."""
    grid = lay_out(scenario, vary, variants)
    batches = {
        label: run(variant, runs=runs, seed=seed, workers=workers, policies=policies)
        for label, variant in grid.variants.items()
    }
    return Study(grid, batches, policies, runs)
