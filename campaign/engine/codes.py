"""Events and orders are attrs values for users, and rows of integers for kernels."""

import operator
import zlib
from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Annotated, Any, ClassVar

import attrs

from campaign.engine.errors import CampaignError, unknown
from campaign.engine.options import whole

_LARGEST_COUNT = 10_000

UnitId = Annotated[str, "unit"]
SideName = Annotated[str, "side"]
HexLabel = Annotated[str, "hex"]


class Coded:
    """A value with a `kind`. A field annotated with a vocabulary's name is a word from it."""

    __slots__ = ()
    kind: ClassVar[str]


def code(coded: type[Coded]) -> int:
    """The number by which kernels know a kind of event or order."""
    return zlib.crc32(coded.kind.encode()) >> 1


def kinds_in(base: type[Coded], *modules: ModuleType) -> list[type[Coded]]:
    """The kinds of event or order that some modules hold."""
    classes = (each for module in modules for each in vars(module).values())
    return [
        c for c in classes if isinstance(c, type) and issubclass(c, base) and hasattr(c, "kind")
    ]


class Names:
    """A scenario's vocabularies: the word for each number that stands for a unit, a hex..."""

    def __init__(self, **vocabularies: Mapping[int, str] | Sequence[str]) -> None:
        self.words = {
            name: words if isinstance(words, Mapping) else dict(enumerate(words))
            for name, words in vocabularies.items()
        }
        self._numbers: dict[str, dict[str, int]] = {}

    def allow(self, vocabulary: str, aliases: Mapping[str, int]) -> Names:
        """Take other words for some numbers too, such as a town's name for its hex."""
        self._numbers[vocabulary] = {**aliases, **self._numbers_of(vocabulary)}
        return self

    def _numbers_of(self, vocabulary: str) -> dict[str, int]:
        if vocabulary not in self._numbers:
            self._numbers[vocabulary] = {w: n for n, w in self.words[vocabulary].items()}
        return self._numbers[vocabulary]

    def number(self, vocabulary: str, word: object) -> int:
        """The number of a word that a user gave."""
        numbers = self._numbers_of(vocabulary)
        if not isinstance(word, str) or word not in numbers:
            raise CampaignError(unknown(vocabulary, word, numbers))
        return numbers[word]


class Codec:
    """Turns rows into values of some classes, and back."""

    def __init__(self, names: Names, classes: Sequence[type[Coded]]) -> None:
        self.names = names
        self.vocabularies = {coded: _vocabularies(coded) for coded in classes}
        self._codes = {coded: code(coded) for coded in classes}
        self._readers = {
            code(coded): (
                coded,
                [names.words[v].__getitem__ if v else int for v in fields.values()],
            )
            for coded, fields in self.vocabularies.items()
        }

    def decode(self, row: Sequence[int], **given: Any) -> Any:
        """The value in an `Entry` row. Keyword-only fields are not in the row, but given."""
        coded, readers = self._readers[row[0]]
        # A row may be longer than its readers. Saying so with `strict` would slow every event.
        return coded(*map(operator.call, readers, row[2:]), **given)  # noqa: B912

    def encode(self, value: Coded) -> list[int]:
        """A value's kind and three fields. Each must be a word of its vocabulary, or a count."""
        numbers = [self._codes[type(value)], 0, 0, 0]
        for place, (name, words) in enumerate(self.vocabularies[type(value)].items(), 1):
            given = getattr(value, name)
            numbers[place] = (
                self.names.number(words, given) if words else whole(given, 1, _LARGEST_COUNT, name)
            )
        return numbers


def _vocabularies(coded: Any) -> dict[str, str]:
    fields = (field for field in attrs.fields(coded) if not field.kw_only)
    return {field.name: getattr(field.type, "__metadata__", [""])[0] for field in fields}
