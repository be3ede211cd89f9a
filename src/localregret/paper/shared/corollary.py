"""A claim about one tuning, which the config can scale."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from math import inf
from typing import TYPE_CHECKING, Any

from localregret.evidence.check import Tolerances
from localregret.evidence.claim import RETUNED, Claim
from localregret.evidence.panel import Panel
from localregret.experiments.cell import Cell
from localregret.experiments.sweep import Builder, cells_in

if TYPE_CHECKING:
    from pandas import DataFrame

AT_ANOTHER_TUNING = """That is the paper's statement, for its own step size and smoothing radius. This run scales those
parameters, and tests whether the rate stays the same. **Our bound** here is the general bound from our proof, which a
language model derived, evaluated at the scaled parameters."""
# The sweeps on matched waves, which every corollary has.
MATCHED = ["window", "dimension", "horizon"]


@dataclass(frozen=True, kw_only=True)
class Corollary(Claim):
    sweeps_at: Callable[[float, float], Mapping[str, Builder]]
    """The sweeps, from the factors on the step and the radius."""

    def retuned(self, step: float, radius: float) -> Claim:
        # A figure may travel without its page, so its title carries the mark.
        panels = [replace(p, title=f"{p.title} (not the paper's tuning)") for p in self.panels if isinstance(p, Panel)]
        return replace(
            self,
            sweeps={name: _without_printed_bound(builder) for name, builder in self.sweeps_at(step, radius).items()},
            panels=panels,
            statement=self.statement.partition("**The paper's bound")[0] + AT_ANOTHER_TUNING,
            status=RETUNED,
            finding="",
        )

    def findings(self, cells: "DataFrame", tolerances: Tolerances, reasons: Mapping[str, str]) -> dict[str, Any]:
        """Add a warning for cells that have no bound or no closed form at this tuning."""
        own = cells[cells["arm"] == ""]
        unmatched = own[own["sweep"].isin(MATCHED)].reindex(columns=["closed_form"])["closed_form"].isna().sum()
        unbounded = (own["bound"] == inf).sum()
        counts = {
            "the step size is outside the range of our proof, so there is no bound to test": unbounded,
            "the step size is too small for the learner to follow any wave, so there is no closed form": unmatched,
        }
        warnings = [f"In {count} setting(s), {why}." for why, count in counts.items() if count]
        return super().findings(cells, tolerances, reasons) | {"warnings": warnings}


def _without_printed_bound(builder: Builder) -> Builder:
    """The paper prints its bounds for its own steps. Ours follow the learner's."""

    @wraps(builder)
    def build(**settings: float) -> Iterator[Cell]:
        for cell in cells_in(builder(**settings)):
            ours = {name: value for name, value in cell.references.items() if name not in ("printed", "restored")}
            yield Cell(cell.experiment, cell.arm, cell.member, **ours)

    return build
