"""The HTML report."""

import json
import shlex
from collections import defaultdict
from collections.abc import Sequence
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import yaml
from PIL import Image

from localregret.files import read_rows
from localregret.report.findings import Findings
from localregret.report.markup import data_uri, tiles, write_page


def _timings(records: Sequence[list[str]]) -> list[dict[str, Any]]:
    """Seconds by rule and claim, from the files in which Snakemake timed each job."""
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


def _command(name: str, config: dict[str, Any], own: bool, customised: bool) -> str:
    words = ["localregret", "reproduce", name]
    if customised:
        return shlex.join([*words, "--configfile", "results/config.yaml"])
    words += [word for file in config["claim_files"] if own for word in ("--claim", Path(file).name)]
    words += ["--preset", config["preset"]] if config["preset"] != "full" else []
    return shlex.join(words + (["--config", f"seed={config['seed']}"] if config["seed"] else []))


def write_report(results: str, *names: str) -> None:
    folder, claims = Path(results), [Findings.load(results, name) for name in names]
    config_text = (folder / "config.yaml").read_text(encoding="utf-8")
    config, provenance = yaml.safe_load(config_text), json.loads((folder / "provenance.json").read_bytes())
    with Image.open(folder / "figures" / "wave.png") as wave:
        wave_uri = data_uri(wave)
    write_page(
        folder / "report.html",
        "report.html",
        claims=claims,
        verdicts=[verdict for claim in claims for verdict in claim.verdicts],
        not_run=[name for name in config["claims"] if name not in names],
        rerun={(row["claim"], row["check"]): row["comparison"] for row in read_rows(folder / "comparison.csv")},
        commands={claim.name: _command(claim.name, config, claim.own, provenance["customised"]) for claim in claims},
        tiles={claim.name: tiles(folder / "figures" / f"{claim.name}.png") for claim in claims},
        headline=tiles(folder / "figures" / "headline.png"),
        wave=wave_uri,
        config=config,
        config_text=config_text,
        provenance=provenance,
        timings=_timings(provenance["timings"]),
        graph=_graph(provenance["edges"]),
    )
