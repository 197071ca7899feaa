"""Records: the rows that kernels read and write, declared as annotated classes."""

import enum
import functools
import typing
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Protocol

import numpy as np
from numpy.typing import NDArray

Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
type Array = NDArray[Any]

NOBODY = -1
"""In place of a side or a unit."""
NOWHERE = -1
"""In place of a hex."""


class CodeType(enum.EnumType):
    """The metaclass by which Numba knows a `Code`."""


class Code(enum.IntEnum, metaclass=CodeType):
    """An enumeration whose members are plain 64-bit integers in kernels."""

    @classmethod
    def words(cls) -> dict[int, str]:
        """Each value's name, in lower case."""
        return {member.value: member.name.lower() for member in cls}

    @classmethod
    def bits(cls, words: Iterable[str]) -> int:
        """The members of these names together, where each is a bit."""
        return sum(cls[word.upper()] for word in set(words))


class Record:
    """A row's layout. A plain `int` field has 64 bits. A subclass adds fields to its base's."""


class Table[Row](Protocol):
    """A one-dimensional array of records, as a kernel sees it."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> Row: ...
    def __iter__(self) -> Iterator[Row]: ...


class Numbers(Table[int], Protocol):
    """A one-dimensional array of integers, as a kernel sees it."""

    def __setitem__(self, index: int, value: int, /) -> None: ...


@functools.cache
def dtype(record: Any) -> np.dtype[np.void]:
    """The NumPy layout of a record class."""
    hints = typing.get_type_hints(record, include_extras=True)
    return np.dtype([(name, _storage(hint)) for name, hint in hints.items()], align=True)


def _storage(hint: Any) -> Any:
    return hint.__metadata__[0] if hasattr(hint, "__metadata__") else hint


def blank(record: type, rows: int) -> Array:
    """A table of zeros."""
    return np.zeros(rows, dtype(record))


def room(record: type, rows: int) -> Array:
    """A blank scratch table that takes no memory until a thread copies it and writes there."""
    return np.broadcast_to(blank(record, 1), rows)


def table(record: type[Record], rows: Iterable[Mapping[str, Any]]) -> Array:
    """A table of these rows, which all name the same fields. The other fields are zero."""
    listed = list(rows)
    array = blank(record, len(listed))
    for name in listed[0] if listed else ():
        array[name] = [row[name] for row in listed]
    return array


def single(record: type[Record], **fields: Any) -> Array:
    """One record on its own."""
    return table(record, [fields]).reshape(())


def numbers(length: int, fill: int = 0) -> Array:
    """A table of 32-bit integers."""
    return np.full(length, fill, np.int32)
