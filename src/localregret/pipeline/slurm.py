"""Making up for three faults of Snakemake's SLURM plug-in, as of its version 2.8.0."""

import subprocess
from collections.abc import AsyncIterator
from functools import partial
from shutil import which
from typing import Any

_FAILED = ("BOOT_FAIL", "CANCELLED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "TIMEOUT")


def _executors(workflow: Any) -> list[Any]:
    in_use = {workflow.scheduler.get_executor(job) for job in workflow.dag.jobs}
    return [executor for executor in in_use if hasattr(executor, "run_uuid")]


def honour_no_account(workflow: Any) -> None:
    """The plug-in never reads --slurm-no-account. It bills the account of one of the user's earlier jobs."""
    for executor in _executors(workflow):
        if workflow.executor_settings.no_account:
            executor._fallback_account_arg = ""  # where it keeps its guess, for jobs that name no account


def notice_jobs_that_left_the_queue(workflow: Any) -> None:
    """Only sacct remembers a job for long. Without it, the plug-in waits for ever for one that it did not see end."""
    for executor in _executors(workflow):
        has_accounting = which("sacct") and _query("sacct", executor).returncode == 0
        if workflow.executor_settings.status_command == "squeue" or not has_accounting:
            executor.check_active_jobs = partial(_still_in_queue, executor)


def _query(command: str, executor: Any, *flags: str) -> "subprocess.CompletedProcess[str]":
    words = [command, "--noheader", f"--name={executor.run_uuid}", *flags]
    return subprocess.run(words, capture_output=True, text=True, check=False)


async def _still_in_queue(executor: Any, jobs: list[Any]) -> AsyncIterator[Any]:
    """A job that is no longer listed has ended. It succeeded if its output is there, which Snakemake checks next."""
    queue = _query("squeue", executor, "--states=all", "--array", "--format=%i %T")
    states = dict(line.split() for line in queue.stdout.splitlines())
    for job in jobs:
        state = "UNKNOWN" if queue.returncode else states.get(job.external_jobid, "COMPLETED")
        if state == "COMPLETED":
            executor.report_job_success(job)
        elif state in _FAILED:
            message = f"SLURM's job {job.external_jobid} ended as {state}. "
            executor.report_job_error(job, msg=message, aux_logs=[str(job.aux["slurm_logfile"])])
        else:
            yield job
    executor.next_seconds_between_status_checks = executor.workflow.executor_settings.init_seconds_before_status_checks


def cancel_jobs(workflow: Any) -> None:
    """The plug-in misses the jobs that it is checking at the moment of Ctrl-C, and goes on submitting others."""
    for executor in _executors(workflow):
        subprocess.run(["scancel", f"--name={executor.run_uuid}"], check=False)  # the name of all its jobs
