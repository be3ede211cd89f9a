"""One run of the workflow: all that the Snakefile calls."""

import atexit
import os
import signal
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import Any, ClassVar

from snakemake.exceptions import WorkflowError

from localregret.errors import InputError, require_keys
from localregret.pipeline import paths, provenance, slurm, stages, stamps, surroundings
from localregret.pipeline.config import resolve
from localregret.pipeline.config_text import check_config_files, check_config_flags
from localregret.pipeline.jobs import Jobs
from localregret.pipeline.lock import hold_lock
from localregret.pipeline.plan import chosen, plan_all
from localregret.pipeline.replaced import WholeReport
from localregret.pipeline.start import clear_stale_results, clear_unfinished_files
from localregret.pipeline.summary import show_summary
from localregret.terminal import escape_what_cannot_be_printed

InputFunction = Callable[[Any], list[str]]
# Up to this many jobs, each importing what it needs is quicker than one server importing everything.
FEW_JOBS = 3
JOB_FAILED = "The job failed. The cause is in"


@contextmanager
def _exit_on_bad_input() -> Iterator[None]:
    try:
        yield
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr, flush=True)
        os._exit(2)  # Snakemake would add a traceback to any exception


class WorkflowRun:
    """`workflow` is Snakemake's own object, and `settings` is the config as Snakemake read it."""

    # The launcher and Snakemake share one process. The launcher sets the first of these, and reads the second.
    launcher_targets: ClassVar[list[str] | None] = None
    latest: ClassVar["WorkflowRun | None"] = None

    def __init__(self, workflow: Any, settings: Mapping[str, Any]) -> None:
        WorkflowRun.latest, self.workflow, self.jobs = self, workflow, Jobs()
        self.is_launched = self.launcher_targets is not None
        self.notice = ""
        self._first_outdated: dict[str, str | None] = {}
        """For each claim that the targets need, the first of its stages that must run again."""
        escape_what_cannot_be_printed()
        surroundings.search_project_last()
        self._temporary = surroundings.temporary_folder()
        with _exit_on_bad_input():
            if workflow.is_main_process and not self.is_launched:  # the launcher checks before Snakemake reads them
                check_config_files(workflow.config_settings.configfiles)
                check_config_flags(workflow.config_settings.config_args)
            self.config = resolve(settings)
            self.plan = plan_all(self.config)
            rules = [target for target in self.launcher_targets or [] if "/" not in target]
            require_keys("target", rules, [*self.plan, *paths.RULES])

    # Input functions. Snakemake calls them while it builds the DAG, when the targets are known.

    @cached_property
    def reported(self) -> list[str]:
        """The claims that the verdicts and the report cover."""
        names = chosen(self.plan, self.workflow.dag_settings.targets)
        for name in names:
            self._include(name)
        return names

    def deliverables(self, wildcards: object) -> list[str]:
        """Every file is asked for by name, because Snakemake would not remake a deleted intermediate."""
        files = self.of_each_claim(*paths.OF_A_CLAIM)(wildcards)
        files += [path for stage in paths.OF_A_RUN for path in paths.outputs(stage)]
        # The launcher prints the verdicts and sets the exit status itself. Plain Snakemake needs the gate for that.
        return files if self.is_launched else [*files, paths.PASSED]

    def shards(self, wildcards: Any) -> list[str]:
        self._include(wildcards.claim)
        return self.plan[wildcards.claim].all_shards

    def of_each_claim(self, *stages: str) -> InputFunction:
        return lambda _: [path for stage in stages for name in self.reported for path in paths.outputs(stage, name)]

    def rerun_if_outdated(self, stage: str) -> InputFunction:
        """An input function that adds no file. It forces the job if the stage's stamp is out of date."""

        def force(wildcards: Any) -> list[str]:
            claim = wildcards.get("claim", "")
            if not self._is_current(stage, claim):
                self.workflow.dag.forcefiles.add(paths.stamp(stage, claim))
            return []

        return force

    def current_claim(self, wildcards: Any) -> str:
        """The claim's name, as its category in `snakemake --report`. That report runs no job, so it must check."""
        with _exit_on_bad_input():
            if stamps.first_outdated_stage(self.plan[wildcards.claim]):
                raise InputError(f"the results of {wildcards.claim} are out of date; run it before making a report")
        return str(wildcards.claim)

    def _is_current(self, stage: str, claim: str = "") -> bool:
        if not claim:
            return stamps.is_stamped(paths.stamp(stage), self._fingerprint(stage))
        self._include(claim)
        order = [*paths.OF_A_CLAIM, None]
        return order.index(stage) < order.index(self._first_outdated[claim])

    def _include(self, claim: str) -> None:
        if claim not in self._first_outdated:
            with _exit_on_bad_input():
                self._take_folder()
                planned = self.plan[claim]
                planned.check_sweeps()
                self._first_outdated[claim] = stamps.first_outdated_stage(planned)
                self.workflow.dag.forcefiles.update(filter(os.path.exists, stamps.shards_to_make(planned)))

    def _take_folder(self) -> None:
        if self.executes and self.workflow.is_main_process:
            hold_lock(Path.cwd())
            if self.workflow.execution_settings.no_hooks:
                raise InputError("--no-hooks would skip the removal of stale results; run without it")
            # Each job is a process already (jobs.py). Snakemake need not start another Snakemake to wait for it.
            self.workflow.execution_settings.use_threads = True

    @property
    def executes(self) -> bool:
        """False for a dry run, and for --summary, --report and the like."""
        return self.workflow.execution_settings is not None and not self.workflow.dryrun

    def _fingerprint(self, stage: str, claim: str = "") -> str:
        if claim:
            return stamps.of_claim(stage, self.plan[claim])
        return stamps.of_run(stage, [self.plan[name] for name in self.reported])

    # Hooks and jobs.

    def start(self) -> None:
        """Snakemake calls this once, if any job must run."""
        to_run = [job for job in self.workflow.dag.needrun_jobs() if job.output]
        if retired := [key for name in self._first_outdated for key in self.plan[name].retired_keys]:
            print(f"These settings are retired, and have no effect: {'; '.join(retired)}", file=sys.stderr)
        with _exit_on_bad_input():
            self._take_folder()
            if not self.workflow.touch:
                self._prepare_folder({job.rule.name for job in to_run})
            elif any(self._is_outdated(job) or not all(map(os.path.exists, job.output)) for job in to_run):
                raise InputError("--touch would pass off old results as current; run without it. Nothing changed")
        if sum(job.is_local for job in to_run) > FEW_JOBS:
            # A job imports the program's main script again, and so what that imports.
            main = "localregret.__main__" if self.is_launched else "snakemake.cli"
            rules, warm_ups = [job.rule.name for job in to_run], ["warm_up"]
            warm_ups += ["warm_up_report"] * any(rule in rules for rule in ("notebook", *paths.OF_A_RUN))
            warm_ups += ["warm_up_notebooks"] * (rules.count("notebook") > FEW_JOBS)
            self.jobs.preload(*(f"localregret.pipeline.{name}" for name in warm_ups), main)
        slurm.honour_no_account(self.workflow)
        for number in (signal.SIGINT, signal.SIGTERM) if self.is_launched else (signal.SIGINT,):
            signal.signal(number, self._interrupt)

    def _prepare_folder(self, rules_to_run: set[str]) -> None:
        before = WholeReport.in_folder()
        will_run = {job.rule.name: job.rule.name in rules_to_run for job in self.workflow.dag.jobs}
        clear_unfinished_files()
        clear_stale_results(self.config, self._first_outdated, will_run)
        if will_run.get("report"):
            provenance.write(self.config, self.plan, self.reported, self.workflow.dag)
        renewed = before and self._report_is_wanted and before.is_renewed_by(self.config, self.reported)
        if before and not renewed and not Path(paths.REPORT).exists():
            self.notice = before.how_to_get_it_back(Path(self.workflow.rundir))
            if not self.is_launched:  # the launcher prints it last, where it is seen
                print(self.notice, file=sys.stderr)

    @property
    def _report_is_wanted(self) -> bool:
        return any(job.rule.name == "report" for job in self.workflow.dag.jobs)

    def _is_outdated(self, job: Any) -> bool:
        has_stamp = job.rule.name in paths.OF_A_CLAIM | paths.OF_A_RUN
        return has_stamp and not self._is_current(job.rule.name, job.wildcards.get("claim", ""))

    def _interrupt(self, *_: object) -> None:
        if not self.jobs.stopped:
            self.jobs.stop()
            slurm.cancel_jobs(self.workflow)
            atexit.register(slurm.cancel_jobs, self.workflow)
        raise KeyboardInterrupt  # on which Snakemake shuts down

    def simulate(self, wildcards: Any, shard: str, log: str) -> None:
        self._run(partial(stages.simulate, self.plan[wildcards.claim], wildcards.sweep, str(shard)), log)

    def stage(self, stage: str, wildcards: Any, log: str) -> None:
        claim = wildcards.get("claim", "")
        work = partial(getattr(stages, stage), self.plan[claim] if claim else self.reported)
        self._run(partial(stamps.run_and_stamp, work, stage, claim, self._fingerprint(stage, claim)), log)

    def _run(self, work: Callable[[], object], log: str) -> None:
        if not self.jobs.run(partial(surroundings.run_in_own_surroundings, work, self._temporary), str(log)):
            raise WorkflowError(f"{JOB_FAILED} {log}")

    def gate(self, log: str) -> None:
        """The last job under plain Snakemake, which has no other way to fail after writing all its output."""
        status = self.conclude()
        Path(log).write_text(f"Exit status {status}\n")
        if status:
            raise WorkflowError("A check failed. All the output is written." if status == 1 else "There is no verdict.")

    def conclude(self) -> int:
        """Show the verdicts that are current, and return the exit status. It comes from the stored findings alone."""
        needed = [name for name in self.plan if name in self._first_outdated]
        judged = [name for name in needed if stamps.first_outdated_stage(self.plan[name]) in (None, "notebook")]
        has_report = self._report_is_wanted and self._is_current("report")
        passed = not judged or show_summary(judged, with_report=has_report and judged == needed)
        if unjudged := [name for name in needed if name not in judged]:
            asked = self.workflow.dag_settings
            stops_early = asked.until or asked.omit_from or any("/" in target for target in asked.targets)
            cause = "" if stops_early else " A flag held back its jobs, or a file that it reads changed during the run."
            print(f"No current verdict on: {', '.join(unjudged)}.{cause}", file=sys.stderr)
            if not stops_early:
                return 2
        return 0 if passed else 1
