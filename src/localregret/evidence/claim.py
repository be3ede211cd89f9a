"""A claim: what is said, what to simulate, and what to check."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from localregret.errors import InputError, require_keys
from localregret.evidence.check import Check, Tolerances, Verdict, judge
from localregret.evidence.panel import Drawable
from localregret.evidence.rows import selectors
from localregret.experiments.sweep import Builder

if TYPE_CHECKING:
    from pandas import DataFrame

# What a claim earns if every check passes. docs/method.md has the rule that chooses among them.
EARNED = (
    AS_STATED := "consistent as stated",
    CORRECTED := "consistent after correction",
    OUR_CONSTRUCTION := "supported by our construction",
    OUR_THEOREM := "consistent with our proof",
    AS_CITED := "consistent with its source",
    CONFIRMED := "confirmed",
    OBSERVED := "observed in our runs",
    UNREFUTED := "no counter-example found",
    RETUNED := "holds at this tuning",
)
NOT_ESTABLISHED, INCONCLUSIVE, CONTRADICTED = "not established", "inconclusive", "contradicted"
# Where a claim's finding quotes a measured value: the name of a check, and perhaps a per cent sign.
MEASURED = re.compile(r"<<(.+?)>>(%?)")


def statement_in(docstring: str) -> str:
    """A built-in claim's file opens with its statement: all of the docstring but its title."""
    return docstring.partition("\n\n")[2].strip()


@dataclass(frozen=True, kw_only=True)
class Claim:
    """A statement, the sweeps that test it, and the checks that judge them.

    Args:
        name: The Snakemake target, and the stem of the claim's files.
        title: Its heading.
        statement: What is claimed. Like the other texts it is Markdown, with maths between dollar signs.
        sweeps: By name, functions from grid values to cells. Their argument names are the keys of their grids.
        checks: At least one check and one control.
        panels: The plots of its figure.
        grids: For each sweep, its values and `seeds`. The config may override them.
        summary, rate: A few words, and a formula, for the table of claims.
        instance, correction, limits: The losses used, what had to be changed, and what the runs cannot show.
        finding: The sentence that opens its page if every check passes. In it, <<name of a check>> stands for the
            measured value, and with % after it for that in per cent. By default a sentence is made from the checks.
        sections: The parts of our docs that its page shows or links, such as "algorithms#ogd".
        caveat: One sentence for the report's first screen, if the status alone would mislead.
        status: What the claim earns if every check passes.
        notebook: The name of its notebook in notebooks/.
        order: Its place among the claims.
        inputs: Every file and folder that the claim's own code reads, relative to the claim's file; [] for none.
            Without this, a sweep that runs such code is simulated on every run.

    >>> import localregret as lr
    >>> def wave(w: int):
    ...     for arm, learner in (("", lr.OGD(0.5)), ("frozen", lr.Frozen())):
    ...         yield lr.Cell(lr.Play(learner, lr.stiff_wave(2, w), window=w, rounds=8 * w), arm, bound=6 / w)
    >>> claim = lr.Claim(
    ...     name="ogd_on_a_wave",
    ...     title="OGD on a wave",
    ...     statement="Regret per round is at most $6/w$.",
    ...     sweeps={"wave": wave},
    ...     grids={"wave": {"w": [64, 256], "seeds": 1}},
    ...     checks=[lr.holds("regret / bound", "wave"), lr.breaks("Frozen violates it", "wave:frozen")],
    ...     panels=[lr.Panel("By window", "wave:*", "w")],
    ... )
    """

    name: str
    title: str
    statement: str
    sweeps: Mapping[str, Builder]
    checks: Sequence[Check]
    panels: Sequence[Drawable]
    grids: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    summary: str = ""
    rate: str = ""
    instance: str = ""
    correction: str = ""
    limits: str = ""
    caveat: str = ""
    status: str = AS_STATED
    notebook: str = "claim"
    order: float = 100
    finding: str = ""
    sections: Sequence[str] = ()
    inputs: Sequence[str | Path] | None = None

    def __post_init__(self) -> None:
        for name in (self.name, *self.sweeps):
            if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
                raise InputError(f"{name!r} must be up to 40 lower-case letters, digits and underscores")
        is_list = isinstance(self.inputs, list | tuple) and all(isinstance(name, str | Path) for name in self.inputs)
        if self.inputs is not None and not is_list:
            raise InputError(f'{self.name}: inputs must be a list of paths, such as ["data.csv"], not {self.inputs!r}')
        require_keys(f"{self.name}.status", [self.status], EARNED)
        require_keys(f"{self.name}.grids", self.grids, self.sweeps)
        for rows in [check.rows for check in self.checks] + [panel.rows for panel in self.panels]:
            require_keys(f"{self.name}.sweeps", [text.partition(":")[0] for text in selectors(rows)], self.sweeps)
        if len({check.name for check in self.checks}) < len(self.checks):
            raise InputError(f"{self.name}: two checks have the same name")
        quoted = [name for name, _ in MEASURED.findall(self.finding)]
        require_keys(f"{self.name}.finding", quoted, [check.name for check in self.checks])
        if {check.role for check in self.checks} != {"evidence", "control"}:
            raise InputError(f"{self.name} needs a check, and a control that shows that the check can fail")
        if not self.panels:
            raise InputError(f"{self.name} needs at least one panel for its figure")

    def retuned(self, step: float, radius: float) -> "Claim":
        """The same checks, with the learner's step size and smoothing radius multiplied by these."""
        raise InputError("only Corollaries 2 to 6 have a tuning to scale; for another claim, change its grid")

    def findings(self, cells: "DataFrame", tolerances: Tolerances, reasons: Mapping[str, str]) -> dict[str, Any]:
        """What its table of cells shows, as plain values. `reasons` are the config's, by failing check."""
        verdicts = [judge(self.name, check, cells, tolerances, reasons.get(check.name, "")) for check in self.checks]
        return {
            "status": self.status_given(verdicts),
            "verdicts": [asdict(verdict) for verdict in verdicts],
            "panels": [panel.resolve(cells) for panel in self.panels],
        }

    def status_given(self, verdicts: Sequence[Verdict]) -> str:
        failed = [verdict for verdict in verdicts if verdict.outcome == "fail"]
        if any(v.role == "evidence" and v.kind in ("bound", "printed", "floor") and not v.diverged for v in failed):
            return CONTRADICTED
        if failed:
            return NOT_ESTABLISHED
        return INCONCLUSIVE if any(verdict.outcome == "inconclusive" for verdict in verdicts) else self.status
