"""Taking up a saved game."""

import json
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from campaign import catalog
from campaign.engine import saves
from campaign.engine.errors import CampaignError
from campaign.engine.game import Game, resume
from campaign.engine.models import PYTHON
from campaign.engine.policies import Policy
from campaign.engine.scenario import Scenario
from campaign.files.text import read_text

MOST_BYTES = 200_000_000


def load_game(
    path: str | PathLike[str],
    *,
    scenario: Scenario | None = None,
    policies: Mapping[str, Policy] | None = None,
) -> Game:
    """The game in a file that `Game.save` wrote. It goes on exactly as it would have.

    A file holds no code, so pass again any Python `policies` that it had. Pass its `scenario` if
    that had a Python model, or its file has moved.
    """
    path = Path(path)
    text = read_text(path, MOST_BYTES)
    try:
        saved = saves.unwrap(json.loads(text))
        scenario = scenario.unstarted if scenario else _scenario_of(saved)
        named = {side: name for side, name in saved["policies"].items() if name != PYTHON}
        if missing := [s for s in saved["policies"] if s not in named | dict(policies or {})]:
            raise ValueError(f"{missing[0]} had a Python policy; pass one in `policies`")
        return resume(saves.snapshot_of(saved, scenario), named | dict(policies or {}))
    except json.JSONDecodeError as error:
        raise CampaignError(f"{path.name}: not a saved game, or a damaged one: {error}") from None
    except (ValueError, CampaignError) as error:
        raise CampaignError(f"{path.name}: {error}") from None
    except (KeyError, TypeError, AttributeError, RecursionError) as error:
        raise CampaignError(f"{path.name}: it is damaged: {error!r}") from None


def _scenario_of(saved: Mapping[str, Any]) -> Scenario:
    for name, value in saved["options"].items():
        if str(value).startswith(PYTHON):
            raise ValueError(f"its {name} was {value}; pass the same `scenario`")
    return catalog.load(saved["source"]).vary(**saved["options"])
