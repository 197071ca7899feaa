"""Lists and figures as a verdict tells them."""

from collections.abc import Sequence

MOST_TOLD = 3
"""Of any one kind of thing. The rest are counted, and left to the tables."""


def listed(items: Sequence[str], more: str = "{} more", last: str = "and") -> str:
    """As in "a, b and c", or "a, b, c and 4 more"."""
    if len(items) > MOST_TOLD + 1:
        items = [*items[:MOST_TOLD], more.format(len(items) - MOST_TOLD)]
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def points(change: float) -> str:
    return f"{abs(change) * 100:.{1 if abs(change) >= 0.001 else 3}f} points"
