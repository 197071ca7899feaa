"""A position: all the tables that the rules work on, handed to a kernel as one address.

A table has one of three lives. A *fixed* one belongs to the scenario. A *state* one belongs to a
game, and is what a fork copies. A *scratch* one belongs to a thread, and holds only what can be
worked out from the other two. Whatever is as large as the board is fixed or scratch.
"""

import copy
import functools
import hashlib
import threading
from collections.abc import Callable, Mapping
from typing import Any

import numba
import numpy as np
from numba import extending, types
from numba.core import cgutils
from numba.core.typing import templates

from campaign.engine.kernels import entry, rule
from campaign.engine.records import Array, Int8, Int16, Int32, Numbers, Record, Table
from campaign.engine.tables import WORD, TableType


class Now(Record):
    """The engine's part of the state. The clocks read it as words, so each field has 64 bits."""

    seed: int
    run: int
    tick: int
    day: int
    """Dates since the first."""
    phase: int
    side: int
    """Who must decide, or NOBODY."""
    open: int
    """Whether the phase at `tick` has begun and not yet closed."""
    over: int
    draws: int
    """How many numbers commanders have drawn in this phase."""
    logging: int
    logged: int
    """Entries in the log since Python last emptied it."""
    listed: int
    """Entries in the list of legal orders."""


class Slot(Record):
    """One phase in a date's sequence of play."""

    key: int
    """A hash of its turn and name, for the dice."""
    phase: Int16
    clock: Int8
    turn: Int8
    side: Int8


class PhaseKey(Record):
    """The key of a phase's dice, with all that it follows from."""

    seed: int
    run: int
    tick: int
    stream: int
    key: int


class Entry(Record):
    """An event or an order, as kernels hold it."""

    kind: Int32
    tick: Int32
    a: Int32
    b: Int32
    c: Int32
    d: Int32
    e: Int32
    f: Int32
    g: Int32
    h: Int32
    i: Int32


class Wish(Record):
    """A policy's intent for the phase at `tick`, and any others up to `until`. Python writes it."""

    tick: int
    until: int
    objective: int
    battle: int
    """Above 0 to give battle, below 0 to refuse it."""
    tenths: int
    style: int
    """Above 0 for bold, below 0 for cautious."""
    plan: int
    """Above 0, the number of a plan to adopt."""
    adopted: int
    temper: int
    """The style of the side's policy, where the intent names none."""
    review: int
    """The tick from which a search is due to think again."""


class _Addressed:
    """Kernels read its one slot straight from the object, which saves a lookup at every call."""

    __slots__ = ("_address",)
    _address: int


class Position(_Addressed):
    """The tables that every game has. A ruleset's subclass declares the rest."""

    now: Now
    due: Numbers
    """Each clock's next tick."""
    intents: Table[Wish]
    sequence: Table[Slot]
    log: Table[Entry]
    orders: Table[Entry]
    last_key: PhaseKey

    def __init__(self, layout: Layout) -> None:
        self._numba_type_ = layout.numba_type
        self.layout = layout
        self.state: State | None = None
        scratch = {name: _own(table) for name, table in layout.scratch.items()}
        self._arrays = {**layout.fixed, **scratch, **layout.common.tables}
        self._header = np.array([(0, length) for length in layout.lengths], np.int64)
        self._header[len(layout.offsets) :, 0] = [a.ctypes.data for a in self._arrays.values()]
        self._address = self._header.ctypes.data

    @functools.cached_property
    def order_bytes(self) -> memoryview:
        return self._arrays["orders"].view(np.uint8).data

    def array(self, name: str) -> Array:
        """A table as a NumPy array, for Python. It shares the table's memory."""
        if name in self._arrays or self.state is None:
            return self._arrays[name]
        return self.layout.array(self.state, name)

    def show(self, state: State) -> None:
        """Point the state tables at a game's bytes."""
        offsets = self.layout.offset_array
        self._header[: len(offsets), 0] = offsets + state.data.ctypes.data
        self.state, state.shown_on = state, self._address


@rule
def present_slot(position: Position) -> Slot:
    return position.sequence[position.now.tick - position.now.day * len(position.sequence)]


class State:
    """One game's state tables, in one run of bytes."""

    __slots__ = ("data", "models", "shown_on", "words")

    def __init__(self, data: Array) -> None:
        self.data = data
        self.words = data.data.cast("q")
        self.shown_on = 0
        self.models: dict[str, Any] = {}
        """This game's copies of users' models, by option."""

    def copy(self) -> State:
        twin = State(self.data.copy())
        if self.models:
            twin.models = copy.deepcopy(self.models)
        return twin


class Common(threading.local):
    """Scratch tables that a scenario's variants share. Each thread makes its own."""

    def __init__(self, make: Callable[[], Mapping[str, Array]] = dict) -> None:
        self._make, self.tables = make, make()

    def __reduce__(self) -> tuple[Any, ...]:
        return Common, (self._make,)


class Layout:
    """A scenario's tables, and a position for each thread to play them on."""

    def __init__(
        self,
        *,
        state: Mapping[str, Array],
        fixed: Mapping[str, Array],
        scratch: Mapping[str, Array],
        lay_out: Callable[[Any], None],
        common: Common | None = None,
    ) -> None:
        """`state` starts with `now` and `due`. `lay_out` works out scratch tables from it."""
        self.fixed, self.scratch, self._state, self._lay_out = fixed, scratch, state, lay_out
        self.common = common or Common()
        self.offsets: dict[str, int] = {}
        start = bytearray()
        for name, array in state.items():
            self.offsets[name] = len(start)
            start += array.tobytes() + bytes(-array.nbytes % 8)
        self.offset_array = np.array(list(self.offsets.values()))
        self.start = State(np.frombuffer(start, np.uint8))
        arrays = {**state, **fixed, **scratch, **self.common.tables}
        self.lengths = [array.size for array in arrays.values()]
        self.numba_type = _PositionType({name: _field(array) for name, array in arrays.items()})
        self._threads = threading.local()
        self._entries: dict[Any, Any] = {}

    def array(self, state: State, name: str) -> Array:
        """One of a game's state tables. It shares the game's memory."""
        model = self._state[name]
        return np.ndarray(model.shape, model.dtype, state.data, self.offsets[name])

    def entry[Function: Callable[..., Any]](self, function: Function) -> Function:
        """The quickest way to call a rule on this layout's positions, with integers after them."""
        if function not in self._entries:
            self._entries[function] = entry(function, self.numba_type)
        return self._entries[function]  # type: ignore[no-any-return]

    def open(self, state: State) -> Any:
        """This thread's position, showing a game. It is good until another game is opened."""
        try:
            position = self._threads.position
        except AttributeError:
            position = self._threads.position = Position(self)
        if position.state is not state or state.shown_on != position._address:
            position.show(state)
            try:
                self.entry(self._lay_out)(position)
            except BaseException:
                position.state = None
                raise
        return position


class Tables:
    """A game's state and fixed tables, to be read without laying it out on a position."""

    def __init__(self, layout: Layout, state: State) -> None:
        self._layout, self._state = layout, state

    def array(self, name: str) -> Array:
        fixed = self._layout.fixed
        return fixed[name] if name in fixed else self._layout.array(self._state, name)


def _own(table: Array) -> Array:
    """A copy. One that is all zeros takes no memory until it is written."""
    is_blank = table.strides == (0,) or (table.ndim > 0 and not table.view(np.uint8).any())
    return np.zeros(table.shape, table.dtype) if is_blank else table.copy()


def _field(array: Array) -> Any:
    row = numba.from_dtype(array.dtype)
    return TableType(row) if array.ndim else row


class _PositionType(types.Type):
    """The Numba type of a position: the address of an (address, length) pair for each table."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self.fields = fields
        super().__init__(f"Position_{hashlib.sha256(repr(fields).encode()).hexdigest()[:12]}")


extending.register_model(_PositionType)(extending.models.OpaqueModel)


@templates.infer_getattr
class _Fields(templates.AttributeTemplate):
    key = _PositionType

    def generic_resolve(self, position: _PositionType, name: str) -> Any:
        return position.fields.get(name)


@extending.lower_getattr_generic(_PositionType)
def _get_field(context: Any, builder: Any, kind: _PositionType, position: Any, name: str) -> Any:
    field = kind.fields[name]
    offset = WORD(16 * list(kind.fields).index(name))
    pointer = context.get_value_type(field).as_pointer()
    table = builder.load(builder.bitcast(builder.gep(position, [offset]), pointer))
    # No table moves while a kernel runs, so a loop need not look for it again after each write.
    table.set_metadata("invariant.load", builder.module.add_metadata([]))
    return table


@extending.unbox(_PositionType)
def _unbox(_kind: _PositionType, position: Any, c: Any) -> Any:
    slot = c.builder.gep(
        c.builder.bitcast(position, cgutils.voidptr_t), [WORD(object.__basicsize__)]
    )
    number = c.builder.load(c.builder.bitcast(slot, c.pyapi.pyobj.as_pointer()))
    address = c.pyapi.long_as_voidptr(number)
    return extending.NativeValue(address, is_error=cgutils.is_null(c.builder, address))
