"""Where a run came from: the command that repeats it, its machines, its times and its graph of rules."""

import json
import shlex
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from localregret.experiments.store import read_origin
from localregret.files import read_rows
from localregret.ownership import is_unchanged_output
from localregret.report.commands import command

# The keys of the config that hold one entry for each claim.
_KEYS_BY_CLAIM = ("claims", "recorded_failures", "tuning")


def rerun_command(target: str, config: Mapping[str, Any], changes: Mapping[str, Any], is_users: bool = False) -> str:
    """Return the command that repeats one target in a new folder, into which any user's claims have been copied.

    `changes` are the settings that differ from the preset's. Those that concern only other claims are left out.

    >>> rerun_command("mine", {"preset": "smoke", "seed": 7, "claim_files": []}, {"claims": {"other": {"w": 8}}})
    './reproduce mine --preset smoke --config seed=7'
    """
    if target != "all":
        own = {key: {target: changes[key][target]} for key in _KEYS_BY_CLAIM if target in changes.get(key, {})}
        changes = {key: value for key, value in changes.items() if key not in _KEYS_BY_CLAIM} | own
    words = [*command("reproduce").split(), target]
    if is_users or target == "all":
        for file in config["claim_files"]:
            words += ["--claim", Path(file).name]
    if config["preset"] != "full":
        words += ["--preset", config["preset"]]
    settings = {"project": config.get("project"), "seed": config["seed"], **changes}
    given = {key: value for key, value in settings.items() if value or value is False}
    if pairs := [f"{key}={json.dumps(value, ensure_ascii=False)}" for key, value in given.items()]:
        words += ["--config", *pairs]
    return shlex.join(words)


def details_of(record: Mapping[str, Any]) -> dict[str, Any]:
    """Return what the provenance page shows, given the contents of provenance.json."""
    return {
        "machines": machines_of(record),
        "timings": _timings(record["timings"]),
        "graph": _graph(record["edges"]),
    }


def _timings(records: Sequence[list[str]]) -> list[dict[str, Any]]:
    """Sum the seconds by claim and rule, from the files in which the jobs timed themselves. Skip damaged files."""
    table: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for rule, claim, path in records:
        for row in read_rows(Path(path), "\t") if is_unchanged_output(Path(path)) else []:
            for name in (claim or "all claims", "total"):
                table[name][rule] += float(row["s"])
    return [{"name": name, "seconds": table[name]} for name in sorted(table, key=lambda name: name == "total")]


def _graph(edges: Sequence[list[str]]) -> dict[str, tuple[int, int]]:
    """Place each rule in the drawing, one row below the last rule that it needs. Return its x and y in pixels."""
    needs: dict[str, list[str]] = defaultdict(list)
    for before, after in edges:
        needs[after].append(before)
    depth: dict[str, int] = {}
    for rule in TopologicalSorter(needs).static_order():
        depth[rule] = 1 + max((depth[before] for before in needs[rule]), default=-1)
    rows = {level: [rule for rule in depth if depth[rule] == level] for level in depth.values()}
    # The longest chain starts in the middle, so that the other first rules do not seem to feed it.
    start = needs[rows[1][0]][0]
    rows[0] = [rule for rule in reversed(rows[0]) if rule != start]
    rows[0].insert((len(rows[0]) + 1) // 2, start)
    return {
        rule: (180 + 60 * (2 * rows[level].index(rule) + 1 - len(rows[level])), 20 + 55 * level)
        for rule, level in depth.items()
    }


@dataclass
class Machine:
    """A machine that took part in a run."""

    description: str
    simulation_jobs: int = 0
    wrote_report: bool = False
    libraries: set[str] = field(default_factory=set)
    """Each library's name and version."""


def machines_of(record: Mapping[str, Any]) -> list[Machine]:
    """List each machine once. A shard names only the libraries that its own code imports, so their lists are merged."""
    machines: dict[str, Machine] = {}

    def machine_of(origin: Mapping[str, Any]) -> Machine:
        description = "{CPU}; {System}; Python {Python}".format_map(origin["machine"])
        machine = machines.setdefault(description, Machine(description))
        versions = {name.lower(): version for name, version in origin["versions"].items()}
        machine.libraries |= {f"{name} {version}" for name, version in versions.items() if name != "python"}
        return machine

    for shard in map(Path, record["shards"]):
        if is_unchanged_output(shard):
            machine_of(read_origin(shard)).simulation_jobs += 1
    machine_of(record).wrote_report = True
    return list(machines.values())
