"""A claim: what is said, what to simulate, and what to check."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from localregret.errors import InputError, require_keys
from localregret.evidence.check import Check, Verdict
from localregret.evidence.panel import Panel
from localregret.evidence.rows import selectors
from localregret.experiments.sweep import Builder

AS_STATED, CORRECTED = "consistent as stated", "consistent after correction"
OUR_CONSTRUCTION, NOT_ESTABLISHED = "supported by our construction", "not established"
INCONCLUSIVE, CONTRADICTED = "inconclusive", "contradicted"


@dataclass(frozen=True, kw_only=True)
class Claim:
    """Texts are Markdown, with maths between dollar signs."""

    name: str
    """The Snakemake target, and the stem of the claim's files."""
    title: str
    statement: str
    sweeps: Mapping[str, Builder]
    """Functions from grid values to cells. Their argument names are the sweep's keys in the config."""
    checks: Sequence[Check]
    panels: Sequence[Panel]
    grids: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    """Settings for each sweep, which the config may override."""
    summary: str = ""
    rate: str = ""
    instance: str = ""
    correction: str = ""
    limits: str = ""
    """What the simulations cannot show."""
    caveat: str = ""
    """One sentence for the report's first screen, if the status alone would mislead."""
    status: str = AS_STATED
    """The status that the claim earns if every check passes."""
    notebook: str = "claim"
    order: float = 100

    def __post_init__(self) -> None:
        for name in (self.name, *self.sweeps):
            if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
                raise InputError(f"{name!r} must be up to 40 lower-case letters, digits and underscores")
        require_keys(f"{self.name}.status", [self.status], [AS_STATED, CORRECTED, OUR_CONSTRUCTION])
        require_keys(f"{self.name}.grids", self.grids, self.sweeps)
        for rows in [check.rows for check in self.checks] + [panel.rows for panel in self.panels]:
            require_keys(f"{self.name}.sweeps", [text.partition(":")[0] for text in selectors(rows)], self.sweeps)
        if len({check.name for check in self.checks}) < len(self.checks):
            raise InputError(f"{self.name}: two checks have the same name")
        if {check.role for check in self.checks} != {"evidence", "control"}:
            raise InputError(f"{self.name} needs a check, and a control that shows that the check can fail")
        if not self.panels:
            raise InputError(f"{self.name} needs at least one panel for its figure")

    def status_given(self, verdicts: Sequence[Verdict]) -> str:
        failed = [verdict for verdict in verdicts if verdict.outcome == "fail"]
        if any(v.role == "evidence" and v.kind in ("bound", "floor") for v in failed):
            return CONTRADICTED
        if failed:
            return NOT_ESTABLISHED
        return INCONCLUSIVE if any(verdict.outcome == "inconclusive" for verdict in verdicts) else self.status
