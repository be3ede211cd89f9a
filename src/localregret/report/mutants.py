"""How many of the deliberately broken algorithms, which the code calls mutants, the checks caught."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Mutants:
    """The trials, which are the rows of tables/mutants.csv. A run that tried no mutants has none."""

    trials: Sequence[Mapping[str, Any]]

    def __bool__(self) -> bool:
        return bool(self.trials)

    @property
    def kinds(self) -> int:
        """How many different broken algorithms were tried."""
        return len({trial["mutant"] for trial in self.trials})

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
        """The outcome of all the trials, in a few sentences."""
        survivors = self.survivors()
        explained = sum(bool(survivor["reason"]) for survivor in survivors)
        headlines = [t["rejects"] for t in self.trials if t["headline"] and t["mutant"] == "frozen"]
        sentences = [
            f"To see whether the checks can fail, we ran them on {self.kinds} deliberately broken algorithms, with "
            "small parameter grids.",
            f"The checks caught the mistake in {self.rejected()} cases, where a case is one broken algorithm tested "
            "against one result, the paper's or ours.",
        ]
        if survivors:
            sentences.append(f"We can explain {explained} of the {len(survivors)} cases that they missed.")
        sentences.append(
            f"A learner that never moves fails {sum(headlines)} of the {len(headlines)} checks of these results' "
            "headline exponents."
        )
        return " ".join(sentences)
