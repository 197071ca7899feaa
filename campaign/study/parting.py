"""The first event at which two variants of one run part."""

import itertools
from collections.abc import Mapping
from typing import Any

import attrs

from campaign.engine.errors import CampaignError, unknown
from campaign.engine.events import Event
from campaign.engine.game import play
from campaign.engine.policies import Policy
from campaign.engine.result import Result
from campaign.engine.scenario import Scenario
from campaign.study.copies import Mould


@attrs.frozen
class Parting:
    """Where two games of the same run first differ. Each pair is in the order of `labels`."""

    run: int
    labels: tuple[str, str]
    index: int
    """How many events the games share before it."""
    events: tuple[Event | None, Event | None]
    """None for a game that had ended."""
    results: tuple[Result, Result] = attrs.field(repr=False)

    def __str__(self) -> str:
        heading = (
            f"Run {self.run} parts after {self.index:,} shared event{'s' * (self.index != 1)}:"
        )
        lines = (f"  {a}: {tell(e)}" for a, e in zip(self.labels, self.events, strict=True))
        return "\n".join([heading, *lines])

    def to_dict(self) -> dict[str, Any]:
        """Plain values for JSON."""
        games = zip(self.labels, self.events, self.results, strict=True)
        return {
            "index": self.index,
            "games": [
                {"variant": label, "event": event and event.to_dict(), "winner": result.winner}
                for label, event, result in games
            ],
        }


def tell(event: Event | None) -> str:
    """An event with its date and time."""
    if event is None:
        return "The game is over."
    when = " ".join(filter(None, [f"{event.date.day} {event.date:%b %Y}", event.time]))
    return f"{when}: {event}"


def first_difference(
    variants: Mapping[str, Scenario],
    a: str | None,
    b: str | None,
    *,
    seed: int,
    run: int,
    policies: Mapping[str, Policy] | None,
) -> Parting | None:
    """Play one run of two variants: by default, the first two. None if they never part."""
    for label in (a, b):
        if label is not None and label not in list(variants):
            raise CampaignError(unknown("variant", label, variants))
    a = a or next(label for label in variants if label != b)
    b = b or next(label for label in variants if label != a)
    mould = Mould(policies)
    first, second = (play(variants[v], seed=seed, run=run, policies=mould.copy()) for v in (a, b))
    for index, events in enumerate(itertools.zip_longest(first.events, second.events)):
        if events[0] != events[1]:
            return Parting(first.run, (a, b), index, events, (first, second))
    if (first.winner, first.measures) != (second.winner, second.measures):
        return Parting(first.run, (a, b), len(first.events), (None, None), (first, second))
    return None
