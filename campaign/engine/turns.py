"""Rules that every referee needs, made to measure: each is given the ruleset's own rules."""

from collections.abc import Callable
from typing import Any

from campaign.engine.dice import pick
from campaign.engine.kernels import Function, rule
from campaign.engine.position import Position, Slot, present_slot
from campaign.engine.setup import NEVER


def scheduler(is_played: Callable[[Any, Slot, int], bool]) -> Callable[[Any, int], None]:
    """A rule that sets the present clock to its next phase that is played, up to a last day."""

    def schedule(position: Position, last_day: int) -> None:
        now, slots, clock = position.now, len(position.sequence), present_slot(position).clock
        day, index = now.day, now.tick - now.day * slots
        position.due[clock] = NEVER
        while not now.over:
            index += 1
            if index == slots:
                day, index = day + 1, 0
            if day > last_day:
                return
            slot = position.sequence[index]
            if slot.clock == clock and is_played(position, slot, day):
                position.due[clock] = day * slots + index
                return

    return _named_after(is_played, schedule)


def random_commander(
    list_orders: Callable[[Any], None], apply_order: Callable[[Any, int, int, int, int], int]
) -> Callable[[Any], None]:
    """A rule that takes any one of the legal orders, until another side must decide."""

    def command(position: Position) -> None:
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

    return _named_after(list_orders, command)


def _named_after(given: Any, function: Function) -> Function:
    """Compiled code is linked by name, so each ruleset's copy needs a name of its own."""
    function.__qualname__ += "_" + given.function.__module__.replace(".", "_")
    return rule(function)
