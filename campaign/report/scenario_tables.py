"""Scenarios in a terminal: a list of them, and all that a user may ask about one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rich.console import RenderableType

from campaign.engine.policies import policy_names
from campaign.engine.ruleset import Counter
from campaign.engine.scenario import Scenario
from campaign.report.terminal import Terminal, facts, table


def show_list(terminal: Terminal, scenarios: Iterable[Scenario]) -> None:
    rows = ([s.name, s.title, ", ".join(s.sides)] for s in scenarios)
    terminal.print(table(["Scenario", "Title", "Sides"], rows))


def show_scenario(terminal: Terminal, scenario: Scenario) -> None:
    terminal.show(scenario.title, _blocks(scenario))


def _blocks(scenario: Scenario) -> Iterator[RenderableType]:
    ruleset = scenario.ruleset
    yield from (" ".join(part.split()) for part in scenario.description.split("\n\n"))
    yield facts(_outline(scenario))
    options = ([name, str(o.default), o.allowed, o.help] for name, o in ruleset.options.items())
    yield table(["Option", "Default", "Values", "Meaning"], options)
    yield table(["Measure", "Meaning"], scenario.measures.items())
    sources = ([name, s.provenance, s.note] for name, s in ruleset.sources.items())
    yield table(["Table", "Provenance", "Note"], sources)
    counters = ruleset.counters(scenario.options)
    for side in scenario.sides:
        if own := [counter for counter in counters if counter.side == side]:
            defends = any(it.defence not in (None, it.strength) for it in own)
            heading = f"Units (strength-{'[defence-]' * defends}movement)"
            yield table([f"Forces: {side}", heading], _order_of_battle(own))


def _outline(scenario: Scenario) -> dict[str, str]:
    first, last = scenario.ruleset.dates
    default, *others = policy_names(scenario)
    return {
        "Dates": f"{first} to {last} ({(last - first).days + 1} days)",
        "Sides": ", ".join(scenario.sides),
        "Policies": ", ".join([f"{default} (default)", *others]),
    }


def _order_of_battle(counters: Sequence[Counter]) -> Iterator[tuple[str, str]]:
    """A row for each unit that others report to, indented under its own superior."""
    under: dict[str | None, list[Counter]] = defaultdict(list)
    for counter in counters:
        under[counter.parent].append(counter)

    def rows(superior: str | None, depth: int) -> Iterator[tuple[str, str]]:
        for leader in (unit for unit in under[superior] if unit.id in under):
            name = f"{leader.id} ({leader.title})" if leader.title and depth > 1 else leader.id
            yield "  " * depth + name, _units(u for u in under[leader.id] if u.id not in under)
            yield from rows(leader.id, depth + 1)

    yield from rows(None, 0)
    if loose := _units(unit for unit in under[None] if unit.id not in under):
        yield "(unattached)" if len(under) > 1 else "all", loose


def _units(counters: Iterable[Counter]) -> str:
    """As in "infantry: Hancock 5-4, Howard 5-4; cavalry: Bayard 3-6"."""
    kinds: dict[str, list[Counter]] = defaultdict(list)
    for counter in counters:
        kind = "substitutes" if counter.substitute else counter.kind
        kinds[kind].append(counter)
    return "; ".join(f"{kind}: {', '.join(_series(units))}" for kind, units in kinds.items())


def _series(counters: Iterable[Counter]) -> Iterator[str]:
    """Counters that differ only in a running number are one entry: "Tank 1 to 8 (5-4)"."""
    for _, alike in groupby(enumerate(counters), lambda it: _run(*it)):
        first, *rest = (counter for _, counter in alike)
        if len(rest) > 1:
            yield f"{first.id} to {rest[-1].id.rpartition(' ')[2]} ({factors(first)})"
        else:
            yield from (f"{counter.id} {factors(counter)}" for counter in (first, *rest))


def _run(place: int, counter: Counter) -> object:
    stem, _, number = counter.id.rpartition(" ")
    return (stem, int(number) - place, factors(counter)) if stem and number.isdecimal() else place


def factors(counter: Counter) -> str:
    """Strength and movement, with the defence between them if it is not the strength."""
    defence = [] if counter.defence in (None, counter.strength) else [counter.defence]
    return "-".join(map(str, [counter.strength, *defence, counter.movement]))
