"""Where a run's code came from, and what it ran on."""

import json
import re
import subprocess
from collections.abc import Sequence
from functools import cache
from importlib import metadata
from pathlib import Path

from localregret.experiments.machine import machine
from localregret.files import FORMAT_VERSION, PROJECT
from localregret.ownership import save_text
from localregret.pipeline import paths
from localregret.pipeline.config import Config
from localregret.pipeline.plan import Plan

# For each rule, the rules whose output it reads. The report draws this graph, and a test compares it with Snakemake's.
READS_FROM = {
    "aggregate": ["simulate"],
    "check": ["aggregate"],
    "notebook": ["aggregate", "check"],
    "verdicts": ["check", "coq"],
    "overview": ["check"],
    "article": ["aggregate", "check", "coq"],
    "report": ["aggregate", "check", "notebook", "verdicts", "overview", "draw_losses", "coq", "article"],
}


def write(config: Config, plan: Plan, reported: Sequence[str]) -> None:
    """Write the record that the report shows. Each shard also records the machine and versions that simulated it."""
    unused = ["draw_losses", "coq"] if config.project else []
    unused += ["article"] if all(plan[name].is_users for name in reported) else []
    rules = [rule for rule in paths.RULES if rule not in unused]
    logs = [("simulate", name, paths.shard_log(shard)) for name in reported for shard in plan[name].all_shards]
    logs += [(stage, name, paths.log(stage, name)) for stage in paths.CLAIM_STAGES for name in reported]
    logs += [(stage, "", paths.log(stage)) for stage in paths.REPORT_STAGES if stage in rules and stage != "report"]
    record = {
        "format_version": FORMAT_VERSION,
        "commit": commit(),
        "customised": config != config.without_changes(),
        "changes": config.changes(),
        "machine": machine(),
        "versions": versions(),
        "not_run": [name for name in plan if name not in reported and not plan[name].is_users],
        "shards": [shard for name in reported for shard in plan[name].all_shards],
        "edges": sorted((source, rule) for rule in rules for source in READS_FROM.get(rule, []) if source in rules),
        "timings": sorted((rule, claim, paths.timing(log)) for rule, claim, log in logs),
    }
    save_text(Path(paths.PROVENANCE), json.dumps(record, indent=1))


@cache
def commit() -> str:
    """The commit of a clone, and whether it has changes; for an installed package, what pip recorded."""
    if (PROJECT / ".git").exists():
        try:
            head = _git("rev-parse", "HEAD")
            changes = _git("--no-optional-locks", "status", "--porcelain")
        except (OSError, subprocess.CalledProcessError):
            return "unknown: git could not read the clone"
        return f"{head.strip()} ({'dirty: the tree has uncommitted changes' if changes else 'clean tree'})"
    origin = json.loads(metadata.distribution("localregret").read_text("direct_url.json") or "{}")
    return str(origin.get("vcs_info", {}).get("commit_id", "unknown: not run from a clone"))


def _git(*words: str) -> str:
    return subprocess.run(["git", *words], cwd=PROJECT, capture_output=True, text=True, check=True).stdout


@cache
def versions() -> dict[str, str]:
    """The installed version of this package and of each library that it requires."""
    requirements = [line for line in metadata.requires("localregret") or [] if "extra" not in line]
    names = ["localregret", *(re.split(r"[^\w.-]", line)[0] for line in requirements)]
    return {name: metadata.version(name) for name in names}
