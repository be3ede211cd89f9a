"""Imported by the server that jobs are forked from, if several notebooks must run. Each would repeat this work."""

import io

from matplotlib.figure import Figure
from nbformat.v4 import new_notebook
from papermill.translators import translate_parameters

from localregret.report.execute import exporter
from localregret.report.style import DPI, use_theme

exporter().from_notebook_node(new_notebook())  # compiles its templates
translate_parameters("python3", "python", {})  # imports a code formatter, if there is one
use_theme()  # under the user's matplotlibrc, drawing may fail
_figure = Figure()
_figure.subplots().set(yscale="log", ylim=(1e-6, 1))
for _kind in ("svg", "png", "pdf"):
    _figure.savefig(io.BytesIO(), format=_kind, dpi=DPI)  # loads the backends, and sets the commonest tick labels
