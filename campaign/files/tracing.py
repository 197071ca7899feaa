"""The hexes and hexsides that a line drawn by hand stands for.

A point is a complex number in axial coordinates: q is its real part, and r its imaginary part.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from campaign.board.grid import centre, distance

Axial = tuple[int, int]
Pair = tuple[Axial, Axial]
# In thirds, a hex's corners are whole numbers: these steps from its centre, and their opposites.
_SPOKES = (1 + 1j, 1 - 2j, -2 + 1j)


def hex_at(point: complex) -> Axial:
    q, r = int(point.real // 1), int(point.imag // 1)
    near = ((q, r), (q + 1, r), (q, r + 1), (q + 1, r + 1))
    return min(near, key=lambda hex_: abs(_flat(complex(*hex_) - point)))


def steps_along(points: Sequence[complex]) -> Iterator[Pair]:
    """From the hex of each point to that of the next, by the fewest steps."""
    for start, end in pairwise(points):
        count = distance(first := hex_at(start), last := hex_at(end))
        # Between two ways that are as short, the side on which the line was drawn decides.
        one, other = 0.99 * complex(*first) + 0.01 * start, 0.99 * complex(*last) + 0.01 * end
        between = (hex_at(one + (other - one) * n / count) for n in range(1, count))
        yield from pairwise([first, *between, last] if count else [])


def sides_along(points: Sequence[complex]) -> Iterator[Pair]:
    """The hexsides from the corner nearest each point to that nearest the next."""
    for here, end in pairwise(map(_corner, points)):
        heading = _flat(end - here)
        while here != end:
            spokes = [spoke if here.real % 3 == 1 else -spoke for spoke in _SPOKES]
            onward = [it for it in spokes if abs(_flat(end - here - it)) < abs(_flat(end - here))]
            step = min(onward, key=lambda it: abs((_flat(end - here - it) / heading).imag))
            one, other = (hex_at((here - spoke) / 3) for spoke in spokes if spoke != step)
            yield one, other
            here += step


def _corner(point: complex) -> complex:
    middle = 3 * complex(*hex_at(point))
    corners = (middle + way * spoke for spoke in _SPOKES for way in (1, -1))
    return min(corners, key=lambda corner: abs(_flat(corner - 3 * point)))


def _flat(point: complex) -> complex:
    """The same point on paper, where lengths are true."""
    return complex(*centre(point.real, point.imag))
