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
        if not is_ours(function):
            return super().compile_extra(function)
        details = str(arguments), flags.get_mangle_string(), _processor()
        # A copy of a user's code would go stale.
        file = cache.file_for(function, classes, details) if all(map(is_ours, classes)) else None
        is_kernel = flags.no_cpython_wrapper  # Python never calls it
        if not (stored := file and cache.load(file)):
            result = self._compile_kernel(function) if is_kernel else self._compile_loop(function)
            if file and not result.library.has_dynamic_globals:  # those are addresses in this process
                cache.save(file, serialize.dumps(_stored_kernel(result) if is_kernel else result._reduce()))
        elif is_kernel:
            result = self._load_kernel(*pickle.loads(stored))
        else:
            result = compiler.CompileResult._rebuild(self.state.targetctx, *pickle.loads(stored))
        self.state.targetctx.insert_user_function(result.entry_point, result.fndesc, [result.library])
        return result

    def _compile_loop(self, function: Callable[..., object]) -> Any:
        self.state.library = _Loop(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)

    # Python keeps its call stack in small blocks, and asks the system for one each time that calls outgrow the last.
    # Numba's deep calls do so thousands of times. Declaring a large frame gets one block with room for them all.
    _compile_loop.__code__ = _compile_loop.__code__.replace(co_stacksize=2**16)

    def _compile_kernel(self, function: Callable[..., object]) -> Any:
        self.state.flags.no_compile = True
        kind = _FastMathKernel if self.state.flags.fastmath else _Kernel
        self.state.library = library = kind(self.state.targetctx.codegen(), function.__qualname__)
        result = super().compile_extra(function)
        library.finalize()
        return result._replace(entry_point=library.handle)

    def _load_kernel(self, bitcode: bytes, description: Any, signature: Any) -> Any:
        library = _Kernel(self.state.targetctx.codegen(), description.qualname)
        library._final_module, library._finalized = llvmlite.binding.parse_bitcode(bitcode), True
        contexts = {"typing_context": self.state.typingctx, "target_context": self.state.targetctx}
        parts = {"library": library, "entry_point": library.handle, "fndesc": description, "signature": signature}
        return compiler.compile_result(**contexts, **parts, objectmode=False, lifted=())


class _OptimisedOnce(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Numba optimises each function, and then the whole twice. That serves to drop reference counts, which we lack."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout
        tidy = llvmlite.binding.create_new_module_pass_manager()
        tidy.add_sroa_pass()
        tidy.add_simplify_cfg_pass()
        tidy.run(module, self._codegen._pass_builder())


class _Loop(_OptimisedOnce):
    """What Python calls, with its kernels inlined."""

    def add_ir_module(self, module: Any) -> None:
        if module.name == "wrapper":  # it unpacks the arguments, once for thousands of rounds
            for function in (function for function in module.functions if function.blocks):
                function.attributes.add("noinline")
                function.attributes.add("optnone")
        super().add_ir_module(module)

    def _optimize_final_module(self) -> None:
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)

    def _get_module_for_linking(self) -> Any:
        """This is stored beside the machine code. Nothing links to a loop, so the names of its functions will do."""
        names = [function.name for function in self.get_defined_functions()]
        return llvmlite.binding.parse_assembly("".join(f'define void @"{name}"() {{ret void}}' for name in names))


class _Kernel(_OptimisedOnce):
    """It gets no machine code of its own, and is optimised with the loop that it ends up in."""

    @property
    def handle(self) -> object:
        """Numba looks compiled code up by a built-in function. Any of its own will do, since nothing calls it."""
        return self.__sizeof__

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """Numba marks a copy's functions as fit to inline and drop. A kernel has no other use, so we mark its own."""
        for function in self.get_defined_functions():
            if function.linkage == llvmlite.binding.Linkage.external:
                function.linkage = "linkonce_odr"
        return self._final_module


class _FastMathKernel(_Kernel):
    """It is optimised alone too, as Numba would, so that it rounds the same way in every loop."""

    _optimize_functions = codegen.JITCodeLibrary._optimize_functions
    _optimize_final_module = codegen.JITCodeLibrary._optimize_final_module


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
            yield from _classes_in([kind.oracle] if hasattr(kind, "oracle") else [])  # a sealed one


def _processor() -> object:
    """Two kinds may share a home folder."""
    host = llvmlite.binding.get_host_cpu_name(), llvmlite.binding.get_host_cpu_features().flatten()
    settings = ("CPU_NAME", "CPU_FEATURES", "ENABLE_AVX", "BOUNDSCHECK", "OPT", "LOOP_VECTORIZE", "SLP_VECTORIZE")
    return host, [getattr(numba.config, name) for name in settings]
