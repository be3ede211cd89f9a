"""In-place vector helpers. A compiled round allocates nothing."""

import math
from typing import Annotated

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from localregret.engine.compiled import counts_references, kernel, reordering_kernel

Vector = NDArray[np.float64]
SharedVector = Annotated[Vector, "An array that never changes, and is the same for all games that share a loop"]


@reordering_kernel
def dot(a: Vector, b: Vector) -> float:
    total = 0.0
    for i in range(a.size):
        total += a[i] * b[i]
    return total


@kernel
def move(x: Vector, scale: float, u: Vector) -> None:
    """x += scale u"""
    for i in range(x.size):
        x[i] += scale * u[i]


@kernel
def shift_into(out: Vector, x: Vector, scale: float, u: Vector) -> None:
    """out = x + scale u"""
    for i in range(out.size):
        out[i] = x[i] + scale * u[i]


@kernel
def scale_into(out: Vector, scale: float, u: Vector) -> None:
    """out = scale u"""
    for i in range(out.size):
        out[i] = scale * u[i]


@kernel
def copy_into(out: Vector, x: Vector) -> None:
    for i in range(out.size):
        out[i] = x[i]


@kernel
def copy_if(condition: bool, out: Vector, x: Vector) -> None:
    if condition:
        copy_into(out, x)


@kernel
def clear(out: Vector) -> None:
    for i in range(out.size):
        out[i] = 0.0


@kernel
@counts_references
def overlap(a: Vector, b: Vector) -> bool:
    """Whether two arrays may share entries. It errs towards yes."""
    if not (a.flags.c_contiguous and b.flags.c_contiguous):
        return True
    return a.ctypes.data < b.ctypes.data + b.nbytes and b.ctypes.data < a.ctypes.data + a.nbytes


@kernel
def draw_direction(u: Vector, rng: Generator) -> float:
    """Fill u with standard normals, and return 1/|u|. Then u/|u| is uniform on the unit sphere."""
    squared = 0.0
    if u.size < 32:  # below 32 entries, summing in the loop is faster
        for i in range(u.size):
            u[i] = z = rng.standard_normal()
            squared += z * z
    else:
        for i in range(u.size):
            u[i] = rng.standard_normal()
        squared = dot(u, u)
    return 1 / math.sqrt(squared)
