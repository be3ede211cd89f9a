"""Where a run's code came from, and what it ran on."""

import json
import os
import platform
import re
import subprocess
from importlib import metadata
from pathlib import Path

from localregret.files import PROJECT


def commit() -> str:
    """The commit of a clone, and whether it has changes; for an installed package, what pip recorded."""
    if (PROJECT / ".git").exists():
        try:
            head, changes = (
                subprocess.run(["git", *command], cwd=PROJECT, capture_output=True, text=True, check=True).stdout
                for command in (["rev-parse", "HEAD"], ["--no-optional-locks", "status", "--porcelain"])
            )
        except (OSError, subprocess.CalledProcessError):
            return "unknown: git could not read the clone"
        return f"{head.strip()} ({'dirty: the tree has uncommitted changes' if changes else 'clean tree'})"
    origin = json.loads(metadata.distribution("localregret").read_text("direct_url.json") or "{}")
    return str(origin.get("vcs_info", {}).get("commit_id", "unknown: not run from a clone"))


def machine() -> dict[str, str]:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    cpu = model[1] if model else platform.processor() or platform.machine()
    system = f"{platform.system()} {platform.machine()}"
    return {"CPU": f"{cpu}, {os.cpu_count()} cores", "System": system, "Python": platform.python_version()}


def versions() -> dict[str, str]:
    needs = [need for need in metadata.requires("localregret") or [] if "extra" not in need]
    names = ["localregret", *(re.split(r"[^\w-]", need)[0] for need in needs)]
    return {name: metadata.version(name) for name in names}
