"""Policies that are set against one another, each under a name."""

import itertools
from collections.abc import Iterable, Mapping, Set

from campaign.engine.errors import CampaignError
from campaign.engine.models import PYTHON
from campaign.engine.policies import Policy, check_policies
from campaign.engine.scenario import Scenario
from campaign.study.plan import policy_name

type Entrants = Iterable[Policy] | Mapping[str, Policy]
MOST_ENTRANTS = 16


def check_entrants(scenario: Scenario, given: Entrants, argument: str) -> dict[str, Policy]:
    """Two or more policies by name. In a list, a user's goes by its class or function."""
    if isinstance(given, str | bytes | Set) or not isinstance(given, Iterable):
        raise CampaignError(
            f"{argument} must be a list of policies, or map names to policies, not {given!r}"
        )
    entries = given.items() if isinstance(given, Mapping) else ((_name(it), it) for it in given)
    named: dict[str, Policy] = {}
    for name, policy in itertools.islice(entries, MOST_ENTRANTS + 1):
        if not isinstance(name, str) or not name.strip():
            raise CampaignError(f"{argument}: a name must be text, and not blank")
        try:
            check_policies(scenario, {scenario.sides[0]: policy})
        except CampaignError as error:
            cause = str(error).replace(f"for {scenario.sides[0]} ", f'"{name}" ', 1)
            raise CampaignError(f"{argument}: {cause}") from None
        if name in named:
            advice = "" if isinstance(policy, str) else "; pass a mapping, with a name for each"
            raise CampaignError(f'{argument}: "{name}" is given twice{advice}')
        named[name] = policy
    if not 2 <= len(named) <= MOST_ENTRANTS:
        count = "more" if len(named) > MOST_ENTRANTS else len(named)
        raise CampaignError(f"{argument}: give from 2 to {MOST_ENTRANTS}, not {count}")
    return named


def _name(policy: Policy) -> str:
    return policy_name(policy).removeprefix(PYTHON).removesuffix("(...)")
