"""Rules that every referee needs, made to measure: each is given the ruleset's own rules."""

import functools
from collections.abc import Callable
from typing import Any

from campaign.engine.dice import pick
from campaign.engine.kernels import rule
from campaign.engine.position import Position, Slot, present_slot
from campaign.engine.setup import NEVER, Referee


@functools.cache
def phase_rules(referee: Referee) -> tuple[Callable[..., int], Callable[..., int]]:
    """The rules by which a clock begins a phase and ends it."""
    open_phase, close_phase = referee.open_phase, referee.close_phase

    def begin(position: Position, tick: int) -> int:
        """Return the side to decide. A game that is taken up may have begun the phase already."""
        now = position.now
        if not now.open:
            now.tick, now.day = tick, tick // len(position.sequence)
            open_phase(position)
            now.open = True
        return now.side

    def end(position: Position) -> int:
        """Return the clock's next tick."""
        close_phase(position)
        position.now.open = False
        return NEVER if position.now.over else position.due[present_slot(position).clock]

    return _named_after(open_phase, begin), _named_after(close_phase, end)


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


def _named_after[Function: Callable[..., Any]](given: Any, function: Function) -> Function:
    """Compiled code is linked and cached by name, so each ruleset's copy needs one of its own."""
    function.__module__ = given.function.__module__
    function.__qualname__ = f"{function.__name__}_{function.__module__.replace('.', '_')}"
    return rule(function)
