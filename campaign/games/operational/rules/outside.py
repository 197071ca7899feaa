"""What a host feeds in."""

from campaign.engine.events import log
from campaign.engine.inputs import DELIVER_SUPPLY, REINFORCE
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.position import present_slot
from campaign.games.operational.pieces import Phase, Position
from campaign.games.operational.refusals import Refusal
from campaign.games.operational.rules.phases import has_weather
from campaign.games.operational.rules.replacements import send_in
from campaign.games.operational.rules.supply import supplies
from campaign.rules.pieces import Pile
from campaign.rules.weather import force_weather


@rule
def feed(position: Position, kind: int, a: int, b: int, _c: int, now: int) -> int:
    """A reinforcement becomes ready. Supply waits for a held port, and for a free counter."""
    if kind == REINFORCE:
        unit = position.units[a]
        if unit.pile not in (Pile.AWAITED, Pile.ELIMINATED) or unit.substitute:
            return Refusal.IN_PLAY
    elif kind == DELIVER_SUPPLY and len(supplies(position, a)) == 0:
        return Refusal.NO_SUPPLY_UNITS
    if now:
        log(position, kind, a, b)
        if kind == REINFORCE:
            send_in(position, position.units[a])
        elif kind == DELIVER_SUPPLY:
            position.sides[a].deliveries += b
        else:
            begun = present_slot(position).phase != Phase.WEATHER
            force_weather(position, a, b, begun and has_weather(position, position.now.day))
    return ALLOWED
