"""The table of verdicts, its comparison with the reference, and a summary in Markdown."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import pandas as pd

from localregret.evidence.check import Verdict
from localregret.evidence.rerun import Compared, compare_all
from localregret.experiments.store import write_csv
from localregret.files import FORMAT_VERSION, PROJECT, read_rows, reading, require_format
from localregret.ownership import save_text
from localregret.paper.headline import ABOUT_THE_EXPONENTS
from localregret.report.findings import (
    HEADINGS,
    MOST_FAILURES_SHOWN,
    OURS,
    PAPER,
    Findings,
    failures_among,
    mutants_among,
)
from localregret.report.opening import Opening
from localregret.report.proofs import Proofs
from localregret.report.sentences import amount, counted, markdown_text
from localregret.report.tables import claims_table, write_latex

REFERENCE = PROJECT / "reference"
REFERENCE_RUN = REFERENCE / "run.json"
# A user's project has no use for these columns of the table of claims.
ABOUT_OUR_PAPER = ["Wrong learners rejected", "Source"]
# The columns of claims.csv keep their names for the programs that read it. A reader gets clearer headings.
_READERS_HEADINGS = {
    "Wrong learners rejected": "Deliberately broken algorithms caught",
    "Bound attained": "Worst measured value / bound",
}


def read_verdicts(path: Path) -> list[Verdict]:
    parsers = {"float": lambda cell: float(cell or "nan"), "bool": lambda cell: cell == "True"}
    columns: dict[str, Any] = {field.name: parsers.get(str(field.type), str) for field in fields(Verdict)}
    with reading(path):
        rows = read_rows(path)
        for row in rows:
            require_format(path, row["format_version"])
        return [Verdict(**{name: parse(row[name]) for name, parse in columns.items() if name in row}) for row in rows]


def markdown_table(table: pd.DataFrame) -> str:
    header, *rows = (
        f"| {' | '.join(map(markdown_text, row))} |" for row in [table.columns, *table.itertuples(index=False)]
    )
    return "\n".join([header, "|---" * table.shape[1] + "|", *rows]) + "\n"


def against_reference(claims: Sequence[Findings]) -> list[Compared]:
    """Compare the verdicts that the reference run has too: those of built-in claims at the full preset and tuning."""
    verdicts = [
        v for claim in claims if claim.preset == "full" and claim.source in (PAPER, OURS) for v in claim.verdicts
    ]
    known = REFERENCE / "verdicts.csv"
    return compare_all(verdicts, read_verdicts(known)) if verdicts and known.exists() else []


def comparison_lines(compared: Sequence[Compared]) -> list[str]:
    """Return a line that counts the identical, agreeing and differing checks, and a line for each that differs."""
    counts = ", ".join(f"{count} {word}" for word, count in Counter(word for _, _, word in compared).items())
    differences = [
        f"DIFFERS: {new.claim}, {new.check}: {new.measured:.5g} ({new.outcome}), "
        f"where the reference run has {old.measured:.5g} ({old.outcome})."
        for new, old, word in compared
        if old and word == "differs"
    ]
    return [f"Against the reference: {counts}", *differences] if compared else []


def _comparison_table(compared: Sequence[Compared]) -> pd.DataFrame:
    rows = [(new.claim, new.check, word, new.measured, old and old.measured) for new, old, word in compared]
    table = pd.DataFrame(rows, columns=["claim", "check", "comparison", "measured", "reference"])
    return table.assign(format_version=FORMAT_VERSION)


def _for_one_page(claim_rows: pd.DataFrame) -> pd.DataFrame:
    """Keep the columns that fit on a page, and only the paper's results if the run has any."""
    papers = claim_rows[claim_rows["Source"] == PAPER]
    rows = claim_rows if papers.empty else papers
    return rows.drop(columns=["Subject", "Passed", *ABOUT_OUR_PAPER]).rename(columns=_READERS_HEADINGS)


def heading_of(title: str, citation: str, url: str) -> str:
    """Return the opening of a project's summary.md."""
    heading = f"# {markdown_text(title)}\n"
    source = f"{citation} {url}".strip()
    # Without the word before it, Markdown could read a citation that starts with "1." as a list.
    return f"{heading}\nSource: {markdown_text(source)}\n" if source else heading


def _failures(claims: Sequence[Findings]) -> list[str]:
    """Return the paragraphs with which the summary of a failed run starts."""
    failures = failures_among(claims)
    paragraphs = [f"**{counted(len(failures), 'check')} failed in this run.**"] if failures else []
    for claim, verdict in failures[:MOST_FAILURES_SHOWN]:
        title = f"{claim.title} ({claim.tuning_warning})" if claim.tuning else claim.title
        paragraphs.append(markdown_text(f"In {title}, the check “{verdict.check}” gave {amount(verdict)}."))
    if len(failures) > MOST_FAILURES_SHOWN:
        paragraphs.append("The remarks at the end list every failure.")
    return paragraphs


def _summary(
    claim_rows: pd.DataFrame, claims: Sequence[Findings], compared: Sequence[Compared], proofs: Proofs | None
) -> str:
    named = claim_rows.drop(columns="Passed").assign(Claim=[f"{claim.title}\n{claim.name}" for claim in claims])
    groups = named.rename(columns=_READERS_HEADINGS).groupby("Source", sort=False)
    if project := claims[0].project:
        tables = [
            heading_of(**project),
            markdown_table(named.drop(columns=ABOUT_OUR_PAPER).rename(columns=_READERS_HEADINGS)),
        ]
    else:
        tables = [f"## {HEADINGS[source]}\n\n{markdown_table(rows.drop(columns='Source'))}" for source, rows in groups]
    if remarks := [f"- {markdown_text(remark.strip())}\n" for claim in claims for remark in claim.remarks]:
        tables.append(f"## Remarks\n\n{''.join(remarks)}")
    opening = _failures(claims)
    if proofs:
        opening += [" ".join(Opening.of(claims, proofs).sentences), proofs.summary]
    opening += [markdown_text(line) for line in comparison_lines(compared)]
    if mutants := mutants_among(claims):
        opening.append(mutants.summary)
    if any(verdict.headline for claim in claims if claim.source == PAPER for verdict in claim.verdicts):
        opening.append(ABOUT_THE_EXPONENTS)
    return "\n".join([*(f"{paragraph}\n" for paragraph in opening), *tables])


def _verdicts_table(claims: Sequence[Findings]) -> pd.DataFrame:
    run = {"preset": claims[0].preset, "seed": claims[0].seed, "format_version": FORMAT_VERSION}
    rows = []
    for claim in claims:
        on_hard_losses = {attack["check"]: attack["finding"] for attack in claim.attacks}
        for verdict in claim.verdicts:
            attack = on_hard_losses.get(verdict.check, "")
            rows.append({**asdict(verdict), "status": claim.qualified_status, **run, "on_hard_losses": attack})
    return pd.DataFrame(rows)


def write_verdicts(folder: Path, names: Sequence[str]) -> None:
    claims = [Findings.load(folder, name) for name in names]
    claim_rows, compared = claims_table(claims), against_reference(claims)
    write_latex(folder / "tables" / "claims.tex", _for_one_page(claim_rows), widths=[0.2, 0.43, 0.14, 0.22])
    proofs = None if all(claim.own for claim in claims) else Proofs.load(folder)
    if proofs:
        claim_rows["Proved or simulated"] = [proofs.evidence(claim) for claim in claims]
        claim_rows["Not covered in Coq"] = [proofs.left(claim) for claim in claims]
    if claims[0].project:
        write_csv(folder / "tables" / "claims.csv", claim_rows.drop(columns=ABOUT_OUR_PAPER))
    else:
        write_csv(folder / "tables" / "claims.csv", claim_rows)
        write_csv(folder / "comparison.csv", _comparison_table(compared))
    save_text(folder / "summary.md", _summary(claim_rows, claims, compared, proofs))
    write_csv(folder / "verdicts.csv", _verdicts_table(claims))
