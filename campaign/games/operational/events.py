"""The events that are an operational game's own."""

from typing import Annotated

import attrs

from campaign.engine.codes import HexLabel, SideName, UnitId, code
from campaign.engine.events import Event, side_name
from campaign.rules.events import Relocation


@attrs.frozen
class TurnBegun(Event):
    kind, routine = "turn", "turn"
    side: SideName
    turn: int

    def __str__(self) -> str:
        return f"Turn {self.turn}: {side_name(self.side)}"


@attrs.frozen
class SupplyShip(Event):
    kind = "supply_ship"
    side: SideName
    turn: int
    outcome: Annotated[str, "fate"]

    def __str__(self) -> str:
        fate = "arrives" if self.outcome == "arrived" else "is sunk"
        return f"The {side_name(self.side)} supply ship for turn {self.turn} {fate}"


@attrs.frozen
class Embarked(Relocation):
    kind, verb, routine = "embark", "puts to sea from {origin}", "embarked"


@attrs.frozen
class Consumed(Relocation):
    kind, verb = "supply_used", "is used up in {origin}"


@attrs.frozen
class Discarded(Relocation):
    kind, verb, routine = "supply_discarded", "is given up in {origin}", "supply given up"


@attrs.frozen
class Captured(Relocation):
    kind, verb = "supply_captured", "is captured in {origin}"

    def spot(self) -> tuple[str, str]:
        return "supply failure", self.origin


@attrs.frozen
class SureResult(Event):
    """A battle settled with no roll."""

    kind = "automatic"
    side: SideName
    hex: HexLabel
    attack: int
    defence: int
    victory: bool = attrs.field(converter=bool)

    def __str__(self) -> str:
        outcome = "an automatic victory" if self.victory else "no attack can be made"
        return f"{side_name(self.side)} at {self.hex}: {self.attack} to {self.defence}, {outcome}"

    def spot(self) -> tuple[str, str]:
        return "fighting", self.hex


@attrs.frozen
class Taken(Event):
    kind = "objective"
    side: SideName
    place: Annotated[str, "objective"]

    def __str__(self) -> str:
        return f"{side_name(self.side)} takes {self.place}"


@attrs.frozen
class Bought(Relocation):
    kind, verb, routine = "buy", "is bought", "bought"


@attrs.frozen
class Entrained(Relocation):
    kind, verb, routine = "rail", "goes by rail from {origin} to {to}", "went by rail"


@attrs.frozen
class Loaded(Relocation):
    kind, verb, routine = "load", "is loaded", "loaded"


@attrs.frozen
class Unloaded(Relocation):
    kind, verb, routine = "unload", "is unloaded in {to}", "unloaded"


@attrs.frozen
class Hid(Event):
    kind, routine = "hidden", "hid"
    unit: UnitId
    side: SideName

    def __str__(self) -> str:
        return f"{self.unit} is unseen"


@attrs.frozen
class Spotted(Event):
    kind = "revealed"
    unit: UnitId
    side: SideName

    def __str__(self) -> str:
        return f"{self.unit} is spotted"


@attrs.frozen
class Scanned(Event):
    kind, routine = "scan", "scanned"
    unit: UnitId
    side: SideName
    hex: HexLabel

    def __str__(self) -> str:
        return f"{self.unit} scans {self.hex}"


@attrs.frozen
class Struck(Event):
    kind = "strike"
    unit: UnitId
    side: SideName
    hex: HexLabel
    intercepted: bool = attrs.field(converter=bool)

    def __str__(self) -> str:
        fate = "is intercepted" if self.intercepted else "gets through"
        return f"{self.unit} fires a missile at {self.hex}, which {fate}"

    def spot(self) -> tuple[str, str]:
        return "fighting", self.hex


@attrs.frozen
class Changed(Event):
    kind = "terrain"
    hex: HexLabel
    terrain: Annotated[str, "terrain"]

    def __str__(self) -> str:
        return f"{self.hex} turns to {self.terrain}"


@attrs.frozen
class Revolted(Event):
    kind = "revolt"
    side: SideName
    against: SideName

    def __str__(self) -> str:
        return f"{side_name(self.side)} rises against {side_name(self.against)}"


BOUGHT = code(Bought)
ENTRAINED = code(Entrained)
LOADED = code(Loaded)
UNLOADED = code(Unloaded)
HID = code(Hid)
SPOTTED = code(Spotted)
SCANNED = code(Scanned)
STRUCK = code(Struck)
CHANGED = code(Changed)
REVOLTED = code(Revolted)
TURN_BEGUN = code(TurnBegun)
SUPPLY_SHIP = code(SupplyShip)
EMBARKED = code(Embarked)
CONSUMED = code(Consumed)
DISCARDED = code(Discarded)
CAPTURED = code(Captured)
SURE_RESULT = code(SureResult)
TAKEN = code(Taken)
