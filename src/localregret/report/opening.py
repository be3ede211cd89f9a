"""The three sentences that open the report, summary.md and the README: the problem, the claims and what we found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from localregret.coq.outcome import CHECKED
from localregret.evidence.claim import CONTRADICTED, EARNED, NOT_ESTABLISHED
from localregret.paper.catalogue import PAPER_CLAIMS
from localregret.paper.headline import CITATION_KEY, PAPERS_CLAIMS, PROBLEM
from localregret.report import bibliography, docs
from localregret.report.findings import OURS, PAPER, Findings
from localregret.report.proofs import Proofs, count_proved
from localregret.report.sentences import counted


def paper_url() -> str:
    return bibliography.entries_in(docs.FILES[docs.REFERENCES].read_text(encoding="utf-8"))[CITATION_KEY]["url"]


def _how_many(results: int) -> str:
    return f"all {results}" if results == len(PAPER_CLAIMS) else f"{results} of the {len(PAPER_CLAIMS)}"


@dataclass(frozen=True)
class Opening:
    statuses: Mapping[str, str]
    """The status of each of the paper's results that the run simulated at the paper's tuning."""
    proofs: Mapping[str, str]
    """Each formal statement's status: in this run if Coq ran, and otherwise in the reference run."""
    coq_ran: bool = True
    preset: str = "full"
    further_failures: int = 0
    """How many checks of our own results failed, apart from those for which the config records a reason."""

    @classmethod
    def of(cls, claims: Sequence[Findings], proofs: Proofs) -> "Opening":
        return cls(
            statuses={claim.name: claim.status for claim in claims if claim.source == PAPER},
            proofs=proofs.statuses,
            coq_ran=proofs.outcome.has_run,
            preset=claims[0].preset,
            further_failures=sum(len(claim.unexplained_failures) for claim in claims if claim.source == OURS),
        )

    @property
    def sentences(self) -> list[str]:
        """The three sentences, in Markdown."""
        found = f"**{self._conclusion}:** {self._simulated}, and {self._proved}"
        if self.further_failures:
            found += f"; however, {counted(self.further_failures, 'check')} of our own further results failed"
        return [PROBLEM, f"[Guan, Zhou and Liang (COLT 2023)]({paper_url()}) {PAPERS_CLAIMS}", f"{found}."]

    @property
    def _conclusion(self) -> str:
        """The gravest reservation about the run, if there is one."""
        if {CONTRADICTED, NOT_ESTABLISHED} & set(self.statuses.values()):
            return "This run does not confirm all of these claims"
        if self.coq_ran and set(self.proofs.values()) - {CHECKED}:
            return "In this run, Coq did not accept every proof"
        if self.preset == "smoke":
            return "This run is only a smoke test on small grids, so it is weak evidence"
        if len(self.statuses) < len(PAPER_CLAIMS):
            return "This run covers only part of the paper"
        if set(self.statuses.values()) - set(EARNED):
            return "This run leaves some of these claims undecided"
        return "We found that these rates hold"

    @property
    def _simulated(self) -> str:
        passed, results = sum(status in EARNED for status in self.statuses.values()), len(PAPER_CLAIMS)
        if len(self.statuses) == results:
            return f"{_how_many(passed)} results in the paper passed our checks in simulation"
        if not self.statuses:
            return f"we simulated none of the paper's {results} results at the paper's tuning"
        return (
            f"we simulated {len(self.statuses)} of the paper's {results} results, of which {passed} passed our checks"
        )

    @property
    def _proved(self) -> str:
        proved = _how_many(count_proved(self.proofs))
        if self.coq_ran:
            return f"the Coq proof assistant checked our proofs of {proved}"
        return f"the Coq proof assistant checked our proofs of {proved} in the reference run, but did not run here"
