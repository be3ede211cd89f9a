"""All that this project uses of other software without a documented interface, and why.

The private names are all used here. tests/library/test_private_apis.py tests each, and pyproject.toml caps Numba.

The pipeline also uses parts of Snakemake that have public names, but that its manual does not promise to keep.
tests/pipeline/ and scripts/test_slurm.sh cover them, and pyproject.toml caps Snakemake and its SLURM plug-in.

- pipeline/invocation.py reads the settings of `workflow`, since a Snakefile has no other way to learn the flags.
- pipeline/launch.py calls `snakemake.cli`, so that `localregret reproduce` accepts every flag of Snakemake's.
- pipeline/events.py filters its log records, since there is no hook for the start of a job.
- pipeline/slurm.py subclasses the SLURM executor, to correct three faults.
- The Snakefile sets the `docstring` of a rule that it makes in a loop.
"""

import dis
from types import CodeType
from typing import Any

from numba import types

# NumPy's tables for normal draws. It does not export them, and the lanes need them to repeat its draws bit for bit.
from numba.np.random._constants import fi_double, ki_double, wi_double, ziggurat_nor_inv_r, ziggurat_nor_r

__all__ = ["fi_double", "ki_double", "wi_double", "ziggurat_nor_inv_r", "ziggurat_nor_r"]


def reference_counting(is_on: bool) -> dict[str, bool]:
    """Numba's option for its runtime, which only code that allocates needs. It would dominate a short round."""
    return {"_nrt": is_on}


def data_of(context: Any, builder: Any, kind: Any, array: Any) -> Any:
    """The pointer to an array's entries. Numba documents intrinsics, but not how one of them reads an array."""
    return context.make_array(kind)(context, builder, array).data


def as_float(context: Any, builder: Any, number: Any, kind: Any) -> Any:
    """A number of any type, converted within an intrinsic as Numba would convert it."""
    return context.cast(builder, number, kind, types.float64)


def exception_entries(code: CodeType) -> Any:
    """Python's table of handlers, which must move with rewritten bytecode. If that fails, a step runs as Python."""
    return dis.Bytecode(code).exception_entries  # type: ignore[attr-defined]
