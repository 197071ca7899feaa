"""From a scenario file's tables to its ruleset."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from campaign.engine.errors import CampaignError
from campaign.files.maps import load_map_for
from campaign.files.toml import structure
from campaign.games.operational import checks
from campaign.games.operational.ruleset import Operational
from campaign.games.operational.spec import Spec
from campaign.games.operational.world import World


def read(data: Mapping[str, Any], path: Path) -> Operational:
    """The ruleset for a scenario file's own tables."""
    spec = structure(data, Spec, path.name)
    maps = spec.theaters.items()
    world = World({name: load_map_for(path, f"theaters.{name}.map", it.map) for name, it in maps})
    if problem := next(checks.problems(spec, world), None):
        raise CampaignError(f"{path.name}: {problem}")
    return Operational(spec, world)
