"""The scope of a run: the claims that it covers, and which of their stored results are out of date."""

import sys
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from ruamel.yaml.error import YAMLError

from localregret.coq.build import HOW_TO_INSTALL, installed_version
from localregret.errors import InputError
from localregret.experiments.presets import read_yaml
from localregret.files import digest
from localregret.paper.catalogue import BUILT_IN_CLAIMS
from localregret.pipeline import fingerprints, paths, stamps
from localregret.pipeline.config import Config
from localregret.pipeline.invocation import Invocation
from localregret.pipeline.paths import CLAIM_STAGES, REPORT_STAGES, Step
from localregret.pipeline.plan import Plan, chosen

_SHOW_PROOFS = ("verdicts", "article", "report")


class Scope:
    """It fills up while Snakemake builds the DAG, since the rules' input functions say which steps are needed."""

    def __init__(self, config: Config, plan: Plan, invocation: Invocation) -> None:
        self._config = config
        self._plan = plan
        self._invocation = invocation
        self.needed_steps: set[Step] = set()
        """The steps that the targets depend on, whether or not they are up to date."""
        self.included: dict[str, str | None] = {}
        """The claims in the DAG, each with its first outdated stage."""
        self.outdated_shards: dict[str, list[str]] = {}
        """The shards of those claims that must be simulated, each with its reasons."""
        self.carried_over: list[str] = []
        """The claims that no target asks for, but that stay in the report because they need no simulation."""
        self.left_out: dict[str, str | None] = {}
        """The claims that no target asks for, and that would need simulating. Each has its first outdated stage."""

    def include(self, claim: str) -> None:
        """Validate a claim that enters the DAG, and find what is out of date."""
        if claim in self.included:
            return
        planned = self._plan[claim]
        planned.check_sweeps()
        shards = stamps.outdated_shards(planned)
        self.outdated_shards |= shards
        self.included[claim] = "aggregate" if shards else stamps.first_outdated_stage(planned)
        if planned.advice_on_inputs:
            print(planned.advice_on_inputs, file=sys.stderr)

    @cached_property
    def reported(self) -> list[str]:
        """The claims that the verdicts and the report cover: the targets, and any other that needs no simulation.

        Those others stay out of the DAG unless one of their stages must run, so that --forceall does not simulate them.
        """
        asked = chosen(self._plan, self._invocation.targets)
        for claim in self._plan:
            if claim in asked:
                self.include(claim)
            elif Path(paths.stamp("check", claim)).exists():
                self._carry_over_or_leave_out(claim)
        return [claim for claim in self._plan if claim in asked or claim in self.carried_over]

    def _carry_over_or_leave_out(self, claim: str) -> None:
        planned = self._plan[claim]
        first = stamps.first_outdated_stage(planned)
        if first == "aggregate" or (first and stamps.outdated_shards(planned)):
            self.left_out[claim] = first
            return
        self.carried_over.append(claim)
        if first:
            self.include(claim)

    @property
    def has_article(self) -> bool:
        return any(not self._plan[claim].is_users for claim in self.reported)

    @cached_property
    def coq_version(self) -> str:
        return installed_version()

    @cached_property
    def asks_for_proofs(self) -> bool:
        """Whether the targets name the proofs, or are the whole paper under a config that checks them."""
        targets, files = self._invocation.targets, self._invocation.target_files
        if not {"proofs", "coq"}.isdisjoint(targets) or any(f.match(o) for f in files for o in paths.outputs("coq")):
            if self._config.project:
                raise InputError("proofs: they are about our paper, so run them without `project` in the config")
            if not self.coq_version:
                raise InputError(f"proofs: there is no coqc on the PATH. {HOW_TO_INSTALL}")
            return True
        is_whole_paper = not self._config.project and set(BUILT_IN_CLAIMS) <= set(chosen(self._plan, targets))
        return is_whole_paper and self._config.check_proofs

    @cached_property
    def runs_coq(self) -> bool:
        """Whether the statuses come from Coq. A run that does not ask for them keeps those that are still current."""
        stored_changes = stamps.changes_since(paths.stamp("coq"), fingerprints.of_proofs(self.coq_version, True))
        return (self.asks_for_proofs or not stored_changes) and bool(self.coq_version)

    def fingerprints_of(self, step: Step) -> fingerprints.Fingerprints:
        if step.claim:
            return fingerprints.of_claim(step.stage, self._plan[step.claim])
        if step.stage == "coq":
            return fingerprints.of_proofs(self.coq_version, self.runs_coq)
        if step.stage == "article" and not self.has_article:
            raise InputError("article: it is about our claims, but this run has only your own")
        found = fingerprints.of_report(step.stage, [self._plan[claim] for claim in self.reported])
        if step.stage in _SHOW_PROOFS and not self._config.project:
            return found | {"proofs": digest(self.fingerprints_of(Step("coq")))}
        return found

    def reasons_to_run(self, step: Step) -> list[str]:
        """Why the step must run again, whatever the state of the steps before it."""
        if not step.claim:
            return stamps.changes_since(paths.stamp(step.stage), self.fingerprints_of(step))
        self.include(step.claim)
        first = self.included[step.claim]
        if step.stage not in _stages_from(first):
            return []
        reasons = stamps.reasons_to_run(step.stage, self._plan[step.claim])
        # If the first outdated stage has no reason of its own, it is `aggregate`, and a shard is out of date.
        return ["shards"] if step.stage == first and not reasons else reasons

    @property
    def has_outdated_steps(self) -> bool:
        """Whether anything in the DAG is out of date."""
        needed_stages = [stage for stage in REPORT_STAGES if Step(stage) in self.needed_steps]
        return any(self.included.values()) or any(map(self._is_outdated, needed_stages))

    def stale_steps(self) -> list[Step]:
        """The steps whose stored output must be removed. None of them is one that Snakemake takes to be up to date."""
        stored, current = _stored_config(), self._config.model_dump()
        first_outdated = dict.fromkeys(self.carried_over) | self.left_out | self.included
        if any(stored.get(key) != current[key] for key in ("preset", "seed", "project")):
            # Results that differ in these settings never share a folder.
            first_outdated = dict.fromkeys(self._claims_in_folder(), "aggregate") | first_outdated
        stale = [Step(stage, claim) for claim, first in first_outdated.items() for stage in _stages_from(first)]

        # If the targets are files, they may not need the report. Its claims are then unknown, so any change removes it.
        anything_changed = bool(stale) or stored != current
        for stage in REPORT_STAGES:
            if Step(stage) in self.needed_steps:
                is_stale = self._is_outdated(stage)
            elif stage == "coq":  # it depends on no claim and no setting, but a project has no use for it
                is_stale = bool(self._config.project)
            else:
                is_stale = anything_changed or (stage in _SHOW_PROOFS and self._proofs_will_change)
            if is_stale:
                stale.append(Step(stage))
        return stale

    @property
    def _proofs_will_change(self) -> bool:
        return Step("coq") in self.needed_steps and self._is_outdated("coq")

    def _is_outdated(self, report_stage: str) -> bool:
        """Whether a stage of the report must run, for a reason of its own or because one of its inputs will change."""
        if self.reasons_to_run(Step(report_stage)) or (report_stage in _SHOW_PROOFS and self._proofs_will_change):
            return True
        if report_stage == "coq":
            return False
        outdated = {stage for claim in self.reported for stage in _stages_from(self.included.get(claim))}
        if report_stage in ("verdicts", "overview", "article"):
            return "check" in outdated
        if report_stage == "report":
            earlier = [stage for stage in REPORT_STAGES if stage != "report" and Step(stage) in self.needed_steps]
            return bool(outdated) or any(map(self._is_outdated, earlier))
        return False

    def _claims_in_folder(self) -> list[str]:
        """The first release wrote no stamps, so its claims are recognised by their shards."""
        stamped = [stamp.stem for stamp in Path().glob(paths.stamp("aggregate", "*"))]
        simulated = [claim for claim in self._plan if Path(paths.SHARD.replace("{claim}", claim)).parent.is_dir()]
        return stamped + simulated


def _stages_from(first: str | None) -> list[str]:
    """A claim's stage and those after it. For None, there are none."""
    stages = list(CLAIM_STAGES)
    return stages[stages.index(first) :] if first else []


def _stored_config() -> Mapping[str, Any]:
    """The config of the folder's last run. It is empty if the file is lost or damaged."""
    try:
        return dict(read_yaml(Path(paths.CONFIG)))
    except (OSError, YAMLError, ValueError, TypeError):
        return {}
