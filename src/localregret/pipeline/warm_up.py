"""Imported once by the server that jobs are forked from. It does the work that each job would otherwise repeat."""

import gc
import os
import signal
from importlib import import_module

signal.signal(signal.SIGINT, signal.SIG_IGN)  # Snakemake answers Ctrl-C, and the server ends when Snakemake does
gc.disable()  # what is imported lives to the end, so collecting is wasted


def _warm_up() -> None:
    import numpy as np
    from numba.core.registry import cpu_target

    from localregret.engine.compiled import register_kernels
    from localregret.fingerprint.code import code_run_by
    from localregret.paper.catalogue import BUILT_IN_CLAIMS
    from localregret.pipeline.surroundings import skip_slow_import

    skip_slow_import()
    ours = ["public", "pipeline.stages", "engine.lanes.play", "evidence.aggregate"]
    for_parquet = ["pyarrow.dataset", "pyarrow.pandas_compat"]
    for module in [*BUILT_IN_CLAIMS.values(), *(f"localregret.{name}" for name in ours), *for_parquet]:
        import_module(module)
    code_run_by([*BUILT_IN_CLAIMS.values(), "localregret.public"])  # parses the sources that name each shard
    register_kernels()
    cpu_target.target_context.refresh()  # loads Numba's own library of functions
    os.register_at_fork(after_in_child=np.random.seed)  # or a user's np.random.rand() would repeat in every job


_warm_up()
gc.freeze()
gc.set_threshold(100_000)  # jobs are short, and make little garbage
gc.enable()
