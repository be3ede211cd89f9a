"""Imported by the server that jobs are forked from, if several notebooks must run. Each would repeat this work."""

import io

import nbformat
from matplotlib.figure import Figure
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from papermill.translators import translate_parameters

from localregret.report.execute import cells_as_html
from localregret.report.links import terms
from localregret.report.style import DPI, use_theme

_notebook = new_notebook(cells=[new_markdown_cell("$w$"), new_code_cell("w > 1")])
nbformat.validate(_notebook)
cells_as_html(_notebook)  # compiles its templates, and the patterns that colour code
translate_parameters("python3", "python", {})  # imports a code formatter, if there is one
terms()  # reads the docs
use_theme()  # under the user's matplotlibrc, drawing may fail
_figure = Figure()
_axes = _figure.subplots()
_axes.set(yscale="log", ylim=(1e-6, 1), title="w", xlabel="w")
_axes.legend(_axes.plot(1, 1), ["w"])
_figure.draw_without_rendering()
for _kind in ("svg", "png", "pdf"):
    _figure.savefig(io.BytesIO(), format=_kind, dpi=DPI)  # loads the backends and fonts, and sets the commonest ticks
