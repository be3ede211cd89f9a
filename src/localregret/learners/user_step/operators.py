"""Arithmetic for a user's compiled step. It gives Python's result, or raises where Numba would give another.

Numba's integers have 64 bits and wrap around, its t**-1 is 0, its `math` returns NaN where Python's raises, and its
`a += b` checks neither the shapes nor whether the arrays overlap.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload, register_jitable

from localregret.engine.vectors import overlap
from localregret.errors import OracleError

Operation = Callable[..., Any]
OPERATIONS: dict[str, Operation] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": operator.pow,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}
SYMBOLS = [*OPERATIONS, *(f"{symbol}=" for symbol in OPERATIONS)]
# Just below 2^63, so that rounding in a floating-point estimate cannot hide an overflow.
LARGEST_INTEGER = 9.2e18
# For narrower or unsigned numbers, Numba and NumPy give results of different types.
FULL_WIDTH = (types.boolean, types.int64, types.float64, types.complex128)

TOO_LARGE = "an integer in the step is beyond the 64 bits of compiled code. Use a float, as in float(t)**5 or 2.0**t"
NEGATIVE_POWER = "the step raises an integer to a negative integer power. Make the base a float, as in float(t)**p"
NEGATIVE_SHIFT = "the step shifts an integer by a negative count. Multiply by a power of 2.0 instead"
BY_ZERO = "the step divides by an integer that is 0. Test the divisor first"
WRONG_SHAPE = "the step updates an array in place, as in a += b, by one of another shape. Give b the shape of a"
NO_REAL_POWER = "a power in the step overflows, or is complex. Limit the exponent, or take abs() of the base"

_OPTIONS = {"forceinline": True, "boundscheck": True, "error_model": "numpy"}
jitable: Callable[[Operation], Operation] = register_jitable(**_OPTIONS)


@jitable
def require_64_bits(estimate: float) -> None:
    if not abs(estimate) < LARGEST_INTEGER:
        raise OracleError(TOO_LARGE)


@jitable
def require_natural_exponents(exponents: Any) -> None:
    if (np.asarray(exponents).ravel() < 0).any():
        raise OracleError(NEGATIVE_POWER)


def _sum_or_product(operation: Operation) -> Operation:
    def guarded(a: int, b: int) -> Any:
        require_64_bits(operation(float(a), float(b)))
        return operation(a, b)

    return guarded


def _quotient(operation: Operation) -> Operation:
    def guarded(a: float, b: int) -> Any:
        if b == 0:
            raise OracleError(BY_ZERO)
        return operation(a, b)

    return guarded


def _integer_power(a: int, b: int) -> Any:
    if b < 0:
        raise OracleError(NEGATIVE_POWER)
    require_64_bits(float(a) ** b)
    return a**b


def _reciprocal_power(a: int, b: int) -> float:
    if a == 0:
        raise OracleError(BY_ZERO)
    return float(a) ** b


def _real_power(a: float, b: float) -> Any:
    power = a**b
    if not math.isfinite(power) and a != 0 and math.isfinite(a) and math.isfinite(b):
        raise OracleError(NO_REAL_POWER)
    return power


def _integer_array_power(a: Any, b: Any) -> Any:
    require_natural_exponents(b)
    return a**b


def _left_shift(a: int, b: int) -> int:
    if b < 0:
        raise OracleError(NEGATIVE_SHIFT)
    require_64_bits(a * 2.0**b)
    return a << b


def _right_shift(a: int, b: int) -> int:
    if b < 0:
        raise OracleError(NEGATIVE_SHIFT)
    return a >> min(b, 63)


def _in_place(operation: Operation, is_by_array: bool) -> Operation:
    update = getattr(operator, f"i{operation.__name__.rstrip('_')}")

    def by_array(a: Any, b: Any) -> Any:
        for axis in range(1, b.ndim + 1):
            if axis > a.ndim or (b.shape[-axis] != 1 and b.shape[-axis] != a.shape[-axis]):
                raise OracleError(WRONG_SHAPE)
        return update(a, b.copy() if overlap(a, b) else b)

    return by_array if is_by_array else lambda a, b: update(a, b)


def _entry(kind: Any) -> Any:
    return types.unliteral(kind.dtype if isinstance(kind, types.Array) else kind)


def _guarded(symbol: str, a: Any, b: Any) -> Operation | None:
    """The operation for operands of these types, or None if it must be left to Python."""
    base, entries = symbol.removesuffix("="), (_entry(a), _entry(b))
    operation, are_integers = OPERATIONS[base], {*entries} <= {types.int64, types.boolean}
    if any(isinstance(entry, types.Number) and entry not in FULL_WIDTH for entry in entries):
        return None
    has_array = isinstance(a, types.Array) or isinstance(b, types.Array)
    if has_array and base == "**" and are_integers:
        return _integer_array_power if symbol == base else None
    if symbol != base and isinstance(a, types.Array | types.List):
        return _in_place(operation, isinstance(b, types.Array))
    if has_array:
        return lambda a, b: operation(a, b)
    if base in ("+", "-") and {*entries} == {types.boolean}:  # True + True is 2 in Python, and True in NumPy
        return None
    if base in ("+", "-", "*") and are_integers:
        return _sum_or_product(operation)
    if base in ("/", "//", "%") and entries[1] in (types.int64, types.boolean):
        return _quotient(operation)
    if base == "**" and are_integers:
        return _reciprocal_power if isinstance(b, types.IntegerLiteral) and b.literal_value < 0 else _integer_power
    if base == "**" and types.complex128 not in entries:
        return _real_power
    return {"<<": _left_shift, ">>": _right_shift}.get(base, lambda a, b: operation(a, b))


@overload(operator.matmul, jit_options=_OPTIONS, prefer_literal=True, strict=False)  # type: ignore[untyped-decorator]
def _redirected(operands: Any, symbol: Any) -> Operation | None:
    """What bytecode.py writes in place of an operator."""
    if isinstance(symbol, types.StringLiteral) and (guarded := _guarded(symbol.literal_value, *operands)):
        operation = jitable(guarded)
        return lambda operands, symbol: operation(*operands)
    return None
