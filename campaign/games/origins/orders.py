"""The orders of Origins, and why one can be refused."""

from typing import Annotated

import attrs

from campaign.engine.codes import SideName, code
from campaign.engine.orders import DONE as DONE
from campaign.engine.orders import Done as Done
from campaign.engine.orders import Order
from campaign.engine.records import Code

AreaName = Annotated[str, "area"]
BoardName = Annotated[str, "board"]


@attrs.frozen
class Transfer(Order):
    """Take some of this year's allocation on the other board to this one instead."""

    kind = "transfer"
    to: BoardName
    factors: int = 1


@attrs.frozen
class DeclareWar(Order):
    """Japan goes to war with China, before placing any factor."""

    kind = "declare_war"


@attrs.frozen
class Place(Order):
    """Send factors from home to an area. Those not sent stay at home."""

    kind = "place"
    area: AreaName
    factors: int = 1


@attrs.frozen
class Attack(Order):
    """Attack one power's factors in an area, with all of one's own in `origin`."""

    kind = "attack"
    area: AreaName
    defender: SideName
    origin: AreaName


@attrs.frozen
class WageWar(Order):
    """Roll on the war table for each Chinese city that has not fallen."""

    kind = "wage_war"


@attrs.frozen
class Share(Order):
    """Agree to share Control of an area, if the other power there does too."""

    kind = "share"
    area: AreaName


TRANSFER = code(Transfer)
DECLARE_WAR = code(DeclareWar)
PLACE = code(Place)
ATTACK = code(Attack)
WAGE_WAR = code(WageWar)
SHARE = code(Share)


class Refusal(Code):
    WRONG_PHASE = 1
    OTHER_BOARD = 2
    TOO_FEW = 3
    NO_INTEREST = 4
    CONTROLLED = 5
    AT_WAR = 6
    NO_TRANSFER = 7
    NO_WAR = 8
    NO_DEFENDER = 9
    HAS_ATTACKED = 10
    UNDERSTANDING = 11
    TOO_WEAK = 12
    NO_PASSAGE = 13
    LOCAL_ATTACK = 14
    NO_SHARING = 15
    NOT_HOME = 16


REASONS: dict[int, str] = {
    Refusal.WRONG_PHASE: "this order has no place in this phase",
    Refusal.OTHER_BOARD: "that area is on the other board",
    Refusal.TOO_FEW: "the power has not so many factors at home",
    Refusal.NO_INTEREST: "factors go abroad only where the power has an objective",
    Refusal.CONTROLLED: "an area under Control is closed to others, and to attacks",
    Refusal.AT_WAR: "China may place nothing in Japan once they are at war",
    Refusal.NO_TRANSFER: "that is more than may be transferred, or goes against a transfer made",
    Refusal.NO_WAR: "Japan may declare war once, from 1937, before it places any factor",
    Refusal.NO_DEFENDER: "that is not another power with factors there",
    Refusal.HAS_ATTACKED: "factors attack once a year, and a power once in each area",
    Refusal.UNDERSTANDING: "the defender's Understanding protects it outside the attacker's home",
    Refusal.TOO_WEAK: "the odds are worse than the table's worst",
    Refusal.NO_PASSAGE: "an attack crosses only between a power's two homes, while they are linked",
    Refusal.LOCAL_ATTACK: "an attack may cross boards only if none is legal on the spot",
    Refusal.NO_SHARING: "Control is shared by the only two powers there, if each could claim it",
    Refusal.NOT_HOME: "factors arrive only at a power's home, which holds at most 10,000",
}
