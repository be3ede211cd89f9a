"""One run of the workflow: the input functions, hooks and jobs that the Snakefile calls."""

import atexit
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, ClassVar

from snakemake.exceptions import WorkflowError
from snakemake.io import ancient
from snakemake.logging import logger

from localregret import ownership
from localregret.coq.outcome import Outcome
from localregret.errors import InputError, require_keys
from localregret.pipeline import environment, events, fingerprints, folder, paths, provenance, stages, stamps
from localregret.pipeline.config import resolve
from localregret.pipeline.config_files import check_config_flags, read_config_file
from localregret.pipeline.invocation import Invocation
from localregret.pipeline.jobs import Jobs
from localregret.pipeline.paths import Step
from localregret.pipeline.plan import plan_all
from localregret.pipeline.scope import Scope
from localregret.pipeline.summary import PASSED, REFUSED, Summary
from localregret.terminal import escape_what_cannot_be_printed

InputFunction = Callable[[Any], list[str]]
JOB_FAILED = "The job failed. The cause is in"
# Each coqc takes about 500 MB, and few files are ready at once.
MOST_COQ_PROCESSES = 4


@contextmanager
def _exit_on_bad_input() -> Iterator[None]:
    """Print the error and end the process at once, because Snakemake would add a traceback to any exception."""
    try:
        yield
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr, flush=True)
        os._exit(REFUSED)


class WorkflowRun:
    """The Snakefile makes one of these from Snakemake's `workflow` object."""

    # The launcher and Snakemake share one process, and talk through these two.
    launcher_targets: ClassVar[list[str] | None] = None
    """The launcher sets this before Snakemake starts. It stays None under plain Snakemake."""
    latest: ClassVar["WorkflowRun | None"] = None

    def __init__(self, workflow: Any) -> None:
        self.invocation = invocation = Invocation(workflow, is_launched=self.launcher_targets is not None)
        self._has_started = False
        escape_what_cannot_be_printed()
        logger.addFilter(events.point_to_log)
        environment.search_project_last()
        self.jobs = Jobs(environment.temporary_folder())
        WorkflowRun.latest = self
        if find_spec("snakemake_executor_plugin_slurm"):
            from localregret.pipeline import slurm

            slurm.register()

        with _exit_on_bad_input():
            invocation.refuse_deleting_outputs()
            check_config_flags(invocation.config_flags)
            config = resolve(*map(read_config_file, invocation.config_files), invocation.config_from_flags)
            self.config = config.with_claim_files_found(invocation.config_files)
            self.plan = plan_all(self.config)
            target_rules = [target for target in self.launcher_targets or [] if "/" not in target]
            require_keys("target", target_rules, [*self.plan, *paths.RULES])
        self._scope = Scope(self.config, self.plan, invocation)

    # Inputs and outputs of the rules. Snakemake calls an input function while it builds the DAG.

    def outputs(self, stage: str, claim: str = "") -> list[str]:
        """What this run wants of a stage. A project's report has none of our pictures, proofs or reference run."""
        ours = [paths.COMPARISON, *paths.outputs("draw_losses"), *paths.outputs("coq")]
        unwanted = ours if self.config.project else []
        return [path for path in paths.outputs(stage, claim) if path not in unwanted]

    def all_outputs(self, wildcards: object) -> list[str]:
        """A target asks for every file by name, because Snakemake would not remake a deleted intermediate file."""
        files = self.outputs_of_claims(*paths.CLAIM_STAGES)(wildcards)
        with self._building_dag():
            has_only_proofs = self._scope.asks_for_proofs and not self._scope.reported  # a report needs a claim
        stages = ["coq"] if has_only_proofs else paths.REPORT_STAGES
        files += [path for stage in stages if stage != "article" for path in self.outputs(stage)]
        return files if has_only_proofs else files + self.article(wildcards)

    def article(self, wildcards: object) -> list[str]:
        """The article is about our claims, so a run of only the user's own has none."""
        with self._building_dag():
            return paths.outputs("article") if self._scope.has_article else []

    def outputs_of_claims(self, *stages: str) -> InputFunction:
        """An input function for these stages' outputs, for each reported claim that is in the DAG."""

        def files(_: object) -> list[str]:
            with self._building_dag():
                claims = [claim for claim in self._scope.reported if claim in self._scope.included]
            return [path for stage in stages for claim in claims for path in paths.outputs(stage, claim)]

        return files

    def shard_stamps(self, wildcards: Any) -> list[str]:
        with self._building_dag():
            return [paths.shard_stamp(shard) for shard in self.plan[wildcards.claim].all_shards]

    def dependencies(self, stage: str) -> InputFunction:
        """An input function for the code, settings and docs that a stage depends on. See stamps.py."""

        def files(wildcards: Any) -> list[str]:
            if not self.invocation.is_main_process:
                return []  # the main process has already decided that this job runs
            with self._building_dag():
                if stage == "simulate":
                    return self._dependencies_of_shard(wildcards.claim, paths.SHARD.format(**wildcards))
                return self._dependencies_of_step(Step(stage, wildcards.get("claim", "")))

        return files

    @cache  # noqa: B019
    def _dependencies_of_shard(self, claim: str, shard: str) -> list[str]:
        self._scope.include(claim)
        reasons = self._scope.outdated_shards.get(shard, [])
        return _input_files([paths.shard_stamp(shard)], fingerprints.of_shard(shard), reasons)

    @cache  # noqa: B019
    def _dependencies_of_step(self, step: Step) -> list[str]:
        self._scope.needed_steps.add(step)
        reasons = self._scope.reasons_to_run(step)
        # With no job to run, plain Snakemake calls no hook and exits with 0. So a claim that failed is checked again.
        if not self.invocation.is_launched and self._has_stored_failure(step):
            reasons = [stamps.DID_NOT_PASS]
        return _input_files(self.outputs(*step), self._scope.fingerprints_of(step), reasons)

    def _has_stored_failure(self, step: Step) -> bool:
        if step.stage == "coq":
            return bool((proofs := self._current_proofs()) and proofs.errors)
        return step.stage == "check" and self._has_verdicts(step.claim) and Summary.of([step.claim]).status[0] != PASSED

    def coq_threads(self, wildcards: object) -> int:
        with self._building_dag():
            return MOST_COQ_PROCESSES if self._scope.runs_coq else 1

    @contextmanager
    def _building_dag(self) -> Iterator[None]:
        """The flags are not known before the first input function is called, so this is where they are checked."""
        with _exit_on_bad_input():
            if self.invocation.runs_jobs and self.invocation.is_main_process:
                folder.hold_lock(Path.cwd())
                self.invocation.refuse_unsafe_flags()
            yield

    def report_category(self, wildcards: Any) -> str:
        """The claim's name. `snakemake --report` runs no job, so this is where it refuses outdated results."""
        planned, has_just_run = self.plan[wildcards.claim], self._has_started
        with _exit_on_bad_input():
            if stamps.outdated_shards(planned, has_just_run) or stamps.first_outdated_stage(planned, has_just_run):
                remedy = "declare its inputs, and run it" if planned.advice_on_inputs else "run it"
                raise InputError(f"the results of {planned.name} are out of date; {remedy} before making a report")
        return planned.name

    # Hooks. Snakemake calls them only if a job must run.

    def start(self) -> None:
        with _exit_on_bad_input():
            if not self.invocation.only_touches:
                self._prepare_folder()
            elif self._scope.has_outdated_steps:
                raise InputError("--touch would pass off old results as current; run without it. Nothing changed")
        needs_figures = any(step.stage not in ("aggregate", "check", "coq") for step in self._scope.needed_steps)
        # Each job imports the program's main script again, so the server imports that too.
        main = "localregret.__main__" if self.invocation.is_launched else "snakemake.cli"
        with_figures = needs_figures and not self.invocation.may_stop_early
        self.jobs.warm_up(main, with_figures, shards=len(self._scope.outdated_shards))
        signal.signal(signal.SIGINT, self._interrupt)
        if self.invocation.is_launched:  # on SIGTERM, plain Snakemake lets its jobs finish
            signal.signal(signal.SIGTERM, self._interrupt)

    def _prepare_folder(self) -> None:
        scope = self._scope
        stale = scope.stale_steps()
        if Step("report") in stale:
            folder.announce_claims_that_leave(staying={*scope.included, *scope.carried_over} - set(scope.left_out))
        folder.prepare_folder(self.config, stale, scope.outdated_shards)
        self._has_started = True
        logger.addFilter(events.protect_outputs)
        # A job that moves a file to kept/ can say so only in its log, so the run names such files when it ends.
        results = Path(paths.RESULTS).absolute()
        already_kept = ownership.kept_in(results)
        atexit.register(lambda: ownership.announce(sorted(ownership.kept_in(results) - already_kept)))

    def _interrupt(self, *_: object) -> None:
        self.jobs.stop()
        raise KeyboardInterrupt  # Snakemake answers this by cancelling its cluster jobs and shutting down

    def finish(self) -> None:
        """Set plain Snakemake's exit status. The launcher calls `conclude` itself, even if no job ran."""
        if not self.invocation.is_launched and (status := self.conclude()) != PASSED:
            sys.exit(status)

    # Jobs.

    def simulate(self, wildcards: Any, log: str) -> None:
        shard = paths.SHARD.format(**wildcards)
        work = partial(stages.simulate, self.plan[wildcards.claim], wildcards.sweep, shard)
        self._run_job(work, [paths.shard_stamp(shard)], fingerprints.of_shard(shard), log)

    def run_stage(self, stage: str, wildcards: Any, log: str) -> None:
        """Run the function of this name in stages.py."""
        step = Step(stage, wildcards.get("claim", ""))
        work = partial(getattr(stages, stage), self.plan[step.claim] if step.claim else self._scope.reported)
        self._run_job(work, self.outputs(*step), self._scope.fingerprints_of(step), log)

    def run_coq(self, cores: int, log: str) -> None:
        scope = self._scope
        made_from = scope.fingerprints_of(Step("coq"))
        work = partial(stages.coq, scope.coq_version, scope.runs_coq, made_from["sources"], cores)
        self._run_job(work, paths.outputs("coq"), made_from, log)

    def write_article(self, log: str) -> None:
        work = partial(stages.article, self._scope.reported, self.config)
        self._run_job(work, paths.outputs("article"), self._scope.fingerprints_of(Step("article")), log)

    def write_provenance(self) -> None:
        provenance.write(self.config, self.plan, self._scope.reported)

    def _run_job(self, work: Callable[[], Any], outputs: Sequence[str], made_from: Mapping[str, str], log: str) -> None:
        if not self.jobs.run(partial(stamps.run_and_stamp, work, outputs, made_from), Path(log)):
            raise WorkflowError(f"{JOB_FAILED} {log}")

    # The end of the run.

    def conclude(self) -> int:
        """Show the current verdicts on the claims and proofs that the targets ask for, and return the exit status."""
        scope, files = self._scope, self.invocation.target_files
        unasked = [claim for claim in scope.carried_over if not any(paths.is_about(file, claim) for file in files)]
        in_this_run = {*scope.included, *scope.carried_over}
        asked = [claim for claim in self.plan if claim in in_this_run and claim not in unasked]
        judged = [claim for claim in asked if self._has_verdicts(claim)]
        unjudged = [claim for claim in asked if claim not in judged]

        proofs = self._current_proofs()
        if self._wants_proofs and not proofs and not self.invocation.may_stop_early:
            unjudged.append("proofs")

        status = PASSED
        if judged or proofs:
            summary = Summary.of(judged, [claim for claim in unasked if self._has_verdicts(claim)], proofs)
            has_report, has_article = (self._is_current(stage) and not unjudged for stage in ("report", "article"))
            summary.show(with_report=has_report, with_article=has_article)
            status = summary.status[0]
        if unjudged:
            was_intended = all(self._was_told_to_stop_before_checks(claim) for claim in unjudged)
            cause = "" if was_intended else " A flag held back its jobs, or one of its files changed during the run."
            print(f"No current verdict on: {', '.join(unjudged)}.{cause}", file=sys.stderr)
            if not was_intended:
                return REFUSED
        return status

    def _is_current(self, report_stage: str) -> bool:
        """Whether the targets ask for this stage, and its output is up to date."""
        step = Step(report_stage)
        return step in self._scope.needed_steps and not self._scope.reasons_to_run(step)

    @property
    def _wants_proofs(self) -> bool:
        return Step("coq") in self._scope.needed_steps and self._scope.asks_for_proofs

    def _current_proofs(self) -> Outcome | None:
        """What Coq found, if the targets ask for it and it is up to date."""
        is_current = self._wants_proofs and not self._scope.reasons_to_run(Step("coq"))
        return Outcome.load(paths.RESULTS) if is_current else None

    def _has_verdicts(self, claim: str) -> bool:
        return stamps.first_outdated_stage(self.plan[claim], self._has_started) not in ("aggregate", "check")

    def _was_told_to_stop_before_checks(self, claim: str) -> bool:
        if self.invocation.restricts_rules or claim not in self.plan:
            return False
        if Step("check", claim) not in self._scope.needed_steps:
            return bool(self.invocation.target_files)
        # The run began by removing outdated stamps. If this one is there, the checks ran and their input then changed.
        was_checked = self._has_started and Path(paths.stamp("check", claim)).exists()
        return self.invocation.may_stop_early and not was_checked


def _input_files(outputs: Sequence[str], made_from: Mapping[str, str], reasons: Sequence[str]) -> list[str]:
    """An unchanged fingerprint is marked as ancient, which tells Snakemake to ignore its file's date."""
    files = stamps.write_input_files(outputs, made_from, reasons)
    return [file if name in reasons else ancient(file) for name, file in files.items()]
