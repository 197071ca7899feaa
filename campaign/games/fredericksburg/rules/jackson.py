"""Jackson's hidden stack. Its units stay in his hex, where the Union cannot see them."""

from campaign.engine.events import log
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.games.fredericksburg.events import HIDDEN, REVEALED
from campaign.games.fredericksburg.pieces import Gift, Hex, Position, Stage, Unit
from campaign.games.fredericksburg.refusals import Refusal
from campaign.rules.pieces import Pile, stack
from campaign.rules.placement import forget_reach


@rule
def why_not_hide(position: Position, unit: Unit) -> int:
    """Units stacked with Jackson at the end of movement may hide."""
    if unit.pile == Pile.BOARD and not unit.hidden and unit.gift != Gift.HIDES_STACK:
        for other in stack(position, position.hexes[unit.hex]):
            if other.gift == Gift.HIDES_STACK:
                return ALLOWED
    return Refusal.NOT_WITH_JACKSON


@rule
def hide(position: Position, unit: Unit) -> int:
    refusal = why_not_hide(position, unit)
    if refusal:
        return refusal
    position.cursor.stage = Stage.HIDING
    unit.hidden = True
    log(position, HIDDEN, unit.id, unit.side)
    return ALLOWED


@rule
def why_not_reveal(position: Position, unit: Unit) -> int:
    """They may return at the start of a movement phase, before any unit has moved."""
    if position.cursor.stage != Stage.OPENING:
        return Refusal.WRONG_PHASE
    return ALLOWED if unit.hidden else Refusal.NOT_HIDDEN


@rule
def reveal(position: Position, unit: Unit) -> int:
    refusal = why_not_reveal(position, unit)
    if refusal:
        return refusal
    _show(position, unit)
    return ALLOWED


@rule
def reveal_stack(position: Position, hex_: Hex) -> None:
    """All must return when the stack attacks or is attacked."""
    for unit in stack(position, hex_):
        if unit.hidden:
            _show(position, unit)


@rule
def _show(position: Position, unit: Unit) -> None:
    unit.hidden = False
    forget_reach(position)
    log(position, REVEALED, unit.id, unit.side)


@rule
def travels_with(leader: Unit, unit: Unit) -> bool:
    """Whether a unit in the leader's hex shares the leader's move, as the leader itself does."""
    return unit.id == leader.id or (unit.hidden and leader.gift == Gift.HIDES_STACK)
