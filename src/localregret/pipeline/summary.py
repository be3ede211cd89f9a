"""The table of verdicts at the end of a run."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from localregret.files import read_rows
from localregret.pipeline import paths
from localregret.report.findings import Findings, mutants_among
from localregret.terminal import print_table


def show_summary(names: Sequence[str], with_report: bool) -> bool:
    """Print these claims' verdicts. Return False if a check failed without a recorded reason."""
    claims = [Findings.load(paths.RESULTS, name) for name in names]
    print_table(
        ["Claim", "Source", "Status", "Checks passed", "Exponent: measured [99% interval] (claimed)"],
        [
            [claim.name, claim.source, claim.qualified_status, claim.tally, "\n".join(claim.exponents)]
            for claim in claims
        ],
    )
    if mutants := mutants_among(claims):
        print(mutants.of_the_paper.summary)
    for claim in claims:
        for remark in claim.remarks:
            print(remark)
    if with_report and (rerun := Counter(row["comparison"] for row in read_rows(Path(paths.COMPARISON)))):
        print("Against the reference:", ", ".join(f"{count} {word}" for word, count in rerun.items()))
    report = f" Report: {Path(paths.REPORT).resolve()}" if with_report else ""
    print(f"Preset {claims[0].preset}, seed {claims[0].seed}.{report}", flush=True)
    return not any(v.outcome == "fail" and not v.recorded_failure for claim in claims for v in claim.verdicts)
