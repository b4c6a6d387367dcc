"""For numba kernels: a matrix row as one value that stays in the processor's vector registers.

Left to itself, the compiler sends each partial sum through memory. LLVM maps these portable vector types to
whatever the machine has, and sums are taken in one fixed order, so results repeat.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic as typed_intrinsic
from numba.extending import models, register_model

_LANES, _PARTS = 16, 7
WIDTH = _LANES * _PARTS
_ALIGNMENT = 64

_PART = ir.VectorType(ir.FloatType(), _LANES)
_WHOLE = ir.ArrayType(_PART, _PARTS)
_INT = ir.IntType(32)
_Typed = tuple[Any, Callable[..., Any]]
intrinsic: Any = typed_intrinsic  # numba's annotation expects callers to pass the typing context


def padded(rows: int, values: np.ndarray | None = None) -> np.ndarray:
    """A matrix that the functions below can work on: `values` or zeros, each row on its own cache lines."""
    raw = np.zeros(rows * WIDTH + _LANES, np.float32)
    skip = -raw.ctypes.data % _ALIGNMENT // raw.itemsize
    matrix = raw[skip : skip + rows * WIDTH].reshape(rows, WIDTH)
    if values is not None:
        matrix[:, : values.shape[1]] = values
    return matrix


class _RowType(types.Type):
    pass


_ROW = _RowType("Row")
_MATRIX = types.float32[:, ::1]


@register_model(_RowType)
class _RowModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _WHOLE)


def _addresses(context: Any, builder: Any, matrix: Any, index: Any) -> list[Any]:
    first = builder.bitcast(context.make_array(_MATRIX)(context, builder, matrix).data, _PART.as_pointer())
    row = builder.gep(first, [builder.mul(index, index.type(_PARTS))])
    return [builder.gep(row, [_INT(part)]) for part in range(_PARTS)]


def _parts(builder: Any, row: Any) -> list[Any]:
    return cgutils.unpack_tuple(builder, row, _PARTS)


def _multiply_add(builder: Any, *operands: Any) -> Any:
    kind = ir.FunctionType(_PART, [_PART] * 3)
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{_LANES}f32")
    return builder.call(function, operands)


def _pick(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(_INT, len(lanes)), lanes))


@intrinsic
def load(_: Any, matrix: Any, index: Any) -> _Typed:
    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        parts = [builder.load(address, align=4) for address in _addresses(context, builder, *values)]
        return cgutils.pack_array(builder, parts)

    return _ROW(_MATRIX, types.intp), build


@intrinsic
def store(_: Any, matrix: Any, index: Any, row: Any) -> _Typed:
    def build(context: Any, builder: Any, _: Any, values: Any) -> None:
        addresses = _addresses(context, builder, *values[:2])
        for part, address in zip(_parts(builder, values[2]), addresses, strict=True):
            builder.store(part, address, align=4)

    return types.void(_MATRIX, types.intp, _ROW), build


@intrinsic
def prefetch(_: Any, matrix: Any, index: Any) -> _Typed:
    def build(context: Any, builder: Any, _: Any, values: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [_PART.as_pointer(), _INT, _INT, _INT])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for address in _addresses(context, builder, *values):
            builder.call(function, [address, _INT(0), _INT(3), _INT(1)])  # to read, every cache level, data

    return types.void(_MATRIX, types.intp), build


@intrinsic
def plus(_: Any, row: Any, factor: Any, other: Any) -> _Typed:
    """row + factor * other"""

    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        spread = _pick(builder, builder.insert_element(_PART(None), values[1], _INT(0)), [0] * _LANES)
        pairs = zip(_parts(builder, values[2]), _parts(builder, values[0]), strict=True)
        return cgutils.pack_array(builder, [_multiply_add(builder, spread, *pair) for pair in pairs])

    return _ROW(_ROW, types.float32, _ROW), build


@intrinsic
def dot(_: Any, row: Any, other: Any) -> _Typed:
    def build(context: Any, builder: Any, _: Any, values: Any) -> Any:
        first, *rest = zip(_parts(builder, values[0]), _parts(builder, values[1]), strict=True)
        total = builder.fmul(*first)
        for pair in rest:
            total = _multiply_add(builder, *pair, total)
        while (half := total.type.count // 2) > 0:
            low, high = list(range(half)), list(range(half, 2 * half))
            total = builder.fadd(_pick(builder, total, low), _pick(builder, total, high))
        return builder.extract_element(total, _INT(0))

    return types.float32(_ROW, _ROW), build


@njit(inline="always")
def draw(state: np.uint64, limit: int) -> tuple[np.uint64, int]:
    """The next state of Knuth's 64-bit congruential generator, and from its top bits a number below `limit`."""
    state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return state, np.int64((state >> np.uint64(32)) * np.uint64(limit) >> np.uint64(32))  # type: ignore[return-value]
