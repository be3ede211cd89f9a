"""The library functions that a compiled step may call. A step that calls any other runs as Python.

Numba checks the indices in a user's own lines, but not those inside its versions of NumPy's functions.
A name belongs in `_UNCHANGED` only if Numba's version checks the shapes of its arguments.
"""

import builtins
import math
from functools import cache
from types import FunctionType
from typing import Any

import numpy as np

from localregret.errors import OracleError
from localregret.learners.user_step.bytecode import redirect
from localregret.learners.user_step.operators import (
    SYMBOLS,
    Operation,
    jitable,
    require_64_bits,
    require_natural_exponents,
)

_UNCHANGED = {
    builtins: "abs all any bool complex enumerate filter float isinstance len list map max min print range reversed "
    "slice sorted tuple zip",
    math: "asinh atan atan2 copysign degrees erf erfc fabs gcd hypot isfinite isinf isnan radians tanh",
    np: "all allclose amax amin any append arange argmax argmin argsort argwhere array array_equal asarray "
    "ascontiguousarray atleast_1d atleast_2d average bool broadcast_to column_stack complex128 concatenate "
    "convolve copy corrcoef count_nonzero cov cumprod cumsum diag diff dot empty empty_like expand_dims eye "
    "flatnonzero flip float64 full full_like hstack identity imag int64 interp isclose kron linspace "
    "logspace max mean median min nan_to_num nanmax nanmean nanmin nansum nonzero ones ones_like percentile prod ptp "
    "quantile ravel real repeat reshape roll searchsorted shape sinc size sort stack std sum trace transpose "
    "tril triu unique var vdot vstack where zeros zeros_like",
    np.linalg: "cholesky cond det eigh eigvalsh inv lstsq matrix_rank norm pinv qr slogdet solve svd",
}
# In Python these raise where NumPy's would give NaN or infinity.
_RAISING = "acos acosh asin atanh cos cosh exp expm1 gamma lgamma log log10 log1p log2 sin sinh sqrt tan"
OUT_OF_RANGE = "a function from `math` got an argument outside its domain, or overflowed. Limit the argument"


def _raising(function: Operation) -> Operation:
    def guarded(x: float) -> Any:
        result = function(x)
        if not math.isfinite(result) and (math.isfinite(x) or (math.isnan(result) and not math.isnan(x))):
            raise OracleError(OUT_OF_RANGE)
        return result

    return guarded


def _to_integer(function: Operation) -> Operation:
    def guarded(x: float) -> Any:
        require_64_bits(float(x))
        return function(x)

    return guarded


def _ufunc(function: np.ufunc) -> Operation:
    """Numba does not check the shape of an output argument, but it does check an assignment."""

    def unary(a: Any, out: Any = None) -> Any:
        if out is None:
            return function(a)
        out[:] = function(a)
        return out

    def binary(a: Any, b: Any, out: Any = None) -> Any:
        if out is None:
            return function(a, b)
        out[:] = function(a, b)
        return out

    return unary if function.nin == 1 else binary


def _sum(values: Any, start: Any = 0) -> Any:
    for value in values:
        start = start + value
    return start


def _power(a: Any, b: Any) -> Any:
    power = np.power(a, b)
    if np.asarray(power).dtype.kind == "i":
        require_natural_exponents(b)
    return power


_UFUNCS = [value for value in vars(np).values() if isinstance(value, np.ufunc) and value.nout == 1]
_GUARDS: dict[Any, Operation] = {
    **{function: _ufunc(function) for function in _UFUNCS},
    **{getattr(math, name): _raising(getattr(math, name)) for name in _RAISING.split()},
    **{function: _to_integer(function) for function in (int, round, math.ceil, math.floor, math.trunc)},
    divmod: lambda a, b: (a // b, a % b),
    pow: lambda a, b: a**b,
    sum: _sum,
    math.pow: lambda a, b: float(a) ** float(b),
    np.power: _power,
    # These three are given no output argument, whose shape Numba would not check.
    np.clip: lambda a, a_min, a_max: np.clip(a, a_min, a_max),
    np.outer: lambda a, b: np.outer(a, b),
    np.round: lambda a, decimals=0: np.round(a, decimals),
}


@cache
def guarded_call(function: Operation) -> Operation | None:
    """What a compiled step calls in its place, if it may call it at all."""
    if guard := _GUARDS.get(function):
        code = redirect(guard.__code__, SYMBOLS)
        return jitable(FunctionType(code, globals(), None, guard.__defaults__, guard.__closure__))
    unchanged = (getattr(module, name) for module, names in _UNCHANGED.items() for name in names.split())
    return function if function in unchanged else None
