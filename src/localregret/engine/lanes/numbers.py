"""A type for Numba: a number that holds one value for each of eight games, in the lanes of a vector register.

A learner's or a loss's own source then compiles for it unchanged. It may not branch on such a number.
"""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from llvmlite import ir
from numba import extending, types
from numpy.typing import NDArray

from localregret.engine.compiled import LANES
from localregret.engine.vectors import Vector
from localregret.private_apis import as_float, data_of

_NUMBERS, _ANSWERS = ir.VectorType(ir.DoubleType(), LANES), ir.VectorType(ir.IntType(1), LANES)
_ENTRY = np.dtype([("lanes", float, LANES)])


class Lanes(types.Type):  # type: ignore[misc]
    """A plain number beside it stands for the same value in every lane."""

    has_lanes = True

    def unify(self, context: Any, other: Any) -> Any:
        return self if isinstance(other, types.Float | types.Integer) else None

    def can_convert_from(self, context: Any, other: Any) -> Any:
        return context.can_convert(other, types.float64)


class Mask(types.Type):  # type: ignore[misc]
    """The answer of a comparison in each lane."""

    has_lanes = True


lanes, mask = Lanes("lanes"), Mask("mask")
extending.register_model(Lanes)(lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _NUMBERS))
extending.register_model(Mask)(lambda manager, kind: extending.models.PrimitiveModel(manager, kind, _ANSWERS))


def aligned(shape: tuple[int, ...], kind: np.dtype[Any]) -> NDArray[Any]:
    """Zeros that start at a cache line, since lanes that straddle two lines are slow to store and load."""
    room = np.zeros(math.prod(shape) * kind.itemsize + _ENTRY.itemsize, np.uint8)
    return np.ndarray(shape, kind, room, offset=-room.ctypes.data % _ENTRY.itemsize)


class LaneArray(np.ndarray[Any, Any]):
    """Compiled code sees each entry as `Lanes`. Python sees it as a record."""

    @classmethod
    def of(cls, arrays: Sequence[Vector]) -> Self:
        """Spare lanes repeat the first array."""
        joined = aligned(arrays[0].shape, _ENTRY)
        numbers = joined["lanes"]
        for lane in range(LANES):
            numbers[..., lane] = arrays[lane if lane < len(arrays) else 0]
        return joined.view(cls)

    def lane(self, lane: int) -> Vector:
        return np.asarray(self)["lanes"][..., lane]


@extending.typeof_impl.register(LaneArray)  # type: ignore[untyped-decorator]
def _typeof(array: LaneArray, context: Any) -> Any:
    return types.Array(lanes, array.ndim, "C", aligned=False)


@extending.lower_cast(types.Number, Lanes)  # type: ignore[untyped-decorator]
def _in_every_lane(context: Any, builder: Any, source: Any, target: Any, value: Any) -> Any:
    number, vector = as_float(context, builder, value, source), ir.Constant(_NUMBERS, ir.Undefined)
    for lane in range(LANES):
        vector = builder.insert_element(vector, number, ir.IntType(32)(lane))
    return vector


@extending.intrinsic  # type: ignore[untyped-decorator]
def load_lanes(typing: Any, numbers: Any) -> Any:
    """The first entries of an array of floats, as lanes."""

    def load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = data_of(context, builder, numbers, arguments[0])
        return builder.load(builder.bitcast(data, _NUMBERS.as_pointer()), align=8)

    return lanes(numbers), load


def _define(function: Any, emit: Callable[..., Any], takes: tuple[Any, ...], gives: Any = lanes) -> None:
    def typer(*given: Any) -> Any:
        is_in_lanes = any(isinstance(kind, Lanes | Mask) for kind in given)
        return gives(*takes) if is_in_lanes and len(given) == len(takes) else None

    extending.type_callable(function)(lambda context: _with_arity(typer, len(takes)))
    extending.lower_builtin(function, *map(type, takes))(lambda context, builder, _, values: emit(builder, *values))


def _with_arity(typer: Callable[..., Any], count: int) -> Callable[..., Any]:
    """Numba reads the arguments of a call from the typer's signature."""
    forms: list[Callable[..., Any]] = [lambda a: typer(a), lambda a, b: typer(a, b), lambda a, b, c: typer(a, b, c)]
    return forms[count - 1]


def _llvm(name: str) -> Callable[..., Any]:
    def call(builder: Any, *values: Any) -> Any:
        kind = ir.FunctionType(_NUMBERS, [_NUMBERS] * len(values))
        return builder.call(builder.module.declare_intrinsic(f"llvm.{name}.v{LANES}f64", fnty=kind), values)

    return call


def _times_power_of_two(builder: Any, x: Any, n: Any) -> Any:
    """For a whole n from -1022 to 1023. After the sum, the lowest bits are the exponent field of 2^n."""
    whole = ir.VectorType(ir.IntType(64), LANES)
    bits = builder.bitcast(builder.fadd(n, _NUMBERS([2.0**52 + 1023] * LANES)), whole)
    return builder.fmul(x, builder.bitcast(builder.shl(bits, whole([52] * LANES)), _NUMBERS))


for _name, _emit in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    for _function in getattr(operator, _name), getattr(operator, f"i{_name}"):
        _define(_function, getattr(ir.IRBuilder, _emit), (lanes, lanes))
for _function, _name in {abs: "fabs", math.sqrt: "sqrt", np.rint: "rint", np.floor: "floor"}.items():
    _define(_function, _llvm(_name), (lanes,))
_define(math.ldexp, _times_power_of_two, (lanes, lanes))
_define(operator.pow, _llvm("pow"), (lanes, lanes))
_define(operator.neg, ir.IRBuilder.fneg, (lanes,))
_define(float, lambda builder, value: value, (lanes,))
_define(operator.eq, lambda builder, a, b: builder.fcmp_ordered("==", a, b), (lanes, lanes), mask)
_define(operator.lt, lambda builder, a, b: builder.fcmp_ordered("<", a, b), (lanes, lanes), mask)
_define(np.where, ir.IRBuilder.select, (mask, lanes, lanes))
