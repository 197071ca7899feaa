"""One game, told date by date."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

from campaign.engine.events import Event, side_name
from campaign.engine.result import DRAW, Result
from campaign.engine.scenario import Scenario


def chronicle(result: Result, everything: bool = False) -> Iterator[str]:
    """Plain lines, with the outcome last. Routine events are counted, unless `everything`."""
    yield f"{result.scenario.title}: seed {result.seed}, run {result.run}"
    yield ""
    for date, events in itertools.groupby(result.events, lambda event: event.date):
        told = [it for it in events if it.kind != "weather" or has_weather(result.scenario)]
        yield from _tell_date(result.scenario.setup.date_format.format(date), told, everything)
    yield ""
    yield outcome(result)


def has_weather(scenario: Scenario) -> bool:
    """Whether it has more than one condition, so that the weather is worth telling."""
    return len(scenario.setup.orders.names.words.get("condition", ())) > 1


def outcome(result: Result) -> str:
    """Who won, and how."""
    measure, names = result.scenario.ruleset.endings
    if result.winner == DRAW:
        return "The campaign is a draw."
    winners = " and ".join(side_name(side) for side in result.winner.split("+"))
    return f"Winner: {winners} ({names[int(result.measures[measure])]})."


def _tell_date(date: str, events: list[Event], everything: bool) -> Iterator[str]:
    weather = [str(getattr(event, "condition", "")) for event in events if event.kind == "weather"]
    events = [event for event in events if event.kind != "weather"]
    heading = ", ".join([date, *weather])
    told = [event for event in events if everything or not event.routine]
    counts = [] if everything else list(_count(e for e in events if e.routine and e.kind != "turn"))
    yield heading
    yield from (f"    {line}" for line in counts)
    for time, group in itertools.groupby(told, lambda event: event.time):
        for number, event in enumerate(group):
            yield f"    {time if number == 0 else '':<8} {event}" if time else f"    {event}"


def _count(events: Iterable[Event]) -> Iterator[str]:
    by_side: dict[str, Counter[str]] = {}
    for event in events:
        by_side.setdefault(getattr(event, "side", ""), Counter())[event.routine] += 1
    for side, counts in by_side.items():
        tally = ", ".join(f"{count} {words}" for words, count in counts.items())
        yield f"{side_name(side)}: {tally}" if side else tally
