"""Trying a claim's upper bounds on hard losses, which its author may not have thought of."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from localregret.errors import InputError
from localregret.evidence.check import Check, Verdict, judge
from localregret.evidence.estimate import Estimate
from localregret.evidence.rows import selectors
from localregret.evidence.tolerances import Tolerances
from localregret.experiments.attack import Attack
from localregret.experiments.cell import Cell
from localregret.experiments.game import Play
from localregret.experiments.hard import SEARCHED
from localregret.experiments.sweep import MAX_RUN_WORK, Sweep
from localregret.streams.instances import standing_sine

if TYPE_CHECKING:
    from pandas import DataFrame

# Capitals keep this apart from the claim's own sweeps.
SWEEP = "HARD"
MEASURES = ("regret", "rate", "total")
# Ten minutes. An attack that no check asked for is left out beyond this.
MAX_UNASKED_WORK = 6e11
NOT_TRIED = "not tried, which needs an lr.Play that has no checkpoints and runs in seconds"


@dataclass(frozen=True)
class Attacks:
    """The attacks on some of a claim's checks. They run as one more sweep."""

    claim: str
    checks: Sequence[Check]
    sweeps: Sequence[Sweep]

    @cached_property
    def _planned(self) -> tuple[dict[str, Attack], dict[str, dict[tuple[str, str], str]]]:
        """The attacks by name; and for each check, the attack that stands in for each (sweep, cell)."""
        attacks, names = dict[str, Attack](), dict[str, str]()
        stand_ins: dict[str, dict[tuple[str, str], str]] = {check.name: {} for check in self.checks}
        for check in self.checks:
            for sweep in self.sweeps:
                for name, (labels, cell) in sweep.cells.items():
                    if _reads(check, sweep.name, cell) and (attack := _attack(check, name, cell)):
                        # The members of a family differ only in their losses, so one attack serves them all.
                        same = repr((sweep.name, labels, cell.arm, attack))
                        shared = names.setdefault(same, f"{attack.maximised} in {sweep.name}: {name}")
                        attacks[shared], stand_ins[check.name][sweep.name, name] = attack, shared
        return attacks, stand_ins

    @cached_property
    def sweep(self) -> Sweep | None:
        cells: dict[str, Any] = {name: ({}, Cell(attack)) for name, attack in self._planned[0].items()}
        return Sweep(f"{self.claim}.{SWEEP}", cells, seeds=1) if cells else None

    def require_possible(self) -> None:
        for check in self.checks:
            if not self._planned[1][check.name] and check.everywhere:
                raise InputError(f"{self.claim}, {check.name}: everywhere=True needs cells that have the bound")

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
            others = sum(share.cell not in replays for share in check.measure(table))
            sentence = _sentence(verdict) if replays else NOT_TRIED
            if replays and others:
                sentence += f"; {others} other cell(s) {NOT_TRIED}"
            numbers = {"outcome": verdict.outcome, "share": verdict.measured, "cell": verdict.cell}
            found.append({"check": check.name, **numbers, "finding": sentence, "replay": replays.get(verdict.cell, "")})
        return found

    def widened(self, check: Check, attacked: DataFrame | None) -> Check:
        """A check that is about all losses, made to read the attacks as well as its own cells."""
        if not check.everywhere:
            return check
        return replace(check, measure=lambda t: [*check.measure(t), *check.measure(self.table(check, t, attacked))])


def _reads(check: Check, sweep: str, cell: Cell) -> bool:
    """A function may pick any cell, and shows which only once they have run."""
    assert check.upper_bound
    picked = {sweep + ":*", f"{sweep}:{cell.arm}", *([] if cell.arm else [sweep])}
    is_picked = callable(check.rows) or not picked.isdisjoint(selectors(check.rows))
    return is_picked and check.upper_bound[0] in cell.references


def _attack(check: Check, name: str, cell: Cell) -> Attack | None:
    """A subclass of Play may measure anything, so it is left alone."""
    assert check.upper_bound
    game, measure = cell.experiment, check.upper_bound[1]
    if type(game) is not Play or game.checkpoints or measure not in MEASURES or min(astuple(game.constants)) == 0:
        if check.everywhere:
            needs = f"a Play with no checkpoints, constants above 0, and a measure among {', '.join(MEASURES)}"
            raise InputError(f"{check.name}: everywhere=True needs {needs}, which {name!r} is not")
        return None
    start = None if game.start is None else tuple(game.x1.tolist())
    attack = replace(Attack(**vars(game), maximised=measure), stream=standing_sine(game.stream.dim), start=start)
    if check.everywhere and attack.work > MAX_RUN_WORK:
        raise InputError(f"{check.name}: trying one cell on the hard losses would take over the limit of a core-hour")
    return attack if check.everywhere or attack.work <= MAX_UNASKED_WORK else None


def _only(check: Check, cells: dict[str, str]) -> Check:
    def measure(table: DataFrame) -> list[Estimate]:
        return [share for share in check.measure(table) if share.cell in cells]

    return replace(check, measure=measure)


def _sentence(verdict: Verdict) -> str:
    if not verdict.cell:
        return "nothing to try: every bound is vacuous"
    if math.isnan(verdict.measured):
        return f"broken: the learner fails or diverges ({verdict.cell})"
    if verdict.outcome == "fail":
        return f"broken {verdict.measured:.3g} times over ({verdict.cell})"
    word = "holds" if verdict.outcome == "pass" else "undecided"
    return f"{word}, with {verdict.formatted} of the bound ({verdict.cell})"
