"""What `balance` is asked, checked before any game is played."""

import numbers
from collections.abc import Sequence

import attrs

from campaign.engine.errors import CampaignError, unknown
from campaign.engine.options import Whole, whole
from campaign.engine.scenario import Scenario
from campaign.study.seating import seats_of
from campaign.study.table import MOST_RUNS
from campaign.study.tuning import Goal

FEWEST_GAMES = 200


@attrs.frozen
class Question:
    """Which value of this option gives this side the goal's win rate?"""

    scenario: Scenario
    option: str
    side: str
    goal: Goal

    @classmethod
    def of(
        cls,
        scenario: Scenario,
        option: str,
        *,
        side: str | None,
        target: float | None,
        tolerance: float,
        between: Sequence[int | str] | None,
        games: int,
    ) -> Question:
        """From a user's arguments. By default the first side is to win its even share."""
        least, most = _range(scenario, option, between)
        side = scenario.sides[0] if side is None else side
        if side not in scenario.sides:
            raise CampaignError(unknown("side", side, scenario.sides))
        even = 1 / max(2, len(seats_of(scenario)))
        goal = Goal(
            target=even if target is None else _share("target", target, 0, 1),
            tolerance=_share("tolerance", tolerance, 0.001, 0.5),
            least=least,
            most=most,
            usual=scenario.options[option],
            games=whole(games, FEWEST_GAMES, MOST_RUNS, "games"),
        )
        return cls(scenario, option, side, goal)


def _range(scenario: Scenario, name: str, between: Sequence[int | str] | None) -> tuple[int, int]:
    options = scenario.ruleset.options
    numeric = {key: option for key, option in options.items() if isinstance(option, Whole)}
    if not numeric:
        raise CampaignError(f"{scenario.name} has no option that takes a range of numbers")
    if not isinstance(name, str) or name not in options:
        raise CampaignError(unknown("option", name, numeric))
    if name not in numeric:
        raise CampaignError(
            f"{name} does not take a range of numbers; compare its values, or balance one of:"
            f" {', '.join(numeric)}"
        )
    if between is None:
        return numeric[name].least, numeric[name].most
    if not isinstance(between, tuple | list) or len(between) != 2:
        raise CampaignError(f"between must be two values, such as (0, 10), not {between!r}")
    least, most = sorted(scenario.vary(**{name: end}).options[name] for end in between)
    if least == most:
        raise CampaignError(f"between must be two different values, not {least} twice")
    return least, most


def _share(name: str, value: object, least: float, most: float) -> float:
    if isinstance(value, numbers.Real) and not isinstance(value, bool):
        if least <= float(value) <= most:
            return float(value)
    raise CampaignError(
        f"{name} must be a number from {least} to {most}, not {value!r}; 0.05 is 5% of the games"
    )
