"""The scripted commander's carriers and aircraft."""

from campaign.board.arrays import distance
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOWHERE
from campaign.games.operational.commanders import intelligence as know
from campaign.games.operational.commanders.plans import Foe, Staff
from campaign.games.operational.commanders.staff import assign, is_free
from campaign.games.operational.pieces import Berth, Hex, Unit, command, is_afield, kind_of
from campaign.games.operational.rules import transport
from campaign.rules.fields import FAR
from campaign.rules.pieces import Pile, army, stack

_LONG_MARCH = 2
"""Turns."""
_CLOSE = 2
"""Hexes from its goal, or from the enemy, at which cargo is put down."""


@rule
def _wants_a_lift(position: Staff, unit: Unit, carrier: Unit) -> bool:
    goal = position.tasks[unit.id].goal
    if not (
        kind_of(position, unit).cargo and is_free(position, unit) and is_afield(position, unit)
    ):
        return False
    far = (
        goal != NOWHERE
        and distance(position.hexes[unit.hex], position.hexes[goal]) > _LONG_MARCH * unit.movement
    )
    return far and carrier.movement > unit.movement


@rule
def load_up(position: Staff, side: int) -> None:
    """A carrier takes on any slower unit in its hex that has far to go, and takes over its goal."""
    for carrier in command(position, side):
        if (
            kind_of(position, carrier).carries
            and is_afield(position, carrier)
            and not carrier.moved
        ):
            for unit in stack(position, position.hexes[carrier.hex]):
                if _wants_a_lift(position, unit, carrier) and not transport.load(
                    position, unit, carrier
                ):
                    assign(position, carrier, position.tasks[unit.id].goal, 2 * _CLOSE)
                    position.tasks[unit.id].done = position.tasks[carrier.id].posted = True


@rule
def put_down(position: Staff, side: int) -> None:
    """Unload where the cargo can stand, once its carrier is near its goal or the enemy."""
    for unit in command(position, side):
        if unit.pile == Berth.ABOARD and transport.why_not_unload(position, unit) == ALLOWED:
            carrier = position.units[unit.carrier]
            here, goal = position.hexes[carrier.hex], position.tasks[carrier.id].goal
            there = goal == NOWHERE or distance(here, position.hexes[goal]) <= _CLOSE
            if there or know.gap_to_enemy(position, here) <= _CLOSE + unit.movement:
                transport.unload(position, unit)


@rule
def air_cover(position: Staff, side: int, foe: Foe, wanted: int, book: bool) -> int:
    """The support that could be brought against a stack, up to about what is wanted."""
    total = 0
    if position.rules.has_support:
        for unit in command(position, side):
            task, reach = position.tasks[unit.id], kind_of(position, unit).support_range
            if (
                reach
                and total < wanted
                and unit.pile == Pile.BOARD
                and not (task.done or task.posted)
            ):
                if (
                    distance(position.hexes[unit.hex], position.hexes[foe.hex])
                    < reach + unit.points_left
                ):
                    total += unit.strength
                    if book:
                        assign(position, unit, foe.hex, min(2 * reach - 1, 100))
                        task.posted = True
    return total


@rule
def _nearest_foe(position: Staff, hex_: Hex) -> int:
    best, least = NOWHERE, FAR
    for foe in know.foes(position):
        if distance(hex_, position.hexes[foe.hex]) < least:
            best, least = foe.hex, distance(hex_, position.hexes[foe.hex])
    return best


@rule
def _nearest_fare(position: Staff, carrier: Unit) -> int:
    """The hex of the nearest unit that could be carried and is far from the enemy, or NOWHERE."""
    best, least = NOWHERE, FAR
    for unit in army(position, carrier.side):
        if (
            kind_of(position, unit).cargo
            and is_afield(position, unit)
            and not position.tasks[unit.id].posted
        ):
            here = position.hexes[unit.hex]
            far = distance(here, position.hexes[carrier.hex])
            if far < least and know.gap_to_enemy(position, here) > _LONG_MARCH * unit.movement:
                best, least = unit.hex, far
    return best


@rule
def direct_auxiliary(position: Staff, unit: Unit) -> None:
    """Aircraft keep the enemy in range. A carrier takes its cargo to him, or goes for more."""
    kind, task = kind_of(position, unit), position.tasks[unit.id]
    if task.done or task.posted or not position.desk.foes:
        return
    if unit.pile != Pile.BOARD:
        assign(
            position,
            unit,
            position.foes[unit.id % position.desk.foes].hex,
            min(2 * kind.support_range, 100),
        )
    elif kind.support_range or (kind.carries and transport.load_of(position, unit)):
        goal = _nearest_foe(position, position.hexes[unit.hex])
        assign(position, unit, goal, min(max(2 * _CLOSE, 2 * kind.support_range), 100))
    elif kind.carries and _nearest_fare(position, unit) != NOWHERE:
        assign(position, unit, _nearest_fare(position, unit), 0)
