"""The order of appearance: joining a base pile, deploying from a pile, arriving in a battle."""

from campaign.board.arrays import Road
from campaign.engine.kernels import rule
from campaign.engine.orders import ALLOWED
from campaign.engine.records import NOBODY
from campaign.games.fredericksburg.pieces import Hex, Position, Unit
from campaign.games.fredericksburg.refusals import Refusal
from campaign.games.fredericksburg.rules.ground import enter, is_wheeled, push_aside
from campaign.rules.events import APPEARED, ARRIVED, DEPLOYED
from campaign.rules.pieces import Pile, army, edge_of, stack
from campaign.rules.placement import to_pile
from campaign.rules.stacking import has_room
from campaign.rules.zones import has_enemy_troops, in_enemy_zone


@rule
def to_base(position: Position, unit: Unit, event: int) -> None:
    unit.bank = unit.side
    to_pile(position, unit, position.sides[unit.side].base, event)


@rule
def is_due(position: Position, unit: Unit) -> bool:
    """Listed for this date or an earlier one, and not yet in the game."""
    return unit.pile == Pile.AWAITED and unit.present <= position.now.day


@rule
def appear(position: Position) -> None:
    for unit in position.units:
        if is_due(position, unit):
            to_base(position, unit, APPEARED)


@rule
def why_not_deploy(position: Position, unit: Unit, hex_: Hex) -> int:
    """From an edge pile to a hex on that edge, outside enemy zones, on the bank that it left."""
    if not hex_.edges & edge_of(unit.pile):
        return Refusal.NOT_THAT_EDGE
    if hex_.water or (hex_.rough and hex_.road == Road.NONE and is_wheeled(unit)):
        return Refusal.BAD_GROUND
    if hex_.region != unit.bank:
        return Refusal.NOT_THAT_BANK
    if in_enemy_zone(position, unit.side, hex_) or has_enemy_troops(position, unit.side, hex_):
        return Refusal.ENEMY_ZONE
    fits = has_room(position, unit.side, hex_, unit.load, True, False)
    return ALLOWED if fits else Refusal.OVERSTACKED


@rule
def deploy(position: Position, unit: Unit, hex_: Hex) -> int:
    """Enemy headquarters in the way are pushed aside."""
    refusal = why_not_deploy(position, unit, hex_)
    if refusal:
        return refusal
    _make_way(position, unit, hex_, DEPLOYED)
    position.cursor.unit = NOBODY
    return ALLOWED


@rule
def arrive(position: Position, side: int) -> None:
    """In a battle, units come on at their hour and hex, and may move at once."""
    for unit in army(position, side):
        on_time = unit.arrives == position.now.day and unit.entry_turn == position.cursor.turn
        if on_time and unit.pile == Pile.AWAITED:
            _make_way(position, unit, position.hexes[unit.entry], ARRIVED)


@rule
def _make_way(position: Position, unit: Unit, hex_: Hex, event: int) -> None:
    """Enter a hex, pushing aside the enemy, and friends until there is room."""
    for other in stack(position, hex_):
        crowded = other.load and not has_room(position, unit.side, hex_, unit.load, True, False)
        if other.side != unit.side or crowded:
            push_aside(position, other)
    enter(position, unit, hex_, event)
