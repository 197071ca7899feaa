"""What a host feeds in."""

from campaign.engine.events import log
from campaign.engine.inputs import DELIVER_SUPPLY, REINFORCE
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.position import present_slot
from campaign.games.fredericksburg.pieces import Gift, Phase, Position
from campaign.games.fredericksburg.refusals import Refusal
from campaign.games.fredericksburg.rules.appearance import to_base
from campaign.rules.events import APPEARED
from campaign.rules.pieces import Pile
from campaign.rules.weather import force_weather


@rule
def feed(position: Position, kind: int, a: int, b: int, _c: int, now: int) -> int:
    """A reinforcement joins its base pile. Each supply saves one unit from a later supply check."""
    if kind == REINFORCE and position.units[a].pile not in (Pile.AWAITED, Pile.ELIMINATED):
        return Refusal.IN_PLAY
    if now:
        log(position, kind, a, b)
        if kind == REINFORCE:
            unit = position.units[a]
            unit.gift = Gift.NONE if unit.pile == Pile.ELIMINATED else unit.gift
            to_base(position, unit, APPEARED)
        elif kind == DELIVER_SUPPLY:
            position.sides[a].deliveries += b
        else:
            force_weather(position, a, b, present_slot(position).phase != Phase.WEATHER)
    return ALLOWED
