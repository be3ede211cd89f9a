"""The plan: each claim under one config, with its sweeps and the names of their shards."""

import math
from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType

from localregret import user_files
from localregret.errors import InputError, require_keys
from localregret.evidence import attack
from localregret.evidence.check import judge
from localregret.evidence.claim import Claim
from localregret.experiments.cost import CORE_MINUTE
from localregret.experiments.presets import DEFAULT_PRESET, overlay
from localregret.experiments.sweep import Sweep
from localregret.files import PROJECT, digest
from localregret.fingerprint.values import Dependencies, inputs_digest
from localregret.paper.catalogue import BUILT_IN_CLAIMS
from localregret.pipeline import paths
from localregret.pipeline.config import Config
from localregret.report import docs

# No claim may take the name of another rule, or of a figure or table that belongs to no claim.
RESERVED_NAMES = [*paths.RULES, "headline", "wave", "claims"]
NOTEBOOKS = PROJECT / "notebooks"


@dataclass(eq=False)
class PlannedClaim:
    """A claim under one config. It loads the claim and builds its sweeps when they are first needed."""

    config: Config
    source: str | Path
    """The name of a built-in claim's module, or a user's file."""

    def __reduce__(self) -> tuple[object, ...]:
        """Only the two fields are sent to a job, which loads the claim again in its own process."""
        return PlannedClaim, (self.config, self.source)

    @property
    def is_users(self) -> bool:
        """Whether the claim comes from a user's file, and is not built in."""
        return isinstance(self.source, Path)

    @cached_property
    def module(self) -> ModuleType:
        return user_files.load(self.source) if isinstance(self.source, Path) else import_module(self.source)

    @cached_property
    def claim(self) -> Claim:
        claim = getattr(self.module, "CLAIM", None)
        if not isinstance(claim, Claim):
            raise InputError(f"{Path(self.source).name} must define CLAIM = localregret.Claim(...)")
        if not (factors := self.config.tuning_factors(claim.name)):
            return claim
        try:
            return claim.retuned(factors.get("step", 1), factors.get("radius", 1))
        except InputError as error:
            raise InputError(f"tuning.{claim.name}: {error}") from None

    @property
    def name(self) -> str:
        return self.claim.name

    @property
    def notebook(self) -> Path:
        return NOTEBOOKS / f"{self.claim.notebook}.ipynb"

    @property
    def recorded_failures(self) -> dict[str, str]:
        """By check, the config's reason why it fails."""
        return {check: why for check, why in self.config.recorded_failures.get(self.name, {}).items() if why}

    @property
    def allows_inconclusive(self) -> bool:
        allowed = self.config.allow_inconclusive
        return allowed == "all" or (allowed == "built-in" and not self.is_users)

    @property
    def must_match_reference(self) -> bool:
        """Whether the claim runs under the reference's preset and seed, with no setting that changes its numbers."""
        config = self.config
        if self.is_users or config.preset != DEFAULT_PRESET or config.seed != 0 or config.tuning_factors(self.name):
            return False
        changes = config.changes()
        return "tolerances" not in changes and self.name not in changes.get("claims", {})

    def report_errors(self) -> AbstractContextManager[None]:
        """Within this context, an exception in a user's file becomes a message that names the line."""
        return user_files.report_errors_in(self.source) if isinstance(self.source, Path) else nullcontext()

    @cache  # noqa: B019
    def sweep(self, name: str) -> Sweep:
        if name == attack.SWEEP and self.attacks.sweep:
            return self.attacks.sweep
        grids = overlay(self.claim.grids, self.config.claims.get(self.name, {}))
        with self.report_errors():
            return Sweep.build(f"{self.name}.{name}", self.claim.sweeps[name], grids.get(name, {}))

    @property
    def sweeps(self) -> list[Sweep]:
        return [self.sweep(name) for name in self.claim.sweeps]

    @cached_property
    def attacks(self) -> attack.Attacks:
        """The adversary's attacks on the upper bounds of a user's claim. Built-in claims have their own hard losses."""
        bounds = [check for check in self.claim.checks if check.upper_bound and check.role == "evidence"]
        checks = [check for check in bounds if self.is_users or check.everywhere]
        return attack.Attacks(self.name, checks, self.sweeps if checks else [], self.claim.sweeps, Path(self.source))

    @property
    def simulated(self) -> list[str]:
        """The names of the sweeps that have shards."""
        return [*self.claim.sweeps, *([attack.SWEEP] if self.attacks.sweep else [])]

    def check_names(self) -> None:
        """Refuse a sweep, check, notebook or section of the docs that does not exist."""
        checks = [check.name for check in self.claim.checks]
        require_keys(f"claims.{self.name}", self.config.claims.get(self.name, {}), self.claim.sweeps)
        require_keys(f"recorded_failures.{self.name}", self.recorded_failures, checks)
        require_keys(f"{self.name}.notebook", [self.claim.notebook], [path.stem for path in NOTEBOOKS.glob("*.ipynb")])
        require_keys(f"{self.name}.sections", self.claim.sections, docs.sections())

    @cache  # noqa: B019
    def check_sweeps(self) -> None:
        """Build and audit every sweep, so that an impossible setting is refused before any job starts."""
        for sweep in self.sweeps:
            with self.report_errors():
                sweep.audit()
        self.attacks.require_possible()
        for path in self._input_paths:
            if Path(paths.RESULTS).resolve().is_relative_to(path.resolve()):
                raise InputError(f"{self.name}.inputs: {path} holds the results too; name the files within it")

    def _locations_of(self, name: str | Path) -> list[Path]:
        """Where a declared input exists: beside the claim's file, or in the working folder, where open() looks."""
        places = dict.fromkeys((folder / name).absolute() for folder in (Path(self.source).parent, Path()))
        return [place for place in places if place.exists()]

    @property
    def _input_paths(self) -> list[Path]:
        return [place for name in self.claim.inputs or [] for place in self._locations_of(name)]

    def hash_inputs(self) -> str | None:
        """A hash of the declared inputs as they are now. None if they are not declared, or one is not there."""
        if self.claim.inputs is None or self.missing_inputs:
            return None
        return inputs_digest(self._input_paths)

    @cached_property
    def inputs_at_start(self) -> str | None:
        """The hash of the declared inputs, as this process first saw them."""
        return self.hash_inputs()

    @property
    def missing_inputs(self) -> list[str]:
        return [str(name) for name in self.claim.inputs or [] if not self._locations_of(name)]

    def digest_of(self, dependencies: Dependencies) -> str:
        """The hash of these dependencies, together with the declared inputs if a user's code could read them."""
        if self._runs_users_code(dependencies):
            return digest(dependencies.digest, self.inputs_at_start)
        return dependencies.digest

    def can_reuse(self, dependencies: Dependencies) -> bool:
        """The output of a user's code is reused only if the claim declares the files that this code reads."""
        return self.inputs_at_start is not None or not self._runs_users_code(dependencies)

    def can_reuse_stage(self, stage: str) -> bool:
        if stage == "aggregate":
            return all(self.can_reuse(self.dependencies(sweep)) for sweep in self.simulated)
        return stage != "check" or self.can_reuse(self.check_dependencies)

    def _runs_users_code(self, dependencies: Dependencies) -> bool:
        return self.is_users and dependencies.runs_builder_code

    @cached_property
    def check_dependencies(self) -> Dependencies:
        """The claim's text, checks and panels, and the code that judges them."""
        only_for_sweeps = ("sweeps", "sweeps_at", "grids", "inputs")
        parts = {name: part for name, part in vars(self.claim).items() if name not in only_for_sweeps}
        run_by = [judge.__module__, type(self.claim).__module__]
        if self.attacks.checks:
            run_by.append(attack.__name__)
        return Dependencies.of(parts, self.module.__name__, run_by=run_by)

    @property
    def advice_on_inputs(self) -> str:
        """A line that tells the user how to make the results reusable. It is empty if they already are."""
        if self.can_reuse_stage("aggregate") and self.can_reuse_stage("check"):
            return ""
        if missing := ", ".join(self.missing_inputs):
            return f"{self.name}: its own code runs again on every run while these inputs are missing: {missing}"
        return (
            f"{self.name}: its own code runs again on every run. To reuse its results, list every file that it reads "
            "in lr.Claim(..., inputs=[...]), or give inputs=[] if it reads nothing."
        )

    @cache  # noqa: B019
    def dependencies(self, sweep: str) -> Dependencies:
        """All that a sweep's numbers depend on. That leaves out its references, which no simulation reads."""
        experiments = {name: cell.experiment for name, (_, cell) in self.sweep(sweep).cells.items()}
        return Dependencies.of(experiments, self.module.__name__, run_by=[Sweep.__module__], without_claim=True)

    @cache  # noqa: B019
    def shards(self, sweep: str) -> list[str]:
        """The files that hold a sweep's runs. A change to the games, their code or the seed gives other names."""
        fingerprint = digest(self.digest_of(self.dependencies(sweep)), self.config.seed, self.sweep(sweep).seeds)
        count = self.sweep(sweep).shards(self.config.shard_seconds)
        place = {"claim": self.name, "sweep": sweep, "fingerprint": fingerprint, "shards": count}
        return [paths.SHARD.format(**place, shard=shard + 1) for shard in range(count)]

    @property
    def all_shards(self) -> list[str]:
        return [path for sweep in self.simulated for path in self.shards(sweep)]

    @cache  # noqa: B019
    def minutes(self, sweep: str) -> int:
        """A time limit for one shard, with room for a slow node and for a learner that runs as Python."""
        shards = len(self.shards(sweep))
        compiled_minutes = self.sweep(sweep).work / CORE_MINUTE / shards
        with self.report_errors():
            minutes_in_losses = self.sweep(sweep).time_losses(shards) / 60
        slowdown = 1000 if self.is_users else 10
        return 10 + math.ceil(slowdown * compiled_minutes + 4 * minutes_in_losses)


Plan = dict[str, PlannedClaim]


def plan_all(config: Config) -> Plan:
    """Every claim in the paper's order. Sweeps that the user set are checked now, and the rest when they are needed."""
    if config.project and not config.claim_files:
        raise InputError("project: it has no claims; name their files with --claim, or under claim_files in the config")
    plan = {} if config.project else {name: PlannedClaim(config, module) for name, module in BUILT_IN_CLAIMS.items()}
    for file in map(Path, config.claim_files):
        planned = PlannedClaim(config, file)
        if planned.name in (*plan, *RESERVED_NAMES):
            is_built_in = planned.name in plan and not plan[planned.name].is_users
            remedy = "choose another, or free it with `project:` in the config" if is_built_in else "choose another"
            raise InputError(f"{file.name}: the name {planned.name!r} is taken; {remedy}")
        plan[planned.name] = planned
    for key in ("claims", "recorded_failures", "tuning"):
        where = f"{key} (a project has no built-in claims)" if config.project else key
        require_keys(where, getattr(config, key), plan)
    preset = config.without_changes()
    for name, planned in plan.items():
        planned.check_names()
        if planned.is_users or name in config.tuning or config.claims.get(name) != preset.claims.get(name):
            planned.check_sweeps()
    return dict(sorted(plan.items(), key=lambda item: item[1].claim.order))


def chosen(plan: Plan, targets: Collection[str]) -> list[str]:
    """The claims that these targets ask for. With no target: the user's own, or else all."""
    if "all" in targets:
        return list(plan)
    named = [name for name in plan if name in targets]
    if "proofs" in targets:
        return named
    users = [] if "article" in targets else [name for name in plan if plan[name].is_users]
    return named or users or list(plan)
