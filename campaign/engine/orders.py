"""Orders: the small steps by which a side plays a phase."""

import struct
from collections.abc import Sequence
from typing import overload

import attrs
import numpy as np

from campaign.engine import records
from campaign.engine.codes import Codec, Coded, code
from campaign.engine.kernels import rule
from campaign.engine.position import Entry, Position
from campaign.engine.records import Array

ALLOWED = 0
"""What a check returns when no rule refuses."""


@attrs.frozen
class Order(Coded):
    """One atomic decision. It has at most three fields."""


@attrs.frozen
class Done(Order):
    """Give no more orders in this phase, or in this step of it."""

    kind = "done"


DONE = code(Done)


class Orders(Sequence[Order]):
    """The legal orders at one decision. Each is made only when it is asked for."""

    ROW = records.dtype(Entry).itemsize
    _FIELDS = struct.Struct("5i").unpack_from

    def __init__(self, entries: bytes, codec: Codec) -> None:
        self._entries, self._codec = entries, codec

    @property
    def rows(self) -> Array:
        """Them all, as the kernels listed them."""
        return np.frombuffer(self._entries, records.dtype(Entry))

    def __len__(self) -> int:
        return len(self._entries) // self.ROW

    @overload
    def __getitem__(self, index: int) -> Order: ...
    @overload
    def __getitem__(self, index: slice) -> Orders: ...
    def __getitem__(self, index: int | slice) -> Order | Orders:
        if isinstance(index, slice):
            return Orders(self.rows[index].tobytes(), self._codec)
        start = range(0, len(self._entries), self.ROW)[index]
        order: Order = self._codec.decode(self._FIELDS(self._entries, start))
        return order

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


@rule
def offer(position: Position, refusal: int, kind: int, a: int, b: int, c: int) -> None:
    """Add an order to the list of legal ones, unless its check refused it."""
    if refusal != ALLOWED:
        return
    if position.now.listed == len(position.orders):
        raise OverflowError("more orders are legal than their ruleset allowed for")
    entry = position.orders[position.now.listed]
    position.now.listed += 1
    entry.kind, entry.a, entry.b, entry.c = kind, a, b, c
