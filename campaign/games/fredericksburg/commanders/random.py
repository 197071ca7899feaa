"""The `random` commander: each decision is any one of the legal orders."""

from campaign.engine.dice import pick
from campaign.engine.kernels import rule
from campaign.games.fredericksburg.pieces import Position
from campaign.games.fredericksburg.rules.decisions import apply_order, list_orders


@rule
def command_at_random(position: Position) -> None:
    now = position.now
    side = now.side
    while now.side == side:
        list_orders(position)
        listed, now.listed = now.listed, 0
        if listed == 0:
            raise RuntimeError("no order is legal")
        order = position.orders[pick(position, listed)]
        if apply_order(position, order.kind, order.a, order.b, order.c):
            raise RuntimeError("an order that was listed as legal was refused")
