"""Numba's compiler, with our cache, and without the work that inlining makes needless.

This leans on Numba's private parts, so pyproject.toml caps its version.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import llvmlite.binding
import numba
from numba.core import codegen, compiler, serialize

from localregret.engine import cache
from localregret.files import is_ours


class CachingCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: Callable[..., object]) -> Any:
        arguments, flags = self.state.args, self.state.flags
        classes = list(_classes_in(arguments))
        if not all(map(is_ours, [function, *classes])):  # a copy of a user's code would go stale
            return super().compile_extra(function)
        file = cache.file_for(function, classes, (str(arguments), flags.get_mangle_string(), _processor()))
        is_kernel = flags.no_cpython_wrapper  # Python never calls it
        if not (stored := cache.load(file)):
            result = self._compile_kernel(function) if is_kernel else super().compile_extra(function)
            if not result.library.has_dynamic_globals:  # those are addresses in this process
                cache.save(file, serialize.dumps(_stored_kernel(result) if is_kernel else result._reduce()))
        elif is_kernel:
            result = self._load_kernel(*pickle.loads(stored))
        else:
            result = compiler.CompileResult._rebuild(self.state.targetctx, *pickle.loads(stored))
        self.state.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        return result

    def _compile_kernel(self, function: Callable[..., object]) -> Any:
        self.state.flags.no_compile = True
        self.state.library = library = _Kernel(self.state.targetctx.codegen(), function.__qualname__)
        library.rounds_its_own_way = bool(self.state.flags.fastmath)
        result = super().compile_extra(function)
        library.finalize()
        return result._replace(entry_point=library.handle)

    def _load_kernel(self, bitcode: bytes, description: Any, signature: Any) -> Any:
        library = _Kernel(self.state.targetctx.codegen(), description.qualname)
        library._final_module, library._finalized = llvmlite.binding.parse_bitcode(bitcode), True
        contexts = {"typing_context": self.state.typingctx, "target_context": self.state.targetctx}
        parts = {"library": library, "entry_point": library.handle, "fndesc": description, "signature": signature}
        return compiler.compile_result(**contexts, **parts, objectmode=False, lifted=())


class _Kernel(codegen.JITCodeLibrary):  # type: ignore[misc]
    """It gets no machine code of its own, and is optimised with the loop that it ends up in."""

    rounds_its_own_way = False
    """If it may reorder its sums, it is optimised alone too, so that they round the same way in every loop."""

    @property
    def handle(self) -> object:
        """Numba looks compiled code up by a built-in function. Any of its own will do, since nothing calls it."""
        return self.__sizeof__

    def _optimize_final_module(self) -> None:
        if self.rounds_its_own_way:
            super()._optimize_final_module()

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True


def _stored_kernel(result: Any) -> tuple[bytes, Any, Any]:
    result.fndesc.typemap = result.fndesc.calltypes = None  # nothing needs these any more, and they may not pickle
    return result.library._final_module.as_bitcode(), result.fndesc, result.signature


def _classes_in(kinds: Iterable[Any]) -> Iterator[type]:
    """Those that define these types of Numba's, apart from its own."""
    for kind in kinds:
        if isinstance(kind, numba.types.BaseNamedTuple):
            yield kind.instance_class
        if isinstance(kind, numba.types.BaseTuple):
            yield from _classes_in(kind)
        elif isinstance(kind, numba.types.Array):
            yield from _classes_in([kind.dtype])
        elif is_ours(type(kind)):
            yield type(kind)


def _processor() -> object:
    """Two kinds may share a home folder."""
    host = llvmlite.binding.get_host_cpu_name(), llvmlite.binding.get_host_cpu_features().flatten()
    settings = ("CPU_NAME", "CPU_FEATURES", "ENABLE_AVX", "BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE")
    return host, [getattr(numba.config, name) for name in settings]
