"""NumPy's random numbers, bit for bit, drawn inside the compiled loop.

A call into NumPy for each number would cost more than the rest of a round. Normals come from Marsaglia and Tsang's
ziggurat, with NumPy's tables.
"""

from collections.abc import Sequence
from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import extending, types

from localregret.engine.compiled import LANES, compilable, kernel, rare_kernel
from localregret.engine.lanes.numbers import aligned, load_lanes
from localregret.engine.lanes.pcg import (
    LAST_BITS,
    WORD,
    WORDS,
    Words,
    in_each_lane,
    next_bits,
    next_bits_of_all,
    words_of,
)
from localregret.engine.seeds import generator
from localregret.engine.vectors import Vector
from localregret.private_apis import data_of, fi_double, ki_double, wi_double, ziggurat_nor_inv_r, ziggurat_nor_r

_LAYERS = 256
# A draw's lowest 8 bits choose a layer and the next one its sign, so one look-up gives both.
_SIGNED_WIDTHS, _LIMITS = np.concatenate([wi_double, -wi_double]), np.tile(ki_double.astype(np.int64), 2)
_NUMBERS = ir.VectorType(ir.DoubleType(), LANES)


@extending.intrinsic  # type: ignore[untyped-decorator]
def _try_all(typing: Any, words: Any, widths: Any, limits: Any, drawn: Any) -> Any:
    """Put a `_candidate` for each lane in `drawn`. The result has a bit set for each that is not inside."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        words, widths, limits, drawn = map(partial(data_of, context, builder), signature.args, arguments)
        bits = next_bits_of_all(builder, words)
        place = builder.and_(builder.lshr(bits, in_each_lane(9)), in_each_lane(2**52 - 1))
        entries = builder.and_(bits, in_each_lane(2 * _LAYERS - 1))
        width, limit = _NUMBERS(ir.Undefined), WORDS(ir.Undefined)
        for lane in map(WORD, range(LANES)):
            entry = [builder.extract_element(entries, lane)]
            width = builder.insert_element(width, builder.load(builder.gep(widths, entry)), lane)
            limit = builder.insert_element(limit, builder.load(builder.gep(limits, entry)), lane)
        z = builder.fmul(builder.uitofp(place, _NUMBERS), width)
        builder.store(z, builder.bitcast(drawn, _NUMBERS.as_pointer()), align=8)
        return builder.zext(builder.bitcast(builder.icmp_signed(">=", place, limit), ir.IntType(LANES)), WORD)

    return types.int64(words, widths, limits, drawn), emit


@kernel
def _uniform(words: Words, lane: int) -> float:
    return float(np.int64(next_bits(words, lane) >> np.uint64(11)) * 2.0**-53)


@kernel
def _candidate(bits: np.uint64) -> tuple[float, bool]:
    """A point in one layer of the ziggurat, and whether it is surely inside the bell. One in 70 is not."""
    place, entry = np.int64(bits >> np.uint64(9)) & (2**52 - 1), np.int64(bits) & (2 * _LAYERS - 1)
    return place * _SIGNED_WIDTHS[entry], place < _LIMITS[entry]


@kernel
def _normal(words: Words, lane: int) -> float:
    bits = next_bits(words, lane)
    z, is_inside = _candidate(bits)
    return z if is_inside else _normal_from(words, lane, bits)


@rare_kernel
def _normal_from(words: Words, lane: int, bits: np.uint64) -> float:
    """The whole method, from these first bits on."""
    while True:
        (z, is_inside), layer = _candidate(bits), np.int64(bits) & (_LAYERS - 1)
        if is_inside:
            return z
        while not layer:  # the lowest layer ends in the tail
            beyond = -ziggurat_nor_inv_r * np.log1p(-_uniform(words, lane))
            if -2 * np.log1p(-_uniform(words, lane)) > beyond * beyond:
                return float((ziggurat_nor_r + beyond) * (-1 if np.int64(bits) & 2**17 else 1))
        height = (fi_double[layer - 1] - fi_double[layer]) * _uniform(words, lane) + fi_double[layer]
        if height < np.exp(-0.5 * z * z):
            return z
        bits = next_bits(words, lane)


@compilable
class InlineGenerator(NamedTuple):
    """Stands in for NumPy's generator in our own compiled code. It uses the first column."""

    words: Words

    def random(self) -> float:
        return _uniform(self.words, 0)

    def standard_normal(self) -> float:
        return _normal(self.words, 0)

    @property
    def bit_generator(self) -> SimpleNamespace:
        """Its `state` tells, as that of NumPy's does, whether a number has been drawn."""
        return SimpleNamespace(state=self.words.tobytes())


def inline_generator(seed: int, part: int) -> InlineGenerator:
    """It gives the same numbers as `generator(seed, part)`."""
    return InlineGenerator(_first_words(seed, part).copy())


@lru_cache(maxsize=1024)
def _first_words(seed: int, part: int) -> Words:
    """A search plays many short games on a few seeds, and seeding can take as long as such a game."""
    return words_of(generator(seed, part))


@extending.intrinsic  # type: ignore[untyped-decorator]
def _lowest_bit(typing: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda context, builder, _, values: builder.cttz(values[0], ir.IntType(1)(0))


@rare_kernel
def _finish(words: Words, drawn: Vector, outside: int) -> None:
    """Complete the draw in each lane whose bit is set in `outside`."""
    while outside:
        lane = _lowest_bit(outside)
        drawn[lane] = _normal_from(words, lane, words[LAST_BITS, lane])
        outside &= outside - 1


@compilable
class LaneGenerator(NamedTuple):
    """A generator for each lane, or the first for them all."""

    words: Words
    drawn: Vector
    """The last draw."""
    is_shared: bool

    def standard_normal(self) -> Any:
        if self.is_shared:
            self.drawn[0] = z = _normal(self.words, 0)
            return z
        outside = _try_all(self.words, _SIGNED_WIDTHS, _LIMITS, self.drawn)
        if outside:
            _finish(self.words, self.drawn, outside)
        return load_lanes(self.drawn)

    def random(self) -> Any:
        for lane in range(LANES):
            self.drawn[lane] = self.drawn[0] if lane and self.is_shared else _uniform(self.words, lane)
        return load_lanes(self.drawn)


def lane_generator(generators: Sequence[InlineGenerator]) -> LaneGenerator:
    """Games on one seed share their draws. Spare lanes repeat the first."""
    words, drawn = aligned((LAST_BITS + 1, LANES), np.dtype(np.uint64)), aligned((LANES,), np.dtype(float))
    for lane in range(LANES):
        words[:LAST_BITS, lane] = generators[lane if lane < len(generators) else 0].words[:, 0]
    return LaneGenerator(words, drawn, bool((words == words[:, :1]).all()))
