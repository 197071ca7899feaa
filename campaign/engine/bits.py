"""Small sets, such as sets of sides, kept as the bits of a number."""

from campaign.engine.kernels import rule


@rule
def among(members: int, number: int) -> bool:
    return members >> number & 1 != 0
