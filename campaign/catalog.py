"""Finding scenarios, and their rulesets, by name or by path."""

import hashlib
import importlib
import json
from importlib import resources
from os import PathLike
from pathlib import Path
from typing import Any

import attrs

from campaign.board.graph import essence
from campaign.engine.errors import CampaignError, unknown
from campaign.engine.scenario import Scenario
from campaign.files.toml import check_format, read_toml, structure

FORMAT = 1
_DEEPEST_EXTENSION = 10
_RULESETS = {
    "fredericksburg": "campaign.games.fredericksburg.ruleset",
    "operational": "campaign.games.operational.reading",
    "origins": "campaign.games.origins.ruleset",
}
"""Each module has `read(data, path)`, and is imported only when a scenario names it."""


@attrs.frozen
class _Heading:
    """The keys that every scenario file has. The rest are its ruleset's."""

    format: int
    name: str
    ruleset: str
    title: str = ""
    description: str = ""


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
        if name_or_path == Path(name_or_path).stem and not path.is_file():
            raise CampaignError(unknown("scenario", name_or_path, files))
    return path, str(path.absolute())


def _read(path: Path, depth: int = 0) -> dict[str, Any]:
    """A file's contents, laid over those of the scenario that it `extends`."""
    data = read_toml(path)
    check_format(data, path.name, FORMAT)
    if "extends" not in data:
        return data
    base = data.pop("extends")
    try:
        if not isinstance(base, str) or depth == _DEEPEST_EXTENSION:
            raise CampaignError(f"must name a scenario, at most {_DEEPEST_EXTENSION} deep")
        return _overlay(_read(_find(base, path.parent)[0], depth + 1), data)
    except CampaignError as error:
        raise error if depth else CampaignError(f"{path.name}: extends: {error}") from None


def _overlay(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """Tables are merged key by key; any other value is replaced."""
    merged = dict(base)
    for key, value in changes.items():
        both = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _overlay(base[key], value) if both else value
    return merged


def load(name_or_path: str | PathLike[str]) -> Scenario:
    """A shipped scenario, given its name, or the scenario in a file."""
    if not isinstance(name_or_path, str | PathLike):
        raise CampaignError(f"expected a scenario's name or path, not {name_or_path!r}")
    path, source = _find(name_or_path, Path())
    data = _read(path)
    own = {key: data.pop(key) for key in attrs.fields_dict(_Heading) if key in data}
    heading = structure(own, _Heading, path.name)
    if heading.ruleset not in _RULESETS:
        problem = unknown("ruleset", heading.ruleset, _RULESETS)
        raise CampaignError(f"{path.name}: ruleset: {problem}")
    ruleset = importlib.import_module(_RULESETS[heading.ruleset]).read(data, path)
    boards = [essence(board) for board in ruleset.boards.values()]
    contents = json.dumps([heading.ruleset, data, boards], default=str)
    digest = hashlib.sha256(contents.encode()).hexdigest()[:16]
    title = heading.title or heading.name
    return Scenario(heading.name, title, heading.description, source, digest, ruleset)
