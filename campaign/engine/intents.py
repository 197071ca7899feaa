"""Intents: a Python policy says what it wants of a phase, and the compiled staff does it."""

import numbers

import attrs

from campaign.engine.errors import CampaignError
from campaign.engine.kernels import rule
from campaign.engine.position import Position, State
from campaign.engine.records import NOWHERE
from campaign.engine.setup import Setup

WISH_WORDS = 4
_NO_ODDS = 0
_LONGEST_ODDS = 1000


@attrs.frozen
class Intent:
    """What a side wants of one phase. What it leaves as None, the scripted commander decides."""

    objective: str | None = None
    """The hex, place or area for the main effort."""
    give_battle: bool | None = None
    """Whether to start a battle or a war, and to make attacks that are not compulsory."""
    least_odds: float | None = None
    """Attack at so many to one, or better."""


def record(setup: Setup, state: State, side: int, tick: int, intent: object) -> None:
    """Check an intent, and put it where the staff will find it."""
    objective, battle, tenths = NOWHERE, 0, _NO_ODDS
    if intent is not None:
        if not isinstance(intent, Intent):
            raise CampaignError(f"intend(view) must return an Intent or None, not {intent!r}")
        if intent.objective is not None:
            objective = setup.orders.names.number(setup.places, intent.objective)
        if intent.give_battle is not None:
            battle = 1 if intent.give_battle else -1
        if (odds := intent.least_odds) is not None:
            if not (isinstance(odds, numbers.Real) and 0 < float(odds) <= _LONGEST_ODDS):
                raise CampaignError(
                    f"least_odds must be above 0, up to {_LONGEST_ODDS}, not {odds!r}"
                )
            tenths = max(1, round(odds * 10))
    words, at = state.words, setup.intents_word + WISH_WORDS * side
    words[at], words[at + 1], words[at + 2], words[at + 3] = tick, objective, battle, tenths


@rule
def intended_objective(position: Position, side: int) -> int:
    """The place that a policy has named for this phase, or NOWHERE."""
    wish = position.intents[side]
    return wish.objective if wish.tick == position.now.tick else NOWHERE


@rule
def gives_battle(position: Position, side: int, usually: bool) -> bool:
    wish = position.intents[side]
    return wish.battle > 0 if wish.tick == position.now.tick and wish.battle else usually


@rule
def least_odds(position: Position, side: int, usual: int) -> int:
    """In tenths."""
    wish = position.intents[side]
    return wish.tenths if wish.tick == position.now.tick and wish.tenths else usual
