"""Clearing the folder before the first job, so that a run which breaks off shows nothing stale.

Shards always stay. Their names say what they hold, so returning to a seed or a preset reuses them.
"""

from collections.abc import Mapping
from pathlib import Path

from localregret.files import UNFINISHED, write_text
from localregret.pipeline import paths, stamps
from localregret.pipeline.config import Config, stored_config


def clear_stale_results(config: Config, first_outdated: Mapping[str, str | None], will_run: Mapping[str, bool]) -> None:
    """Snakemake has made its plan already, so nothing may go that it counts on.

    `first_outdated` has, for each claim in that plan, the first stage that must run again.
    `will_run` says, for each rule in it, whether any of its jobs will run.
    """
    stored, stages = stored_config(), list(paths.OF_A_CLAIM)
    if (stored.get("preset"), stored.get("seed")) != (config.preset, config.seed):
        # The logs tell our files from any that the user keeps beside them.
        others = {log.stem: stages[0] for log in Path(paths.RESULTS).glob("logs/aggregate/*.log")}
        first_outdated = {**others, **first_outdated}
    stale = [(s, claim) for claim, first in first_outdated.items() if first for s in stages[stages.index(first) :]]
    anything_changed = bool(stale) or stored != config.model_dump()
    stale += [(stage, "") for stage in paths.OF_A_RUN if will_run.get(stage, anything_changed)]
    files = [path for job in stale for path in stamps.files_of(*job)]
    for path in [*files, paths.PROVENANCE, paths.PASSED] if paths.REPORT in files else files:
        Path(path).unlink(missing_ok=True)
    write_text(Path(paths.CONFIG), config.as_yaml())


def clear_unfinished_files() -> None:
    """Those that a killed job was writing. Other commands may be at work elsewhere in results/."""
    for folder in ("", "data/**/", "figures/**/", "tables/", "notebooks/", "report/**/", "logs/**/", ".stamps/**/"):
        for file in Path(paths.RESULTS).glob(f"{folder}{UNFINISHED}*"):
            file.unlink(missing_ok=True)
