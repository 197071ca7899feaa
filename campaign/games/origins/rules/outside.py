"""What a host feeds in."""

from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.games.origins.orders import Refusal
from campaign.games.origins.pieces import Position, stake
from campaign.games.origins.rules.factors import receive

_MOST_AT_HOME = 10_000


@rule
def feed(position: Position, kind: int, power: int, area: int, factors: int, now: int) -> int:
    """Factors arrive at one of a power's homes."""
    home = position.areas[area]
    if home.owner != power or stake(position, home, power).factors + factors > _MOST_AT_HOME:
        return Refusal.NOT_HOME
    if now:
        log(position, kind, power, area, factors)
        receive(position, home, power, factors)
    return ALLOWED
