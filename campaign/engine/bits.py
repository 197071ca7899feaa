"""Small sets, such as sets of sides, kept as the bits of a number."""

from collections.abc import Iterable, Sequence

from campaign.engine.kernels import rule


@rule
def among(members: int, number: int) -> bool:
    return members >> number & 1 != 0


def bits_of(chosen: Iterable[str], names: Sequence[str]) -> int:
    """Some of a list's names, each as the bit of its place there."""
    return sum(1 << names.index(name) for name in set(chosen))
