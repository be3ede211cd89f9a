"""The plan: each claim with its sweeps, and the fingerprints that decide what must run again."""

import math
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path

from localregret import plugins
from localregret.claims import PAPER_CLAIMS
from localregret.compiled import COMPILED_SOURCES
from localregret.errors import InputError, require_keys
from localregret.evidence.claim import Claim
from localregret.files import PROJECT, digest, source_digest
from localregret.pipeline import paths
from localregret.pipeline.settings import Config, overlay
from localregret.simulation.sweep import Sweep

# The other rules, and the figures and tables that belong to no claim.
RESERVED = [*paths.RULES, "headline", "wave", "claims"]
NOTEBOOKS = PROJECT / "notebooks"


@dataclass(eq=False)
class PlannedClaim:
    claim: Claim
    config: Config
    file: Path | None = None
    """The user's file, if the claim comes from one."""

    @cache  # noqa: B019
    def sweep(self, name: str) -> Sweep:
        grids = overlay(self.claim.grids, self.config.claims.get(self.claim.name, {}))
        with self.blaming():
            return Sweep.build(f"{self.claim.name}.{name}", self.claim.sweeps[name], grids.get(name, {}))

    @property
    def sweeps(self) -> list[Sweep]:
        return [self.sweep(name) for name in self.claim.sweeps]

    @property
    def reasons(self) -> dict[str, str]:
        recorded = self.config.recorded_failures.get(self.claim.name, {})
        return {check: reason for check, reason in recorded.items() if reason}

    def blaming(self) -> AbstractContextManager[None]:
        return plugins.blaming(self.file) if self.file else nullcontext()

    def validate(self) -> None:
        name = self.claim.name
        require_keys(f"claims.{name}", self.config.claims.get(name, {}), self.claim.sweeps)
        require_keys(f"recorded_failures.{name}", self.reasons, [check.name for check in self.claim.checks])
        require_keys(f"{name}.notebook", [self.claim.notebook], [path.stem for path in NOTEBOOKS.glob("*.ipynb")])
        for sweep in self.sweeps:
            with self.blaming():
                sweep.audit()

    @cache  # noqa: B019
    def runs(self, name: str) -> list[str]:
        """The sweep's shards. Their names hold a hash of all that their numbers depend on."""
        sweep = self.sweep(name)
        # The repr of a user's function says nothing about what it does, but the file's hash does.
        content = self._source if self.file else [cell.experiment for _, cell in sweep.cells.values()]
        code = source_digest(*COMPILED_SOURCES, "simulation", "theory")
        fingerprint = digest(code, self.config.seed, sweep.seeds, list(sweep.cells), content)
        shards = sweep.shards(self.config.shard_seconds)
        place = {"claim": self.claim.name, "sweep": name, "fingerprint": fingerprint, "shards": shards}
        return [paths.RUNS.format(**place, shard=shard + 1) for shard in range(shards)]

    @property
    def all_runs(self) -> list[str]:
        return [path for name in self.claim.sweeps for path in self.runs(name)]

    def minutes(self, name: str) -> int:
        """A time limit for one shard, with room for a slow node and for losses written in Python."""
        return 10 + math.ceil((1000 if self.file else 10) * self.sweep(name).work / 6e10 / len(self.runs(name)))

    @cached_property
    def _source(self) -> str:
        if self.file:
            return plugins.load(self.file)[1]
        return source_digest(f"claims/{self.claim.name}.py", "claims/shared")

    @property
    def aggregate_fingerprint(self) -> str:
        references = [cell.references for sweep in self.sweeps for _, cell in sweep.cells.values()]
        return digest(self.config.preset, references, source_digest("evidence/aggregate.py"))

    @property
    def check_fingerprint(self) -> str:
        settings = sorted(self.config.tolerances.items()), sorted(self.reasons.items())
        return digest(settings, self._source, source_digest("evidence", "pipeline/stages.py"))

    @property
    def notebook(self) -> Path:
        return NOTEBOOKS / f"{self.claim.notebook}.ipynb"


def _own_claims(config: Config) -> dict[str, PlannedClaim]:
    found: dict[str, PlannedClaim] = {}
    for file in map(Path, config.claim_files):
        claim = getattr(plugins.load(file)[0], "CLAIM", None)
        if not isinstance(claim, Claim):
            raise InputError(f"{file.name} must define CLAIM = localregret.Claim(...)")
        if claim.name in (*PAPER_CLAIMS, *RESERVED, *found):
            raise InputError(f"{file.name}: the name {claim.name!r} is taken; choose another")
        found[claim.name] = PlannedClaim(claim, config, file)
    return found


def plan_one(config: Config, name: str) -> PlannedClaim:
    if name in PAPER_CLAIMS:
        return PlannedClaim(import_module(f"localregret.claims.{name}").CLAIM, config)
    return _own_claims(config)[name]


def plan_all(config: Config) -> dict[str, PlannedClaim]:
    """Every claim in the paper's order, validated."""
    plan = {name: plan_one(config, name) for name in PAPER_CLAIMS} | _own_claims(config)
    require_keys("claims", config.claims, plan)
    require_keys("recorded_failures", config.recorded_failures, plan)
    for planned in plan.values():
        planned.validate()
    return dict(sorted(plan.items(), key=lambda item: item[1].claim.order))


def chosen(plan: dict[str, PlannedClaim], targets: Collection[str]) -> list[str]:
    """The claims that the verdicts and the report cover. With no target: the user's own, or else all."""
    if "all" in targets:
        return list(plan)
    return [name for name in plan if name in targets] or [name for name in plan if plan[name].file] or list(plan)
