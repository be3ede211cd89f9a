"""What each rule does.

A stage returns the hashes of the files that a user's code read in it, or the files that it wrote besides its outputs.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from localregret.errors import InputError
from localregret.evidence.tolerances import Tolerances
from localregret.experiments.machine import machine
from localregret.experiments.sweep import Sweep
from localregret.files import FORMAT_VERSION, write_text
from localregret.fingerprint.code import data_files_named_in
from localregret.fingerprint.reads import Reads
from localregret.fingerprint.values import Dependencies
from localregret.pipeline import paths
from localregret.pipeline.plan import PlannedClaim
from localregret.pipeline.stamps import check_dependencies

if TYPE_CHECKING:
    from pandas import DataFrame

    from localregret.evidence.aggregate import Results

# Snakemake's process imports this module only to name its functions, so each imports what it needs when it runs.

_PROSE = ("name", "title", "summary", "rate", "statement", "instance", "correction", "limits", "caveat", "finding")


@contextmanager
def _watched(planned: PlannedClaim, find_dependencies: Callable[[], Dependencies]) -> Iterator[dict[str, str]]:
    """Yield a dict that ends up with the files that the claim's code read, besides its sources."""
    reads, inputs = Reads(), dict[str, str]()
    with reads.watching(), planned.report_errors():
        dependencies = find_dependencies()  # this loads the claim, which may read files too
        sources = dependencies.code.files.values()
        reads.suspect(file for source in sources for file in data_files_named_in(source))
        yield inputs
    if dependencies.runs_builder_code:
        inputs |= reads.inputs(apart_from=set(map(str, sources)))


def simulate(planned: PlannedClaim, sweep: str, shard: str) -> None:
    from localregret.experiments.store import as_frame, write_frame

    with _watched(planned, lambda: planned.dependencies(sweep)) as reads:
        shards = planned.shards(sweep)
        if shard not in shards:
            raise InputError("the code or the claim changed while the pipeline ran; run the same command again")
        runs = planned.sweep(sweep).simulate(planned.config.seed, shards.index(shard), len(shards))
    origin = {"machine": machine(), "versions": planned.dependencies(sweep).code.versions, "reads": reads}
    # Our own claims pin learners to their first point on purpose.
    write_frame(
        Path(shard), as_frame(runs).drop(columns=[] if planned.is_users else "warning", errors="ignore"), origin
    )


def _results(planned: PlannedClaim, sweeps: Sequence[Sweep]) -> "Results":
    import pandas as pd

    from localregret.evidence.aggregate import Results
    from localregret.experiments.store import read_frame

    shards = [[read_frame(Path(shard)) for shard in planned.shards(sweep.name)] for sweep in sweeps]
    with planned.report_errors():
        return Results.of(sweeps, [pd.concat(frames, ignore_index=True) for frames in shards])


def aggregate(planned: PlannedClaim) -> None:
    from localregret.experiments.store import write_csv, write_frame

    results = _results(planned, planned.sweeps)
    write_frame(Path(paths.SEEDS.format(claim=planned.name)), results.runs)
    write_frame(Path(paths.CELLS.format(claim=planned.name)), results.cells)
    write_csv(Path(paths.CELLS_CSV.format(claim=planned.name)), results.cells.assign(format_version=FORMAT_VERSION))


def check(planned: PlannedClaim) -> dict[str, str]:
    from localregret.experiments.store import read_frame

    config, tolerances = planned.config, Tolerances(**planned.config.tolerances)
    with _watched(planned, lambda: check_dependencies(planned)) as reads:
        attacks = planned.attacks
        attacked = _results(planned, [attacks.sweep]).cells if attacks.sweep else None
        claim = replace(planned.claim, checks=[attacks.widened(check, attacked) for check in planned.claim.checks])
        cells = read_frame(Path(paths.CELLS.format(claim=claim.name)))
        found = claim.findings(cells, tolerances, planned.recorded_failures)
        warnings = [*found.get("warnings", []), *_warnings(cells)]
        found |= {"attacks": attacks.findings(cells, attacked, tolerances), "warnings": warnings}
    findings = {
        "format_version": FORMAT_VERSION,
        **{key: getattr(claim, key) for key in _PROSE},
        "notebook": claim.notebook,
        "sections": list(claim.sections),
        "tuning": config.scales(claim.name),
        "own": planned.is_users,
        "preset": config.preset,
        "seed": config.seed,
        **found,
    }
    write_text(Path(paths.FINDINGS.format(claim=claim.name)), json.dumps(findings, indent=1))
    return reads


def _warnings(cells: "DataFrame") -> list[str]:
    groups = cells.dropna(subset="warning").groupby("warning", sort=False) if "warning" in cells else ()
    return [
        f"In {rows['cell'].nunique()} cell(s), such as {rows['sweep'].iloc[0]}: {rows['cell'].iloc[0]}, {doubt}."
        for doubt, rows in groups
    ]


def notebook(planned: PlannedClaim) -> list[Path]:
    from localregret.report.execute import execute

    return execute(planned.notebook, planned.name, Path(paths.NOTEBOOK.format(claim=planned.name)))


def verdicts(claims: Sequence[str]) -> None:
    from localregret.report.verdicts import write_verdicts

    write_verdicts(Path(paths.RESULTS), claims)


def overview(claims: Sequence[str]) -> list[Path]:
    from localregret.report.overview import write_overview

    return write_overview(Path(paths.RESULTS), claims)


def draw_losses(claims: Sequence[str]) -> list[Path]:
    from localregret.report.pictures import write_pictures

    return write_pictures(Path(paths.RESULTS))


def report(claims: Sequence[str]) -> list[Path]:
    from localregret.report.site import write_report

    return write_report(Path(paths.RESULTS), claims)
