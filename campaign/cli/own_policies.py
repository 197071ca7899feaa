"""Policies as they are typed: a built-in name, `module:object` or `file.py:object`.

The last two run the user's code, so only words from the command line may be brought here.
"""

import contextlib
import importlib
import runpy
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from campaign.engine.errors import CampaignError, unknown

if TYPE_CHECKING:
    from campaign.engine.policies import Policy


def typed_policies(texts: Iterable[str]) -> dict[str, "Policy"]:
    """Each under the name by which it was typed. Commas may part them, as well as spaces."""
    policies: dict[str, Policy] = {}
    for text in filter(None, (part.strip() for part in ",".join(texts).split(","))):
        if text in policies:
            raise CampaignError(f'the policy "{text}" is given twice')
        policies[text] = _policy(text)
    return policies


def _policy(text: str) -> Any:
    from campaign.engine.policies import SEARCH
    from campaign.study.plan import describe

    if text.endswith(".py"):
        raise CampaignError(f"{text}: name the policy in it too, as in {text}:MyPolicy")
    home, colon, name = text.rpartition(":")
    if not colon or home == SEARCH:
        return text
    try:
        with contextlib.redirect_stdout(sys.stderr):
            members = _run_file(Path(home)) if home.endswith(".py") else _import(home)
            if name not in members:
                public = (key for key in members if not key.startswith("_"))
                raise CampaignError(unknown("name", name, public))
            return members[name]() if isinstance(members[name], type) else members[name]
    except CampaignError as error:
        raise CampaignError(f"{text}: {error}") from None
    except (Exception, SystemExit) as error:
        cause = error if isinstance(error, SyntaxError) else describe(error)
        raise CampaignError(f"{text}: cannot load it: {cause}") from None


def _run_file(path: Path) -> Mapping[str, Any]:
    """It is left out of `sys.modules`, so that workers are sent its code and need not find it."""
    path = path.expanduser()
    if not path.is_file():
        raise CampaignError("there is no such file")
    sys.path.append(str(path.resolve().parent))
    return runpy.run_path(str(path), run_name="campaign_policy")


def _import(module: str) -> Mapping[str, Any]:
    sys.path.append(str(Path.cwd()))
    return vars(importlib.import_module(module))
