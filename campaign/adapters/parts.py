"""The named parts of an observation, and how nested values are flattened to fill them."""

import math
import numbers
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from campaign.engine.records import Array

type Axes = tuple[tuple[str, ...], ...]
"""A label for each index, along each axis of an array."""
type Path = tuple[str, ...]


class Parts:
    """Labelled arrays laid end to end in one vector."""

    def __init__(self, labels: Mapping[str, Axes]) -> None:
        self.labels = labels
        self.size = 0
        self._places: dict[str, tuple[slice, tuple[int, ...]]] = {}
        for name, axes in labels.items():
            shape = tuple(map(len, axes))
            self._places[name] = slice(self.size, self.size + math.prod(shape)), shape
            self.size += math.prod(shape)

    def start(self, name: str) -> int:
        return int(self._places[name][0].start)

    def unpack(self, vectors: Array) -> dict[str, Array]:
        """A view of each part. The axes before the last, such as a batch's, are kept."""
        batch = tuple(vectors.shape[:-1])
        return {
            name: vectors[..., span].reshape(batch + shape)
            for name, (span, shape) in self._places.items()
        }


def numbered(words: Iterable[Any]) -> dict[Any, int]:
    """Each different word's place among them."""
    return {word: place for place, word in enumerate(dict.fromkeys(words))}


def leaves(value: Any, path: Path = ()) -> Iterator[tuple[Path, float]]:
    """Each number in a nested value, with the keys that lead to it. A word is a key to 1."""
    if isinstance(value, str):
        yield (*path, value), 1
    elif isinstance(value, int | numbers.Real):
        yield path, float(value)
    elif isinstance(value, Mapping):
        for key, inner in value.items():
            yield from leaves(inner, (*path, key))
    elif value is not None:
        for inner in value:
            yield from leaves(inner, path)
