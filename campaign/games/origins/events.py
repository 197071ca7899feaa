"""The events of Origins. An event's `time` is its theater."""

from typing import Annotated

import attrs

from campaign.engine.codes import SideName, code
from campaign.engine.events import Event, side_name
from campaign.engine.inputs import Input
from campaign.games.origins.orders import AreaName, BoardName
from campaign.games.origins.pieces import HALVES
from campaign.rules.events import Odds, Outcome


@attrs.frozen
class Factors(Event):
    """A power's factors in an area go up or down. None do without one of these."""

    side: SideName
    area: AreaName
    factors: int


@attrs.frozen
class Allocated(Factors):
    kind, routine = "allocation", "allocation(s)"

    def __str__(self) -> str:
        return f"{side_name(self.side)} receives {self.factors} in {self.area}"


@attrs.frozen
class AddFactors(Input):
    """A host's gift of factors, at one of a power's homes."""

    kind = "factors_added"
    side: SideName
    area: AreaName
    factors: int

    def __str__(self) -> str:
        return f"{side_name(self.side)} is sent {self.factors} in {self.area} from outside"


@attrs.frozen
class Placed(Factors):
    """They come from `origin`: the home area, or for a transfer the other one."""

    kind, routine = "place", "placement(s)"
    origin: AreaName

    def __str__(self) -> str:
        return f"{side_name(self.side)} sends {self.factors} from {self.origin} to {self.area}"


@attrs.frozen
class Lost(Factors):
    kind, routine = "loss", "loss(es)"

    def __str__(self) -> str:
        return f"{side_name(self.side)} loses {self.factors} in {self.area}"


@attrs.frozen
class Attacked(Event):
    kind = "attack"
    side: SideName
    area: AreaName
    defender: SideName
    origin: AreaName
    attack: int
    defence: int
    odds: Odds
    die: int
    result: Outcome

    def __str__(self) -> str:
        across = f" from {self.origin}" * (self.origin != self.area)
        return (
            f"{side_name(self.side)} attacks {side_name(self.defender)} in {self.area}{across}:"
            f" {self.attack} to {self.defence}, rolls {self.die}: {self.result}"
        )

    def spot(self) -> tuple[str, str]:
        return "fighting", self.area


@attrs.frozen
class Marker(Event):
    side: SideName
    area: AreaName


@attrs.frozen
class UnderstandingGained(Marker):
    kind = "understanding"

    def __str__(self) -> str:
        return f"{side_name(self.side)} reaches an Understanding in {self.area}"


@attrs.frozen
class UnderstandingLost(Marker):
    kind = "understanding_lost"

    def __str__(self) -> str:
        return f"{side_name(self.side)} loses its Understanding in {self.area}"


@attrs.frozen
class ControlGained(Marker):
    kind = "control"
    shared: bool = attrs.field(converter=bool)

    def __str__(self) -> str:
        return f"{side_name(self.side)} {'shares' if self.shared else 'has'} Control of {self.area}"


@attrs.frozen
class WarDeclared(Event):
    kind = "war_declared"
    side: SideName

    def __str__(self) -> str:
        return f"{side_name(self.side)} declares war on China"


@attrs.frozen
class CityRoll(Event):
    kind = "city_roll"
    table: int
    city: Annotated[str, "city"]
    die: int
    fell: bool = attrs.field(converter=bool)

    def __str__(self) -> str:
        outcome = "falls" if self.fell else "holds"
        return f"War table {self.table}, roll {self.die}: {self.city} {outcome}"


def _whole_points(halves: int) -> float:
    return halves / HALVES


@attrs.frozen
class Scored(Event):
    kind = "score"
    board: BoardName
    side: SideName
    points: float = attrs.field(converter=_whole_points)
    wins: bool = attrs.field(converter=bool)

    def __str__(self) -> str:
        wins = " and wins the board" * self.wins
        return f"{side_name(self.side)} scores {self.points:g}{wins}"


@attrs.frozen
class WarInEurope(Event):
    kind = "war_in_europe"

    def __str__(self) -> str:
        return "War breaks out in Europe"


ALLOCATED = code(Allocated)
PLACED = code(Placed)
LOST = code(Lost)
ATTACKED = code(Attacked)
UNDERSTANDING_GAINED = code(UnderstandingGained)
UNDERSTANDING_LOST = code(UnderstandingLost)
CONTROL_GAINED = code(ControlGained)
WAR_DECLARED = code(WarDeclared)
CITY_ROLL = code(CityRoll)
SCORED = code(Scored)
WAR_IN_EUROPE = code(WarInEurope)
