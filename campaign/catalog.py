"""Finding scenarios, and their rulesets, by name or by path."""

import hashlib
import importlib
import json
from importlib import resources
from os import PathLike
from pathlib import Path

import attrs

from campaign.board.graph import essence
from campaign.engine.errors import CampaignError, unknown
from campaign.engine.scenario import Scenario
from campaign.files.toml import check_format, read_toml, structure

FORMAT = 1
_RULESETS = {"fredericksburg": "campaign.games.fredericksburg.ruleset"}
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
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def shipped() -> list[str]:
    """The names of the scenarios that come with the package."""
    return list(_shipped_files())


def load(name_or_path: str | PathLike[str]) -> Scenario:
    """A shipped scenario, given its name, or the scenario in a file."""
    if not isinstance(name_or_path, str | PathLike):
        raise CampaignError(f"expected a scenario's name or path, not {name_or_path!r}")
    files, path = _shipped_files(), Path(name_or_path)
    source = str(path.absolute())
    if isinstance(name_or_path, str):
        if name_or_path.casefold() in files:
            source = name_or_path.casefold()
            path = files[source]
        elif name_or_path == path.stem and not path.is_file():
            raise CampaignError(unknown("scenario", name_or_path, files))
    data = read_toml(path)
    check_format(data, path.name, FORMAT)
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
