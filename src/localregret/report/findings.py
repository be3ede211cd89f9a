"""What the check stage found for one claim. The notebooks and the report are made from these findings."""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from localregret.evidence.check import Verdict
from localregret.evidence.claim import CONTRADICTED, EARNED
from localregret.files import reading, require_format
from localregret.paper.catalogue import PAPER_CLAIMS
from localregret.paper.headline import headline_panels
from localregret.report import docs, sentences
from localregret.report.mutants import Mutants

PAPER, OURS, YOURS, RETUNED = "paper", "ours", "yours", "retuned"
# A failed run opens with at most this many of its failures.
MOST_FAILURES_SHOWN = 3
HEADINGS = {
    PAPER: "The paper's results",
    RETUNED: "Results at tunings that are not the paper's",
    OURS: "Our own results and experiments",
    YOURS: "Your own claims",
}


def mutants_among(claims: Sequence["Findings"]) -> Mutants:
    return Mutants([trial for claim in claims for trial in claim.trials])


def failures_among(claims: Sequence["Findings"]) -> list[tuple["Findings", Verdict]]:
    """Return the checks that make the run fail, each with its claim. The most telling one is first."""
    failures = [(claim, verdict) for claim in claims for verdict in claim.unexplained_failures]
    return sorted(failures, key=lambda failure: sentences.most_telling_first(failure[1]))


def headline_of(claims: Sequence["Findings"]) -> list[dict[str, Any]]:
    """Return the panels of the headline figure. They show a user's claims only if the run has no others."""
    drawn = [claim for claim in claims if "curves" in claim.panels[0]]
    if all(claim.own for claim in claims):
        return [claim.panels[0] | {"title": f"{claim.title}: {claim.panels[0]['title']}"} for claim in drawn]
    return headline_panels({claim.name: claim.panels[0] for claim in drawn if not (claim.tuning or claim.own)})


@dataclass(frozen=True)
class Findings:
    """The contents of data/CLAIM.json. The fields from `name` to `notebook` are those of the `Claim`."""

    name: str
    title: str
    summary: str
    rate: str
    statement: str
    instance: str
    correction: str
    limits: str
    caveat: str
    notebook: str
    own: bool
    """Whether it is a user's claim."""
    preset: str
    seed: int
    status: str
    verdicts: list[Verdict]
    panels: list[dict[str, Any]]
    trials: list[dict[str, Any]] = field(default_factory=list)
    """For the claim that runs other claims' checks on mutants: a row for each check under each mutant."""
    certificates: list[dict[str, Any]] = field(default_factory=list)
    """For a claim that proves bounds by computer: the certificates, in the form that the checker reads."""
    attacks: list[dict[str, Any]] = field(default_factory=list)
    """For each upper bound of a user's claim, how it fared on the hard losses."""
    warnings: list[str] = field(default_factory=list)
    finding: str = ""
    sections: list[str] = field(default_factory=list)
    tuning: dict[str, float] = field(default_factory=dict)
    """The config's factors on the paper's `step` and `radius`, where they are not 1."""
    allows_inconclusive: bool = False
    """Whether the config lets a run succeed though some of these checks are inconclusive."""
    must_match_reference: bool = False
    """Whether it ran with the settings of the reference run."""
    project: dict[str, str] = field(default_factory=dict)
    """If the config has a project: its title, citation and url."""

    @classmethod
    def load(cls, results: Path | str, claim: str) -> "Findings":
        path = Path(results, "data", f"{claim}.json")
        with reading(path):
            stored = json.loads(path.read_bytes())
            require_format(path, stored.pop("format_version", None))
            return cls(**stored | {"verdicts": [Verdict(**row) for row in stored["verdicts"]]})

    @property
    def source(self) -> str:
        """The group of claims in which the report lists it."""
        if self.own:
            return YOURS
        if self.tuning:
            return RETUNED
        return PAPER if self.name in PAPER_CLAIMS else OURS

    @property
    def tuning_factors(self) -> str:
        return ", ".join(f"{name} ×{factor:g}" for name, factor in self.tuning.items())

    @property
    def tuning_warning(self) -> str:
        return f"{self.tuning_factors}: not the paper's tuning" if self.tuning else ""

    @property
    def found(self) -> str:
        """What we found, in Markdown. The claim's own sentence is used only if no check puts it in doubt."""
        not_passed = [verdict for verdict in self.verdicts if verdict.outcome != "pass"]
        if self.finding and not_passed and all(map(self._is_known_to_be_open, not_passed)):
            return f"{sentences.filled_in(self.finding, self.verdicts)} {sentences.from_checks(self.verdicts, '')}"
        if not_passed or self.broken_only_on_hard_losses or not (self.finding or self.trials):
            return sentences.from_checks(self.verdicts, self.attained)
        if self.trials:
            return Mutants(self.trials).summary
        return sentences.filled_in(self.finding, self.verdicts)

    def _is_known_to_be_open(self, verdict: Verdict) -> bool:
        """Our own sentences allow for an inconclusive check that the config records. A user's sentence may not."""
        is_recorded = verdict.outcome == "inconclusive" and bool(verdict.recorded_failure)
        return is_recorded and math.isfinite(verdict.measured) and not self.own

    @property
    def failures(self) -> list[Verdict]:
        """The checks that failed. The most telling one is first."""
        return sorted((v for v in self.verdicts if v.outcome == "fail"), key=sentences.most_telling_first)

    @property
    def unexplained_failures(self) -> list[Verdict]:
        """The failures for which the config records no reason."""
        return [verdict for verdict in self.failures if not verdict.recorded_failure]

    def sections_of(self, *pages: str) -> list[docs.Section]:
        """Return the sections that the claim cites on these pages of the docs."""
        cited = [docs.sections()[name] for name in self.sections]
        return [section for section in cited if section.page in pages]

    @property
    def broken_only_on_hard_losses(self) -> bool:
        """Whether a bound that holds on the claim's own losses is violated on hard losses."""
        broken = [attack for attack in self.attacks if attack["outcome"] == "fail"]
        # If the learner diverged on the claim's own losses, the bound did not hold there either.
        diverged = {verdict.check for verdict in self.verdicts if verdict.diverged}
        return self.status != CONTRADICTED and any(attack["check"] not in diverged for attack in broken)

    @property
    def why_not_attacked(self) -> str:
        """Why some settings were not played on the hard losses. It is empty unless the claim held on its own losses."""
        reasons = dict.fromkeys(attack.get("not_tried") for attack in self.attacks)
        return " and ".join(filter(None, reasons)) if self.status in EARNED else ""

    @property
    def qualified_status(self) -> str:
        """The status, with anything that a reader must know before quoting it."""
        if self.tuning:
            return f"{self.status} ({self.tuning_warning})"
        if self.broken_only_on_hard_losses:
            return f"{self.status} on its own losses, but BROKEN on hard ones"
        if self.why_not_attacked:
            return f"{self.status} on its own losses; hard losses not tried, because {self.why_not_attacked}"
        return self.status

    @property
    def remarks(self) -> list[str]:
        """A line for each check that did not pass, each attack and each warning. Each names the claim."""
        not_passed = [self._remark_on(verdict) for verdict in self.verdicts if verdict.outcome != "pass"]
        warnings = [f"WARNING: {self.name}: {warning}" for warning in self.warnings]
        return [*not_passed, *self._remarks_on_attacks(), *warnings]

    def _remark_on(self, verdict: Verdict) -> str:
        outcome = verdict.outcome.upper()
        if verdict.recorded_failure:
            outcome += " (recorded in the config)"
        elif verdict.outcome == "inconclusive" and self.allows_inconclusive:
            outcome += " (allowed by the config)"
        result = sentences.amount(verdict)
        note = verdict.note if math.isfinite(verdict.measured) else ""  # otherwise `amount` has quoted it
        if details := "; ".join(filter(None, [note, verdict.cell and f"setting: {verdict.cell}"])):
            result += f" ({details})"
        return f"{outcome}: {self.name}, {verdict.check}: {result}."

    def _remarks_on_attacks(self) -> Iterator[str]:
        """Checks with the same finding share one line."""
        for finding in dict.fromkeys(attack["finding"] for attack in self.attacks):
            first, *others = (attack for attack in self.attacks if attack["finding"] == finding)
            checks = f"{1 + len(others)} checks" if others else first["check"]
            yield f"ON HARD LOSSES: {self.name}, {checks}: {finding}."
            if first["outcome"] == "fail" and first["replay"]:
                yield f"  To replay it: {first['replay']}"

    @property
    def tally(self) -> str:
        """How many of the checks passed."""
        return f"{sum(verdict.outcome == 'pass' for verdict in self.verdicts)} of {len(self.verdicts)}"

    @property
    def exponents(self) -> list[str]:
        """Each headline exponent as measured, with the claimed one in brackets."""
        return [f"{v.headline}: {v.formatted} ({sentences.claimed_exponent(v)})" for v in self.verdicts if v.headline]

    @property
    def closest_to_bound(self) -> Verdict | None:
        """The check that came closest to the upper bound, or to the lower bound if that is what is claimed."""
        evidence = [v for v in self.verdicts if v.role == "evidence" and not math.isnan(v.measured)]
        if any(math.isinf(v.measured) for v in evidence):  # regret cannot be divided by a bound of 0 or less
            return None
        if evidence and evidence[0].kind == "floor":
            return min((v for v in evidence if v.kind == "floor"), key=lambda v: v.measured)
        return max((v for v in evidence if v.kind == "bound"), key=lambda v: v.measured, default=None)

    @property
    def attained(self) -> str:
        """That check's value, as a share or a multiple of the bound."""
        if not (closest := self.closest_to_bound):
            return ""
        if closest.kind == "floor":
            return f"{closest.measured:.3g}× the lower bound"
        if closest.measured > 1.5:
            return f"{sentences.number(closest.measured)}× the bound"
        return f"{100 * closest.measured:.3g}%"
