"""Send the arithmetic of a user's function to operators.py.

Numba has no public way to change what `a * b` means for its own numbers, but an operation that it lacks can be added.
So `a * b` is rewritten as `(a, b) @ "*"`. This is done in the bytecode, since a function that was typed at a prompt or
sent to another process has no source. Only Numba reads the result: Python always runs the original.
"""

import dis
from collections.abc import Collection, Iterator
from itertools import accumulate
from types import CodeType

from localregret.private_apis import exception_entries

(_MATMUL,) = (i.arg or 0 for i in dis.get_instructions(lambda a, b: a @ b) if i.opname == "BINARY_OP")
# The entry of a line table that keeps one instruction on the line of the last.
_SAME_LINE = bytes([0b1_1101_000, 0])


def code_within(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of its inner functions and comprehensions."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from code_within(constant)


def names_in(code: CodeType) -> list[str]:
    """The globals and attributes that it uses."""
    return [name for part in code_within(code) for name in part.co_names]


def redirect(code: CodeType, symbols: Collection[str]) -> CodeType:
    """The same code, with each of these binary operators rewritten."""
    constants = [*(redirect(c, symbols) if isinstance(c, CodeType) else c for c in code.co_consts), *symbols]
    instructions = list(dis.get_instructions(code))
    offsets = [*(instruction.offset for instruction in instructions), len(code.co_code)]

    def rewritten(instruction: dis.Instruction, end: int, distance: int = 0) -> bytes:
        cache = code.co_code[instruction.offset + 2 : end]
        if instruction.opname == "EXTENDED_ARG":  # the next instruction is given its own
            return b""
        if instruction.opname == "BINARY_OP" and instruction.argrepr in symbols:
            operands = _encoded("BUILD_TUPLE", 2) + _encoded("LOAD_CONST", constants.index(instruction.argrepr))
            return operands + _encoded("BINARY_OP", _MATMUL) + cache
        return _encoded(instruction.opname, distance if instruction.opcode in dis.hasjrel else instruction.arg) + cache

    # A longer jump takes more bytes, which lengthens other jumps, so the layout is repeated until it settles.
    moved, settled = dict.fromkeys(offsets, 0), False
    while not settled:
        pieces = [
            rewritten(i, end, abs(moved[i.argval] - moved[end]) // 2 if i.opcode in dis.hasjrel else 0)
            for i, end in zip(instructions, offsets[1:], strict=True)
        ]
        before, moved = moved, dict(zip(offsets, accumulate(map(len, pieces), initial=0), strict=True))
        settled = moved == before
    lines = _SAME_LINE * (moved[len(code.co_code)] // 2)  # a traceback needs a line for every instruction
    changed = code.replace(co_code=b"".join(pieces), co_consts=tuple(constants), co_linetable=lines)
    return changed.replace(co_exceptiontable=b"".join(_exception_table(code, moved)))


def _encoded(name: str, argument: int | None) -> bytes:
    high, low = divmod(argument or 0, 256)
    return (_encoded("EXTENDED_ARG", high) if high else b"") + bytes([dis.opmap[name], low])


def _exception_table(code: CodeType, moved: dict[int, int]) -> Iterator[bytes]:
    """From Python 3.12 a comprehension has an entry here, by which Numba recognises it."""
    for entry in exception_entries(code):
        start, end, target = (moved[offset] // 2 for offset in (entry.start, entry.end, entry.target))
        for number in (start, end - start, target, 2 * entry.depth + entry.lasti):
            yield bytes([64 + number // 4096, 64 + number // 64 % 64, number % 64])  # 64 says that more digits follow
