"""Machine instructions that numba lacks, written in LLVM's own language."""

from collections.abc import Callable
from typing import Any, cast

import numba
import numpy as np
from llvmlite import ir
from numba.extending import intrinsic
from numpy.typing import NDArray

from game.life.kernels.array_struct import WORD, UncheckedArray, first_item

_ZERO_IS_ALLOWED = ir.Constant(ir.IntType(1), False)


def instruction(result: Any, emit: Callable[..., Any]) -> Any:
    """Makes a function for kernels whose code is `emit(builder, *arguments)`. Arrays come as addresses."""

    def typed(_typing: Any, *arguments: Any) -> Any:
        kinds = numba.types.StarArgTuple.from_types(arguments)

        def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
            given = zip(arguments, numba.core.cgutils.unpack_tuple(builder, values[0]), strict=True)
            return emit(builder, *(_llvm_value(context, builder, kind, value) for kind, value in given))

        return result(kinds), generate

    return intrinsic(typed)


def _llvm_value(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    if isinstance(kind, UncheckedArray):
        return first_item(context, builder, kind, value)
    if isinstance(kind, numba.types.Array):
        return context.make_array(kind)(context, builder, value).data
    return context.cast(builder, value, kind, numba.int64) if isinstance(kind, numba.types.Integer) else value


_OfBits = Callable[[np.uint64], int]
count_bits: _OfBits = instruction(numba.int64, lambda builder, bits: builder.ctpop(bits))
lowest_bit: _OfBits = instruction(numba.int64, lambda builder, bits: builder.cttz(bits, _ZERO_IS_ALLOWED))
highest_bit: _OfBits = instruction(
    numba.int64, lambda builder, bits: builder.sub(WORD(63), builder.ctlz(bits, _ZERO_IS_ALLOWED))
)


def _atomic(operation: str) -> Callable[[NDArray[np.int64], int, int], int]:
    def emit(builder: Any, array: Any, index: Any, value: Any) -> Any:
        return builder.atomic_rmw(operation, builder.gep(array, [index]), value, "seq_cst")

    return cast(Callable[[NDArray[np.int64], int, int], int], instruction(numba.int64, emit))


# For an entry of an array that threads share. Each returns what was there.
atomic_add = _atomic("add")
atomic_set = _atomic("xchg")
atomic_get: Callable[[NDArray[np.int64], int], int] = instruction(
    numba.int64, lambda builder, array, index: builder.load_atomic(builder.gep(array, [index]), "seq_cst", 8)
)


def _compare_and_set(builder: Any, array: Any, index: Any, expected: Any, value: Any) -> Any:
    return builder.extract_value(builder.cmpxchg(builder.gep(array, [index]), expected, value, "seq_cst"), 0)


# Sets the entry only if it has an expected value.
compare_and_set: Callable[[NDArray[np.int64], int, int, int], int] = instruction(
    numba.int64, _compare_and_set
)


def _prefetch(builder: Any, array: Any, offset: Any) -> Any:
    byte, number = ir.IntType(8).as_pointer(), ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [byte, number, number, number])
    function = numba.core.cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    address = builder.gep(builder.bitcast(array, byte), [offset])
    # For reading, into the second level of cache, as data.
    builder.call(function, [address, number(0), number(2), number(1)])
    return offset


CACHE_LINE = 64  # bytes
# Asks for the memory at so many bytes into an array, without waiting for it.
prefetch: Callable[[NDArray[Any], int], int] = instruction(numba.int64, _prefetch)


def _equal_among_eight(builder: Any, array: Any, start: Any, wanted: Any, mask: Any) -> Any:
    number = ir.IntType(32)
    eight = ir.VectorType(number, 8)
    blank = ir.Constant(eight, None)
    wanted, mask = (
        builder.shuffle_vector(
            builder.insert_element(blank, builder.trunc(each, number), number(0)), blank, blank
        )
        for each in (wanted, mask)
    )
    numbers = builder.load(builder.bitcast(builder.gep(array, [start]), eight.as_pointer()), align=4)
    is_equal = builder.icmp_unsigned("==", builder.and_(builder.xor(numbers, wanted), mask), blank)
    return builder.zext(builder.bitcast(is_equal, ir.IntType(8)), WORD)


# A bit for each of eight numbers, from an index on, that has the same bits as a wanted one under a mask.
equal_among_eight: Callable[[NDArray[np.uint32], int, np.uint64, np.uint64], np.uint64] = instruction(
    numba.uint64, _equal_among_eight
)
