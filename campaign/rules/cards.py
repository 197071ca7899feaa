"""Playing tactical cards before a combat roll."""

from typing import Annotated

import attrs

from campaign.engine.codes import SideName, code
from campaign.engine.dice import Stream, roll
from campaign.engine.events import Event, log, side_name
from campaign.engine.kernels import rule
from campaign.rules.combat import CombatPosition


@attrs.frozen
class CardsPlayed(Event):
    kind = "cards"
    side: SideName
    attacker: Annotated[str, "card"]
    defender: Annotated[str, "card"]
    edge: int
    """The pips by which they favour the attacker."""

    def __str__(self) -> str:
        return f"{side_name(self.side)} cards: {self.attacker} meets {self.defender}, {self.edge:+}"


CARDS_PLAYED = code(CardsPlayed)


@rule
def play_cards(position: CombatPosition, side: int, subject: int) -> int:
    """The attacker's edge. The cards have a draw of their own, so they leave the die as it was."""
    if len(position.clashes) == 0:
        return 0
    clash = position.clashes[roll(position, Stream.COMBAT, subject, 1, len(position.clashes)) - 1]
    log(position, CARDS_PLAYED, side, clash.attacker, clash.defender, clash.edge)
    return clash.edge
