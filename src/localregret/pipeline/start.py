"""Clearing the folder before the first job, so that a run which breaks off shows nothing stale.

Shards always stay. Their names say what they hold, so returning to a seed or a preset reuses them.
"""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from localregret.files import write_text
from localregret.pipeline import paths
from localregret.pipeline.config import Config, read_yaml


def clear_stale_results(config: Config, outdated: Mapping[str, str], rules_to_run: Collection[str]) -> None:
    """`outdated` has, by claim, the first stage that is out of date."""
    stored, stages = _stored_config(), list(paths.OF_A_CLAIM)
    if (stored.get("preset"), stored.get("seed")) != (config.preset, config.seed):
        # The logs tell our files from any that the user keeps beside them.
        outdated = {log.stem: stages[0] for log in Path(paths.RESULTS).glob("logs/aggregate/*.log")} | dict(outdated)
    stale = [(stage, claim) for claim, first in outdated.items() for stage in stages[stages.index(first) :]]
    whole_report = bool(stale) or stored != config.model_dump()
    stale += [(stage, "") for stage in paths.OF_A_RUN if whole_report or stage in rules_to_run]
    records = [paths.PASSED, paths.PROVENANCE] if whole_report else [paths.PASSED]
    for path in [*records, *(path for job in stale for path in paths.outputs(*job))]:
        Path(path).unlink(missing_ok=True)
    write_text(Path(paths.CONFIG), config.as_yaml())


def _stored_config() -> dict[str, Any]:
    return read_yaml(Path(paths.CONFIG)) if Path(paths.CONFIG).exists() else {}
