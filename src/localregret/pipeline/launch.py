"""`localregret reproduce`: Snakemake in this process, with a progress bar and a table at the end."""

import argparse
import atexit
import gc
import io
import json
import os
import re
import signal
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, redirect_stderr
from pathlib import Path
from typing import Any

from snakemake import cli
from snakemake_interface_logger_plugins.registry import LoggerPluginRegistry

from localregret import ownership
from localregret.errors import InputError
from localregret.files import PROJECT
from localregret.pipeline import environment, log_handler
from localregret.pipeline.config_files import check_config_flags, read_config_file
from localregret.pipeline.folder import hold_lock
from localregret.pipeline.run import WorkflowRun
from localregret.pipeline.summary import FAILED, INTERRUPTED, PASSED

PROFILES = PROJECT / "workflow" / "profiles"


def launch(words: Sequence[str], directory: Path | None, settings: Mapping[str, object], slurm: bool = False) -> int:
    """Run Snakemake with the user's targets and flags, and return the exit status."""
    signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))  # until the first job, there is nothing to stop
    atexit.register(gc.freeze)  # Python then skips a slow search for garbage at exit
    parser, flags = read_flags(words, directory, settings, slurm)
    folder = Path(flags.directory).resolve()
    if not flags.dryrun:
        hold_lock(folder)
    environment.keep_caches_writable(folder)
    environment.temporary_folder()  # Snakemake's temporary files go there too
    if not (flags.dryrun or flags.verbose or flags.logger):
        LoggerPluginRegistry().register_plugin("localregret", log_handler)
        flags.logger = ["localregret"]
    snakemakes_report = [folder / flags.report] if flags.report else []  # Snakemake writes it, unprotected
    ownership.protect(snakemakes_report)
    WorkflowRun.launcher_targets = list(flags.targets)
    try:
        succeeded = cli.args_to_api(flags, parser)
    except KeyboardInterrupt:
        succeeded = False
    except Exception:
        if not (WorkflowRun.latest and WorkflowRun.latest.jobs.stopped):
            raise
        succeeded = False  # after Ctrl-C, Snakemake's threads can raise errors while it shuts down
    run = WorkflowRun.latest
    if run and run.jobs.stopped:
        print("Interrupted. The same command resumes from the finished jobs.", file=sys.stderr)
        return INTERRUPTED
    for file in filter(Path.exists, snakemakes_report):
        ownership.mark_as_ours(file)
    if succeeded and run and run.invocation.runs_jobs:
        with chdir(folder):
            return run.conclude()
    return PASSED if succeeded else FAILED


def read_flags(
    words: Sequence[str], directory: Path | None, settings: Mapping[str, object], slurm: bool
) -> tuple[Any, Any]:
    """Return Snakemake's parser and the parsed flags. `settings` come from our own flags, such as --preset."""
    environment.ignore_default_profile()
    with _refusals_as_errors():
        typed = _parser_that_keeps_repeats().parse_args(words)
        # Our flags come first, since a later profile overrides an earlier one, and the last of a repeated flag wins.
        parser, flags = cli.parse_args([*_our_flags(typed.profile, directory, slurm), *words])
        # If --config or --configfile is typed, Snakemake drops all that a profile gives for it. We keep both.
        from_profiles = parser.parse_args([])
        flags.config = [
            *(from_profiles.config or []),
            *_as_config_flags(settings, cli.parse_config(typed.config)),
            *typed.config,
        ]
        flags.configfile = [*from_profiles.configfile, *typed.configfile]
        cli.parse_config(flags.config)  # a malformed setting would otherwise end in a traceback
    flags.directory = flags.directory or Path()
    if flags.cores is None and flags.jobs is None and flags.executor in (None, "local"):
        flags.cores = cli.parse_cores("all")  # if our profile set this, it would override the user's --jobs
    _require_profile(flags.workflow_profile)
    for file in flags.configfile:
        read_config_file(file)  # Snakemake reads it before our Snakefile does, and its errors name no line
    check_config_flags(flags.config)
    return parser, flags


def _our_flags(typed_profiles: list[str] | None, directory: Path | None, slurm: bool) -> list[str]:
    profile = PROFILES / ("slurm" if slurm else "local")
    # Snakemake refuses `--profile none` beside another --profile.
    profile_flag = "--workflow-profile" if typed_profiles == ["none"] else "--profile"
    flags = [f"--snakefile={PROJECT / 'Snakefile'}", "--workflow-profile=none", f"{profile_flag}={profile}"]
    if directory:
        flags.append(f"--directory={directory}")
    if slurm:
        flags.append("--executor=slurm")  # as a flag, it holds whatever the user's own profile says
    return flags


def _parser_that_keeps_repeats() -> argparse.ArgumentParser:
    """Snakemake's parser, except that it keeps every --config and --configfile, and not only the last."""
    parser = argparse.ArgumentParser(parents=[cli.get_argument_parser()], add_help=False, conflict_handler="resolve")
    parser.add_argument("--config", "-C", nargs="*", action="extend", default=[])
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend", default=[], type=Path)
    return parser


def _as_config_flags(settings: Mapping[str, object], typed: Mapping[str, object]) -> list[str]:
    given = {key: value for key, value in settings.items() if value}
    for key, value in given.items():
        if typed.get(key, value) != value:
            raise InputError(f"{key} is given twice, by its own flag and by --config; give it once")
    return [f"{key}={json.dumps(value)}" for key, value in given.items()]


def _require_profile(name: str) -> None:
    """Snakemake silently ignores a workflow profile that it cannot find, and would run every job on this machine."""
    searched = [Path(), Path("profiles"), PROJECT / "profiles"]
    exists = name != "" and any((folder / name).exists() for folder in searched)
    if name != "none" and not exists:
        raise InputError(f"--workflow-profile: there is no {name!r}. Ours are in {PROFILES}")


@contextmanager
def _refusals_as_errors() -> Iterator[None]:
    """Hide the routine notes of Snakemake's parser, and turn its refusal of a flag into an InputError."""
    with redirect_stderr(io.StringIO()) as printed:
        try:
            yield
        except SystemExit as error:
            if not error.code:  # such as --version
                raise
            last_line = printed.getvalue().strip().rpartition("\n")[2]
            raise InputError(re.sub(r".*[Ee]rror: ", "", last_line)) from None
        except Exception as error:
            raise InputError(str(error)) from None
