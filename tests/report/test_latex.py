"""A user's text keeps its meaning in LaTeX that needs no package."""

import shutil

import pandas as pd
import pytest
from helpers import run

from localregret.report.tables import latex_table, latex_text


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("a ≠ b", r"a $\neq$ b"),
        ("a =\N{COMBINING LONG SOLIDUS OVERLAY} b", r"a $\neq$ b"),
        ("x ∉ A", r"x $\notin$ A"),
        ("½ x²", r"{\textonehalf} x{\texttwosuperior}"),
        ("10⁻⁴ L₁", "10$^-$$^4$ L$_1$"),
        ("≤ √Δ", r"$\leq$ $\sqrt{}$$\Delta$"),
        ("Größe", r"Gr{\"o}{\ss}e"),
        ("cafe\N{COMBINING ACUTE ACCENT}", r"caf{\'e}"),
        ("--lags ?`", r"-{}-lags ?\textasciigrave{}"),
        ("-1 to 2-3", "$-$1 to 2-3"),
        ("⅓ ≰ 漢 ű \x7f", "(U+2153) (U+2270) (U+6F22) (U+0171) (U+007F)"),
        ("x\N{COMBINING MACRON}", "x(U+0304)"),
    ],
)
def test_a_character_is_set_or_named(text, latex):
    assert latex_text(text) == latex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_every_character_compiles_with_no_package(tmp_path):
    characters = [chr(code) for code in range(0x3100) if code < 0x100 or "(U+" not in latex_text(chr(code))]
    cells = [f"{char}a{char}1{char}{char}" for char in characters]
    table = latex_table(pd.DataFrame({"cell": cells}), [1.0])
    (tmp_path / "all.tex").write_text(rf"\documentclass{{article}}\begin{{document}}{table}\end{{document}}")
    run(tmp_path, "pdflatex", "-halt-on-error", "-draftmode", "all.tex")
    log = (tmp_path / "all.log").read_text(errors="replace")
    assert "Missing character" not in log and "Warning" not in log
