"""Refusals, and the words that help a user past them."""

import difflib
from collections.abc import Iterable

_MOST_LISTED = 12


class CampaignError(Exception):
    """Any refusal. It takes one message, so that SimPy and process pools can rebuild it."""


class IllegalOrderError(CampaignError):
    """An order that the rules forbid. The game is unchanged."""


def nearest(given: object, valid: Iterable[str]) -> str | None:
    """The valid name most like the given one, whatever its letter case."""
    by_folded = {name.casefold(): name for name in valid}
    matches = difflib.get_close_matches(str(given).casefold()[:100], by_folded, n=1, cutoff=0)
    return by_folded[matches[0]] if matches else None


def unknown(what: str, given: object, valid: Iterable[str]) -> str:
    """Say that a name is not known, with the nearest valid one and, if they are few, all."""
    names = list(valid)
    message = f'unknown {what} "{given}"'
    if names:
        message += f' (did you mean "{nearest(given, names)}"?)'
    if 1 < len(names) <= _MOST_LISTED:
        message += f"; choose from {', '.join(names)}"
    return message
