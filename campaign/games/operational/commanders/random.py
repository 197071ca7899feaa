"""The `random` commander: each decision is any one of the legal orders."""

from campaign.engine.kernels import rule
from campaign.engine.turns import random_commander
from campaign.games.operational.pieces import Position
from campaign.games.operational.rules.decisions import apply_order
from campaign.games.operational.rules.listing import list_orders

_command = random_commander(list_orders, apply_order)


@rule
def command_at_random(position: Position) -> None:
    _command(position)
