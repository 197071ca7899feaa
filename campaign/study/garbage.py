"""How often Python looks for garbage, in the processes that are wholly ours."""

import gc

_NEW_OBJECTS = 50_000


def collect_seldom() -> None:
    """At Python's usual pace, a sixth of a start goes on searching newly imported modules."""
    gc.set_threshold(_NEW_OBJECTS)
