"""Trying a claim's upper bounds on hard losses, which its author may not have thought of."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from localregret.errors import InputError
from localregret.evidence.check import Check, Tolerances, Verdict, judge
from localregret.evidence.estimate import Estimate
from localregret.evidence.rows import REGRETS, selectors
from localregret.experiments.cell import Cell
from localregret.experiments.cost import CORE_MINUTE
from localregret.experiments.game import OpenGame, Play
from localregret.experiments.hard import SEARCHED
from localregret.experiments.replay import CellRecipe, as_python
from localregret.experiments.sweep import MAX_RUN_WORK, Builder, Sweep
from localregret.experiments.worst_case import FIRST_REPEATS, Attack

if TYPE_CHECKING:
    from pandas import DataFrame

# Capitals keep this apart from the claim's own sweeps.
SWEEP = "HARD"
# The limit for one cell. With everywhere=True the limit is that of any run.
MAX_DEFAULT_WORK = 10 * CORE_MINUTE
OWN, LONGER = HORIZONS = "own", "longer"
# A theorem holds for every T, so a cell is also attacked in a game of about this many rounds, 4 to 32 times its own.
LONGER_ROUNDS, LEAST_FACTOR, MOST_FACTOR = 2**18, 4, 32


@dataclass(frozen=True)
class StandIn:
    """An attack whose numbers take the place of those of one of the claim's cells."""

    attack: str
    """The name of its cell in the sweep of attacks."""
    references: Mapping[str, float]
    """The claim's bounds at its horizon."""


@dataclass(frozen=True)
class Attacks:
    """The attacks on some of a claim's checks. They run as one more sweep."""

    claim: str
    checks: Sequence[Check]
    sweeps: Sequence[Sweep]
    builders: Mapping[str, Builder]
    file: Path

    def _cells_of(self, check: Check) -> Iterator[tuple[Sweep, str, Cell, str]]:
        """Each cell that the check may read, with its sweep, its name, and any reason why it cannot be attacked."""
        for sweep in self.sweeps:
            for name, (_, cell) in sweep.cells.items():
                if _reads(check, sweep.name, cell):
                    yield sweep, name, cell, _why_not_attacked(check, cell)

    def _horizons(self, check: Check, recipe: CellRecipe, cell: Cell) -> Iterator[tuple[str, CellRecipe, Cell]]:
        assert check.upper_bound
        yield OWN, recipe, cell
        longer = _lengthened(recipe, cell, self.builders[recipe.sweep], measure=check.upper_bound[1])
        if longer and not _why_not_attacked(check, longer[1]):
            yield LONGER, *longer

    @cached_property
    def _planned(self) -> tuple[dict[str, Attack], dict[tuple[str, ...], StandIn]]:
        """The attacks by name, and the stand-ins by the names of their check, horizon, sweep and cell."""
        attacks, stand_ins, names = dict[str, Attack](), dict[tuple[str, ...], StandIn](), dict[str, str]()
        for check in self.checks:
            for sweep, name, own, reason in self._cells_of(check):
                if reason:
                    continue
                labels, _ = sweep.cells[name]
                for horizon, recipe, cell in self._horizons(check, CellRecipe(sweep.name, name, labels), own):
                    attack = _attack(check, cell, sweep.seeds)
                    # The members of a family differ only in their losses, so one attack serves them all.
                    same = repr((sweep.name, recipe.labels, cell.arm, attack))
                    shared = names.setdefault(
                        same, f"{check.upper_bound} at T={attack.game.rounds} in {sweep.name}: {name}"
                    )
                    learner = attack.game.learner
                    source = f"learner = {as_python(learner)}" if learner.is_built_in else recipe.source(self.file)
                    attacks.setdefault(shared, replace(attack, learner_source=source))
                    stand_ins[check.name, horizon, sweep.name, name] = StandIn(shared, cell.references)
        return attacks, stand_ins

    def _count(self, check: Check, horizon: str) -> int:
        return sum(key[:2] == (check.name, horizon) for key in self._planned[1])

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
                if not self._count(check, OWN):
                    raise InputError(f"{where} a setting that has the bound")

    def table(self, check: Check, horizon: str, cells: DataFrame, attacked: DataFrame | None) -> DataFrame:
        """The claim's table of cells, with what the attacks measured in the place of its own numbers."""
        rows, found = cells.to_dict("records"), {} if attacked is None else attacked.set_index("cell").to_dict("index")
        for row in rows:
            if stand_in := self._planned[1].get((check.name, horizon, row["sweep"], row["cell"])):
                attack = found[stand_in.attack]
                numbers = {key: attack[key] for key in (attack["maximised"], f"{attack['maximised']}_se", "samples")}
                losses = attack["instance"].replace(SEARCHED, f"losses {SEARCHED}")
                place = f"{row['sweep']}: {row['cell']}, on {losses}"
                place = f"{place}, at the longer horizon T = {attack['T']}" if horizon == LONGER else place
                row |= {**stand_in.references, **numbers, "cell": place, "attack": attack["replay"]}
        return type(cells)(rows)

    def findings(self, cells: DataFrame, attacked: DataFrame | None, tolerances: Tolerances) -> list[dict[str, Any]]:
        return [self._finding(check, cells, attacked, tolerances) for check in self.checks]

    def _finding(
        self, check: Check, cells: DataFrame, attacked: DataFrame | None, tolerances: Tolerances
    ) -> dict[str, Any]:
        own, longer = tables = [self.table(check, horizon, cells, attacked) for horizon in HORIZONS]
        rows = [row for table in tables for row in table.to_dict("records")]
        replays = {row["cell"]: row["attack"] for row in rows if isinstance(row.get("attack"), str)}

        def verdict_on(*tables: DataFrame) -> Verdict:
            shares = [share for table in tables for share in check.measure(table) if share.cell in replays]
            return judge(self.claim, replace(check, measure=lambda _: shares), cells, tolerances)

        # A break at the cell's own horizon is shown first, since it does not depend on what the claim says of others.
        at_own_horizon = verdict_on(own)
        verdict = at_own_horizon if at_own_horizon.outcome == "fail" else verdict_on(own, longer)
        untried = [share.cell for share in check.measure(own) if share.cell not in replays]
        reasons = {name: reason for _, name, _, reason in self._cells_of(check) if reason}
        why = " and ".join(dict.fromkeys(reasons.get(cell, "the check reads derived rows") for cell in untried))
        clauses = [_sentence(verdict) if verdict.cell or not untried else f"not tried, because {why}"]
        if verdict.cell and untried:
            clauses.append(f"{len(untried)} other setting(s) were not tried, because {why}")
        if verdict.outcome == "fail" and at_own_horizon.outcome != "fail":
            clauses.append("if the bound or the learner depends on T, make T a parameter of the sweep")
        elif short := self._count(check, OWN) - self._count(check, LONGER):
            clauses.append(f"{short} setting(s) could not be tried at a longer horizon")
        numbers = {"outcome": verdict.outcome, "share": verdict.measured, "cell": verdict.cell}
        texts = {"finding": "; ".join(clauses), "not_tried": why, "replay": replays.get(verdict.cell, "")}
        return {"check": check.name, **numbers, **texts}

    def with_hard_losses(self, check: Check, attacked: DataFrame | None) -> Check:
        """A check that is about all losses, made to read the attacks as well as its own cells."""
        if check.everywhere is False or not self._count(check, OWN):
            return check

        def measure(cells: DataFrame) -> list[Estimate]:
            own = set(cells["cell"])
            tables = [cells, *(self.table(check, horizon, cells, attacked) for horizon in HORIZONS)]
            shares = [share for table in tables for share in check.measure(table)]
            # What an attack measured is stored with the sweep of attacks, not with the cell that it stands in for.
            return [s if s.cell in own else replace(s, source=replace(s.source, sweep=SWEEP)) for s in shares]

        return replace(check, measure=measure)


def _lengthened(recipe: CellRecipe, cell: Cell, builder: Builder, measure: str) -> tuple[CellRecipe, Cell] | None:
    """The cell with more rounds, or None if its sweep cannot give one.

    If a setting of the sweep gives the horizon, in rounds or in windows, the sweep supplies the learner and the bound
    for the longer one. Otherwise neither depends on T, except that a bound on the total grows in step with it.
    """
    game = cell.experiment
    assert isinstance(game, Play)
    factor = min(MOST_FACTOR, max(LEAST_FACTOR, LONGER_ROUNDS // game.rounds))
    for setting, value in recipe.labels.items():
        if setting not in ("w", "d", "K") and value in (game.rounds, game.rounds / game.window):
            longer = recipe.with_labels({**recipe.labels, setting: factor * value})
            try:
                rebuilt = longer.build(builder)
            except Exception:  # its own losses may be data that end sooner
                return None
            if rebuilt.settings.get("T") != game.rounds:
                return longer, rebuilt
    references = {name: value * (factor if measure == "total" else 1) for name, value in cell.references.items()}
    return recipe, Cell(replace(game, rounds=factor * game.rounds), cell.arm, cell.member, **references)


def _reads(check: Check, sweep: str, cell: Cell) -> bool:
    """Whether the check may read this cell. If its rows are a function, that is known only after the run."""
    assert check.upper_bound
    if callable(check.rows):
        return check.upper_bound[0] in cell.references or not check.everywhere
    picked = {sweep + ":*", f"{sweep}:{cell.arm}", *([] if cell.arm else [sweep])}
    return not picked.isdisjoint(selectors(check.rows))


def _why_not_attacked(check: Check, cell: Cell) -> str:
    """Say why the cell's game cannot be played on hard losses, or return "" if it can.

    The cost is that of a fixed number of seeds, so that a cell cannot escape the attack by having more seeds.
    """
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
        return f"the setting has no reference value called {bound}"
    limit, duration = (MAX_RUN_WORK, "an hour") if check.everywhere else (MAX_DEFAULT_WORK, "ten minutes")
    return f"one setting would take over {duration}" if _attack(check, cell, FIRST_REPEATS).work > limit else ""


def _attack(check: Check, cell: Cell, seeds: int) -> Attack:
    """It uses at least as many seeds as the cell, so that raising those can decide an inconclusive attack."""
    game = cell.experiment
    assert check.upper_bound and isinstance(game, Play)
    (bound, measure), start = check.upper_bound, None if game.start is None else tuple(game.x1.tolist())
    open_game = OpenGame(game.learner, game.dim, **game.rules(start=start))
    return Attack(open_game, max(FIRST_REPEATS, seeds), maximised=measure, bound=cell.references[bound])


def _sentence(verdict: Verdict) -> str:
    if not verdict.cell:
        return "nothing to try: every bound is vacuous"
    if math.isnan(verdict.measured):
        return f"violated: the learner raises an error or diverges ({verdict.cell})"
    if math.isinf(verdict.measured):
        return f"violated: {verdict.note} ({verdict.cell})"
    if verdict.outcome == "fail":
        return f"violated, with regret {verdict.measured:.3g} times the bound ({verdict.cell})"
    word = "holds" if verdict.outcome == "pass" else "inconclusive"
    return f"{word}, with regret {verdict.formatted} times the bound ({verdict.cell})"
