"""What Snakemake does once, before the first job."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from localregret.files import FORMAT_VERSION, write_text
from localregret.pipeline import paths, provenance
from localregret.pipeline.config import resolve
from localregret.pipeline.settings import Config, read_yaml


def prepare(config: Config, claims: Sequence[str], dag: Any) -> None:
    """Remove what is about to be out of date, so that a run that breaks off shows nothing stale.

    Simulations stay: their names say what they hold, so returning to a seed or preset reuses them.
    """
    stale = [str(path) for job in dag.needrun_jobs() for path in job.output]
    before = read_yaml(Path(paths.CONFIG)) if Path(paths.CONFIG).exists() else {}
    if (before.get("preset"), before.get("seed")) != (config.preset, config.seed):
        # The logs tell our files from any that the user keeps beside them.
        others = {log.stem for log in Path(paths.RESULTS).glob("logs/aggregate/*.log")} - set(claims)
        stale += [pattern.format(claim=name) for name in others for pattern in paths.OF_A_CLAIM]
    for path in stale:
        Path(path).unlink(missing_ok=True)

    jobs = [job for job in dag.jobs if job.output and job.rule.name != "gate"]
    record = {
        "format_version": FORMAT_VERSION,
        "commit": provenance.commit(),
        "customised": config != resolve({key: getattr(config, key) for key in ("preset", "seed", "claim_files")}),
        "machine": provenance.machine(),
        "versions": provenance.versions(),
        "edges": sorted({(need.rule.name, job.rule.name) for job in jobs for need in dag.dependencies[job]}),
        "timings": sorted(
            (job.rule.name, job.wildcards.get("claim", ""), job.benchmark) for job in jobs if job.benchmark
        ),
    }
    write_text(Path(paths.CONFIG), config.as_yaml())
    write_text(Path(paths.PROVENANCE), json.dumps(record, indent=1))
