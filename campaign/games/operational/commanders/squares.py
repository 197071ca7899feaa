"""A coarse grid over the board, so that finding what is near a hex costs no more in a great game.

Its squares are at least as wide as anything reaches, and it wraps round.
"""

from campaign.board.arrays import Point
from campaign.engine import records
from campaign.engine.kernels import rule
from campaign.engine.records import Array, Numbers

_ACROSS = 16
OFF_BOARD = _ACROSS**2
MOST_IN_REACH = 9


def grid() -> Array:
    return records.numbers(OFF_BOARD + 1)


@rule
def fill(squares: Numbers, value: int) -> None:
    for square in range(len(squares)):
        squares[square] = value


@rule
def scale_for(reach: int) -> int:
    """The power of 2 that is the width of a square."""
    scale = 0
    while 1 << scale < reach:
        scale += 1
    return scale


@rule
def square_at(across: int, down: int) -> int:
    return across % _ACROSS * _ACROSS + down % _ACROSS


@rule
def square_of(hex_: Point, scale: int) -> int:
    return square_at(hex_.q >> scale, hex_.r >> scale)


@rule
def squares_within(middle: int, reach: int, scale: int) -> range:
    """Along one axis, the squares within some hexes of a coordinate."""
    return range((middle - reach) >> scale, ((middle + reach) >> scale) + 1)
