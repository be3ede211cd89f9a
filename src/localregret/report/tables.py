"""The tables of checks and of claims, and writing any table as LaTeX with its text escaped."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from textwrap import wrap

import pandas as pd
from pylatexenc.latexencode import get_builtin_uni2latex_dict

from localregret.evidence.check import Verdict
from localregret.ownership import save_text
from localregret.report.findings import Findings, mutants_among

# A tabular cannot break across pages, so a longer table becomes several. These sizes suit the article class.
LINES_PER_PAGE = 50
CHARACTERS_PER_LINE = 80
CHARACTERS_OF_PADDING = 3
_ESCAPES = {
    **{char: f"\\{char}" for char in "&%$#_{}"},
    **{char: f"{{{char}}}" for char in "[]*"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\textasciigrave{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "×": r"$\times$",
    "\t": " ",
    "\r": "",
    "\n": r"\newline ",
}
# The characters that pylatexenc spells with LaTeX's built-in commands. Its spellings of many others need a package.
_NEEDS_NO_PACKAGE = re.compile(
    "[\xa0-ª¬®-º¼-ÏÑ-Ýß-ïñ-ýÿ-ăĆ-ďĒ-ėĚ-ĥĨ-ĭİ-ķĹ-ľŁ-ňŌ-ťŨ-ůŴ-žΑ-Ωα-ωϑϕϖϱϵ"
    "\u2002-\u200a‐‒-‖‘’“”†-•…‰′″⁰-₎€℃℉ℏℓ№™ℵ←-↙↦⇐-⇕"  # noqa: RUF001
    "∀∂∃∆-∉∋∌∏-∓∗-∞∠∣∥∧-∫∮∼≃-≅≈≉≍≐≔≕≠-≢≤≥≪≫≺≻⊂-⊇⊕-⊗⊙⊢-⊥⋀-⋆⋮⋯⌈-⌋⟨⟩⟵-⟺⟼⪯⪰]"  # noqa: RUF001
)


def _latex_char(char: str) -> str:
    if char in _ESCAPES or " " <= char <= "~":
        return _ESCAPES.get(char, char)
    spelling = get_builtin_uni2latex_dict().get(ord(char))
    if not spelling or not _NEEDS_NO_PACKAGE.match(char):
        return f"(U+{ord(char):04X})"
    maths = re.fullmatch(r"\\ensuremath\{(.*)\}", spelling)
    return f"${maths[1]}$" if maths else f"{{{spelling}}}"


def latex_text(text: object) -> str:
    r"""Escape text for LaTeX. A character that would need a package is written as its code point.

    >>> print(latex_text("50% of σ_max & more"))
    50\% of $\sigma$\_max \& more
    """
    # Leading white space is dropped, because LaTeX refuses a line break at the start of a cell.
    latex = "".join(map(_latex_char, unicodedata.normalize("NFC", str(text)).lstrip("\r\n\t ")))
    # Two hyphens would join into a dash.
    latex = re.sub("-(?=-)", "-{}", latex)
    # A hyphen that starts a number is a minus sign.
    return re.sub(r"(?<![\w)])-(?=\d)", "$-$", latex)


def write_latex(path: Path, table: pd.DataFrame, widths: Sequence[float]) -> None:
    save_text(path, latex_table(table, widths))


def latex_table(table: pd.DataFrame, widths: Sequence[float]) -> str:
    """Return one tabular for each page that the table fills. `widths` are the columns' shares of the line width."""
    columns = "".join(rf"p{{\dimexpr {width}\linewidth-2\tabcolsep}}" for width in widths)
    opening = [r"{\footnotesize", rf"\begin{{tabular}}{{{columns}}}", r"\hline", _latex_row(table.columns), r"\hline"]
    closing = [r"\hline", r"\end{tabular}}", ""]
    pages: dict[int, list[str]] = defaultdict(list)
    lines_so_far = 0
    for row in table.itertuples(index=False):
        lines_so_far += max(map(_lines_needed, row, widths))
        pages[(lines_so_far - 1) // LINES_PER_PAGE].append(_latex_row(row))
    return "\n\\noindent".join("\n".join([*opening, *rows, *closing]) for rows in pages.values())


def _latex_row(cells: Iterable[object]) -> str:
    return " & ".join(rf"\raggedright {_breakable(latex_text(cell))}" for cell in cells) + r" \tabularnewline"


def _breakable(latex: str) -> str:
    """Let a line break after an underscore, or after a slash in a long word, so that names stay in their column."""
    latex = re.sub(r"\S{20,}", lambda word: word[0].replace("/", r"/\allowbreak{}"), latex)
    return latex.replace(r"\_", r"\_\allowbreak{}")


def _lines_needed(cell: object, width: float) -> int:
    characters = max(1, int(width * CHARACTERS_PER_LINE) - CHARACTERS_OF_PADDING)
    return len(wrap(str(cell), characters)) or 1


def checks_table(verdicts: Sequence[Verdict]) -> pd.DataFrame:
    rows = [(v.check, v.role, v.formatted, v.expected, v.outcome) for v in verdicts]
    return pd.DataFrame(rows, columns=["Check", "Role", "Measured [99% interval]", "Accepted", "Outcome"])


def claims_table(claims: Sequence[Findings]) -> pd.DataFrame:
    mutants = mutants_among(claims)
    return pd.DataFrame(
        {
            "Claim": claim.title,
            "Subject": claim.summary,
            "Exponent: measured [99% interval] (claimed)": "\n".join(claim.exponents),
            "Bound attained": claim.attained,
            "Passed": claim.tally,
            "Status": claim.qualified_status,
            "Wrong learners rejected": "" if claim.tuning else mutants.rejected(claim.name),
            "Source": claim.source,
        }
        for claim in claims
    )
