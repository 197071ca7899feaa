"""The orders of Fredericksburg."""

from typing import Annotated

import attrs

from campaign.engine.codes import HexLabel, UnitId, code
from campaign.engine.orders import DONE as DONE
from campaign.engine.orders import Done as Done
from campaign.engine.orders import Order
from campaign.rules.orders import COMMIT as COMMIT
from campaign.rules.orders import MOVE as MOVE
from campaign.rules.orders import REBUILD as REBUILD
from campaign.rules.orders import RESOLVE as RESOLVE
from campaign.rules.orders import SELECT as SELECT
from campaign.rules.orders import Commit as Commit
from campaign.rules.orders import Move as Move
from campaign.rules.orders import Rebuild as Rebuild
from campaign.rules.orders import Resolve as Resolve
from campaign.rules.orders import Select as Select
from campaign.rules.orders import UnitOrder


@attrs.frozen
class Exit(UnitOrder):
    """Move or retreat off the board, by way of a hex on its edge."""

    kind = "exit"
    via: HexLabel
    edge: Annotated[str, "edge"]


@attrs.frozen
class Fortify(UnitOrder):
    kind = "fortify"


@attrs.frozen
class RemoveFort(UnitOrder):
    kind = "remove_fort"


@attrs.frozen
class BreakDown(UnitOrder):
    """Replace a Confederate division with its brigades and headquarters."""

    kind = "break_down"


@attrs.frozen
class FormUp(UnitOrder):
    """Replace a Confederate division's brigades and headquarters with the division."""

    kind = "form_up"


@attrs.frozen
class Hide(UnitOrder):
    """Join Jackson's hidden stack. No more units may move this turn."""

    kind = "hide"


@attrs.frozen
class Reveal(UnitOrder):
    """Leave Jackson's hidden stack, before any unit has moved."""

    kind = "reveal"


@attrs.frozen
class Recover(UnitOrder):
    """Move the wrecked units of this headquarters' formation to the base pile."""

    kind = "recover"


@attrs.frozen
class Announce(Order):
    """Start a battle today."""

    kind = "announce"


@attrs.frozen
class Target(Order):
    """Begin a bombardment of this hex, or an attack on it."""

    kind = "target"
    hex: HexLabel


@attrs.frozen
class Advance(UnitOrder):
    """Move an attacker into the hex that it has emptied."""

    kind = "advance"


@attrs.frozen
class Rejoin(UnitOrder):
    """After a battle, place a corps or division headquarters with one of its units."""

    kind = "rejoin"
    host: UnitId


EXIT = code(Exit)
FORTIFY = code(Fortify)
REMOVE_FORT = code(RemoveFort)
BREAK_DOWN = code(BreakDown)
FORM_UP = code(FormUp)
HIDE = code(Hide)
REVEAL = code(Reveal)
RECOVER = code(Recover)
ANNOUNCE = code(Announce)
TARGET = code(Target)
ADVANCE = code(Advance)
REJOIN = code(Rejoin)
