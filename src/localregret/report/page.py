"""The HTML report."""

import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import yaml
from PIL import Image

from localregret.experiments.store import read_origin
from localregret.files import read_rows
from localregret.report.command import rerun_command
from localregret.report.findings import HEADINGS, PAPER, Findings, mutants_among
from localregret.report.markup import data_uri, tiles, write_page


def _timings(records: Sequence[list[str]]) -> list[dict[str, Any]]:
    """Seconds by rule and claim, from the files in which each job timed itself."""
    table: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for rule, claim, path in records:
        for row in read_rows(Path(path), "\t") if Path(path).exists() else []:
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
    """Each machine that simulated, with its versions and its number of shards."""
    origins = (read_origin(Path(shard)) for shard in shards)
    texts = Counter(json.dumps([origin["machine"], origin["versions"]], sort_keys=True) for origin in origins)
    return [dict(zip(("machine", "versions"), json.loads(text), strict=True), shards=n) for text, n in texts.items()]


def _command(claim: Findings, config: dict[str, Any], customised: bool) -> str:
    files = [Path(file).name for file in config["claim_files"] if claim.own]
    return rerun_command(claim.name, config, files, "results/config.yaml" if customised else None)


def write_report(folder: Path, names: Sequence[str]) -> None:
    claims = [Findings.load(folder, name) for name in names]
    config_text = (folder / "config.yaml").read_text(encoding="utf-8")
    config, provenance = yaml.safe_load(config_text), json.loads((folder / "provenance.json").read_bytes())
    customised = provenance["customised"]
    with Image.open(folder / "figures" / "wave.png") as wave:
        wave_uri = data_uri(wave)
    write_page(
        folder / "report.html",
        "report.html",
        claims=claims,
        papers=[claim for claim in claims if claim.source == PAPER],
        groups={title: [claim for claim in claims if claim.source == source] for source, title in HEADINGS.items()},
        mutants=mutants_among(claims),
        not_run=provenance["not_run"],
        whole_paper=rerun_command("all", config, config_file="results/config.yaml" if customised else None),
        rerun={(row["claim"], row["check"]): row["comparison"] for row in read_rows(folder / "comparison.csv")},
        commands={claim.name: _command(claim, config, customised) for claim in claims},
        tiles={claim.name: tiles(folder / "figures" / f"{claim.name}.png") for claim in claims},
        headline=tiles(folder / "figures" / "headline.png"),
        wave=wave_uri,
        config=config,
        config_text=config_text,
        provenance=provenance,
        origins=_origins(provenance["shards"]),
        timings=_timings(provenance["timings"]),
        graph=_graph(provenance["edges"]),
    )
