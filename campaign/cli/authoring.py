"""The commands with which a designer starts and checks a campaign."""

import json
import re
from importlib import resources
from pathlib import Path
from typing import Annotated

import typer

from campaign.cli import messages
from campaign.engine.errors import CampaignError
from campaign.report.terminal import printable

_NAME = re.compile(r"\w[\w .'-]{0,99}")
_PREFACE = """\
# File format

Every key of an `operational` scenario and of a map. [Authoring](authoring.md) shows their use.
In a heading, `NAME` is a name of your own and `[]` is each entry of a list.

`campaign schema --reference` prints this page from the classes that read the files.
"""


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A folder to make, or an empty one.")],
) -> None:
    """Start a campaign of your own, from a small one that runs."""
    folder = Path(name)
    if not _NAME.fullmatch(folder.name):
        raise CampaignError(f'"{name}": name a campaign with letters, digits, spaces and hyphens')
    scenario = folder / "scenario.toml"
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise CampaignError(f"{name}: it exists, and is not an empty folder")
        folder.mkdir(parents=True, exist_ok=True)
        for file in (resources.files("campaign.scenarios") / "template").iterdir():
            text = file.read_text(encoding="utf-8").replace('"NAME"', f'"{folder.name}"')
            (folder / file.name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise CampaignError(f"{name}: cannot write: {error.strerror}") from None
    messages.say(f'Wrote {scenario}, with its maps and sheets. Try: campaign run "{scenario}"')


def check(
    name: Annotated[str, typer.Argument(metavar="FILE", help="A scenario, or a map.")],
) -> None:
    """Report every problem in a scenario with its sheets and maps, or in a map."""
    from campaign import catalog
    from campaign.files.maps import is_map, load_map
    from campaign.files.problems import MOST_PROBLEMS, noting

    problems, warnings = list[str](), list[str]()
    if is_map(Path(name)):
        with noting(problems):
            warnings = load_map(Path(name)).graph.get("warnings", [])
    else:
        problems, warnings = catalog.check(name)
    with messages.results():
        for line in [*problems, *(f"Warning: {warning}" for warning in warnings)]:
            print(printable(line))
    if problems:
        limit = "at least " * (len(problems) >= MOST_PROBLEMS)
        raise CampaignError(f"{name} has {limit}{_counted(problems, 'problem')}")
    messages.say(f"{name} can be used, with {_counted(warnings, 'warning')}")


def _counted(things: list[str], word: str) -> str:
    return f"{len(things) or 'no'} {word}{'s' * (len(things) != 1)}"


def schema(
    of_map: Annotated[bool, typer.Option("--map", help="For a map, not a scenario.")] = False,
    ruleset: Annotated[str, typer.Option(metavar="NAME", help="Whose scenarios.")] = "operational",
    as_page: Annotated[
        bool, typer.Option("--reference", help="Print every key of both, as Markdown.")
    ] = False,
) -> None:
    """Print a JSON Schema, with which an editor checks and completes a file."""
    from campaign.catalog import Heading, find_ruleset
    from campaign.files.map_file import MapFile
    from campaign.files.schema import json_schema, reference

    if not hasattr(module := find_ruleset(ruleset), "Spec"):
        raise CampaignError(f'the ruleset "{ruleset}" has no Spec to describe')
    schemas = json_schema("Scenario", Heading, module.Spec), json_schema("Map", MapFile)
    with messages.results():
        if as_page:
            preface = _PREFACE.replace("operational", ruleset)
            print(preface, "\n\n".join(map(reference, schemas)), sep="\n")
        else:
            print(json.dumps(schemas[of_map], indent=2))
