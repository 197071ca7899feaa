"""From a scenario file's tables to its ruleset."""

from collections.abc import Mapping
from itertools import chain
from pathlib import Path
from typing import Any

from campaign.files.problems import refuse_all
from campaign.files.salvage import Gap
from campaign.files.survey import MapSurvey
from campaign.files.toml import structure
from campaign.games.operational import checks
from campaign.games.operational.advice import advise
from campaign.games.operational.ruleset import Operational
from campaign.games.operational.spec import Spec
from campaign.games.operational.world import World

__all__ = ["GAPS", "Spec", "advise", "read"]

_TABLE = {"provenance": "reconstructed", "columns": ["1-1"], "rows": [["-"]], "results": {"-": {}}}
GAPS = {
    "calendar": Gap({"first": "2000-01-01", "last": "2000-01-01"}, "on the calendar"),
    "theaters.*.turn": Gap("day", "more than .* turns"),
    "theaters.*.map": Gap(""),
    "sides": Gap({}, "unknown side"),
    "sides.*": Gap(follows="^sides: there must"),
    "weather.table*": Gap(follows="on the calendar"),
    "terrain": Gap({"types": {}}),
    "terrain.types": Gap({}, "unknown terrain"),
    "combat": Gap({"tables": {"standard": _TABLE}}),
    "victory": Gap({}),
    "victory.objectives": Gap(follows=r"unknown objective|\bport\b"),
    "victory.objectives*.port": Gap(follows=r"\bport\b"),
    "forces": Gap({"units": []}),
    "forces.units": Gap([], "unknown unit"),
    "forces.units*.movement": Gap(1),
}


def read(data: Mapping[str, Any], path: Path) -> Operational:
    """The ruleset for a scenario file's own tables."""
    spec, survey = structure(data, Spec, path.name), MapSurvey(path)
    if not 1 <= (count := len(spec.theaters)) <= (most := checks.MOST_THEATERS):
        refuse_all([f"{path.name}: theaters: there must be from 1 to {most}, not {count:,}"])
    world = World({n: survey.load(f"theaters.{n}.map", it.map) for n, it in spec.theaters.items()})
    found = (f"{path.name}: {it}" for it in checks.problems(spec, world) if not survey.explains(it))
    refuse_all(chain(survey.problems, found))
    return Operational(spec, world)
