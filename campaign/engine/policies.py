"""Policies: who takes a side's decisions, and what they may see."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

import attrs

from campaign.engine.errors import CampaignError, unknown
from campaign.engine.orders import Order
from campaign.engine.scenario import Scenario


@attrs.frozen
class UnitView:
    """A unit as a side sees it. It is in a `hex` or in a `pile`."""

    id: str
    side: str
    kind: str
    strength: int
    hex: str | None
    pile: str | None
    disrupted: bool
    hidden: bool
    fitness: int
    """The percentage of its strength that it fights with."""


@attrs.frozen
class View:
    """What one side knows: no hidden enemies and no future dice."""

    side: str
    date: datetime.date
    time: str | None
    phase: str
    weather: str | None
    units: Mapping[str, UnitView] = attrs.field(repr=False)
    facts: Mapping[str, Any] = attrs.field(repr=False)
    """Whatever else lies open on the table, such as forts. Each game's page lists it."""


class Decider(Protocol):
    """A policy in Python, which plays order by order."""

    def decide(self, view: View, orders: Sequence[Order]) -> Order:
        """Choose one of the legal orders."""


Decide: TypeAlias = Callable[[View, Sequence[Order]], Order]
Policy: TypeAlias = str | Decider | Decide
"""A built-in commander's name, an object with `decide`, or such a function."""


def check_policies(scenario: Scenario, given: Mapping[str, Policy] | None) -> dict[str, Policy]:
    """A policy for every side: the one given, or else the scenario's default."""
    commanders = scenario.ruleset.commanders
    policies: dict[str, Policy] = dict.fromkeys(scenario.sides, next(iter(commanders)))
    if not isinstance(given, Mapping | None):
        raise CampaignError(f"policies must map sides to policies, as in {policies}")
    for side, policy in (given or {}).items():
        if side not in policies:
            raise CampaignError(unknown("side", side, policies))
        if isinstance(policy, str):
            if policy not in commanders:
                raise CampaignError(unknown("policy", policy, commanders))
        elif isinstance(policy, type) or not callable(decide_of(policy)):
            raise CampaignError(
                f"the policy for {side} must be a name, or an object with"
                f" decide(view, orders), not {policy!r}"
            )
        policies[side] = policy
    return policies


def decide_of(policy: Any) -> Any:
    """The function that takes a Python policy's decisions."""
    return getattr(policy, "decide", policy)
