"""What a host can feed into a game. Each waits for the next phase, and is then logged."""

import datetime
from typing import Annotated

import attrs

from campaign.engine.codes import SideName, UnitId, code
from campaign.engine.events import Event, side_name


@attrs.frozen(kw_only=True)
class Input(Event):
    """It has at most three fields, and is dated when it takes effect."""

    date: datetime.date = datetime.date.min


@attrs.frozen
class DeliverSupply(Input):
    kind = "supply_delivered"
    side: SideName
    amount: int = 1

    def __str__(self) -> str:
        return f"{side_name(self.side)} is sent {self.amount} supply from outside"


@attrs.frozen
class Reinforce(Input):
    """Bring in a unit that has not yet arrived, or has been eliminated."""

    kind = "reinforced"
    unit: UnitId

    def __str__(self) -> str:
        return f"{self.unit} is sent from outside"


@attrs.frozen
class SetWeather(Input):
    kind = "weather_set"
    condition: Annotated[str, "condition"]
    days: int = 1

    def __str__(self) -> str:
        return f"The weather is set to {self.condition} for {self.days} day(s)"


DELIVER_SUPPLY = code(DeliverSupply)
REINFORCE = code(Reinforce)
