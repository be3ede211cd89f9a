"""The stages that turn a claim's plan into findings: simulate, aggregate and check."""

import json
from dataclasses import asdict
from pathlib import Path

from localregret.errors import InputError
from localregret.files import FORMAT_VERSION, write_text
from localregret.pipeline import paths
from localregret.pipeline.plan import PlannedClaim, plan_one
from localregret.pipeline.settings import Config, read_yaml
from localregret.simulation.store import read_frame, write_frame, write_rows

_PROSE = ("name", "title", "summary", "rate", "statement", "instance", "correction", "limits", "caveat", "notebook")


def _planned(claim: str) -> PlannedClaim:
    return plan_one(Config(**read_yaml(Path(paths.CONFIG))), claim)


def simulate(claim: str, sweep: str, output: str) -> None:
    planned = _planned(claim)
    shards = planned.runs(sweep)
    if output not in shards:
        raise InputError("the code or the claim changed while the pipeline ran; run the same command again")
    with planned.blaming():
        runs = planned.sweep(sweep).simulate(planned.config.seed, shards.index(output), len(shards))
        write_rows(Path(output), [row for rows in runs for row in rows])


def aggregate(claim: str) -> None:
    # Imported here because pandas would double the start-up time of every simulation.
    import pandas as pd

    from localregret.evidence import aggregate
    from localregret.report.tables import write_csv

    planned, seeds, cells = _planned(claim), [], []
    for name in planned.claim.sweeps:
        runs = pd.concat([read_frame(Path(path)) for path in planned.runs(name)], ignore_index=True)
        cells.append(aggregate.aggregate(planned.sweep(name), runs))
        seeds.append(runs.sort_values(["cell", "replicate"], kind="stable").assign(sweep=name))
    table = pd.concat(cells, ignore_index=True)
    write_frame(Path(paths.SEEDS.format(claim=claim)), pd.concat(seeds, ignore_index=True))
    write_frame(Path(paths.CELLS.format(claim=claim)), table)
    write_csv(Path(paths.CELLS_CSV.format(claim=claim)), table.assign(format_version=FORMAT_VERSION))


def check(claim: str) -> None:
    from localregret.evidence.check import judge
    from localregret.evidence.tolerances import Tolerances

    planned, table = _planned(claim), read_frame(Path(paths.CELLS.format(claim=claim)))
    config, tolerances = planned.config, Tolerances(**planned.config.tolerances)
    with planned.blaming():
        verdicts = [judge(claim, c, table, tolerances, planned.reasons.get(c.name, "")) for c in planned.claim.checks]
        panels = [panel.resolve(table) for panel in planned.claim.panels]
    findings = {
        "format_version": FORMAT_VERSION,
        **{key: getattr(planned.claim, key) for key in _PROSE},
        "own": planned.file is not None,
        "preset": config.preset,
        "seed": config.seed,
        "status": planned.claim.status_given(verdicts),
        "verdicts": [asdict(verdict) for verdict in verdicts],
        "panels": panels,
    }
    write_text(Path(paths.FINDINGS.format(claim=claim)), json.dumps(findings, indent=1))
