"""The server that jobs are forked from imports this module, to do once the work that every job would repeat."""

import gc
import io
import os
import signal
from importlib import import_module


def warm_up() -> None:
    """Every slow import stands inside a function, so that Ctrl-C is already ignored when it happens."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Snakemake answers Ctrl-C, and the server ends when Snakemake does
    gc.disable()  # what is imported lives to the end, so looking for garbage now would be wasted

    from localregret.pipeline.environment import skip_slow_import
    from localregret.pipeline.jobs import WILL_DRAW, WILL_SIMULATE_MUCH

    skip_slow_import()
    warm_up_simulations()
    if os.environ.pop(WILL_SIMULATE_MUCH, "no") == "yes":
        compile_shared_kernels()
    if os.environ.pop(WILL_DRAW, "yes") == "yes":
        warm_up_notebooks()
        warm_up_figures()
    gc.freeze()
    gc.set_threshold(100_000)  # jobs are short, and make little garbage
    gc.enable()


def warm_up_simulations() -> None:
    import numpy as np

    from localregret.engine.compiled import HAS_LANES, register_kernels
    from localregret.fingerprint.code import code_run_by
    from localregret.paper.catalogue import BUILT_IN_CLAIMS

    ours = ["public", "pipeline.stages", "pipeline.stamps", "engine.cache", "evidence.aggregate"]
    ours += ["engine.lanes.play"] if HAS_LANES else []
    for_parquet = ["pyarrow.dataset", "pyarrow.pandas_compat"]
    for module in [*BUILT_IN_CLAIMS.values(), *(f"localregret.{name}" for name in ours), *for_parquet]:
        import_module(module)
    code_run_by([*BUILT_IN_CLAIMS.values(), "localregret.public"])  # parses the sources whose hash names each shard
    register_kernels()
    os.register_at_fork(after_in_child=np.random.seed)  # or a user's np.random.rand() would repeat in every job


def compile_shared_kernels() -> None:
    """Numba stores whole loops. So on a first run, each job would compile the kernels of the losses again."""
    from localregret.experiments.adversary import Adversary
    from localregret.experiments.game import OpenGame
    from localregret.learners.ogd import OGD
    from localregret.learners.skip import SkipOGD

    for learner, sigma in ((SkipOGD(0.1, 0.1), 0.0), (OGD(0.5), 0.0), (OGD(0.5), 0.1)):
        Adversary(OpenGame(learner, dim=2, window=4, rounds=16, sigma=sigma), "regret", seed=0, repeats=8).worst()


def warm_up_notebooks() -> None:
    import nbformat
    from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
    from papermill.translators import translate_parameters

    from localregret.report.execute import cells_as_html
    from localregret.report.links import terms

    import_module("localregret.report.notebook")
    import_module("localregret.report.site")
    notebook = new_notebook(cells=[new_markdown_cell("$w$"), new_code_cell("w > 1")])
    nbformat.validate(notebook)  # loads the schema
    cells_as_html(notebook)  # compiles the templates, and the patterns that colour code
    translate_parameters("python3", "python", {})  # imports a code formatter, if one is installed
    terms()  # reads the docs


def warm_up_figures() -> None:
    """Saving one figure loads Matplotlib's backends and fonts, and typesets the commonest tick labels."""
    from matplotlib.figure import Figure

    from localregret.report.style import DPI, use_theme

    use_theme()  # under the user's matplotlibrc, drawing may fail
    figure = Figure()
    axes = figure.subplots()
    axes.set(yscale="log", ylim=(1e-6, 1), title="w", xlabel="w")
    axes.legend(axes.plot(1, 1), ["w"])
    for file_format in ("svg", "png", "pdf"):
        figure.savefig(io.BytesIO(), format=file_format, dpi=DPI)


warm_up()
