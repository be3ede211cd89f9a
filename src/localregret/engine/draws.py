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
# A generator is a state and its increment, each of 128 bits.
_WORDS = 4
_LAYERS = 256
_AHEAD = 128
# The entries of a generator's counts of normals.
_UNUSED, _SINCE_UNIFORM, _EXPECTED = range(3)
# A draw's lowest 8 bits choose a layer and the next one its sign, so one look-up gives both.
_SIGNED_WIDTHS = np.concatenate([wi_double, -wi_double])


@extending.intrinsic  # type: ignore[untyped-decorator]
def _next_bits(typing: Any, words: Any, lane: Any) -> Any:
    """Advance the state of this lane, and give 64 random bits."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide, word = ir.IntType(128), ir.IntType(64)
        data = context.make_array(words)(context, builder, arguments[0]).data
        place = builder.bitcast(builder.gep(data, [builder.mul(arguments[1], word(_WORDS))]), wide.as_pointer())
        increment = builder.load(builder.gep(place, [word(1)]), align=8)
        state = builder.add(builder.mul(builder.load(place, align=8), wide(_MULTIPLIER)), increment)
        builder.store(state, place, align=8)
        low, high, turn = (builder.trunc(builder.lshr(state, wide(shift)), word) for shift in (0, 64, 122))
        folded = builder.xor(low, high)
        rotate = builder.module.declare_intrinsic("llvm.fshr", [word], ir.FunctionType(word, [word] * 3))
        return builder.call(rotate, [folded, folded, turn])

    return types.uint64(words, types.int64), emit


@kernel
def _uniform(words: Words, lane: int) -> float:
    return float(np.int64(_next_bits(words, lane) >> np.uint64(11)) * 2.0**-53)


@kernel
def _normal(words: Words, lane: int) -> float:
    while True:
        bits = _next_bits(words, lane)
        place = np.int64(bits >> np.uint64(9)) & (2**52 - 1)
        layer = np.int64(bits) & (_LAYERS - 1)
        z = float(place * _SIGNED_WIDTHS[np.int64(bits) & (2 * _LAYERS - 1)])
        if place < np.int64(ki_double[layer]):
            return z
        z = _at_the_edge(words, lane, layer, place, z)
        if not np.isnan(z):
            return z


@rare_kernel
def _at_the_edge(words: Words, lane: int, layer: np.int64, place: np.int64, z: float) -> float:
    """One draw in 70 falls where its layer sticks out of the bell. NaN says to draw again."""
    if layer:
        height = (fi_double[layer - 1] - fi_double[layer]) * _uniform(words, lane) + fi_double[layer]
        return z if height < np.exp(-0.5 * z * z) else np.nan
    while True:  # the lowest layer ends in the tail
        beyond = -ziggurat_nor_inv_r * np.log1p(-_uniform(words, lane))
        if -2 * np.log1p(-_uniform(words, lane)) > beyond * beyond:
            return float((ziggurat_nor_r + beyond) * (-1 if place & 256 else 1))


@compilable
class InlineGenerator(NamedTuple):
    """Stands in for NumPy's generator in our own compiled code."""

    words: Words

    def random(self) -> float:
        return _uniform(self.words, 0)

    def standard_normal(self) -> float:
        return _normal(self.words, 0)


def inlined(rng: Generator) -> InlineGenerator:
    """It goes on from where `rng` is, and leaves `rng` there."""
    pcg = rng.bit_generator.state["state"]
    halves = [number >> shift & 2**64 - 1 for number in (pcg["state"], pcg["inc"]) for shift in (0, 64)]
    return InlineGenerator(np.array(halves, np.uint64))


@rare_kernel
def _draw_ahead(words: Words, drawn: Vector, count: int) -> None:
    if words.size == _WORDS:
        for i in range(count):
            z = _normal(words, 0)
            for lane in range(LANES):
                drawn[i, lane] = z
    else:
        for i in range(count):
            for lane in range(LANES):
                drawn[i, lane] = _normal(words, lane)


@compilable
class LaneGenerator(NamedTuple):
    """A generator for each lane, or one for them all.

    Normals are quicker when many are drawn ahead, but none may take the turn of a uniform number. So it expects as many
    before the next uniform number as there were between the last two.
    """

    words: Words
    drawn: Vector
    """A row for each draw. The last ones have yet to be used."""
    counts: NDArray[np.int64]

    def standard_normal(self) -> Any:
        counts = self.counts
        if not counts[_UNUSED]:
            counts[_UNUSED] = count = min(max(1, counts[_EXPECTED] - counts[_SINCE_UNIFORM]), _AHEAD)
            counts[_SINCE_UNIFORM] += count
            _draw_ahead(self.words, self.drawn[-count:], count)
        counts[_UNUSED] -= 1
        return one_to_a_lane(self.drawn[_AHEAD - 1 - counts[_UNUSED]])

    def random(self) -> Any:
        counts = self.counts
        assert not counts[_UNUSED], "in lanes, uniform numbers must come first, and then after equally many normals"
        counts[_EXPECTED], counts[_SINCE_UNIFORM] = counts[_SINCE_UNIFORM], 0
        for lane in range(LANES):
            is_own = lane * _WORDS < self.words.size
            self.drawn[0, lane] = _uniform(self.words, lane) if is_own else self.drawn[0, 0]
        return one_to_a_lane(self.drawn[0])


def lane_generator(generators: Sequence[InlineGenerator]) -> LaneGenerator:
    """Games on one seed share their draws."""
    words = np.array([rng.words for rng in generators])
    words = words[0] if (words == words[0]).all() else np.resize(words, LANES * _WORDS)
    counts = np.zeros(3, np.int64)
    counts[_EXPECTED] = 2**62  # there may never be a uniform number
    return LaneGenerator(words, np.zeros((_AHEAD, LANES)), counts)
