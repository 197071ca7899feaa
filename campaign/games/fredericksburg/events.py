"""The events that are Fredericksburg's own."""

from typing import Annotated

import attrs

from campaign.engine.codes import HexLabel, SideName, UnitId, code
from campaign.engine.events import Event


@attrs.frozen
class BattleAnnounced(Event):
    kind = "battle"
    side: SideName
    number: int

    def __str__(self) -> str:
        return f"The {self.side.title()} commander opens battle {self.number}"


@attrs.frozen
class FortBuilt(Event):
    kind, routine = "fort_built", "fortified"
    side: SideName
    hex: HexLabel

    def __str__(self) -> str:
        return f"A fort is built in {self.hex}"


@attrs.frozen
class FortRemoved(Event):
    kind, routine = "fort_removed", "fort(s) levelled"
    hex: HexLabel

    def __str__(self) -> str:
        return f"The fort in {self.hex} is gone"


@attrs.frozen
class Emplaced(Event):
    kind = "emplaced"
    unit: UnitId
    side: SideName
    hex: HexLabel

    def __str__(self) -> str:
        return f"{self.unit} is in place at {self.hex}"


@attrs.frozen
class Hidden(Event):
    kind, routine = "hidden", "hid"
    unit: UnitId
    side: SideName

    def __str__(self) -> str:
        return f"{self.unit} joins the hidden stack"


@attrs.frozen
class Revealed(Event):
    kind, routine = "revealed", "revealed"
    unit: UnitId
    side: SideName

    def __str__(self) -> str:
        return f"{self.unit} leaves the hidden stack"


@attrs.frozen
class Bombardment(Event):
    kind = "bombardment"
    side: SideName
    hex: HexLabel
    factors: int
    needed: int
    """The highest roll that disrupts."""
    die: int

    def __str__(self) -> str:
        outcome = "a hit" if self.die <= self.needed else "no effect"
        return (
            f"{self.side.title()} guns fire on {self.hex}: {self.factors} factors"
            f" need {self.needed} or less, roll {self.die}: {outcome}"
        )


@attrs.frozen
class VictoryCount(Event):
    kind = "victory_count"
    union: int
    confederate: int
    level: Annotated[str, "level"]

    def __str__(self) -> str:
        return f"Victory points: Union {self.union}, Confederate {self.confederate} ({self.level})"


BATTLE_ANNOUNCED = code(BattleAnnounced)
FORT_BUILT = code(FortBuilt)
FORT_REMOVED = code(FortRemoved)
EMPLACED = code(Emplaced)
HIDDEN = code(Hidden)
REVEALED = code(Revealed)
BOMBARDMENT = code(Bombardment)
VICTORY_COUNT = code(VictoryCount)
