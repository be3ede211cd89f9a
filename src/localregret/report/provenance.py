"""What the page on provenance shows: machines, times and the graph of rules."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

from localregret.experiments.store import read_origin
from localregret.files import read_rows
from localregret.ownership import is_unchanged_output


def details_of(record: Mapping[str, Any]) -> dict[str, Any]:
    """From provenance.json."""
    return {
        "origins": _origins(record["shards"]),
        "timings": _timings(record["timings"]),
        "graph": _graph(record["edges"]),
    }


def _timings(records: Sequence[list[str]]) -> list[dict[str, Any]]:
    """Seconds by rule and claim, from the files in which each job timed itself. A damaged one is left out."""
    table: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for rule, claim, path in records:
        for row in read_rows(Path(path), "\t") if is_unchanged_output(Path(path)) else []:
            for name in (claim or "all claims", "total"):
                table[name][rule] += float(row["s"])
    return [{"name": name, "seconds": table[name]} for name in sorted(table, key=lambda name: name == "total")]


def _graph(edges: Sequence[list[str]]) -> dict[str, tuple[int, int]]:
    """A place for each rule: one row below the lowest rule that it needs."""
    needs: dict[str, list[str]] = defaultdict(list)
    for before, after in edges:
        needs[after].append(before)
    depth: dict[str, int] = {}
    for rule in TopologicalSorter(needs).static_order():
        depth[rule] = 1 + max((depth[before] for before in needs[rule]), default=-1)
    rows = {level: [rule for rule in depth if depth[rule] == level] for level in depth.values()}
    return {
        rule: (180 + 60 * (2 * rows[level].index(rule) + 1 - len(rows[level])), 20 + 55 * level)
        for rule, level in depth.items()
    }


def _origins(shards: Sequence[str]) -> list[dict[str, Any]]:
    """Each machine that simulated, with its versions and the number of its shards that are still there."""
    origins = (read_origin(Path(shard)) for shard in shards if is_unchanged_output(Path(shard)))
    texts = Counter(json.dumps([origin["machine"], origin["versions"]], sort_keys=True) for origin in origins)
    return [dict(zip(("machine", "versions"), json.loads(text), strict=True), shards=n) for text, n in texts.items()]
