"""Trying a claim's upper bounds on hard losses, which its author may not have thought of."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from localregret.errors import InputError
from localregret.evidence.check import Check, Verdict, judge
from localregret.evidence.estimate import Estimate
from localregret.evidence.rows import REGRETS, selectors
from localregret.evidence.tolerances import Tolerances
from localregret.experiments.attack import REPEATS, Attack
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.experiments.hard import SEARCHED
from localregret.experiments.sweep import MAX_RUN_WORK, Sweep
from localregret.streams.instances import standing_sine

if TYPE_CHECKING:
    from pandas import DataFrame

# Capitals keep this apart from the claim's own sweeps.
SWEEP = "HARD"
# Ten minutes for one cell. With everywhere=True the limit is that of any run.
MAX_UNASKED_WORK = 6e11
CellKey = tuple[str, str]
"""The names of a sweep and of one of its cells."""


@dataclass(frozen=True)
class Attacks:
    """The attacks on some of a claim's checks. They run as one more sweep."""

    claim: str
    checks: Sequence[Check]
    sweeps: Sequence[Sweep]

    def _cells_of(self, check: Check) -> Iterator[tuple[Sweep, str, Cell, str]]:
        """Each cell that the check may read, with its sweep, its name, and any reason why it cannot be attacked."""
        for sweep in self.sweeps:
            for name, (_, cell) in sweep.cells.items():
                if _reads(check, sweep.name, cell):
                    yield sweep, name, cell, _why_not_attacked(check, cell)

    @cached_property
    def _planned(self) -> tuple[dict[str, Attack], dict[str, dict[CellKey, str]]]:
        """The attacks by name; and for each check, the name of the attack that stands in for each cell."""
        attacks, names = dict[str, Attack](), dict[str, str]()
        stand_ins: dict[str, dict[CellKey, str]] = {check.name: {} for check in self.checks}
        for check in self.checks:
            for sweep, name, cell, reason in self._cells_of(check):
                if not reason:
                    attack = _attack(check, cell, sweep.seeds)
                    # The members of a family differ only in their losses, so one attack serves them all.
                    same = repr((sweep.name, sweep.cells[name][0], cell.arm, attack))
                    shared = names.setdefault(same, f"{attack.maximised} in {sweep.name}: {name}")
                    attacks[shared], stand_ins[check.name][sweep.name, name] = attack, shared
        return attacks, stand_ins

    @cached_property
    def sweep(self) -> Sweep | None:
        cells: dict[str, Any] = {name: ({}, Cell(attack)) for name, attack in self._planned[0].items()}
        return Sweep(f"{self.claim}.{SWEEP}", cells, seeds=1) if cells else None

    def require_possible(self) -> None:
        for check in self.checks:
            if check.everywhere:
                where = f"{self.claim}, {check.name}: everywhere=True needs"
                for _, name, _, reason in self._cells_of(check):
                    if reason:
                        raise InputError(f"{where} hard losses, which cannot be tried on {name!r}: {reason}")
                if not self._planned[1][check.name]:
                    raise InputError(f"{where} cells that have the bound")

    def table(self, check: Check, cells: DataFrame, attacked: DataFrame | None) -> DataFrame:
        """The claim's table of cells, with what the attacks measured in the place of its own numbers."""
        stand_ins, rows = self._planned[1][check.name], cells.to_dict("records")
        found = {} if attacked is None else attacked.set_index("cell").to_dict("index")
        for row in rows:
            if attack := found.get(stand_ins.get((row["sweep"], row["cell"]))):
                numbers = (attack["maximised"], f"{attack['maximised']}_se", "samples")
                row |= {key: attack[key] for key in numbers}
                losses = attack["instance"].replace(SEARCHED, f"losses {SEARCHED}")
                row |= {"cell": f"{row['sweep']}: {row['cell']}, on {losses}", "attack": attack["replay"]}
        return type(cells)(rows)

    def findings(self, cells: DataFrame, attacked: DataFrame | None, tolerances: Tolerances) -> list[dict[str, Any]]:
        found = []
        for check in self.checks:
            table = self.table(check, cells, attacked)
            replays = table.dropna(subset="attack").set_index("cell")["attack"].to_dict() if "attack" in table else {}
            verdict = judge(self.claim, _only(check, replays), table, tolerances)
            untried = [share.cell for share in check.measure(table) if share.cell not in replays]
            reasons = {name: reason for _, name, _, reason in self._cells_of(check) if reason}
            why = " and ".join(
                dict.fromkeys(reasons.get(cell, "its rows are not the claim's cells") for cell in untried)
            )
            sentence = _sentence(verdict) if verdict.cell or not untried else f"not tried, because {why}"
            if verdict.cell and untried:
                sentence += f"; {len(untried)} other cell(s) not tried, because {why}"
            numbers = {"outcome": verdict.outcome, "share": verdict.measured, "cell": verdict.cell}
            texts = {"finding": sentence, "not_tried": why, "replay": replays.get(verdict.cell, "")}
            found.append({"check": check.name, **numbers, **texts})
        return found

    def widened(self, check: Check, attacked: DataFrame | None) -> Check:
        """A check that is about all losses, made to read the attacks as well as its own cells."""
        if check.everywhere is False or not self._planned[1].get(check.name):
            return check
        return replace(check, measure=lambda t: [*check.measure(t), *check.measure(self.table(check, t, attacked))])


def _reads(check: Check, sweep: str, cell: Cell) -> bool:
    """A function may pick any cell, and shows which only once they have run. It may also add the bound itself."""
    assert check.upper_bound
    if callable(check.rows):
        return check.upper_bound[0] in cell.references or not check.everywhere
    picked = {sweep + ":*", f"{sweep}:{cell.arm}", *([] if cell.arm else [sweep])}
    return not picked.isdisjoint(selectors(check.rows))


def _why_not_attacked(check: Check, cell: Cell) -> str:
    """Empty if the cell's game can be played on hard losses. More seeds must not excuse it, so they do not count."""
    assert check.upper_bound
    game, (bound, measure) = cell.experiment, check.upper_bound
    if type(game) is not Play:  # a subclass may measure anything
        return f"the experiment {type(game).__name__} is not a plain lr.Play"
    if game.checkpoints:
        return "the game has checkpoints"
    if measure not in REGRETS:
        return f"the measure {measure} is not a regret"
    if min(astuple(game.constants)) == 0:
        return "one of the constants M, L0 and L1 is 0"
    if bound not in cell.references:
        return f"the cell has no reference called {bound}"
    limit, duration = (MAX_RUN_WORK, "an hour") if check.everywhere else (MAX_UNASKED_WORK, "ten minutes")
    return f"one cell would take over {duration}" if _attack(check, cell, REPEATS).work > limit else ""


def _attack(check: Check, cell: Cell, seeds: int) -> Attack:
    """It is measured on as many seeds as the cell at least, so that more seeds can decide it."""
    game = cell.experiment
    assert check.upper_bound and isinstance(game, Play)
    start = None if game.start is None else tuple(game.x1.tolist())
    attack = Attack(**vars(game), maximised=check.upper_bound[1], repeats=max(REPEATS, seeds))
    return replace(attack, stream=standing_sine(game.stream.dim), start=start)


def _only(check: Check, cells: dict[str, str]) -> Check:
    def measure(table: DataFrame) -> list[Estimate]:
        return [share for share in check.measure(table) if share.cell in cells]

    return replace(check, measure=measure)


def _sentence(verdict: Verdict) -> str:
    if not verdict.cell:
        return "nothing to try: every bound is vacuous"
    if math.isnan(verdict.measured):
        return f"broken: the learner fails or diverges ({verdict.cell})"
    if math.isinf(verdict.measured):
        return f"broken: {verdict.note} ({verdict.cell})"
    if verdict.outcome == "fail":
        return f"broken {verdict.measured:.3g} times over ({verdict.cell})"
    word = "holds" if verdict.outcome == "pass" else "undecided"
    return f"{word}, with {verdict.formatted} of the bound ({verdict.cell})"
