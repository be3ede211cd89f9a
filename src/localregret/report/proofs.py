"""What the report may call proved: what Coq checked in this run, or else, saying so, in the reference run."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from localregret.coq import sources
from localregret.coq.build import HOW_TO_INSTALL
from localregret.coq.outcome import CHECKED, Outcome
from localregret.coq.sources import Definition
from localregret.files import PROJECT, read_rows
from localregret.paper import formal
from localregret.paper.catalogue import PAPER_CLAIMS
from localregret.report.commands import command
from localregret.report.findings import OURS, PAPER, Findings

REFERENCE_PROOFS = PROJECT / "reference" / "proofs.csv"
SIMULATED = "simulated"


def read_statuses(table: Path) -> dict[str, str]:
    """Each statement's status in a proofs.csv. A run from before the proofs has none."""
    return {row["theorem"]: row["status"] for row in read_rows(table)} if table.exists() else {}


def is_checked(claim: str, statuses: Mapping[str, str]) -> bool:
    return claim in formal.STATEMENTS and all(statuses.get(name) == CHECKED for name in formal.STATEMENTS[claim])


def proved_or_simulated(claim: str, statuses: Mapping[str, str], where: str = "") -> str:
    if not is_checked(claim, statuses):
        return SIMULATED
    return f"proved{' in part' if claim in formal.LEFT else ''}{where}, and {SIMULATED}"


def count_proved(statuses: Mapping[str, str]) -> int:
    """Count the paper's results whose every statement is checked."""
    return sum(is_checked(claim, statuses) and claim not in formal.LEFT for claim in PAPER_CLAIMS)


def results_proved(statuses: Mapping[str, str]) -> str:
    return f"{count_proved(statuses)} of the paper's {len(PAPER_CLAIMS)} results"


@dataclass(frozen=True)
class Proofs:
    outcome: Outcome
    reference: Mapping[str, str]
    """Each statement's status in the reference run."""

    @classmethod
    def load(cls, results: Path) -> "Proofs":
        return cls(Outcome.load(results), read_statuses(REFERENCE_PROOFS))

    @property
    def statuses(self) -> Mapping[str, str]:
        """Each statement's status: in this run if Coq ran, and otherwise in the reference run."""
        return self.outcome.statuses if self.outcome.has_run else self.reference

    @property
    def summary(self) -> str:
        """A paragraph in Markdown."""
        if self.outcome.has_run:
            return f"**{results_proved(self.outcome.statuses)} are proved in Coq.** {self.outcome.summary}"
        checked = list(self.reference.values()).count(CHECKED)
        earlier = (
            f"In the reference run, Coq checked {checked} of the {len(self.reference)} formal statements, "
            f"which prove {results_proved(self.reference)}."
            if self.reference
            else "The reference run has no record of the proofs."
        )
        first = "Run" if self.outcome.version else f"{HOW_TO_INSTALL} Then run"
        return f"**{self.outcome.summary}** {earlier} {first} `{command('reproduce')} proofs` to check the proofs here."

    @cached_property
    def statements(self) -> dict[str, Definition]:
        return sources.definitions(sources.STATEMENTS)

    def statements_of(self, claim: Findings) -> list[Definition]:
        """A corollary at another tuning has none, and nor has a user's claim."""
        names = formal.STATEMENTS.get(claim.name, []) if claim.source in (PAPER, OURS) else []
        return [self.statements[name] for name in names if name in self.statements]

    def claims_of(self, statement: str) -> list[str]:
        return [claim for claim, names in formal.STATEMENTS.items() if statement in names]

    def evidence(self, claim: Findings) -> str:
        """Whether the claim is proved, simulated or both."""
        if not self.statements_of(claim):
            return SIMULATED
        if not self.outcome.has_run:
            return proved_or_simulated(claim.name, self.reference, " in the reference run")
        if not is_checked(claim.name, self.outcome.statuses):
            return f"{SIMULATED}, but Coq did not accept its proof"
        return proved_or_simulated(claim.name, self.outcome.statuses)

    def left(self, claim: Findings) -> str:
        """What the claim says beyond its formal statements."""
        return formal.LEFT.get(claim.name, "") if self.statements_of(claim) else ""
