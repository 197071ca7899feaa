"""The orders that hex-and-counter games share."""

import attrs

from campaign.engine.codes import HexLabel, UnitId, code
from campaign.engine.kernels import rule
from campaign.engine.orders import Order, offer
from campaign.engine.position import Position
from campaign.rules.pieces import Unit


@attrs.frozen
class UnitOrder(Order):
    unit: UnitId


@attrs.frozen
class Select(UnitOrder):
    """List this unit's moves next. `Done` then leaves it where it is."""

    kind = "select"


@attrs.frozen
class Move(UnitOrder):
    """Put a unit in a hex: by a move, a retreat or whatever else the phase has."""

    kind = "move"
    to: HexLabel


@attrs.frozen
class Rebuild(UnitOrder):
    """Spend replacement points on an eliminated unit."""

    kind = "rebuild"


@attrs.frozen
class Commit(UnitOrder):
    """Add a unit to the bombardment or attack that is being made up."""

    kind = "commit"


@attrs.frozen
class Resolve(Order):
    """Roll the die for it."""

    kind = "resolve"


SELECT = code(Select)
MOVE = code(Move)
REBUILD = code(Rebuild)
COMMIT = code(Commit)
RESOLVE = code(Resolve)


@rule
def offer_for(
    position: Position, refusal: int, kind: int, unit: Unit, b: int = 0, c: int = 0
) -> None:
    """List an order for a unit, unless its check refused it."""
    offer(position, refusal, kind, unit.id, b, c)
