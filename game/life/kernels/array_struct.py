"""Passes many arrays to a kernel as one pointer.

numba passes an array as seven or more words, and checks each index for being negative. For a pool of
fifteen arrays that doubles the time to compile. Inside a kernel a struct's arrays can only be measured with
`len` and indexed with whole numbers, which are not checked at all. Only their first axis may vary in length.
"""

import math
import operator
from dataclasses import dataclass
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import NativeValue, lower_builtin, lower_getattr_generic, models, register_model, unbox

WORD = ir.IntType(64)
_ENTRY = ir.LiteralStructType([ir.IntType(8).as_pointer(), WORD])  # an address and a length


class UncheckedArray(numba.types.Type):  # type: ignore[misc]
    """The numba type of one array of an `ArrayStruct`."""

    def __init__(self, item: Any, inner_shape: tuple[int, ...]) -> None:
        self.item, self.inner_shape = item, inner_shape
        super().__init__(f"unchecked({item}, {inner_shape})")

    def indexed(self, index: Any) -> Any:
        """Returns the type of what an index selects."""
        parts = list(index) if isinstance(index, numba.types.BaseTuple) else [index]
        if not all(isinstance(part, numba.types.Integer) for part in parts):
            return None
        if len(parts) > len(self.inner_shape):
            return self.item
        return UncheckedArray(self.item, self.inner_shape[len(parts) :])


class _StructType(numba.types.Type):  # type: ignore[misc]
    """The numba type of an `ArrayStruct`."""

    def __init__(self, name: str, arrays: dict[str, UncheckedArray]) -> None:
        self.arrays = arrays
        super().__init__(name)


@dataclass(frozen=True, eq=False)
class ArrayStruct:
    """The base of a frozen dataclass whose fields are all contiguous arrays."""

    def __post_init__(self) -> None:
        arrays = self.arrays()
        table = np.array([(array.ctypes.data, len(array)) for array in arrays.values()], np.uint64)
        vars(self).update(_table=table, address=table.ctypes.data)
        if "_numba_type_" not in vars(type(self)):
            kinds = {
                name: UncheckedArray(numba.from_dtype(array.dtype), array.shape[1:])
                for name, array in arrays.items()
            }
            type(self)._numba_type_ = _StructType(type(self).__name__, kinds)  # type: ignore[attr-defined]

    def __reduce__(self) -> tuple[Any, ...]:
        """Makes copies through the constructor, which records their own arrays' addresses."""
        return type(self), tuple(self.arrays().values())

    def arrays(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}


register_model(UncheckedArray)(lambda manager, kind: models.PrimitiveModel(manager, kind, _ENTRY))
register_model(_StructType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _ENTRY.as_pointer()))


@unbox(_StructType)  # type: ignore[untyped-decorator]
def _unbox(_kind: Any, struct: Any, unboxer: Any) -> Any:
    number = unboxer.pyapi.object_getattr_string(struct, "address")
    address = unboxer.pyapi.long_as_voidptr(number)
    unboxer.pyapi.decref(number)
    return NativeValue(unboxer.builder.bitcast(address, _ENTRY.as_pointer()))


@infer_getattr
class _Fields(AttributeTemplate):  # type: ignore[misc]
    """The typing rule that gives numba the type of `struct.name`."""

    key = _StructType

    def generic_resolve(self, struct: _StructType, name: str) -> Any:
        return struct.arrays.get(name)


@infer_global(len)
@infer_global(operator.getitem)
@infer_global(operator.setitem)
class _Indexing(AbstractTemplate):  # type: ignore[misc]
    """The typing rule that gives numba the types of `len(array)` and `array[index]`."""

    def generic(self, arguments: Any, _keywords: Any) -> Any:
        array, *rest = map(numba.types.unliteral, arguments)
        if not isinstance(array, UncheckedArray):
            return None
        if not rest:
            return numba.int64(array)
        picked = array.indexed(rest[0])
        return picked and (numba.none(array, rest[0], picked) if rest[1:] else picked(array, rest[0]))


@lower_getattr_generic(_StructType)  # type: ignore[untyped-decorator]
def _field(_context: Any, builder: Any, kind: _StructType, table: Any, name: str) -> Any:
    entry = builder.load(builder.gep(table, [WORD(list(kind.arrays).index(name))]))
    entry.set_metadata("invariant.load", builder.module.add_metadata([]))
    return entry


def first_item(context: Any, builder: Any, kind: UncheckedArray, array: Any) -> Any:
    return builder.bitcast(builder.extract_value(array, 0), context.get_data_type(kind.item).as_pointer())


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    (kind, index_kind), (array, index) = signature.args[:2], values[:2]
    kinds, parts = [index_kind], [index]
    if isinstance(index_kind, numba.types.BaseTuple):
        kinds, parts = list(index_kind), cgutils.unpack_tuple(builder, index)
    address = first_item(context, builder, kind, array)
    for axis, (part_kind, part) in enumerate(zip(kinds, parts, strict=True)):
        steps = context.cast(builder, part, part_kind, numba.int64)
        address = builder.gep(address, [builder.mul(steps, WORD(math.prod(kind.inner_shape[axis:])))])
    return address


@lower_builtin(operator.getitem, UncheckedArray, numba.types.Any)  # type: ignore[untyped-decorator]
def _get(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    address, part = _address(context, builder, signature, values), signature.return_type
    if not isinstance(part, UncheckedArray):
        return builder.load(address)
    length = signature.args[0].inner_shape[-1 - len(part.inner_shape)]
    return builder.insert_value(
        ir.Constant(_ENTRY, [None, length]), builder.bitcast(address, _ENTRY.elements[0]), 0
    )


@lower_builtin(operator.setitem, UncheckedArray, numba.types.Any, numba.types.Any)  # type: ignore[untyped-decorator]
def _set(context: Any, builder: Any, signature: Any, values: Any) -> None:
    builder.store(values[2], _address(context, builder, signature, values))


lower_builtin(len, UncheckedArray)(
    lambda _context, builder, _signature, values: builder.extract_value(values[0], 1)
)
