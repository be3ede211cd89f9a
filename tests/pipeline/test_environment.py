"""The user's settings, folders and system change no result."""

import asyncio
import os
import shutil
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import Mock

import pytest
from helpers import ROOT, TINY, published, run
from platformdirs import user_cache_path
from snakemake.cli import get_argument_parser, parse_config
from snakemake_interface_executor_plugins.registry import ExecutorPluginRegistry

from localregret.__main__ import main
from localregret.errors import InputError
from localregret.pipeline.launch import PROFILES, read_flags

PROFILE = "executor: slurm\nrerun-triggers: mtime\nconfig: [seed=7]\n"
MATPLOTLIBRC = "text.usetex: True\nsavefig.bbox: tight\nsavefig.transparent: True\nsvg.fonttype: none\n"


def flags_of(*words, slurm=False, **settings):
    return read_flags(list(map(str, words)), Path(), settings, slurm)[1]


def slurm_plugin():
    return pytest.importorskip("snakemake_executor_plugin_slurm", reason="the SLURM plug-in is not installed")


def slurm_executor(**settings):
    """The executor that Snakemake would use, made without the constructor that talks to SLURM."""
    plugin = slurm_plugin()
    import_module("localregret.pipeline.slurm").register()
    executor = object.__new__(ExecutorPluginRegistry().get_plugin("slurm").executor)
    executor.workflow, executor.logger = Mock(executor_settings=plugin.ExecutorSettings(**settings)), Mock()
    executor.run_uuid, executor._fallback_account_arg = "this-run", None
    return executor


@pytest.mark.slow
def test_a_run_in_the_worst_environment_gives_the_bytes_of_a_clean_one(first_run, tmp_path):
    clone, temporary = tmp_path / "clone", tmp_path / ("long" * 30)
    for name in ("src", "workflow", "config", "docs", "notebooks", "reference", "proofs"):
        shutil.copytree(ROOT / name, clone / name)
    shutil.copy(ROOT / "Snakefile", clone)
    for module in filter(find_spec, [*sys.stdlib_module_names, "numpy", "seaborn"]):
        (clone / f"{module}.py").write_text("raise SystemExit('a module was hidden')")
    (clone / "matplotlibrc").write_text(MATPLOTLIBRC)
    (clone / "profiles/default").mkdir(parents=True)
    (clone / "profiles/default/config.yaml").write_text(PROFILE)
    (tmp_path / "claim.py").write_text(TINY.read_text() + 'print("σ")\n', encoding="utf-8")
    temporary.mkdir()
    environment = {
        "PYTHONPATH": str(clone / "src"),
        "SNAKEMAKE_PROFILE": str(clone / "profiles/default"),
        "MPLBACKEND": "no such backend",
        "TMPDIR": str(temporary),
        # Not even root can write in this home folder. Compiled code is taken from the real one, to save time.
        "HOME": os.devnull,
        **dict.fromkeys(["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "MPLCONFIGDIR"], ""),
        "LOCALREGRET_CACHE": os.environ.get("LOCALREGRET_CACHE") or str(user_cache_path("localregret")),
        # The terminal and the default encoding are ASCII.
        **{"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
    }
    done = run(clone, "localregret", "reproduce", "--claim", tmp_path / "claim.py", **environment)
    assert published(clone) == published(first_run)
    assert "\\u03c3" in done.stdout
    assert [line for line in done.stderr.splitlines() if not line.startswith("Jobs")] == [
        "SNAKEMAKE_PROFILE is ignored. To use that profile, pass --profile."
    ]


@pytest.mark.slow
def test_the_warm_up_ignores_a_matplotlibrc(tmp_path):
    (tmp_path / "matplotlibrc").write_text(MATPLOTLIBRC)
    run(tmp_path, sys.executable, "-c", "import localregret.pipeline.warm_up", PATH="", MPLCONFIGDIR=str(tmp_path))


def test_python_m_takes_no_module_from_the_working_folder(tmp_path):
    for module in ("random", "typer"):
        (tmp_path / f"{module}.py").write_text("raise SystemExit('a module was hidden')")
    assert "reproduce" in run(tmp_path, "python", "-m", "localregret", "--help").stdout


def test_a_profile_counts_only_if_a_flag_names_it(tmp_path, monkeypatch):
    (tmp_path / "config.yaml").write_text("rerun-triggers: code\nconfig: [seed=7]")
    clean = flags_of()
    monkeypatch.setenv("SNAKEMAKE_PROFILE", str(tmp_path))
    flags = flags_of()
    assert (flags.config, flags.rerun_triggers) == (clean.config, clean.rerun_triggers)
    assert flags_of("--profile", tmp_path).config == ["seed=7"]


@pytest.mark.parametrize("flag", ["--profile", "--workflow-profile"])
def test_a_users_profile_overrides_ours_and_what_is_typed_overrides_that(flag, tmp_path):
    (tmp_path / "config.yaml").write_text("cores: 1\njobs: 3\nlatency-wait: 77\nconfig: [seed=9]")
    flags = flags_of(flag, tmp_path, preset="smoke")
    assert (flags.cores, flags.jobs, flags.latency_wait) == (1, 3, 77)
    assert parse_config(flags.config) == {"seed": 9, "preset": "smoke"}
    flags = flags_of(flag, tmp_path, "-c5", "-Cseed=7", preset="smoke")
    assert (flags.cores, parse_config(flags.config)) == (5, {"seed": 7, "preset": "smoke"})


def test_no_other_variable_stands_for_a_flag():
    assert {getattr(flag, "env_var", None) for flag in get_argument_parser()._actions} == {None, "SNAKEMAKE_PROFILE"}


@pytest.mark.parametrize("name", ["slurm", "profiles/mien", ""])
def test_a_mistyped_workflow_profile_is_refused(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=f"--workflow-profile: there is no '{name}'"):
        flags_of("--workflow-profile", name)


def test_slurm_is_used_whenever_it_is_asked_for(tmp_path, monkeypatch):
    slurm_plugin()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "profiles/mine").mkdir(parents=True)
    (tmp_path / "profiles/mine/config.yaml").write_text("jobs: 3")
    for name in ("mine", "profiles/mine", "profiles/mine/config.yaml"):
        flags = flags_of("--workflow-profile", name, slurm=True)
        assert (flags.executor, flags.jobs) == ("slurm", 3)
    assert flags_of("--executor", "slurm").executor == flags_of("--workflow-profile", PROFILES / "slurm").executor
    assert flags_of("--executor", "local", slurm=True).executor == "local"
    assert flags_of("--workflow-profile", "none").executor is None


@pytest.mark.parametrize(
    ("no_account", "resources", "billed"),
    [(True, {}, ""), (True, {"slurm_account": "mine"}, " -A mine"), (False, {}, " -A guessed")],
)
def test_no_account_is_guessed_under_our_profile(no_account, resources, billed, monkeypatch):
    """scripts/test_slurm.sh follows the account to a real queue."""
    plugin = slurm_plugin()
    assert flags_of(slurm=True).slurm_no_account
    monkeypatch.setattr(plugin, "get_account", lambda _: "guessed")
    monkeypatch.setattr(plugin, "validate_account", lambda account, _: account)
    job = Mock(resources=Mock(get=resources.get, **resources))
    assert next(slurm_executor(no_account=no_account).get_account_arg(job)) == billed


def test_without_accounting_a_job_that_left_the_queue_has_ended(tmp_path, monkeypatch):
    """Stand-ins for SLURM's commands. scripts/test_slurm.sh tries this on a real queue."""
    slurm_plugin()
    assert flags_of(slurm=True).slurm_status_command != "squeue"
    for name, script in {"sacct": "exit 1", "squeue": "echo 1 RUNNING; echo 2 TIMEOUT"}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    executor = slurm_executor(status_command="sacct")
    executor.report_job_success, executor.report_job_error = Mock(), Mock()
    running, failed, gone = jobs = [Mock(external_jobid=number, aux={"slurm_logfile": "log"}) for number in "123"]

    async def still_active():
        return [job async for job in executor.check_active_jobs(jobs)]

    assert asyncio.run(still_active()) == [running]
    executor.report_job_success.assert_called_once_with(gone)
    assert executor.report_job_error.call_args.args == (failed,)


def test_windows_is_told_to_use_wsl(monkeypatch, capsys):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(SystemExit, match="2"):
        main()
    assert "WSL" in capsys.readouterr().err


def test_a_clone_has_no_crlf_whatever_git_is_told(tmp_path):
    for name in (".gitattributes", "reproduce"):
        shutil.copy(ROOT / name, tmp_path)
    run(tmp_path, "sh", "-c", "git init && git add . && rm reproduce && git -c core.autocrlf=true checkout .")
    assert (tmp_path / "reproduce").read_bytes() == (ROOT / "reproduce").read_bytes()


@pytest.mark.parametrize(
    ("versions", "chosen", "message"),
    [
        ({"python3": 14, "python3.12": 12}, "python3.12", "Setting up"),
        ({"python3": 11, "python3.13": 13}, "python3", "Setting up"),
        ({"python3": 14}, "python3", "With Python 3.14 the setup needs a C compiler"),
        ({"python3": 9}, "", "Python 3.11 or newer is needed, but python3 is: Python 3.9"),
    ],
)
def test_the_setup_prefers_a_python_that_needs_no_compiler(tmp_path, versions, chosen, message):
    """Each stand-in runs the setup's test of its version, and stops the setup when it is asked for a .venv."""
    for name in ("reproduce", "scripts", "requirements.lock", "pyproject.toml"):
        (tmp_path / name).symlink_to(ROOT / name)
    for tool in ("cat", "cksum", "dirname", "mkdir", "mv"):
        (tmp_path / tool).symlink_to(shutil.which(tool))
    for name, minor in versions.items():
        (tmp_path / name).write_text(f"""#!/bin/sh
case "$*" in
--version) echo Python 3.{minor} ;;
*venv*) echo {name}; exit 2 ;;
*) for code; do :; done; exec "{sys.executable}" -S -c "import sys; sys.version_info = (3, {minor}); $code" ;;
esac""")
        (tmp_path / name).chmod(0o755)
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv/mine").touch()
    done = run(tmp_path, "./reproduce", status=2, PATH=str(tmp_path), PYTHON="")
    assert done.stdout.strip() == chosen and message in done.stderr
    (survivor,) = tmp_path.glob(".venv*/mine")  # of an environment that the setup did not make
    assert not chosen or f"kept as {survivor.parent}" in done.stderr
