"""What the `search` commander judges a position by."""

from typing import Any

from campaign.games.origins.commanders.standings import deficit, prospects

_MANY_POINTS = 5


def gauges(position: Any, power: int) -> tuple[list[float], float]:
    """The prospects of a power and its partner, and how far each is behind, on every board."""
    theaters, partner = position.array("theaters"), int(position.array("powers")["partner"][power])
    readings = [
        position.layout.entry(rule)(position, theater, each) / _MANY_POINTS
        for rule in (prospects, deficit)
        for theater in range(len(theaters))
        for each in (power, partner if partner >= 0 else power)
    ]
    return readings, float(position.array("now")["day"] / (1 + theaters["last_day"].max()))
