"""NumPy's random numbers, bit for bit, drawn inside the compiled loop.

A call into NumPy for each number would cost more than the rest of a round. The methods are O'Neill's PCG64, and
Marsaglia and Tsang's ziggurat with NumPy's tables.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.np.random._constants import fi_double, ki_double, wi_double, ziggurat_nor_inv_r, ziggurat_nor_r
from numpy.random import Generator
from numpy.typing import NDArray

from localregret.engine.compiled import LANES, compilable, kernel, rare_kernel
from localregret.engine.lanes import one_to_a_lane
from localregret.engine.vectors import Vector

Words = NDArray[np.uint64]
_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645
_LAYERS = 256
# A draw's lowest 8 bits choose a layer and the next one its sign, so one look-up gives both.
_SIGNED_WIDTHS = np.concatenate([wi_double, -wi_double])


@extending.intrinsic  # type: ignore[untyped-decorator]
def _next_bits(typing: Any, words: Any) -> Any:
    """Advance the state, and give 64 random bits. The words are the state and its increment, each of 128 bits."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide, word = ir.IntType(128), ir.IntType(64)
        place = builder.bitcast(context.make_array(words)(context, builder, arguments[0]).data, wide.as_pointer())
        increment = builder.load(builder.gep(place, [word(1)]), align=8)
        state = builder.add(builder.mul(builder.load(place, align=8), wide(_MULTIPLIER)), increment)
        builder.store(state, place, align=8)
        low, high, turn = (builder.trunc(builder.lshr(state, wide(shift)), word) for shift in (0, 64, 122))
        folded = builder.xor(low, high)
        rotate = builder.module.declare_intrinsic("llvm.fshr", [word], ir.FunctionType(word, [word] * 3))
        return builder.call(rotate, [folded, folded, turn])

    return types.uint64(words), emit


@kernel
def _uniform(words: Words) -> float:
    return float(np.int64(_next_bits(words) >> np.uint64(11)) * 2.0**-53)


@kernel
def _normal(words: Words) -> float:
    while True:
        bits = _next_bits(words)
        place = np.int64(bits >> np.uint64(9)) & (2**52 - 1)
        layer = np.int64(bits) & (_LAYERS - 1)
        z = float(place * _SIGNED_WIDTHS[np.int64(bits) & (2 * _LAYERS - 1)])
        if place < np.int64(ki_double[layer]):
            return z
        z = _at_the_edge(words, layer, place, z)
        if not np.isnan(z):
            return z


@rare_kernel
def _at_the_edge(words: Words, layer: int, place: int, z: float) -> float:
    """One draw in 70 falls where its layer sticks out of the bell. NaN says to draw again."""
    if layer:
        height = (fi_double[layer - 1] - fi_double[layer]) * _uniform(words) + fi_double[layer]
        return z if height < np.exp(-0.5 * z * z) else np.nan
    while True:  # the lowest layer ends in the tail
        beyond = -ziggurat_nor_inv_r * np.log1p(-_uniform(words))
        if -2 * np.log1p(-_uniform(words)) > beyond * beyond:
            return float((ziggurat_nor_r + beyond) * (-1 if place & 256 else 1))


@compilable
class LaneGenerator(NamedTuple):
    """Stands in for the generator of each lane. If they are all in one state, one draw serves them all."""

    words: Words
    drawn: Vector

    def random(self) -> Any:
        if len(self.words) == 1:
            return _uniform(self.words[0])
        for lane in range(len(self.words)):
            self.drawn[lane] = _uniform(self.words[lane])
        return one_to_a_lane(self.drawn)

    def standard_normal(self) -> Any:
        if len(self.words) == 1:
            return _normal(self.words[0])
        for lane in range(len(self.words)):
            self.drawn[lane] = _normal(self.words[lane])
        return one_to_a_lane(self.drawn)


def lane_generator(generators: Sequence[Generator]) -> LaneGenerator:
    states = [rng.bit_generator.state["state"] for rng in generators]
    states = states[:1] if all(state == states[0] for state in states) else states
    words = [[*divmod(state["state"], 2**64)[::-1], *divmod(state["inc"], 2**64)[::-1]] for state in states]
    return LaneGenerator(np.array(words, np.uint64), np.ones(LANES))


def catch_up(rng: Generator, lanes: LaneGenerator, lane: int) -> None:
    """Leave a generator as if it had made its lane's draws."""
    low, high = lanes.words[lane % len(lanes.words), :2].tolist()
    state = rng.bit_generator.state
    state["state"]["state"] = high << 64 | low
    rng.bit_generator.state = state
