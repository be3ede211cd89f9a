"""Running other claims' checks on deliberately broken learners, to see whether those checks can fail."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any

from localregret.engine.learner import Learner
from localregret.evidence.check import Check, Tolerances, judge
from localregret.evidence.claim import Claim
from localregret.evidence.estimate import Estimate, Source
from localregret.experiments.cell import Cell
from localregret.experiments.game import Game, game_of, with_learner
from localregret.experiments.sweep import Builder, cells_in

if TYPE_CHECKING:
    from pandas import DataFrame

# A mutant is a deliberately broken learner. Its cell has the arm "MUTANT@ARM".
SEPARATOR = "@"
LearnerClasses = type[Learner] | tuple[type[Learner], ...]


@dataclass(frozen=True)
class Mutation:
    name: str
    make: Callable[[Game], Learner]
    """Makes the broken learner from the correct learner's game."""


@dataclass(frozen=True)
class Subject:
    """A claim, the classes of learner that it is about, and the mutations that concern it."""

    claim: Claim
    learner: LearnerClasses
    mutations: Sequence[Mutation]
    survivors: Mapping[str, str] = field(default_factory=dict)
    """For each mutation that this claim's checks need not catch, the reason."""

    @property
    def sweeps(self) -> dict[str, Builder]:
        return {self.sweep_name(name): self._with_mutants(builder) for name, builder in self.claim.sweeps.items()}

    def sweep_name(self, sweep: str) -> str:
        return f"{self.claim.name}_{sweep}"

    def _with_mutants(self, builder: Builder) -> Builder:
        """Yield each cell, and a copy for each mutation. A copy keeps the correct learner's losses and references."""

        @wraps(builder)
        def build(**settings: float) -> Iterator[Cell]:
            for cell in cells_in(builder(**settings)):
                yield cell
                game = game_of(cell.experiment)
                if game and isinstance(game.learner, self.learner):
                    for mutation in self.mutations:
                        wrong = with_learner(cell.experiment, mutation.make(game))
                        yield Cell(wrong, mutation.name + SEPARATOR + cell.arm, cell.member, **cell.references)

        return build

    def table(self, cells: DataFrame, mutant: str = "") -> DataFrame:
        """The table that the claim would have, with this mutant in the place of its learner."""
        names = {self.sweep_name(name): name for name in self.claim.sweeps}
        own = cells[cells["sweep"].isin(list(names))]
        parts = own["arm"].str.rpartition(SEPARATOR)
        own = own.assign(sweep=own["sweep"].map(names), arm=parts[2])[parts[0].isin(["", mutant])]
        # A mutant's cell comes after the one that it replaces, and differs from it in nothing but measures.
        settings = sorted({label for grid in own["grid"] for label in grid.split()})
        same_cell = ["sweep", "learner", "arm", "member", *settings, *own.columns.intersection(["t"])]
        return own.drop_duplicates(same_cell, keep="last")

    def trials(self, cells: DataFrame, tolerances: Tolerances) -> Iterator[dict[str, Any]]:
        """A row for each check under each mutant.

        A check rejects a mutant if it is evidence, fails for the mutant, and does not fail for the correct learner.
        """
        name, checks, unchanged = self.claim.name, self.claim.checks, self.table(cells)
        right = [judge(name, check, unchanged, tolerances) for check in checks]
        for mutation in self.mutations:
            table = self.table(cells, mutation.name)
            wrong = [judge(name, check, table, tolerances) for check in checks]
            rejects = [
                verdict.role == "evidence" and verdict.outcome == "fail" != before.outcome
                for verdict, before in zip(wrong, right, strict=True)
            ]
            for verdict, before, rejected in zip(wrong, right, rejects, strict=True):
                yield {
                    "claim": name,
                    "check": verdict.check,
                    "mutant": mutation.name,
                    "outcome": verdict.outcome,
                    "role": verdict.role,
                    "headline": verdict.headline,
                    "measured": verdict.measured,
                    "expected": verdict.expected,
                    "unchanged_outcome": before.outcome,
                    "rejects": rejected,
                    "survives": not any(rejects),
                    "reason": "" if any(rejects) else self.survivors.get(mutation.name, ""),
                }


@dataclass(frozen=True, kw_only=True)
class MutationClaim(Claim):
    """Its checks and panels read the table of trials, not that of cells."""

    subjects: Sequence[Subject]

    def findings(self, cells: DataFrame, tolerances: Tolerances, reasons: Mapping[str, str]) -> dict[str, Any]:
        from pandas import DataFrame  # slow to import, and planning never needs it

        trials = [row for subject in self.subjects for row in subject.trials(cells, tolerances)]
        return super().findings(DataFrame(trials), tolerances, reasons) | {"trials": trials}


def none_of(name: str, condition: str, counted_by: Sequence[str]) -> Check:
    """Check that no trial satisfies the condition. It counts those that do, and the verdict's `cell` names them."""

    def count(trials: DataFrame) -> list[Estimate]:
        found = trials.query(condition)[list(counted_by)].drop_duplicates()
        column = [word for word in re.findall(r"\w+", condition) if word in trials][-1]
        formula = f"number of distinct ({', '.join(counted_by)}) in tables/mutants.csv with {condition}"
        names = "; ".join(map(", ".join, found.itertuples(index=False)))
        # The trials draw on every sweep.
        return [Estimate(float(len(found)), cell=names, source=Source("*", column, formula))]

    return Check(name, count, lambda _: (0, 0))


@dataclass(frozen=True)
class RejectionPanel:
    """A panel of claims against mutants: how many of a claim's checks reject each."""

    title: str
    mutants: Sequence[str]
    caption: str = ""
    rows: tuple[()] = ()

    def resolve(self, trials: DataFrame) -> dict[str, Any]:
        pairs = trials.groupby(["claim", "mutant"], sort=False, as_index=False)
        entries = pairs.agg(rejections=("rejects", "sum"), reason=("reason", "first")).to_dict("records")
        texts = {"title": self.title, "caption": self.caption}
        return {**texts, "x": "mutant", "y": "claim", "columns": list(self.mutants), "matrix": entries}
