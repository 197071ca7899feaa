"""Policies: who takes a side's decisions."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Protocol

from campaign.engine.errors import CampaignError, unknown
from campaign.engine.intents import STYLES, Intent
from campaign.engine.options import Whole
from campaign.engine.orders import Order
from campaign.engine.scenario import Scenario
from campaign.engine.view import View

SEARCH = "search"
_PLAYOUTS = Whole(2, 100_000, 48, "Playouts a decision")


class Decider(Protocol):
    """A policy in Python that plays order by order."""

    def decide(self, view: View, orders: Sequence[Order]) -> Order:
        """Choose one of the legal orders."""


class Intender(Protocol):
    """A policy in Python that leaves the orders to the scripted commander's staff."""

    def intend(self, view: View) -> Intent | None:
        """Say what is wanted of the phase that is beginning."""


type Commander = Callable[[Any], None]
type Decide = Callable[[View, Sequence[Order]], Order]
type Policy = str | Decider | Intender | Decide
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
            if policy not in commanders and not (budget_of(policy) and scenario.setup.foresight):
                raise CampaignError(unknown("policy", policy, policy_names(scenario)))
        elif isinstance(policy, type) or not callable(getattr(policy, "intend", decide_of(policy))):
            raise CampaignError(
                f"the policy for {side} must be a name, or an object with"
                f" decide(view, orders) or intend(view), not {policy!r}"
            )
        policies[side] = policy
    return policies


def commanders_of(scripted: Commander, random: Commander) -> Mapping[str, Commander]:
    """The usual built-in policies of a ruleset whose scripted commander heeds `boldness`."""
    return MappingProxyType({**dict.fromkeys(("scripted", *STYLES), scripted), "random": random})


def policy_names(scenario: Scenario) -> list[str]:
    """Those of the built-in policies, the default first."""
    return [*scenario.ruleset.commanders, *[SEARCH] * bool(scenario.setup.foresight)]


def budget_of(policy: Policy) -> int:
    """The playouts a decision of a policy such as "search" or "search:200", and 0 of any other."""
    if not isinstance(policy, str) or not policy.startswith(SEARCH):
        return 0
    name, colon, count = policy.partition(":")
    if name != SEARCH:
        return 0
    try:
        return _PLAYOUTS.check(count) if colon else _PLAYOUTS.default
    except CampaignError as error:
        raise CampaignError(f'the playouts of "{policy}" {error}') from None


def decide_of(policy: Any) -> Any:
    """The function that takes an order-level policy's decisions."""
    return getattr(policy, "decide", policy)
