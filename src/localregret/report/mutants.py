"""How many mutants, which are deliberately broken learners, the checks rejected."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from localregret.paper.catalogue import PAPER_CLAIMS


@dataclass(frozen=True)
class Mutants:
    """The trials, which are the rows of tables/mutants.csv. A run that tried no mutants has none."""

    trials: Sequence[Mapping[str, Any]]

    def __bool__(self) -> bool:
        return bool(self.trials)

    @property
    def of_the_paper(self) -> "Mutants":
        return Mutants([trial for trial in self.trials if trial["claim"] in PAPER_CLAIMS])

    def _pairs(self, claim: str = "") -> list[Mapping[str, Any]]:
        """Return one trial for each pair of a claim and a mutant. An empty `claim` selects every claim."""
        return list({(t["claim"], t["mutant"]): t for t in self.trials if claim in ("", t["claim"])}.values())

    def survivors(self, claim: str = "") -> list[Mapping[str, Any]]:
        return [pair for pair in self._pairs(claim) if pair["survives"]]

    def rejected(self, claim: str = "") -> str:
        tried = len(self._pairs(claim))
        return f"{tried - len(self.survivors(claim))} of {tried}" if tried else ""

    @property
    def summary(self) -> str:
        """The outcome of all the trials, in three sentences."""
        survivors = self.survivors()
        unexplained = sum(not survivor["reason"] for survivor in survivors)
        headlines = [t["rejects"] for t in self.trials if t["headline"] and t["mutant"] == "frozen"]
        sentences = [
            f"{len({t['mutant'] for t in self.trials})} kinds of wrong learner meet the checks of the paper's "
            f"results that they concern, and are rejected in {self.rejected()} cases.",
            f"{unexplained} of the survivors have no reason." if unexplained else "Each survivor has a stated reason.",
            f"{sum(headlines)} of the {len(headlines)} headline exponents reject a learner that never moves.",
        ]
        return " ".join(sentences)
