"""The end of a run: its table of verdicts, and its exit status. Both come from the stored findings alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from localregret.coq.build import HOW_TO_INSTALL
from localregret.coq.outcome import Outcome
from localregret.coq.sources import FOLDER
from localregret.evidence.rerun import Compared
from localregret.pipeline import paths
from localregret.report.findings import Findings, mutants_among
from localregret.report.sentences import counted
from localregret.terminal import print_table

# The exit statuses that docs/pipeline.md lists.
PASSED = 0
FAILED = 1
REFUSED = 2
UNDECIDED = 3
INTERRUPTED = 130
MOST_ERRORS_SHOWN = 5


@dataclass(frozen=True)
class Summary:
    claims: Sequence[Findings]
    compared: Sequence[Compared]
    proofs: Outcome | None = None

    @classmethod
    def of(cls, asked: Sequence[str], unasked: Sequence[str] = (), proofs: Outcome | None = None) -> "Summary":
        """`unasked` are the report's other claims. They count in the correction for multiple comparisons."""
        from localregret.report.verdicts import against_reference  # slow to import

        claims = [Findings.load(paths.RESULTS, name) for name in asked]
        others = [Findings.load(paths.RESULTS, name) for name in unasked]
        return cls(claims, [row for row in against_reference([*claims, *others]) if row[0].claim in asked], proofs)

    @property
    def status(self) -> tuple[int, str]:
        """The exit status, and its reason unless every check simply passed."""
        verdicts = [(claim, v) for claim in self.claims for v in claim.verdicts if not v.recorded_failure]
        if failed := sum(v.outcome == "fail" for _, v in verdicts):
            return FAILED, f"{counted(failed, 'check')} failed."
        if self.proofs and self.proofs.errors:
            return FAILED, "Coq did not accept every proof."
        must_match = {(claim.name, v.check) for claim, v in verdicts if claim.must_match_reference}
        differs = [(v.claim, v.check) for v, _, comparison in self.compared if comparison == "differs"]
        if differing := sum(check in must_match for check in differs):
            return FAILED, f"{counted(differing, 'check')} differed from the reference run of this preset and seed."
        is_allowed = [claim.allows_inconclusive for claim, v in verdicts if v.outcome == "inconclusive"]
        if not all(is_allowed):
            return UNDECIDED, f"{counted(is_allowed.count(False), 'check')} remained inconclusive."
        if is_allowed:
            return (
                PASSED,
                f"{counted(len(is_allowed), 'check')} remained inconclusive, which allow_inconclusive permits.",
            )
        return PASSED, ""

    def show(self, with_report: bool, with_article: bool = False) -> None:
        if self.claims:
            self._show_claims()
        if self.proofs:
            _show_proofs(self.proofs)
        status, reason = self.status
        if reason:
            print(f"Exit status {status}: {reason}")
        if with_article:
            print(f"Article: {Path(paths.ARTICLE).resolve()}")
        settings = f"Preset {self.claims[0].preset}, seed {self.claims[0].seed}." if self.claims else ""
        report = f"Report: {Path(paths.REPORT).resolve()}" if with_report else ""
        print(f"{settings} {report}".strip() or f"Table: {Path(paths.PROOFS_CSV).resolve()}", flush=True)

    def _show_claims(self) -> None:
        from localregret.report.verdicts import comparison_lines

        for text in filter(None, self.claims[0].project.values()):
            print(text)
        print_table(
            ["Claim", "Source", "Status", "Checks passed", "Exponent: measured [99% interval] (claimed)"],
            [[c.name, c.source, c.qualified_status, c.tally, "\n".join(c.exponents)] for c in self.claims],
        )
        if mutants := mutants_among(self.claims):
            print(mutants.summary)
        remarks = [remark for claim in self.claims for remark in claim.remarks]
        for line in [*remarks, *comparison_lines(self.compared)]:
            print(line)


def _show_proofs(proofs: Outcome) -> None:
    for error in proofs.errors[:MOST_ERRORS_SHOWN]:
        print(error)
    print(proofs.summary if proofs.version else f"{proofs.summary} {HOW_TO_INSTALL}")
    if proofs.errors:
        print(f"These file names are relative to {FOLDER}. Every error is in {Path(paths.log('coq')).resolve()}")
