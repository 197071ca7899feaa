"""A side's view in plain lines."""

from collections.abc import Iterator, Mapping
from typing import Any

from campaign.engine.events import side_name
from campaign.engine.scenario import Scenario
from campaign.engine.view import UnitView, View
from campaign.report.chronicle import has_weather


def describe(scenario: Scenario, view: View) -> Iterator[str]:
    """The date and phase, each side's units by place, and the facts."""
    weather = view.weather if has_weather(scenario) else None
    when = (scenario.setup.date_format.format(view.date), view.time, view.phase, weather)
    yield f"{scenario.title}: {', '.join(filter(None, when))}"
    for side in scenario.sides:
        places: dict[str | None, list[str]] = {}
        for unit in view.units.values():
            if unit.side == side:
                places.setdefault(unit.hex or unit.pile, []).append(_unit(unit))
        if places:
            yield f"{side_name(side)}:"
        yield from (f"  {place}: {', '.join(units)}" for place, units in places.items())
    for name, value in view.facts.items():
        if isinstance(value, Mapping) and any(value.values()):
            yield f"{name}:"
            yield from (f"  {key}: {_plain(inner)}" for key, inner in value.items() if inner)
        else:
            yield f"{name}: {_plain(value)}"


def _unit(unit: UnitView) -> str:
    marks = [mark for mark in ("disrupted", "hidden") if getattr(unit, mark)]
    return f"{unit.id} ({', '.join([str(unit.strength), *marks])})"


def _plain(value: Any) -> str:
    if isinstance(value, Mapping):
        value = tuple(f"{key} {inner}" for key, inner in value.items() if inner)
    if isinstance(value, tuple):
        return ", ".join(map(str, value)) or "none"
    return "none" if value is None else str(value)
