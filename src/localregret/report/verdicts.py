"""The table of verdicts, its comparison with the reference, and a summary in Markdown."""

import re
from collections.abc import Sequence
from dataclasses import asdict, fields
from pathlib import Path

import pandas as pd

from localregret.evidence.check import Verdict
from localregret.evidence.rerun import compare_all
from localregret.experiments.store import write_csv
from localregret.files import FORMAT_VERSION, PROJECT, require_format, write_text
from localregret.report.findings import Findings
from localregret.report.tables import claims_table, write_latex

REFERENCE = PROJECT / "reference"


def read_verdicts(path: Path) -> list[Verdict]:
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    for version in table["format_version"]:
        require_format(path, version)
    parsers = {"float": lambda cell: float(cell or "nan"), "bool": lambda cell: cell == "True"}
    columns = [table[field.name].map(parsers.get(str(field.type), str)).tolist() for field in fields(Verdict)]
    return [Verdict(*row) for row in zip(*columns, strict=True)]


def markdown_table(table: pd.DataFrame) -> str:
    def text(cell: str) -> str:
        return re.sub(r"([\\`*_|<>$&]|\](?=\())", r"\\\1", cell).replace("\n", "<br>")

    header, *rows = (f"| {' | '.join(map(text, row))} |" for row in [table.columns, *table.itertuples(index=False)])
    return "\n".join([header, "|---" * table.shape[1] + "|", *rows]) + "\n"


def _comparison(verdicts: Sequence[Verdict], preset: str) -> pd.DataFrame:
    """Only the full preset has a reference."""
    known = REFERENCE / "verdicts.csv"
    compared = compare_all(verdicts, read_verdicts(known)) if preset == "full" and known.exists() else []
    rows = [(new.claim, new.check, word, new.measured, old and old.measured) for new, old, word in compared]
    table = pd.DataFrame(rows, columns=["claim", "check", "comparison", "measured", "reference"])
    return table.assign(format_version=FORMAT_VERSION)


def write_verdicts(folder: Path, names: Sequence[str]) -> None:
    claims = [Findings.load(folder, name) for name in names]
    verdicts = [verdict for claim in claims for verdict in claim.verdicts]
    run = {"preset": claims[0].preset, "seed": claims[0].seed, "format_version": FORMAT_VERSION}
    table = pd.DataFrame([asdict(v) | {"status": claim.status} | run for claim in claims for v in claim.verdicts])
    overview = claims_table(claims)
    write_csv(folder / "comparison.csv", _comparison(verdicts, claims[0].preset))
    write_csv(folder / "tables" / "claims.csv", overview)
    # With every column, the table is taller than a page.
    write_latex(folder / "tables" / "claims.tex", overview.drop(columns=["Subject", "Passed"]), [0.2, 0.43, 0.14, 0.22])
    write_text(folder / "summary.md", markdown_table(overview))
    write_csv(folder / "verdicts.csv", table)
