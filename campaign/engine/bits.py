"""Small sets, such as sets of sides, kept as the bits of a number."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from numba import extending, types
from numba.core import cgutils, imputils

from campaign.engine.kernels import rule


@rule
def among(bits: int, number: int) -> bool:
    return bits >> number & 1 != 0


def bits_of(chosen: Iterable[str], names: Sequence[str]) -> int:
    """Some of a list's names, each as the bit of its place there."""
    return sum(1 << names.index(name) for name in set(chosen))


class _MembersType(types.SimpleIteratorType):
    """The Numba type of a loop over a set. It holds the members that are yet to come."""

    def __init__(self) -> None:
        super().__init__("Members", types.int64)


@extending.register_model(_MembersType)
class _MembersModel(extending.models.StructModel):
    def __init__(self, manager: Any, kind: _MembersType) -> None:
        super().__init__(manager, kind, [("left", types.EphemeralPointer(types.int64))])


@extending.lower_builtin("iternext", _MembersType)
@imputils.iternext_impl(imputils.RefType.UNTRACKED)
def _next(_context: Any, builder: Any, _signature: Any, values: Any, result: Any) -> None:
    place = builder.extract_value(values[0], 0)
    left = builder.load(place)
    result.set_valid(cgutils.is_not_null(builder, left))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), place)


def _members(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return cgutils.pack_struct(builder, [cgutils.alloca_once_value(builder, values[0])])


def _count(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
    return builder.ctpop(values[0])


if TYPE_CHECKING:

    def members(bits: int) -> Iterable[int]: ...
    def count(bits: int) -> int: ...

else:

    @extending.intrinsic
    def members(_typing: Any, bits: Any) -> Any:
        """In a rule, loop over a set from its lowest member."""
        return _MembersType()(types.int64), _members

    @extending.intrinsic
    def count(_typing: Any, bits: Any) -> Any:
        """In a rule, how many members a set has."""
        return types.int64(types.int64), _count
