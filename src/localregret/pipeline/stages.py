"""What each rule does. Every function here runs in a job's own process.

A stage that writes files besides its rule's outputs returns their paths.
"""

import json
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from localregret.coq import outcome, sources
from localregret.errors import InputError
from localregret.evidence.check import Tolerances
from localregret.experiments.machine import machine
from localregret.experiments.sweep import Sweep
from localregret.files import FORMAT_VERSION
from localregret.ownership import save_text
from localregret.paper import formal
from localregret.pipeline import paths, provenance
from localregret.pipeline.config import Config
from localregret.pipeline.live_cell import live_parameters
from localregret.pipeline.plan import PlannedClaim

if TYPE_CHECKING:
    from pandas import DataFrame

    from localregret.evidence.aggregate import Results

# Snakemake's process imports this module only to name its functions, so slow imports stand inside the functions.

_TEXTS = ("name", "title", "summary", "rate", "statement", "instance", "correction", "limits", "caveat", "finding")
_CHANGED_MEANWHILE = (
    "the code, the claim or one of its inputs changed while the pipeline ran; run the same command again"
)


@contextmanager
def _running_claims_code(planned: PlannedClaim) -> Iterator[None]:
    """Refuse the result if a declared input changed meanwhile, since it would be stored under the wrong hash."""
    inputs = planned.inputs_at_start
    with planned.report_errors():
        yield
    if planned.hash_inputs() != inputs:
        raise InputError(_CHANGED_MEANWHILE)


def simulate(planned: PlannedClaim, sweep: str, shard: str) -> list[Path]:
    from localregret.experiments.store import as_frame, write_frame

    with _running_claims_code(planned):
        shards = planned.shards(sweep)
        if shard not in shards:
            raise InputError(_CHANGED_MEANWHILE)
        runs = planned.sweep(sweep).simulate(planned.config.seed, shards.index(shard), len(shards))
    origin = {"machine": machine(), "versions": planned.dependencies(sweep).code.versions}
    table = as_frame(runs)
    if not planned.is_users:
        # Built-in claims hold some learners at their first point on purpose, so a warning about that would mislead.
        table = table.drop(columns="warning", errors="ignore")
    write_frame(Path(shard), table, origin)
    return [Path(shard)]


def _read_results(planned: PlannedClaim, sweeps: Sequence[Sweep]) -> "Results":
    import pandas as pd

    from localregret.evidence.aggregate import Results
    from localregret.experiments.store import read_frame

    shards = [[read_frame(Path(shard)) for shard in planned.shards(sweep.name)] for sweep in sweeps]
    with planned.report_errors():
        return Results.of(sweeps, [pd.concat(frames, ignore_index=True) for frames in shards])


def aggregate(planned: PlannedClaim) -> None:
    from localregret.experiments.store import write_csv, write_frame

    results = _read_results(planned, planned.sweeps)
    write_frame(Path(paths.SEEDS.format(claim=planned.name)), results.runs)
    write_frame(Path(paths.CELLS.format(claim=planned.name)), results.cells)
    write_csv(Path(paths.CELLS_CSV.format(claim=planned.name)), results.cells.assign(format_version=FORMAT_VERSION))


def check(planned: PlannedClaim) -> None:
    from localregret.experiments.store import read_frame

    config, tolerances = planned.config, Tolerances(**planned.config.tolerances)
    with _running_claims_code(planned):
        attacks = planned.attacks
        attacked = _read_results(planned, [attacks.sweep]).cells if attacks.sweep else None
        checks = [attacks.with_hard_losses(check, attacked) for check in planned.claim.checks]
        claim = replace(planned.claim, checks=checks)
        cells = read_frame(Path(paths.CELLS.format(claim=claim.name)))
        found = claim.findings(cells, tolerances, planned.recorded_failures)
        warnings = [*found.get("warnings", []), *_warnings(cells)]
        found |= {"attacks": attacks.findings(cells, attacked, tolerances), "warnings": warnings}
    findings = {
        "format_version": FORMAT_VERSION,
        **{key: getattr(claim, key) for key in _TEXTS},
        "notebook": claim.notebook,
        "sections": [] if config.project else list(claim.sections),
        "project": config.project_texts,
        "tuning": config.tuning_factors(claim.name),
        "own": planned.is_users,
        "preset": config.preset,
        "seed": config.seed,
        "allows_inconclusive": planned.allows_inconclusive,
        "must_match_reference": planned.must_match_reference,
        **found,
    }
    save_text(Path(paths.FINDINGS.format(claim=claim.name)), json.dumps(findings, indent=1))


def _warnings(cells: "DataFrame") -> list[str]:
    """One sentence for each distinct warning that the runs gave."""
    if "warning" not in cells:
        return []
    return [
        f"In {rows['cell'].nunique()} setting(s), such as {rows['sweep'].iloc[0]}: {rows['cell'].iloc[0]}, {warning}."
        for warning, rows in cells.dropna(subset="warning").groupby("warning", sort=False)
    ]


def notebook(planned: PlannedClaim) -> list[Path]:
    from localregret.report.execute import execute

    output = Path(paths.NOTEBOOK.format(claim=planned.name))
    return execute(planned.notebook, planned.name, output, live_parameters(planned))


def coq(version: str, runs_coq: bool, sources_at_start: str, cores: int) -> None:
    """A broken proof does not fail this job, since the table and the report must show it. It sets the exit status."""
    import pandas as pd

    from localregret.experiments.store import write_csv

    rows = formal.rows()
    found = outcome.Outcome(version, {name: outcome.NOT_RUN for _, name in rows})
    shutil.rmtree(paths.COMPILED_PROOFS, ignore_errors=True)
    if runs_coq:
        # A new folder, because a killed run's coqc may still be writing to its own.
        build = Path(tempfile.mkdtemp())
        found = outcome.check(list(found.statuses), sources.FOLDER, build, version, cores)
        if sources.sources_digest() != sources_at_start:
            raise InputError("a Coq file changed while the pipeline ran; run the same command again")
        shutil.move(build, paths.COMPILED_PROOFS)  # for coqchk
    print(*found.errors, found.summary, sep="\n")
    save_text(Path(paths.PROOFS), found.as_json())
    table = [(claim, name, found.statuses[name]) for claim, name in rows]
    write_csv(Path(paths.PROOFS_CSV), pd.DataFrame(table, columns=["claim", "theorem", "status"]))


def verdicts(claims: Sequence[str]) -> None:
    from localregret.report.verdicts import write_verdicts

    write_verdicts(Path(paths.RESULTS), claims)


def overview(claims: Sequence[str]) -> list[Path]:
    from localregret.report.overview import write_overview

    return write_overview(Path(paths.RESULTS), claims)


def draw_losses(claims: Sequence[str]) -> list[Path]:
    from localregret.report.pictures import write_pictures

    return write_pictures(Path(paths.RESULTS))


def article(claims: Sequence[str], config: Config) -> None:
    from localregret.article.write import write_article

    origin = {"commit": provenance.commit(), "preset": config.preset, "seed": config.seed}
    write_article(Path(paths.RESULTS), claims, origin | {"customised": config != config.without_changes()})


def report(claims: Sequence[str]) -> list[Path]:
    from localregret.report.site import write_report

    # The run stores the config before its first job. Listing it here gets it restored if it is edited or lost.
    return [*write_report(Path(paths.RESULTS), claims), Path(paths.CONFIG)]
