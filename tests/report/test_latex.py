"""A user's text keeps its meaning in LaTeX that needs no package."""

import re
import shutil

import pandas as pd
import pytest
from helpers import run

from localregret.report.measurements import write_measurements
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


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_measurements_keep_their_underscores_and_still_fit_their_columns(tmp_path):
    setting, measure = "my_learner, " + "_".join(["long_name"] * 12), "mean_squared_error"
    row = {"sweep": "a_b", "cell": setting, "member": "", "samples": 1, measure: 1.0, f"{measure}_se": 0.0}
    panels = [{"y": measure, "curves": [{"lines": ["best_upper_bound"]}]}]
    write_measurements(tmp_path / "table.tex", pd.DataFrame([row | {"best_upper_bound": 2.0}]), panels)
    text = re.sub(r"\\allowbreak\{\}|\\(?=_)", "", (tmp_path / "table.tex").read_text())
    assert all(name in text for name in ("a_b", setting, measure, "best_upper_bound"))
    (tmp_path / "paper.tex").write_text(r"\documentclass{article}\begin{document}\input{table}\end{document}")
    assert "Overfull" not in run(tmp_path, "pdflatex", "-halt-on-error", "-draftmode", "paper.tex").stdout
