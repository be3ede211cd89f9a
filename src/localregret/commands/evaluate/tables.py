"""The scorecard's tables as text, for the terminal, the page and LaTeX."""

import math
import re

import pandas as pd

from localregret.commands.evaluate.contenders import PAPERS
from localregret.commands.evaluate.scores import WORST
from localregret.report.labels import superscript, with_symbols
from localregret.report.measurements import plus_minus
from localregret.report.tables import latex_table, latex_text

DAGGER = "†"
FOOTNOTE = f"{DAGGER} This regret falls faster in w than the lower bound, so these losses are not the true worst case."
# The columns of the ranking in LaTeX, with their shares of the line width.
_WIDTHS = {
    "Rank": 0.095,
    "Learner": 0.21,
    "Worst-case regret": 0.21,
    "Ratio to the best": 0.21,
    "Hardest instance": 0.155,
    "Ratio to the lower bound": 0.115,
}


def name_in_print(learner: str, kind: str) -> str:
    """Name a learner for a figure or table that may go into a paper, where "(yours)" would make no sense."""
    return f"{learner}, {PAPERS}" if kind == PAPERS else learner.removesuffix(" (yours)")


def ratio_text(ratio: float) -> str:
    """Write three significant digits, or as many more as it takes to tell the ratio from 1.

    >>> [ratio_text(ratio) for ratio in (1, 1.00042, 0.8091, 1638.9, math.inf)]
    ['1', '1.0004', '0.809', '1640', '∞']
    """
    digits = next(digits for digits in range(3, 18) if ratio == 1 or f"{ratio:.{digits}g}" != "1")
    return f"{float(f'{ratio:.{digits}g}'):.12g}".replace("inf", "∞")


def regret_text(row: pd.Series) -> str:
    return plus_minus(row["regret"], row["regret_high"] - row["regret"])


def _ratio_with_interval(row: pd.Series, name: str) -> str:
    ratio, low, high = row[[name, f"{name}_low", f"{name}_high"]]
    if math.isnan(ratio):
        return ""
    return f"{ratio_text(ratio)} [{ratio_text(low)}, {ratio_text(high)}]" if low < high else ratio_text(ratio)


def _exponents(row: pd.Series) -> dict[str, str]:
    def exponent(axis: str) -> str:
        value, high = row[f"exponent_{axis}"], row[f"exponent_{axis}_high"]
        spread = f" ± {high - value:.2g}" if high - value > 1e-9 else ""
        mark = f" {DAGGER}" if axis == "w" and row["beats_floor"] else ""
        return "none" if pd.isna(value) else f"{value:z.2f}{spread}{mark}"

    return {f"Exponent in {axis}": exponent(axis) for axis in "wdK" if f"exponent_{axis}" in row}


def ranking_table(card: pd.DataFrame) -> pd.DataFrame:
    worst = card[card["instance"] == WORST]
    is_tied = worst["rank"].duplicated(keep=False) & worst["regret"].notna()
    rows = [
        {
            "Rank": f"{row['rank']} (tie)" if is_tied[label] else str(row["rank"]),
            "Learner": row["learner"],
            "Queries": _queries(row),
            "Worst-case regret": regret_text(row),
            "Ratio to the best": _ratio_with_interval(row, "ratio_to_best"),
            "Hardest instance": row["worst_member"],
            "Ratio to the lower bound": ratio_text(row["ratio_to_floor"]) if _has_ratio_to_lower_bound(row) else "",
        }
        for label, row in worst.iterrows()
    ]
    return pd.DataFrame(rows, index=worst.index)


def _queries(row: pd.Series) -> str:
    count = row["queries"]
    return "none" if count == 0 else f"{count:.3g} {row['feedback']}{'' if count == 1 else 's'}"


def _has_ratio_to_lower_bound(row: pd.Series) -> bool:
    """The frozen learner, whose `kind` is empty, is not compared with a lower bound."""
    return bool(row["kind"]) and math.isfinite(row["ratio_to_floor"])


def instances_table(card: pd.DataFrame) -> pd.DataFrame:
    rows = [
        {
            "Instance": row["instance"],
            "Learner": row["learner"],
            "Regret per round": regret_text(row),
            "Ratio to its best baseline": _ratio_with_interval(row, "ratio_to_rival"),
            "Lower bound": f"{row['floor']:.3g}" if row["kind"] and pd.notna(row["floor"]) else "",
            **_exponents(row),
        }
        for _, row in card.iterrows()
    ]
    return pd.DataFrame(rows, index=card.index)


def as_latex(card: pd.DataFrame, caption: str) -> str:
    """Return the ranking and a table of parameters and exponents, as a file that compiles alone or within a paper."""
    worst, ranking = card[card["instance"] == WORST], ranking_table(card)
    ranking["Learner"] = [with_symbols(name_in_print(row.learner, row.kind)) for row in worst.itertuples()]
    ranking["Parameters"] = worst["parameters"].map(with_symbols)
    ranking["Worst-case regret"] = ranking["Worst-case regret"].map(_with_powers_of_ten)
    exponents = instances_table(worst).filter(like="Exponent")
    details = ranking[["Learner", "Parameters", "Queries"]].join(exponents)
    text_width = round((0.86 - 0.16 * len(exponents.columns)) / 2, 3)
    tabulars = [
        latex_table(ranking[list(_WIDTHS)], list(_WIDTHS.values())),
        latex_table(details, [text_width, text_width, 0.13, *[0.16] * len(exponents.columns)]),
    ]
    note = f"{caption} {FOOTNOTE}" if worst["beats_floor"].any() else caption
    lines = [
        r"% Compile this file alone, or \input it into a paper. It needs no package.",
        r"\ifdefined\footnotesize\else",
        r"\documentclass{article}\textwidth=6.3in \oddsidemargin=0in \textheight=9in \topmargin=-0.5in",
        r"\begin{document}\def\endofscorecard{\end{document}}",
        r"\fi",
        *(rf"\par\noindent{tabular}\par\bigskip" for tabular in tabulars),
        rf"\noindent{{\footnotesize {latex_text(note)}\par}}",
        r"\csname endofscorecard\endcsname",
    ]
    return "\n".join(lines) + "\n"


def _with_powers_of_ten(numbers: str) -> str:
    """Rewrite Python's scientific notation as a paper would print it.

    >>> _with_powers_of_ten("1.5e-05 ± 2e-06")
    '1.5×10⁻⁵ ± 2×10⁻⁶'
    """
    return re.sub(r"e([-+]\d+)", lambda power: f"×10{superscript(int(power[1]))}", numbers)
