"""`localregret reproduce`: Snakemake in this process, with a progress bar and a table at the end."""

import atexit
import gc
import io
import json
import os
import signal
import sys
from collections.abc import Mapping, Sequence
from contextlib import chdir, redirect_stderr
from pathlib import Path
from typing import Any

from snakemake import cli
from snakemake_interface_logger_plugins.registry import LoggerPluginRegistry

from localregret.errors import InputError
from localregret.files import PROJECT
from localregret.pipeline import log_handler, surroundings
from localregret.pipeline.config_text import check_config_files, check_config_flags
from localregret.pipeline.lock import hold_lock
from localregret.pipeline.run import WorkflowRun

PROFILES = PROJECT / "workflow" / "profiles"
INTERRUPTED = 130


def launch(words: Sequence[str], directory: Path, settings: Mapping[str, object], slurm: bool = False) -> int:
    """Run Snakemake with the user's targets and flags, and return the exit status."""
    signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))  # until the first job, there is nothing to stop
    atexit.register(gc.freeze)  # spares Python a slow search for garbage as it ends
    parser, flags = read_flags(words, directory, settings, slurm)
    folder = Path(flags.directory).resolve()
    if not flags.dryrun:
        hold_lock(folder)
    surroundings.keep_caches_writable(folder)
    surroundings.temporary_folder()  # before Snakemake makes its own
    if not (flags.dryrun or flags.verbose or flags.logger):
        LoggerPluginRegistry().register_plugin("localregret", log_handler)
        flags.logger = ["localregret"]
    WorkflowRun.launcher_targets = list(flags.targets)
    try:
        succeeded = cli.args_to_api(flags, parser)
    except KeyboardInterrupt:
        succeeded = False
    except Exception:
        if not (WorkflowRun.latest and WorkflowRun.latest.jobs.stopped):
            raise
        succeeded = False  # after Ctrl-C, Snakemake can trip over its own threads as it shuts down
    run = WorkflowRun.latest
    if run and run.notice:
        print(run.notice, file=sys.stderr, flush=True)
    if run and run.jobs.stopped:
        print("Interrupted. The same command resumes from the finished jobs.", file=sys.stderr)
        return INTERRUPTED
    if succeeded and run and run.executes:
        with chdir(folder):
            return run.conclude()
    return 0 if succeeded else 1


def read_flags(words: Sequence[str], directory: Path, settings: Mapping[str, object], slurm: bool) -> tuple[Any, Any]:
    """Snakemake's parser, and the flags as it read them."""
    surroundings.ignore_default_profile()
    profile = PROFILES / ("slurm" if slurm else "local")
    # Ours come first, since the last of a repeated flag wins.
    ours = [f"--snakefile={PROJECT / 'Snakefile'}", f"--directory={directory}", f"--workflow-profile={profile}"]
    ours += ["--executor=slurm"] if slurm else []  # the user's own profile may not say so
    parser, flags = _parse([*ours, *_with_settings(words, settings)])
    _require_profile(flags.workflow_profile)
    check_config_files(flags.configfile or [])
    check_config_flags(flags.config or [])
    return parser, flags


def _require_profile(name: str) -> None:
    """Snakemake looks in these places. If it finds nothing it says nothing, and runs every job on this machine."""
    if name != "none" and not (
        name and any((Path(at) / name).exists() for at in ("", "profiles", PROJECT / "profiles"))
    ):
        raise InputError(f"--workflow-profile: there is no {name!r}. Ours are in {PROFILES}")


def _parse(words: list[str]) -> tuple[Any, Any]:
    """By Snakemake's own parser. What that prints is routine, unless it refuses the flags."""
    with redirect_stderr(io.StringIO()) as printed:
        try:
            parser, flags = cli.parse_args(words)
            cli.parse_config(flags.config)  # which it would otherwise refuse later, with a traceback
        except (Exception, SystemExit) as error:
            if not isinstance(error, SystemExit):
                raise InputError(str(error)) from None
            if not error.code:  # such as --version
                raise
            raise InputError(printed.getvalue().strip().rpartition("\n")[2]) from None
    return parser, flags


def _with_settings(words: Sequence[str], settings: Mapping[str, object]) -> list[str]:
    """Snakemake keeps only its last --config, so gather them all into one."""
    pairs = [f"{key}={json.dumps(value)}" for key, value in settings.items() if value]
    rest, in_config = [], False
    for word in words:
        if word in ("--config", "-C") or word.startswith("--config="):
            pairs += filter(None, [word.partition("=")[2]])
            in_config = True
        elif in_config and not word.startswith("-") and "=" in word:
            pairs.append(word)
        else:
            rest.append(word)
            in_config = False
    return [*rest, "--config", *pairs] if pairs else rest
