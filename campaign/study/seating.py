"""Who sits where in a ladder's games."""

import itertools
from collections.abc import Iterable, Mapping, Sequence

import attrs

from campaign.engine.errors import CampaignError
from campaign.engine.policies import Policy
from campaign.engine.ruleset import Partnered, Seated
from campaign.engine.scenario import Scenario
from campaign.study.entrants import Entrants, check_entrants

type Lineup = tuple[str, ...]
"""The name of the policy in each seat."""


def seats_of(scenario: Scenario) -> Mapping[str, Sequence[str]]:
    """The sides that each player commands. A seat wins if its first side does."""
    ruleset = scenario.ruleset
    if isinstance(ruleset, Seated):
        return ruleset.seats()
    groups = ruleset.partners(scenario.options) if isinstance(ruleset, Partnered) else ()
    teams = {side: group for group in groups for side in group}
    return {team[0]: list(team) for team in (teams.get(side, [side]) for side in scenario.sides)}


def alone(policy: str, seat: int, field: str, seats: int) -> Lineup:
    """One policy in one seat, and another in all the rest."""
    return tuple(policy if number == seat else field for number in range(seats))


def lineups_of(policies: Iterable[str], seats: int) -> list[Lineup]:
    """Each policy takes each seat against a field of each other policy."""
    pairs = itertools.permutations(policies, 2)
    return list(dict.fromkeys(alone(a, seat, b, seats) for a, b in pairs for seat in range(seats)))


@attrs.frozen
class Seating:
    """A ladder's policies by name, its seats, and the line-ups to play."""

    scenario: Scenario
    policies: Mapping[str, Policy]
    seats: Mapping[str, Sequence[str]]
    lineups: Sequence[Lineup]
    typed: bool = False
    """Whether the policies' names are as a command line gave them."""

    @classmethod
    def of(cls, scenario: Scenario, policies: Entrants | None) -> Seating:
        """By default, of the built-in policies that do not search."""
        given = list(scenario.ruleset.commanders) if policies is None else policies
        named, seats = check_entrants(scenario, given, "policies"), seats_of(scenario)
        if len(seats) < 2:
            raise CampaignError(f"all sides of {scenario.name} are allies, so none can be rated")
        return cls(scenario, named, seats, lineups_of(named, len(seats)))

    def policies_in(self, lineup: Lineup) -> dict[str, Policy]:
        """A policy for each side."""
        seated = zip(self.seats.values(), lineup, strict=True)
        return {side: self.policies[name] for sides, name in seated for side in sides}

    def label(self, lineup: Lineup) -> str:
        """As in "bold as union against scripted"."""
        seat = min(range(len(lineup)), key=lambda number: lineup.count(lineup[number]))
        return f"{lineup[seat]} as {list(self.seats)[seat]} against {lineup[seat - 1]}"
