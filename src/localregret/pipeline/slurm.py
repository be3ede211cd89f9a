"""Making up for two faults of Snakemake's SLURM plug-in, as of its version 2.8.0."""

import subprocess
from typing import Any


def _executors(workflow: Any) -> list[Any]:
    in_use = {workflow.scheduler.get_executor(job) for job in workflow.dag.jobs}
    return [executor for executor in in_use if hasattr(executor, "run_uuid")]


def honour_no_account(workflow: Any) -> None:
    """The plug-in never reads --slurm-no-account. It bills the account of one of the user's earlier jobs."""
    for executor in _executors(workflow):
        if workflow.executor_settings.no_account:
            executor._fallback_account_arg = ""  # where it keeps its guess, for jobs that name no account


def cancel_jobs(workflow: Any) -> None:
    """The plug-in misses the jobs that it is checking at the moment of Ctrl-C, and goes on submitting others."""
    for executor in _executors(workflow):
        subprocess.run(["scancel", f"--name={executor.run_uuid}"], check=False)  # the name of all its jobs
