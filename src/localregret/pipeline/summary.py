"""The table of verdicts at the end of a run, and the exit status that follows from it."""

import sys
from collections import Counter
from pathlib import Path

from localregret.files import read_rows
from localregret.pipeline import paths
from localregret.report.findings import Findings
from localregret.terminal import print_table


def show_summary(directory: Path) -> int:
    """Return 1 if a check failed without a recorded reason, and otherwise 0."""
    names = dict.fromkeys(row["claim"] for row in read_rows(directory / paths.VERDICTS))
    claims = [Findings.load(directory / paths.RESULTS, name) for name in names]
    print_table(
        ["Claim", "Status", "Checks passed", "Exponent: measured [99% interval] (claimed)"],
        [[claim.name, claim.status, claim.tally, "\n".join(claim.exponents)] for claim in claims],
    )
    unsettled = [verdict for claim in claims for verdict in claim.verdicts if verdict.outcome != "pass"]
    for v in unsettled:
        recorded = " (recorded in the config)" if v.recorded_failure else ""
        print(f"{v.outcome.upper()}{recorded}: {v.claim}, {v.check}: {v.spelled}, expected {v.expected}. {v.note}")
    if rerun := Counter(row["comparison"] for row in read_rows(directory / paths.COMPARISON)):
        print("Against the reference:", ", ".join(f"{count} {word}" for word, count in rerun.items()))
    print(f"Preset {claims[0].preset}, seed {claims[0].seed}. Report: {(directory / paths.REPORT).resolve()}")
    return int(any(verdict.outcome == "fail" and not verdict.recorded_failure for verdict in unsettled))


def gate() -> None:
    """The last job under plain Snakemake, which has no other way to fail after writing its output."""
    if show_summary(Path()):
        sys.exit("A check failed. All the output is written.")
    Path(paths.PASSED).touch()
