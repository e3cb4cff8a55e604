"""Eight rows of a tile as one value, so that `a & ~b` in a kernel works on 512 cells.

A band is an LLVM vector: one register with AVX-512, two with AVX2 and four with NEON. Kernels are thus
vectorized by construction, whatever the optimizer decides.
"""

import math
import operator
from collections.abc import Callable
from typing import Any, Protocol, Self, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import config
from numba.core.cgutils import get_or_insert_function
from numba.core.codegen import get_host_cpu_features
from numba.extending import lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

from game.life.jit import Bytes, helper, inlined
from game.life.kernels.array_struct import WORD
from game.life.kernels.instructions import instruction

TILE_SHIFT = 6
TILE = 1 << TILE_SHIFT  # the cells in a row, and the rows in a square tile
LAST = TILE - 1
BAND = 8  # rows
Rows = NDArray[np.uint64]  # each with its leftmost cell in bit 0

EVERY_BAND, LAST_BAND = (1 << TILE // BAND) - 1, 1 << TILE // BAND - 1  # as masks, with a bit for each band


def aligned_rows(*shape: int) -> Rows:
    """Returns blank tiles that start on a cache line, so that no vector load straddles two."""
    size = math.prod(shape) * TILE
    spare = np.zeros(size + 8, np.uint64)
    start = -spare.ctypes.data % 64 // 8 if size else 0
    return spare[start : start + size].reshape(*shape, TILE)


class Band(Protocol):
    """Eight rows of cells. `<<` and `>>` shift every row, so `<< 1` moves the cells one to the right."""

    def __and__(self, other: Self) -> Self: ...
    def __or__(self, other: Self) -> Self: ...
    def __xor__(self, other: Self) -> Self: ...
    def __invert__(self) -> Self: ...
    def __lshift__(self, places: np.uint64) -> Self: ...
    def __rshift__(self, places: np.uint64) -> Self: ...


class _BandType(numba.types.Type):  # type: ignore[misc]
    """The numba type of a `Band`."""


_BAND = _BandType("band")
_VECTOR = ir.VectorType(WORD, BAND)
_HALF_VECTOR = ir.VectorType(ir.IntType(32), BAND)
_BLANK = ir.Constant(_VECTOR, None)
_INDEX = ir.IntType(32)
register_model(_BandType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _repeated(builder: Any, row: Any) -> Any:
    firsts = ir.Constant(ir.VectorType(_INDEX, BAND), None)
    return builder.shuffle_vector(builder.insert_element(_BLANK, row, _INDEX(0)), _BLANK, firsts)


def _call(builder: Any, name: str, result: Any, band: Any) -> Any:
    kind = ir.FunctionType(result, [_VECTOR])
    return builder.call(get_or_insert_function(builder.module, kind, f"llvm.{name}.v{BAND}i64"), [band])


def _define(symbol: Any, operands: tuple[Any, ...], emit: Callable[..., Any]) -> None:
    def one(first: Any) -> Any:
        return _BAND if (first,) == operands else None

    def two(first: Any, second: Any) -> Any:
        return _BAND if (first, second) == operands else None

    type_callable(symbol)(lambda _context: two if len(operands) == 2 else one)
    lower_builtin(symbol, *operands)(lambda _context, builder, _signature, values: emit(builder, *values))


for _symbols, _operands, _emit in (
    ((operator.and_, operator.iand), (_BAND, _BAND), ir.IRBuilder.and_),
    ((operator.or_, operator.ior), (_BAND, _BAND), ir.IRBuilder.or_),
    ((operator.xor, operator.ixor), (_BAND, _BAND), ir.IRBuilder.xor),
    ((operator.invert,), (_BAND,), lambda b, band: b.xor(band, ir.Constant(_VECTOR, [-1] * BAND))),
    ((operator.lshift,), (_BAND, numba.uint64), lambda b, band, by: b.shl(band, _repeated(b, by))),
    ((operator.rshift,), (_BAND, numba.uint64), lambda b, band, by: b.lshr(band, _repeated(b, by))),
):
    for _symbol in _symbols:
        _define(_symbol, _operands, _emit)


def _address(builder: Any, array: Any, row: Any) -> Any:
    return builder.bitcast(builder.gep(array, [row]), _VECTOR.as_pointer())


def load_band(builder: Any, array: Any, row: Any) -> Any:
    return builder.load(_address(builder, array, row), align=8)


def store_band(builder: Any, array: Any, row: Any, band: Any) -> Any:
    builder.store(band, _address(builder, array, row), align=8)
    return band


def _load_half(builder: Any, array: Any, row: Any) -> Any:
    address = builder.bitcast(builder.gep(array, [row]), _HALF_VECTOR.as_pointer())
    return builder.zext(builder.load(address, align=4), _VECTOR)


def _store_half(builder: Any, array: Any, row: Any, band: Any) -> Any:
    address = builder.bitcast(builder.gep(array, [row]), _HALF_VECTOR.as_pointer())
    builder.store(builder.trunc(band, _HALF_VECTOR), address, align=4)
    return band


def _only_rows(builder: Any, band: Any, mask: Any) -> Any:
    chosen = builder.bitcast(builder.trunc(mask, ir.IntType(BAND)), ir.VectorType(ir.IntType(1), BAND))
    return builder.select(chosen, band, _BLANK)


def _draw_row(builder: Any, picture: Any, at: Any, row: Any, colors: Any, start: Any) -> Any:
    line = ir.VectorType(ir.IntType(8), TILE)
    source, target = (
        builder.bitcast(builder.gep(array, [index]), line.as_pointer())
        for array, index in ((colors, start), (picture, at))
    )
    is_live = builder.bitcast(row, ir.VectorType(ir.IntType(1), TILE))
    shown = builder.select(is_live, builder.load(source, align=1), ir.Constant(line, None))
    builder.store(shown, target, align=1)
    return at


def _used_rows(builder: Any, band: Any) -> Any:
    return builder.zext(builder.bitcast(builder.icmp_unsigned("!=", band, _BLANK), ir.IntType(BAND)), WORD)


# Both see an array as a flat run of rows, and take the index of the band's first row.
load: Callable[[Rows, int], Band] = instruction(_BAND, load_band)
store: Callable[[Rows, int, Band], Band] = instruction(_BAND, store_band)
# The same for rows of 32 cells, which are a band's left half.
load_half: Callable[[NDArray[np.uint32], int], Band] = instruction(_BAND, _load_half)
store_half: Callable[[NDArray[np.uint32], int, Band], Band] = instruction(_BAND, _store_half)
repeated: Callable[[np.uint64], Band] = instruction(_BAND, _repeated)
only_rows: Callable[[Band, np.uint64], Band] = instruction(_BAND, _only_rows)
# The second band's rows where the first has any cell.
where_used: Callable[[Band, Band], Band] = instruction(
    _BAND, lambda b, band, marks: b.select(b.icmp_unsigned("!=", band, _BLANK), marks, _BLANK)
)
# Writes a row's bytes at a flat index of a picture: where it has a cell, those from an index of the colors.
draw_row: Callable[[Bytes, int, np.uint64, Bytes, int], int] = instruction(numba.int64, _draw_row)
# Masks of the columns and the rows that have any cell.
_Mask = Callable[[Band], np.uint64]
used_columns: _Mask = instruction(numba.uint64, lambda b, band: _call(b, "vector.reduce.or", WORD, band))
used_rows: _Mask = instruction(numba.uint64, _used_rows)
count_cells: Callable[[Band], int] = instruction(
    numba.int64, lambda b, band: _call(b, "vector.reduce.add", WORD, _call(b, "ctpop", _VECTOR, band))
)


@helper
def has_any(rows: Rows, start: int, end: int) -> bool:
    while start < end and not used_rows(load(rows, start)):
        start += BAND
    return start < end


Gate = Callable[[Band, Band, Band], Band]


def gate(logic: Gate) -> Gate:
    """Compiles bit logic on three bands. AVX-512 does any in one instruction, which LLVM often overlooks."""
    features = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
    if "+avx512f" not in features:
        return inlined(logic)
    truth_table = cast(Callable[..., int], logic)(0xF0, 0xCC, 0xAA) & 0xFF
    kind = ir.FunctionType(_VECTOR, [_VECTOR, _VECTOR, _VECTOR, _INDEX])

    def emit(builder: Any, *bands: Any) -> Any:
        function = get_or_insert_function(builder.module, kind, "llvm.x86.avx512.pternlog.q.512")
        return builder.call(function, [*bands, _INDEX(truth_table)])

    return cast(Gate, instruction(_BAND, emit))
