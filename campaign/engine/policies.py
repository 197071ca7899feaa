"""Policies: who takes a side's decisions."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeAlias

from campaign.engine.errors import CampaignError, unknown
from campaign.engine.intents import Intent
from campaign.engine.orders import Order
from campaign.engine.scenario import Scenario
from campaign.engine.view import View


class Decider(Protocol):
    """A policy in Python that plays order by order."""

    def decide(self, view: View, orders: Sequence[Order]) -> Order:
        """Choose one of the legal orders."""


class Intender(Protocol):
    """A policy in Python that leaves the orders to the scripted commander's staff."""

    def intend(self, view: View) -> Intent | None:
        """Say what is wanted of the phase that is beginning."""


Decide: TypeAlias = Callable[[View, Sequence[Order]], Order]
Policy: TypeAlias = str | Decider | Intender | Decide
"""A built-in commander's name, an object with `decide` or `intend`, or a function that decides."""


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
        elif isinstance(policy, type) or not callable(getattr(policy, "intend", decide_of(policy))):
            raise CampaignError(
                f"the policy for {side} must be a name, or an object with"
                f" decide(view, orders) or intend(view), not {policy!r}"
            )
        policies[side] = policy
    return policies


def decide_of(policy: Any) -> Any:
    """The function that takes an order-level policy's decisions."""
    return getattr(policy, "decide", policy)
