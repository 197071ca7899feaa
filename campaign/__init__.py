"""Simulate board-wargame campaigns thousands of times, and compare their rules."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from campaign import odds as odds
    from campaign.catalog import load as load
    from campaign.engine.errors import CampaignError as CampaignError
    from campaign.engine.errors import IllegalOrderError as IllegalOrderError
    from campaign.engine.events import Event as Event
    from campaign.engine.game import Game as Game
    from campaign.engine.game import play as play
    from campaign.engine.inputs import DeliverSupply as DeliverSupply
    from campaign.engine.inputs import Reinforce as Reinforce
    from campaign.engine.inputs import SetWeather as SetWeather
    from campaign.engine.intents import Intent as Intent
    from campaign.engine.orders import Order as Order
    from campaign.engine.result import Result as Result
    from campaign.engine.scenario import Scenario as Scenario
    from campaign.engine.view import View as View
    from campaign.files.maps import load_map as load_map
    from campaign.saved_games import load_game as load_game
    from campaign.study.balance import Balance as Balance
    from campaign.study.balance import balance as balance
    from campaign.study.batch import Batch as Batch
    from campaign.study.batch import run as run
    from campaign.study.compare import compare as compare
    from campaign.study.ladder import Ladder as Ladder
    from campaign.study.ladder import ladder as ladder
    from campaign.study.reading import read_batch as read_batch
    from campaign.study.robustness import Robustness as Robustness
    from campaign.study.study import Study as Study

# Imported on first use, so that `import campaign` does not wait for Numba or Polars.
_HOMES = {
    "Balance": "study.balance",
    "Batch": "study.batch",
    "CampaignError": "engine.errors",
    "DeliverSupply": "engine.inputs",
    "Event": "engine.events",
    "Game": "engine.game",
    "IllegalOrderError": "engine.errors",
    "Intent": "engine.intents",
    "Ladder": "study.ladder",
    "Order": "engine.orders",
    "Reinforce": "engine.inputs",
    "Result": "engine.result",
    "Robustness": "study.robustness",
    "Scenario": "engine.scenario",
    "SetWeather": "engine.inputs",
    "Study": "study.study",
    "View": "engine.view",
    "balance": "study.balance",
    "compare": "study.compare",
    "ladder": "study.ladder",
    "load": "catalog",
    "load_game": "saved_games",
    "load_map": "files.maps",
    "play": "engine.game",
    "read_batch": "study.reading",
    "run": "study.batch",
}
__all__ = [*_HOMES, "odds"]


def __getattr__(name: str) -> Any:
    if name == "odds":
        return importlib.import_module("campaign.odds")
    if name not in _HOMES:
        raise AttributeError(f"module 'campaign' has no attribute {name!r}")
    value = globals()[name] = getattr(importlib.import_module(f"campaign.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
