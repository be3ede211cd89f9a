"""The bits of NumPy's generator, O'Neill's PCG64, in LLVM's instructions. Numba has no integer of 128 bits."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numpy.random import Generator
from numpy.typing import NDArray

from localregret.engine.compiled import LANES
from localregret.private_apis import data_of

Words = NDArray[np.uint64]
"""A column for each generator. The rows are the low and high half of its state and its increment, and its last bits."""
LAST_BITS = 4
_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645
WORD = ir.IntType(64)
WORDS = ir.VectorType(WORD, LANES)


def words_of(rng: Generator) -> Words:
    """With `rng` in the first column."""
    pcg, words = rng.bit_generator.state["state"], np.zeros((LAST_BITS, LANES), np.uint64)
    (words[1, 0], words[0, 0]), (words[3, 0], words[2, 0]) = divmod(pcg["state"], 2**64), divmod(pcg["inc"], 2**64)
    return words


def _scrambled(builder: Any, low: Any, high: Any, turn: Any) -> Any:
    """The random bits that a state gives."""
    kind, folded = ir.FunctionType(low.type, [low.type] * 3), builder.xor(low, high)
    name = "llvm.fshr.i64" if low.type == WORD else f"llvm.fshr.v{LANES}i64"
    return builder.call(builder.module.declare_intrinsic(name, fnty=kind), [folded, folded, turn])


@extending.intrinsic  # type: ignore[untyped-decorator]
def next_bits(typing: Any, words: Any, lane: Any) -> Any:
    """Advance the state of this lane, and give 64 random bits."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide, column = ir.IntType(128), builder.gep(data_of(context, builder, words, arguments[0]), [arguments[1]])
        rows = [builder.gep(column, [WORD(row * LANES)]) for row in range(LAST_BITS)]
        halves = [builder.zext(builder.load(row), wide) for row in rows]
        state, increment = (builder.or_(halves[row], builder.shl(halves[row + 1], wide(64))) for row in (0, 2))
        state = builder.add(builder.mul(state, wide(_MULTIPLIER)), increment)
        low, high, turn = (builder.trunc(builder.lshr(state, wide(shift)), WORD) for shift in (0, 64, 122))
        builder.store(low, rows[0])
        builder.store(high, rows[1])
        return _scrambled(builder, low, high, turn)

    return types.uint64(words, types.int64), emit


def in_each_lane(word: int) -> Any:
    return WORDS([word] * LANES)


def next_bits_of_all(builder: Any, words: Any) -> Any:
    """The same in every lane at once. Vector registers multiply 32 bits at a time, so this is long multiplication."""
    add, mul = builder.add, builder.mul

    def split(word: Any) -> tuple[Any, Any]:
        return builder.and_(word, in_each_lane(2**32 - 1)), builder.lshr(word, in_each_lane(32))

    rows = [builder.gep(builder.bitcast(words, WORDS.as_pointer()), [WORD(row)]) for row in range(LAST_BITS + 1)]
    low, high, low_increment, high_increment = (builder.load(row, align=8) for row in rows[:LAST_BITS])
    high_factor, low_factor = map(in_each_lane, divmod(_MULTIPLIER, 2**64))
    (a0, a1), (m0, m1), (c0, c1) = split(low), split(low_factor), split(low_increment)
    digit, carry = split(add(mul(a0, m0), c0))
    middle, first_carry = split(add(add(mul(a1, m0), c1), carry))
    next_digit, second_carry = split(add(mul(a0, m1), middle))
    carried = add(mul(a1, m1), add(first_carry, second_carry))
    high = add(add(mul(low, high_factor), mul(high, low_factor)), add(high_increment, carried))
    low = builder.or_(digit, builder.shl(next_digit, in_each_lane(32)))
    bits = _scrambled(builder, low, high, builder.lshr(high, in_each_lane(58)))
    for row, word in (0, low), (1, high), (LAST_BITS, bits):
        builder.store(word, rows[row], align=8)
    return bits
