"""The orders of an operational game."""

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
class Land(UnitOrder):
    """Bring a unit that is ready, or at sea, on by way of a port, and move it."""

    kind = "land"
    port: HexLabel
    to: HexLabel


@attrs.frozen
class Embark(UnitOrder):
    """Put a unit in a port out to sea, on the first of its side's lanes from there."""

    kind = "embark"


@attrs.frozen
class EmbarkOn(UnitOrder):
    """The same, on a lane such as "lane 2": they count from 1, as the scenario lists them."""

    kind = "embark_on"
    lane: Annotated[str, "lane"]


@attrs.frozen
class Escort(UnitOrder):
    """Take a unit further, with a leader in its hex."""

    kind = "escort"
    to: HexLabel


@attrs.frozen
class Destroy(UnitOrder):
    """Destroy one's own supply unit."""

    kind = "destroy"


@attrs.frozen
class Combine(UnitOrder):
    """Swap units in a hex for this substitute."""

    kind = "combine"
    at: HexLabel


@attrs.frozen
class Split(UnitOrder):
    """Swap a substitute back for the units that it replaced."""

    kind = "split"


@attrs.frozen
class Engage(UnitOrder):
    """Add an enemy unit to the battle that is being made up."""

    kind = "engage"


@attrs.frozen
class Seize(UnitOrder):
    """Take an escorted supply unit, as this unit's attack."""

    kind = "seize"
    supply: UnitId


@attrs.frozen
class Lose(UnitOrder):
    """Give up a unit towards the losses of an exchange."""

    kind = "lose"


@attrs.frozen
class Deploy(UnitOrder):
    """Set a unit up in its side's areas, or raise a partisan in its type's."""

    kind = "deploy"
    to: HexLabel


@attrs.frozen
class Buy(UnitOrder):
    """Pay for a unit in reserve, to set it up now."""

    kind = "buy"


@attrs.frozen
class Requisition(UnitOrder):
    """Pay for a unit in reserve, to come as a reinforcement."""

    kind = "requisition"


@attrs.frozen
class Entrain(UnitOrder):
    """Take a unit along the roads by rail, as its move."""

    kind = "entrain"
    to: HexLabel


@attrs.frozen
class Load(UnitOrder):
    """Put a unit aboard a carrier in its hex, or aboard any carrier as it is set up."""

    kind = "load"
    carrier: UnitId


@attrs.frozen
class Unload(UnitOrder):
    """Put a unit down in its carrier's hex, as its move."""

    kind = "unload"


@attrs.frozen
class Scan(UnitOrder):
    """Look for hidden units round a hex, from orbit."""

    kind = "scan"
    at: HexLabel


@attrs.frozen
class Strike(UnitOrder):
    """Fire a missile at a hex, as this unit's attack."""

    kind = "strike"
    at: HexLabel


@attrs.frozen
class Revolt(Order):
    """Turn on the ally that the scenario names."""

    kind = "revolt"


DEPLOY = code(Deploy)
BUY = code(Buy)
REQUISITION = code(Requisition)
ENTRAIN = code(Entrain)
LOAD = code(Load)
UNLOAD = code(Unload)
SCAN = code(Scan)
STRIKE = code(Strike)
REVOLT = code(Revolt)
LAND = code(Land)
EMBARK = code(Embark)
EMBARK_ON = code(EmbarkOn)
ESCORT = code(Escort)
DESTROY = code(Destroy)
COMBINE = code(Combine)
SPLIT = code(Split)
ENGAGE = code(Engage)
SEIZE = code(Seize)
LOSE = code(Lose)
