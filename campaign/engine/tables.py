"""What a table is inside a kernel: an address and a length.

Numba's own arrays carry shapes, strides and reference counts, which the rules would pay for in
compile time and at every call. A table has none, and no negative indices either, so that
NUMBA_BOUNDSCHECK=1 catches a stray NOWHERE.
"""

import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils, imputils
from numba.core.typing import templates

from campaign.engine.records import NOBODY, Table

WORD = ir.IntType(64)


class TableType(types.IterableType):
    """The Numba type of a table with one kind of row."""

    def __init__(self, row: Any) -> None:
        self.row = row
        super().__init__(f"Table({row})")

    @property
    def iterator_type(self) -> "_WalkType":
        return _WalkType(self, chained=False)


class _ChainType(types.IterableType):
    """A table, and the row from which to follow its `next` fields."""

    def __init__(self, table: TableType) -> None:
        self.table = table
        super().__init__(f"Chain({table})")

    @property
    def iterator_type(self) -> "_WalkType":
        return _WalkType(self.table, chained=True)


class _WalkType(types.SimpleIteratorType):
    """A loop over a table's rows: in order, or along their `next` fields."""

    def __init__(self, table: TableType, chained: bool) -> None:
        self.table, self.chained = table, chained
        super().__init__(f"Walk({table}, {chained})", table.row)


@extending.register_model(TableType)
class _TableModel(extending.models.StructModel):
    def __init__(self, manager: Any, table: TableType) -> None:
        super().__init__(manager, table, [("start", types.voidptr), ("length", types.int64)])


@extending.register_model(_ChainType)
class _ChainModel(extending.models.StructModel):
    def __init__(self, manager: Any, rows: _ChainType) -> None:
        super().__init__(manager, rows, [("table", rows.table), ("first", types.int64)])


@extending.register_model(_WalkType)
class _WalkModel(extending.models.StructModel):
    def __init__(self, manager: Any, walk: _WalkType) -> None:
        index = types.EphemeralPointer(types.int64)
        super().__init__(manager, walk, [("table", walk.table), ("index", index)])


def _address(context: Any, builder: Any, kind: TableType, table: Any, index: Any) -> Any:
    row = context.get_data_type(kind.row)
    return builder.gep(builder.bitcast(builder.extract_value(table, 0), row.as_pointer()), [index])


def _check(context: Any, builder: Any, test: str, index: Any, limit: Any) -> None:
    if context.enable_boundscheck:
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(test, index, limit)):
            context.call_conv.return_user_exc(builder, IndexError, ("outside a table",))


def _row_address(context: Any, builder: Any, kind: TableType, table: Any, index: Any) -> Any:
    _check(context, builder, ">=", index, builder.extract_value(table, 1))
    return _address(context, builder, kind, table, index)


def _row(context: Any, builder: Any, kind: TableType, table: Any, index: Any) -> Any:
    address = _row_address(context, builder, kind, table, index)
    return context.unpack_value(builder, kind.row, address)


@templates.infer_global(operator.getitem)
@templates.infer_global(operator.setitem)
@templates.infer_global(len)
class _TableOperations(templates.AbstractTemplate):
    def generic(self, arguments: tuple[Any, ...], _keywords: Any) -> Any:
        match arguments:
            case [TableType() as table]:
                return types.int64(table)
            case [TableType() as table, _]:
                return table.row(table, types.int64)
            case [TableType() as table, _, _]:
                return types.none(table, types.int64, table.row)
        return None


@extending.lower_builtin(len, TableType)
def _length(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return builder.extract_value(values[0], 1)


@extending.lower_builtin(operator.getitem, TableType, types.Integer)
def _get(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _row(context, builder, signature.args[0], *values)


@extending.lower_builtin(operator.setitem, TableType, types.Integer, types.Any)
def _set(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind, (table, index, value) = signature.args[0], values
    address = _row_address(context, builder, kind, table, index)
    context.pack_value(builder, kind.row, value, address)
    return context.get_dummy_value()


@extending.lower_builtin("getiter", TableType)
@extending.lower_builtin("getiter", _ChainType)
def _walk(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    walk = context.make_helper(builder, signature.return_type)
    chained = signature.return_type.chained
    walk.table, first = cgutils.unpack_tuple(builder, values[0]) if chained else (*values, WORD(0))
    walk.index = cgutils.alloca_once_value(builder, first)
    return walk._getvalue()


@extending.lower_builtin("iternext", _WalkType)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
    kind = signature.args[0]
    walk = context.make_helper(builder, kind, values[0])
    index = builder.load(walk.index)
    end = WORD(NOBODY) if kind.chained else builder.extract_value(walk.table, 1)
    more = builder.icmp_signed("!=" if kind.chained else "<", index, end)
    result.set_valid(more)
    with builder.if_then(more):
        row = _row(context, builder, kind.table, walk.table, index)
        result.yield_(row)
        if kind.chained:
            following = context.get_getattr(kind.table.row, "next")
            link = following(context, builder, kind.table.row, row, "next")
            builder.store(builder.sext(link, WORD), walk.index)
        else:
            builder.store(builder.add(index, WORD(1)), walk.index)


def _span(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    table, start, stop = values
    _check(context, builder, ">", stop, builder.extract_value(table, 1))
    _check(context, builder, ">", start, stop)
    part = context.make_helper(builder, signature.return_type)
    address = _address(context, builder, signature.return_type, table, start)
    part.start = builder.bitcast(address, cgutils.voidptr_t)
    part.length = builder.sub(stop, start)
    return part._getvalue()


def _chain(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return cgutils.pack_struct(builder, values)


if TYPE_CHECKING:

    def span[Whole: Table[Any]](table: Whole, start: int, stop: int) -> Whole: ...
    def chain[Row](table: Table[Row], first: int) -> Iterable[Row]: ...

else:

    @extending.intrinsic
    def span(_typing: Any, table: Any, start: Any, stop: Any) -> Any:
        """The rows from `start` up to `stop`, as a table."""
        return table(table, types.int64, types.int64), _span

    @extending.intrinsic
    def chain(_typing: Any, table: Any, first: Any) -> Any:
        """Loop from row `first` along the `next` fields. The loop may unlink the row it is at."""
        return _ChainType(table)(table, types.int64), _chain
