"""Finding scenarios, and their rulesets, by name or by path."""

import hashlib
import importlib
import json
from importlib import metadata, resources
from os import PathLike
from pathlib import Path
from typing import Any

import attrs

from campaign.board.graph import essence
from campaign.engine.errors import CampaignError, unknown
from campaign.engine.ruleset import Ruleset
from campaign.engine.scenario import Scenario
from campaign.files.extending import Layer, credit, empty_tables, moved, overlay
from campaign.files.linked import with_sheets
from campaign.files.maps import paused_collector
from campaign.files.problems import at, noting, problems_of, refusal, relocate
from campaign.files.salvage import Gap, Salvage
from campaign.files.text import is_file
from campaign.files.toml import check_format, read_toml, structure

FORMAT = 1
ENTRY_POINTS = "campaign.rulesets"
_DEEPEST_EXTENSION = 10
_RULESETS = {
    "fredericksburg": "campaign.games.fredericksburg.ruleset",
    "operational": "campaign.games.operational.reading",
    "origins": "campaign.games.origins.ruleset",
}
"""Each module has `read(data, path)`, and is imported only when a scenario names it."""


@attrs.frozen
class Heading:
    """The keys that every scenario file has. The rest are its ruleset's."""

    format: int
    name: str
    ruleset: str
    title: str = ""
    description: str = ""
    extends: str | None = None
    """A shipped scenario's name, or a file, that gives every key left out of this one."""
    replace: tuple[str, ...] = ()
    """With `extends`: the tables, such as "terrain.types", of which nothing is inherited."""


def _shipped_files() -> dict[str, Path]:
    folder = Path(str(resources.files("campaign.scenarios")))
    return {path.stem: path for path in sorted(folder.glob("*.toml"), key=lambda p: p.stem)}


def shipped() -> list[str]:
    """The names of the scenarios that come with the package."""
    return list(_shipped_files())


def _find(name_or_path: str | PathLike[str], folder: Path) -> tuple[Path, str]:
    """A scenario's file, and what to pass to `load` to get it again."""
    files, path = _shipped_files(), folder / name_or_path
    if isinstance(name_or_path, str):
        if name_or_path.casefold() in files:
            return files[name_or_path.casefold()], name_or_path.casefold()
        if name_or_path == Path(name_or_path).stem and not is_file(path):
            raise CampaignError(unknown("scenario", name_or_path, files))
    return path, str(path.absolute())


def _read(path: Path, heirs: tuple[Path, ...] = ()) -> tuple[dict[str, Any], list[Layer]]:
    """A file's contents, laid over those of the scenario that it `extends`; and each file's own."""
    data = read_toml(path)
    check_format(data, path.name, FORMAT)
    if "extends" not in data:
        if "replace" in data:
            raise CampaignError(f"{path.name}: replace: this goes only with `extends`")
        return dict(data), [(path.name, data)]
    name, heirs = data.pop("extends"), (*heirs, path.resolve())
    with at(f"{path.name}: extends"):
        if not isinstance(name, str) or len(heirs) > _DEEPEST_EXTENSION:
            raise CampaignError(f"must name a scenario, at most {_DEEPEST_EXTENSION} deep")
        file = _find(name, path.parent)[0]
        if is_file(file) and file.resolve() in heirs:
            raise CampaignError(f"{file.name} would extend itself")
        base, layers = _read(file, heirs)
    base = moved(base, file.parent, path.parent)
    with at(f"{path.name}: replace"):
        empty_tables(base, data.pop("replace", []))
    return overlay(base | {"name": path.stem}, data), [(path.name, data), *layers]


def find_ruleset(name: str) -> Any:
    """The module of one of our rulesets, or of one that an installed package registers.

    It has `read(data, path)`. It may have `Spec`, the class of its tables, which lets a scenario
    name sheets; `GAPS`, a `Gap` for each table that its checks cannot simply do without; and
    `advise(scenario)`, which gives the warnings of `campaign check`.
    """
    if name in _RULESETS:
        return importlib.import_module(_RULESETS[name])
    points = metadata.entry_points(group=ENTRY_POINTS)
    targets = sorted({point.value for point in points.select(name=name)})
    if not targets:
        raise CampaignError(unknown("ruleset", name, [*_RULESETS, *sorted(points.names)]))
    if len(targets) > 1:
        raise CampaignError(f'"{name}" is registered by both {" and ".join(targets)}')
    try:
        module = points[name].load()
    except (ImportError, AttributeError) as error:
        raise CampaignError(f'"{name}" is installed, but cannot be imported: {error}') from error
    if not hasattr(module, "read"):
        raise CampaignError(f'"{name}" is registered as {targets[0]}, which has no `read`')
    return module


def load(name_or_path: str | PathLike[str]) -> Scenario:
    """A shipped scenario, given its name, or the scenario in a file."""
    return _load(name_or_path)[0]


def check(name_or_path: str | PathLike[str]) -> tuple[list[str], list[str]]:
    """All that stops a scenario from loading; or else what is allowed but looks like a mistake."""
    try:
        scenario, module, data, file = _load(name_or_path)
    except CampaignError as error:
        return list(problems_of(error)), []
    advice = module.advise(scenario) if hasattr(module, "advise") else ()
    of_maps = [it for b in scenario.ruleset.boards.values() for it in b.graph.get("warnings", ())]
    return [], of_maps + [relocate(data, file, f"{file}: {warning}") for warning in advice]


def _load(name_or_path: str | PathLike[str]) -> tuple[Scenario, Any, dict[str, Any], str]:
    """The scenario, its ruleset's module, its tables and its file's name."""
    if not isinstance(name_or_path, str | PathLike):
        raise CampaignError(f"expected a scenario's name or path, not {name_or_path!r}")
    path, source = _find(name_or_path, Path())
    data, layers = _read(path)
    try:
        with paused_collector():
            return _scenario(data, path, source)
    except CampaignError as error:
        raise refusal(credit(layers, problem) for problem in problems_of(error)) from None


def _scenario(
    data: dict[str, Any], path: Path, source: str
) -> tuple[Scenario, Any, dict[str, Any], str]:
    heading, module, problems = _heading(data, path)
    salvage = Salvage(path.name, getattr(module, "GAPS", {}), problems)
    if hasattr(module, "Spec"):
        data = with_sheets(data, module.Spec, path.parent, salvage)
    ruleset: Ruleset | None = salvage.read(data, lambda tables: module.read(tables, path))
    if problems or ruleset is None:
        raise refusal(problems)
    boards = [essence(board) for board in ruleset.boards.values()]
    contents = json.dumps([heading.ruleset, data, boards], default=str)
    digest = hashlib.sha256(contents.encode()).hexdigest()[:16]
    title = heading.title or heading.name
    scenario = Scenario(heading.name, title, heading.description, source, digest, ruleset)
    return scenario, module, data, path.name


def _heading(data: dict[str, Any], path: Path) -> tuple[Heading, Any, list[str]]:
    """Take the heading out of a scenario's tables. Returns it, its ruleset and its problems."""
    own = {key: data.pop(key) for key in attrs.fields_dict(Heading) if key in data}
    if isinstance(name := own.get("ruleset"), str) and name.casefold() in _RULESETS:
        own["ruleset"] = name.casefold()
    salvage = Salvage(path.name, {"name": Gap(path.stem)})
    if heading := salvage.read(own, lambda keys: structure(keys, Heading, path.name)):
        with noting(salvage.problems, f"{path.name}: ruleset"):
            return heading, find_ruleset(heading.ruleset), salvage.problems
    raise refusal(salvage.problems)
