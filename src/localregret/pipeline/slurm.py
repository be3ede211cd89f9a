"""An executor plug-in for Snakemake: its SLURM plug-in, with three faults of version 2.8.0 corrected."""

import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from functools import cached_property
from shutil import which
from typing import Any

import snakemake_executor_plugin_slurm as stock_plugin
from snakemake_interface_executor_plugins.registry import ExecutorPluginRegistry

# Snakemake expects a plug-in to define these two names, and `Executor`.
common_settings = stock_plugin.common_settings
ExecutorSettings = stock_plugin.ExecutorSettings

FAILED_STATES = ("BOOT_FAIL", "CANCELLED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "TIMEOUT")


def register() -> None:
    """Register this module under the stock plug-in's name, so that --executor slurm and the --slurm-* flags apply."""
    ExecutorPluginRegistry().register_plugin(stock_plugin.__name__, sys.modules[__name__])


class Executor(stock_plugin.Executor):  # type: ignore[misc]
    """The stock executor gives all the jobs of a run one name in SLURM, which is its `run_uuid`."""

    def get_account_arg(self, job: Any) -> Iterator[str]:
        """Obey --slurm-no-account. The stock executor ignores it, and bills the account of an earlier job."""
        if self.workflow.executor_settings.no_account and not job.resources.get("slurm_account"):
            yield ""
        else:
            yield from super().get_account_arg(job)

    def cancel(self) -> None:
        """Cancel by name, before and after. The stock executor misses jobs that it is checking or still submitting."""
        self._ask_slurm("scancel")
        try:
            super().cancel()
        finally:
            self._ask_slurm("scancel")

    def check_active_jobs(self, active_jobs: list[Any]) -> AsyncIterator[Any]:
        """Only sacct remembers a job for long. Without it, the stock executor waits for ever for one that it missed."""
        if active_jobs and self._must_use_squeue:
            return self._jobs_still_in_queue(active_jobs)
        still_active: AsyncIterator[Any] = super().check_active_jobs(active_jobs)
        return still_active

    @cached_property
    def _must_use_squeue(self) -> bool:
        has_accounting = which("sacct") and self._ask_slurm("sacct", "--noheader").returncode == 0
        return self.workflow.executor_settings.status_command == "squeue" or not has_accounting

    async def _jobs_still_in_queue(self, active_jobs: list[Any]) -> AsyncIterator[Any]:
        """A job that has left the queue is reported as a success. Snakemake then checks that its output is there."""
        queue = self._ask_slurm("squeue", "--noheader", "--states=all", "--array", "--format=%i %T")
        states = dict(line.split() for line in queue.stdout.splitlines())
        for job in active_jobs:
            state = "UNKNOWN" if queue.returncode else states.get(job.external_jobid, "COMPLETED")
            if state == "COMPLETED":
                self.report_job_success(job)
            elif state in FAILED_STATES:
                message = f"SLURM's job {job.external_jobid} ended as {state}. "
                self.report_job_error(job, msg=message, aux_logs=[str(job.aux["slurm_logfile"])])
            else:
                yield job
        self.next_seconds_between_status_checks = self.workflow.executor_settings.init_seconds_before_status_checks

    def _ask_slurm(self, command: str, *flags: str) -> "subprocess.CompletedProcess[str]":
        """Run one of SLURM's commands on all the jobs of this run."""
        return subprocess.run([command, f"--name={self.run_uuid}", *flags], capture_output=True, text=True, check=False)
