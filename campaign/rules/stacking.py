"""Stacking: how much may end a move in one hex."""

from campaign.board.arrays import Road
from campaign.engine.bits import among
from campaign.engine.kernels import rule
from campaign.rules.pieces import Hex, HexPosition, stack


@rule
def limit(position: HexPosition, side: int, hex_: Hex) -> int:
    """A side's limit, halved in rough ground that has no road."""
    whole = position.sides[side].stacking
    return whole // 2 if hex_.rough and hex_.road == Road.NONE else whole


@rule
def has_room(
    position: HexPosition, side: int, hex_: Hex, load: int, alone: bool, by_road: bool
) -> bool:
    """Whether a load fits in a hex. One combat unit `alone` always does.

    Of the units in a hex, those that came with the road bonus may fill only half the limit.
    """
    if load == 0:
        return True
    present = column = 0
    for unit in stack(position, hex_):
        present += unit.load * (
            not (unit.unseen and among(position.sides[side].enemies, unit.side))
        )
        column += unit.load * unit.by_road
    if by_road and column + load > position.sides[side].stacking // 2 and (column or not alone):
        return False
    return present + load <= limit(position, side, hex_) or (alone and present == 0)


@rule
def is_within_limit(position: HexPosition, side: int, hex_: Hex) -> bool:
    present = 0
    for unit in stack(position, hex_):
        present += unit.load
    return present <= limit(position, side, hex_)
