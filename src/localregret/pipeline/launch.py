"""`localregret reproduce`: Snakemake behind a lock, with a progress bar and a table at the end."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from pathlib import Path

from filelock import FileLock, Timeout

from localregret.claims import PAPER_CLAIMS
from localregret.errors import InputError, require_keys
from localregret.files import PROJECT
from localregret.pipeline import paths
from localregret.pipeline.summary import show_summary
from localregret.terminal import progress

PROFILES = PROJECT / "workflow" / "profiles"
_DRY_RUN = re.compile(r"--dry.*|-[a-zA-Z]*n[a-zA-Z]*")
_STEPS = re.compile(r"(\d+) of (\d+) steps")
_ROUTINE_JOB = re.compile(r"(local)?rule \w+:|Job stats:|SNAKEMAKE$")
_CHATTER = re.compile(
    r"\s*$|\[\w{3} \w{3} .*\]$|Using |Building DAG|Provided |Rules claiming|Select jobs|Execute \d|Finished job"
    r"|Complete log|Assuming unrestricted|host: |Elapsed time|RuleException|CalledProcessError|Command 'set -"
    r"|Job \d+ has been submitted"
)


def launch(arguments: Sequence[str], directory: Path, settings: Mapping[str, object], slurm: bool = False) -> int:
    """Run Snakemake with the user's targets and flags, and return the exit status."""
    words = takewhile(lambda argument: not argument.startswith("-"), arguments)
    if not settings.get("claim_files"):
        require_keys("target", [word for word in words if "/" not in word], [*PAPER_CLAIMS, *paths.RULES])
    command = [sys.executable, "-m", "snakemake", *_with_settings(arguments, settings)]
    command += ["--snakefile", str(PROJECT / "Snakefile"), "--directory", str(directory)]
    if not any(argument.startswith("--workflow-profile") for argument in arguments):
        command += ["--workflow-profile", str(PROFILES / ("slurm" if slurm else "local"))]
    if (directory / paths.CONFIG).exists() and not (directory / ".snakemake" / "metadata").exists():
        command += ["--forcerun", "aggregate"]  # Snakemake's memory of the settings is gone
    environment = os.environ | {"LOCALREGRET_LAUNCHED": "1"}
    if any(map(_DRY_RUN.fullmatch, arguments)):
        return subprocess.run(command, env=environment).returncode

    try:
        with FileLock(directory / ".snakemake" / "localregret.lock", timeout=0):
            status, finished = _run(command, environment)
    except Timeout:
        raise InputError(f"another run is using {directory.resolve()}; wait for it, or pass --directory") from None
    if status or not finished or not (directory / paths.REPORT).exists():
        return status
    return show_summary(directory)


def _with_settings(arguments: Sequence[str], settings: Mapping[str, object]) -> list[str]:
    """Snakemake keeps only its last --config, so gather them all into one."""
    pairs = [f"{key}={json.dumps(value)}" for key, value in settings.items() if value]
    rest, in_config = [], False
    for argument in arguments:
        if argument in ("--config", "-C") or argument.startswith("--config="):
            pairs += filter(None, [argument.partition("=")[2]])
            in_config = True
        elif in_config and not argument.startswith("-") and "=" in argument:
            pairs.append(argument)
        else:
            rest.append(argument)
            in_config = False
    return [*rest, "--config", *pairs] if pairs else rest


def _run(command: list[str], environment: dict[str, str]) -> tuple[int, bool]:
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True, errors="replace") as process:
        assert process.stderr
        try:
            finished = _follow(process.stderr)
        except KeyboardInterrupt:
            process.kill()  # its jobs follow it, and none leaves half a file
            print("Interrupted. The same command resumes from the finished jobs.", file=sys.stderr)
            return 130, False
    return process.returncode, finished


def _follow(lines: Iterable[str]) -> bool:
    """Show progress and pass on all that is news. Return whether every job is done."""
    finished = routine = False
    with progress("Jobs") as advance_to:
        for line in lines:
            # The description of a job that starts runs up to the next unindented line.
            routine = bool(_ROUTINE_JOB.match(line) or (routine and re.match(r"\s|=+$|job  |-+ |\w+ +\d+$", line)))
            if steps := _STEPS.match(line):
                advance_to(int(steps[1]), int(steps[2]))
                finished = steps[1] == steps[2]
            elif not (routine or _CHATTER.match(line)):
                print(line, end="", file=sys.stderr)
                finished = finished or line.startswith("Nothing to be done")
    return finished
