"""The events that hex-and-counter games share."""

from typing import Annotated, ClassVar

import attrs

from campaign.engine.codes import HexLabel, SideName, UnitId, code
from campaign.engine.events import Event, side_name
from campaign.engine.records import Code

Place = Annotated[str, "place"]
"""A hex's label, or a pile's name."""
Odds = Annotated[str, "odds"]
Outcome = Annotated[str, "result"]
_FAILURE = "supply failure"


class Cause(Code):
    """Why a unit was lost."""

    COMBAT = 1
    NO_RETREAT = 2
    OVERRUN = 3
    ISOLATION = 4
    SUPPLY = 5
    OFF_BOARD = 6
    RUINED_CORPS = 7
    NO_HEADQUARTERS = 8
    NO_UNITS = 9
    AT_SEA = 10
    NO_ATTACK = 11


@attrs.frozen
class Weather(Event):
    kind = "weather"
    condition: Annotated[str, "condition"]

    def __str__(self) -> str:
        return f"Weather: {self.condition}"


@attrs.frozen
class Relocation(Event):
    """A counter changes place. No counter does so without one of these."""

    verb: ClassVar[str]
    unit: UnitId
    side: SideName
    origin: Place
    to: Place

    def __str__(self) -> str:
        return f"{self.unit} {self.verb.format(origin=_named(self.origin), to=_named(self.to))}"


def _named(place: str) -> str:
    return f"the {place} pile" if place.islower() and not place[-1].isdigit() else place


@attrs.frozen
class Appeared(Relocation):
    kind, verb, routine = "appear", "joins {to}", "joined"


@attrs.frozen
class Arrived(Relocation):
    kind, verb, routine = "arrive", "arrives at {to}", "arrived"


@attrs.frozen
class Deployed(Relocation):
    kind, verb, routine = "deploy", "deploys from {origin} to {to}", "deployed"


@attrs.frozen
class Moved(Relocation):
    kind, verb, routine = "move", "moves from {origin} to {to}", "moved"


@attrs.frozen
class Exited(Relocation):
    kind, verb = "exit", "leaves the board for {to}"


@attrs.frozen
class Pushed(Relocation):
    kind, verb, routine = "push", "is pushed aside from {origin} to {to}", "pushed aside"


@attrs.frozen
class Retreated(Relocation):
    kind, verb, routine = "retreat", "retreats from {origin} to {to}", "retreated"


@attrs.frozen
class Advanced(Relocation):
    kind, verb, routine = "advance", "advances into {to}", "advanced"


@attrs.frozen
class Substituted(Relocation):
    kind, verb, routine = "substitute", "is exchanged from {origin} to {to}", "exchanged"


@attrs.frozen
class Returned(Relocation):
    kind, verb, routine = "return", "returns from {origin} to {to}", "returned"


@attrs.frozen
class Loss(Relocation):
    cause: Annotated[str, "cause"]

    def __str__(self) -> str:
        return f"{Relocation.__str__(self)} ({self.cause.replace('_', ' ')})"

    def spot(self) -> tuple[str, str] | None:
        return (_FAILURE, self.origin) if self.cause in ("supply", "isolation") else None


@attrs.frozen
class Eliminated(Loss):
    kind, verb = "eliminated", "is eliminated in {origin}"


@attrs.frozen
class Wrecked(Loss):
    kind, verb = "wrecked", "is wrecked in {origin}"


@attrs.frozen
class Combat(Event):
    kind = "combat"
    side: SideName
    hex: HexLabel
    attack: int
    defence: int
    odds: Odds
    """The column used, after any shift."""
    die: int
    result: Outcome

    def __str__(self) -> str:
        return (
            f"{side_name(self.side)} attack on {self.hex}: {self.attack} to {self.defence},"
            f" on the {self.odds} column, rolls {self.die}: {self.result}"
        )

    def spot(self) -> tuple[str, str]:
        return "fighting", self.hex


@attrs.frozen
class Fitness(Event):
    """The supply model changes the share of its strength that a unit fights with."""

    kind, routine = "fitness", "changed in fitness"
    unit: UnitId
    side: SideName
    percent: int

    def __str__(self) -> str:
        return f"{self.unit} now fights at {self.percent}%"


@attrs.frozen
class Supply(Event):
    """A unit's line of supply is cut or restored. What follows from that is the supply rule's."""

    kind, routine = "supply", "lost or regained a line of supply"
    unit: UnitId
    side: SideName
    supplied: bool = attrs.field(converter=bool)

    def __str__(self) -> str:
        return f"{self.unit} {'regains' if self.supplied else 'loses'} its line of supply"


@attrs.frozen
class Disrupted(Event):
    kind, routine = "disrupted", "disrupted"
    unit: UnitId
    side: SideName

    def __str__(self) -> str:
        return f"{self.unit} is disrupted"


@attrs.frozen
class Rallied(Event):
    kind, routine = "rally", "rallied"
    unit: UnitId
    side: SideName

    def __str__(self) -> str:
        return f"{self.unit} rallies"


WEATHER = code(Weather)
APPEARED = code(Appeared)
ARRIVED = code(Arrived)
DEPLOYED = code(Deployed)
MOVED = code(Moved)
EXITED = code(Exited)
PUSHED = code(Pushed)
RETREATED = code(Retreated)
ADVANCED = code(Advanced)
SUBSTITUTED = code(Substituted)
RETURNED = code(Returned)
ELIMINATED = code(Eliminated)
WRECKED = code(Wrecked)
COMBAT = code(Combat)
DISRUPTED = code(Disrupted)
RALLIED = code(Rallied)
FITNESS = code(Fitness)
SUPPLY = code(Supply)
