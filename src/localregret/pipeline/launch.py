"""`localregret reproduce`: Snakemake in this process, with a progress bar and a table at the end."""

import argparse
import atexit
import gc
import io
import json
import os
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
from localregret.pipeline import log_handler, surroundings
from localregret.pipeline.config_text import check_config_files, check_config_flags
from localregret.pipeline.lock import hold_lock
from localregret.pipeline.run import WorkflowRun

PROFILES = PROJECT / "workflow" / "profiles"
INTERRUPTED = 130


def launch(words: Sequence[str], directory: Path | None, settings: Mapping[str, object], slurm: bool = False) -> int:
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
    own_report = [folder / flags.report] if flags.report else []  # Snakemake writes this file itself
    ownership.protect(own_report)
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
    if run and run.jobs.stopped:
        print("Interrupted. The same command resumes from the finished jobs.", file=sys.stderr)
        return INTERRUPTED
    for file in filter(Path.exists, own_report):
        ownership.mark_as_ours(file)
    if succeeded and run and run.executes:
        with chdir(folder):
            return run.conclude()
    return 0 if succeeded else 1


def read_flags(
    words: Sequence[str], directory: Path | None, settings: Mapping[str, object], slurm: bool
) -> tuple[Any, Any]:
    """Snakemake's parser, and the flags as it read them. `settings` are those of our own flags, such as --preset."""
    surroundings.ignore_default_profile()
    with _refusals_as_errors():
        typed = _parser_that_keeps_repeats().parse_args(words)
        # Ours come first, since a later profile overrides an earlier one, and the last of a repeated flag wins.
        option = "--workflow-profile" if typed.profile == ["none"] else "--profile"
        ours = [f"--snakefile={PROJECT / 'Snakefile'}", "--workflow-profile=none"]
        ours += [f"{option}={PROFILES / ('slurm' if slurm else 'local')}"]
        ours += [f"--directory={directory}"] if directory else []
        ours += ["--executor=slurm"] if slurm else []  # the user's own profile may not say so
        parser, flags = cli.parse_args([*ours, *words])
        # Snakemake would drop all of a profile's settings for any that is typed.
        of_profiles = parser.parse_args([])
        flags.config = [
            *(of_profiles.config or []),
            *_as_pairs(settings, cli.parse_config(typed.config)),
            *typed.config,
        ]
        flags.configfile = [*of_profiles.configfile, *typed.configfile]
        cli.parse_config(flags.config)  # which it would otherwise refuse later, with a traceback
    flags.directory = flags.directory or Path()
    if flags.cores is None and flags.jobs is None and flags.executor in (None, "local"):
        flags.cores = cli.parse_cores("all")  # in a profile, this would override --jobs
    _require_profile(flags.workflow_profile)
    check_config_files(flags.configfile)
    check_config_flags(flags.config)
    return parser, flags


def _parser_that_keeps_repeats() -> argparse.ArgumentParser:
    """Snakemake's own, which would keep only the last --config and the last --configfile."""
    parser = argparse.ArgumentParser(parents=[cli.get_argument_parser()], add_help=False, conflict_handler="resolve")
    parser.add_argument("--config", "-C", nargs="*", action="extend", default=[])
    parser.add_argument("--configfile", "--configfiles", nargs="+", action="extend", default=[], type=Path)
    return parser


def _as_pairs(settings: Mapping[str, object], typed: Mapping[str, object]) -> list[str]:
    given = {key: value for key, value in settings.items() if value}
    for key, value in given.items():
        if typed.get(key, value) != value:
            raise InputError(f"{key} is given twice, by its own flag and by --config; give it once")
    return [f"{key}={json.dumps(value)}" for key, value in given.items()]


def _require_profile(name: str) -> None:
    """Snakemake looks in these places. If it finds nothing it says nothing, and runs every job on this machine."""
    if name != "none" and not (
        name and any((Path(at) / name).exists() for at in ("", "profiles", PROJECT / "profiles"))
    ):
        raise InputError(f"--workflow-profile: there is no {name!r}. Ours are in {PROFILES}")


@contextmanager
def _refusals_as_errors() -> Iterator[None]:
    """What Snakemake's parser prints is routine, unless it refuses the flags."""
    with redirect_stderr(io.StringIO()) as printed:
        try:
            yield
        except SystemExit as error:
            if not error.code:  # such as --version
                raise
            raise InputError(printed.getvalue().strip().rpartition("\n")[2].rpartition("rror: ")[2]) from None
        except Exception as error:
            raise InputError(str(error)) from None
