"""From a scenario file's tables to its ruleset."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from campaign.files.maps import load_map_for
from campaign.files.problems import at, noting, refuse_all
from campaign.files.toml import structure
from campaign.games.operational import checks
from campaign.games.operational.advice import advise
from campaign.games.operational.ruleset import Operational
from campaign.games.operational.spec import Spec
from campaign.games.operational.world import World

__all__ = ["Spec", "advise", "read"]


def read(data: Mapping[str, Any], path: Path) -> Operational:
    """The ruleset for a scenario file's own tables."""
    spec = structure(data, Spec, path.name)
    world = _world(spec, path)
    with at(path.name):
        refuse_all(checks.problems(spec, world))
    return Operational(spec, world)


def _world(spec: Spec, path: Path) -> World:
    if not 1 <= (count := len(spec.theaters)) <= (most := checks.MOST_THEATERS):
        refuse_all([f"{path.name}: theaters: there must be from 1 to {most}, not {count:,}"])
    boards, problems = {}, list[str]()
    for name, theater in spec.theaters.items():
        with noting(problems):
            boards[name] = load_map_for(path, f"theaters.{name}.map", theater.map)
    refuse_all(problems)
    return World(boards)
