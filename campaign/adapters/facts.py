"""A view's facts as numbers, laid out from the shape that each has when a game opens."""

import numbers
from collections.abc import Mapping, Sequence
from typing import Any

from campaign.adapters.parts import Axes, leaves, numbered
from campaign.engine.codes import Names
from campaign.engine.errors import CampaignError
from campaign.engine.records import Array

VALUE = "value"


class Fact:
    """A number is one cell. Anything else has a row for each word that it could hold.

    A mapping also has columns: one for a plain number, and one for each side that it could name.
    """

    def __init__(self, name: str, opening: Any, names: Names, sides: Sequence[str]) -> None:
        self._name = name
        axes: list[tuple[str, ...]] = []
        if not isinstance(opening, numbers.Real):
            axes.append(_possible_words(opening, names))
        if isinstance(opening, Mapping):
            axes.append((VALUE, *sides))
        self.axes: Axes = tuple(axes)
        self._rows = numbered(axes[0] if axes else ())
        self._columns = numbered([(), *((side,) for side in sides)])

    def write(self, value: Any, cells: Array) -> None:
        for path, number in leaves(value):
            try:
                cells[self._cell(path)] += number
            except LookupError:
                raise CampaignError(
                    f'the fact "{self._name}" has no cell for {" / ".join(path) or number}: it must'
                    " keep the shape that it opens with, and hold only the scenario's words"
                ) from None

    def _cell(self, path: tuple[str, ...]) -> tuple[int, ...]:
        if len(self.axes) == 2:
            return self._rows[path[0]], self._columns[path[1:]]
        if len(path) != len(self.axes):
            raise LookupError(path)
        return tuple(self._rows[word] for word in path)


def _possible_words(opening: Any, names: Names) -> tuple[str, ...]:
    """Those of each vocabulary that has all the opening's words, so of all if it has none.

    Hexes come first, so that a hex's row is its number.
    """
    held = {opening} if isinstance(opening, str) else set(opening or ())
    vocabularies = [names.words[v].values() for v in sorted(names.words, key=lambda v: v != "hex")]
    fitting = [words for words in vocabularies if held <= set(words)] or vocabularies
    return tuple(dict.fromkeys(word for words in fitting for word in words))
