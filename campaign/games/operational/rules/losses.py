"""Losing a counter, with whatever it carries."""

from campaign.engine.kernels import rule
from campaign.games.operational.pieces import Berth, Mishap, Position, Role, Unit, kind_of
from campaign.rules.events import APPEARED, ELIMINATED
from campaign.rules.pieces import Pile, army
from campaign.rules.placement import eliminate, forget_reach, to_pile


@rule
def remove(position: Position, unit: Unit, cause: int) -> None:
    """A leader cannot be killed, and a supply counter can be used again."""
    forget_reach(position)
    if unit.role == Role.LEADER:
        to_pile(position, unit, Pile.READY, APPEARED)
    elif unit.role == Role.SUPPLY:
        to_pile(position, unit, Pile.SPARE, ELIMINATED, cause)
    else:
        eliminate(position, unit, cause)
    unit.unseen = False
    if kind_of(position, unit).carries:
        for cargo in army(position, unit.side):
            if cargo.pile == Berth.ABOARD and cargo.carrier == unit.id:
                eliminate(position, cargo, Mishap.CARRIER_LOST)
                cargo.unseen = False
