"""A whole tile as one value, so that `a & ~b` in a kernel works on 4,096 cells.

A sheet is an LLVM vector of 64 rows. LLVM splits it over the widest registers that the processor has, eight
with AVX-512, so kernels are vectorized by construction and not at the optimizer's pleasure.
"""

import operator
from collections.abc import Callable
from typing import Any, Protocol, Self, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core.cgutils import get_or_insert_function
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from game.life.kernels.instructions import WORD, instruction
from game.life.kernels.pool import TILE


class Sheet(Protocol):
    """`<<` and `>>` shift every row, so `<< 1` moves the cells one to the right."""

    def __and__(self, other: Self) -> Self: ...
    def __or__(self, other: Self) -> Self: ...
    def __xor__(self, other: Self) -> Self: ...
    def __invert__(self) -> Self: ...
    def __lshift__(self, places: np.uint64) -> Self: ...
    def __rshift__(self, places: np.uint64) -> Self: ...


class _SheetType(numba.types.Type):  # type: ignore[misc]
    pass


_SHEET = _SheetType("sheet")
_VECTOR = ir.VectorType(WORD, TILE)
_BLANK = ir.Constant(_VECTOR, None)
_INDEX = ir.IntType(32)
register_model(_SheetType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _shuffled(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INDEX, TILE), order))


def _alone(builder: Any, row: Any) -> Any:
    return builder.insert_element(_BLANK, row, _INDEX(0))


def _repeated(builder: Any, row: Any) -> Any:
    return _shuffled(builder, _alone(builder, row), _BLANK, [0] * TILE)


def _only_rows(builder: Any, sheet: Any, chosen: Any) -> Any:
    return builder.select(builder.bitcast(chosen, ir.VectorType(ir.IntType(1), TILE)), sheet, _BLANK)


def _call(builder: Any, name: str, result: Any, sheet: Any) -> Any:
    function = get_or_insert_function(
        builder.module, ir.FunctionType(result, [_VECTOR]), f"llvm.{name}.v64i64"
    )
    return builder.call(function, [sheet])


def _define(symbol: Any, operands: tuple[Any, ...], emit: Callable[..., Any]) -> None:
    def one(first: Any) -> Any:
        return _SHEET if (first,) == operands else None

    def two(first: Any, second: Any) -> Any:
        return _SHEET if (first, second) == operands else None

    type_callable(symbol)(lambda _context: two if len(operands) == 2 else one)
    lower_builtin(symbol, *operands)(lambda _context, builder, _signature, values: emit(builder, *values))


for _symbols, _operands, _emit in (
    ((operator.and_, operator.iand), (_SHEET, _SHEET), ir.IRBuilder.and_),
    ((operator.or_, operator.ior), (_SHEET, _SHEET), ir.IRBuilder.or_),
    ((operator.xor, operator.ixor), (_SHEET, _SHEET), ir.IRBuilder.xor),
    ((operator.invert,), (_SHEET,), lambda b, sheet: b.xor(sheet, ir.Constant(_VECTOR, [-1] * TILE))),
    ((operator.lshift,), (_SHEET, numba.uint64), lambda b, sheet, by: b.shl(sheet, _repeated(b, by))),
    ((operator.rshift,), (_SHEET, numba.uint64), lambda b, sheet, by: b.lshr(sheet, _repeated(b, by))),
):
    for _symbol in _symbols:
        _define(_symbol, _operands, _emit)


def _address(builder: Any, array: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(array, _VECTOR.as_pointer()), [index])


def _store(builder: Any, array: Any, index: Any, sheet: Any) -> Any:
    builder.store(sheet, _address(builder, array, index), align=8)
    return sheet


# Both see an array as a flat run of sheets: sheet 3 of `rows[tile, phase, y]` is tile 1 in phase 1.
load = cast(
    Callable[[NDArray[np.uint64], int], Sheet],
    instruction(_SHEET, lambda builder, array, index: builder.load(_address(builder, array, index), align=8)),
)
store = cast(Callable[[NDArray[np.uint64], int, Sheet], Sheet], instruction(_SHEET, _store))

repeated = cast(Callable[[np.uint64], Sheet], instruction(_SHEET, _repeated))
# The rows whose bits are set in a mask, with the others blank.
only_rows = cast(Callable[[Sheet, np.uint64], Sheet], instruction(_SHEET, _only_rows))

# The sheet moved by one row, with a given row coming in at the edge.
_Move = Callable[[Sheet, np.uint64], Sheet]
lowered = cast(
    _Move,
    instruction(_SHEET, lambda b, sheet, top: _shuffled(b, sheet, _alone(b, top), [TILE, *range(TILE - 1)])),
)
raised = cast(
    _Move,
    instruction(
        _SHEET, lambda b, sheet, bottom: _shuffled(b, sheet, _alone(b, bottom), [*range(1, TILE + 1)])
    ),
)

# Masks of the columns and the rows that have any cell.
_Mask = Callable[[Sheet], np.uint64]
used_columns = cast(
    _Mask, instruction(numba.uint64, lambda b, sheet: _call(b, "vector.reduce.or", WORD, sheet))
)
used_rows = cast(
    _Mask, instruction(numba.uint64, lambda b, sheet: b.bitcast(b.icmp_unsigned("!=", sheet, _BLANK), WORD))
)
count_cells = cast(
    Callable[[Sheet], int],
    instruction(
        numba.int64, lambda b, sheet: _call(b, "vector.reduce.add", WORD, _call(b, "ctpop", _VECTOR, sheet))
    ),
)
