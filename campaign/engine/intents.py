"""Intents: a Python policy says what it wants of a phase, and the compiled staff does it."""

import numbers
from typing import Literal

import attrs
import numpy as np

from campaign.engine import records
from campaign.engine.dice import face, mix, pick
from campaign.engine.errors import CampaignError, unknown
from campaign.engine.kernels import rule
from campaign.engine.options import whole
from campaign.engine.position import Position, State, Wish
from campaign.engine.records import NOWHERE
from campaign.engine.setup import NEVER, Setup

STYLES = {"cautious": -1, "bold": 1}
_WORDS = list(records.dtype(Wish).names or ())
SINCE, UNTIL, TEMPER, REVIEW = map(_WORDS.index, ("tick", "until", "temper", "review"))
_NO_ODDS = 0
_LONGEST_ODDS = 1000
_LAST_PLAN = 2**62


@attrs.frozen
class Intent:
    """What a side wants of one phase. What it leaves as None, the scripted commander decides."""

    objective: str | None = None
    """The hex, place or area for the main effort."""
    give_battle: bool | None = None
    """Whether to start a battle or a war, and to make attacks that are not compulsory."""
    least_odds: float | None = None
    """Attack at so many to one, or better."""
    style: Literal["cautious", "bold"] | None = None
    plan: int | None = None
    """Adopt the plan of this number, from 1, in place of the one that the commander drew."""


def first_word(setup: Setup, side: int) -> int:
    """Where a side's `Wish` begins among a state's words."""
    return setup.intents_word + len(_WORDS) * side


def record(
    setup: Setup, state: State, side: int, tick: int, intent: object, until: int = NEVER
) -> None:
    """Check an intent, and put it where the staff will find it."""
    objective, battle, tenths, style, plan = NOWHERE, 0, _NO_ODDS, 0, 0
    if intent is not None:
        if not isinstance(intent, Intent):
            raise CampaignError(f"intend(view) must return an Intent or None, not {intent!r}")
        if intent.objective is not None:
            objective = setup.orders.names.number(setup.places, intent.objective)
        if intent.give_battle is not None:
            if not isinstance(intent.give_battle, numbers.Integral | np.bool_):
                raise CampaignError(
                    f"give_battle must be True or False, not {intent.give_battle!r}"
                )
            battle = 1 if intent.give_battle else -1
        if (odds := intent.least_odds) is not None:
            if not (isinstance(odds, numbers.Real) and 0 < float(odds) <= _LONGEST_ODDS):
                raise CampaignError(
                    f"least_odds must be above 0, up to {_LONGEST_ODDS}, not {odds!r}"
                )
            tenths = max(1, round(odds * 10))
        if intent.style is not None:
            if not isinstance(intent.style, str) or intent.style not in STYLES:
                raise CampaignError(unknown("style", intent.style, STYLES))
            style = STYLES[intent.style]
        if intent.plan is not None:
            plan = whole(intent.plan, 1, _LAST_PLAN, "plan")
    words, at = state.words, first_word(setup, side)
    words[at], words[at + 1], words[at + 2], words[at + 3] = tick, until, objective, battle
    words[at + 4], words[at + 5], words[at + 6] = tenths, style, plan


def forget(setup: Setup, state: State, side: int) -> None:
    """Put a side's intent and style back as they are when a game opens."""
    own = slice(first_word(setup, side), first_word(setup, side + 1))
    state.words[own] = setup.layout.start.words[own]


@rule
def _stands(position: Position, wish: Wish) -> bool:
    return wish.tick == position.now.tick or position.now.tick <= wish.until


@rule
def intended_objective(position: Position, side: int) -> int:
    """The place that a policy has named for this phase, or NOWHERE."""
    wish = position.intents[side]
    return wish.objective if _stands(position, wish) else NOWHERE


@rule
def gives_battle(position: Position, side: int, usually: bool) -> bool:
    wish = position.intents[side]
    return wish.battle > 0 if _stands(position, wish) and wish.battle else usually


@rule
def least_odds(position: Position, side: int, usual: int) -> int:
    """In tenths."""
    wish = position.intents[side]
    return wish.tenths if _stands(position, wish) and wish.tenths else usual


@rule
def boldness(position: Position, side: int) -> int:
    """1 for the style `bold`, -1 for `cautious`, and otherwise 0."""
    wish = position.intents[side]
    return wish.style if _stands(position, wish) and wish.style else wish.temper


@rule
def adopts_plan(position: Position, side: int) -> bool:
    """True once, when an intent names a new plan. The commander should then make its plan again."""
    wish = position.intents[side]
    is_new = _stands(position, wish) and wish.plan != 0 and wish.plan != wish.adopted
    wish.adopted = wish.plan if is_new else wish.adopted
    return is_new


@rule
def plan_draw(position: Position, side: int, subject: int, choices: int) -> int:
    """From 0 to `choices` - 1: fixed by the subject if an intent names a plan, or else drawn."""
    wish = position.intents[side]
    if _stands(position, wish) and wish.plan:
        return face(mix(mix(0, wish.plan), subject), choices) - 1
    return pick(position, choices)
