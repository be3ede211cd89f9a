"""The output of `evaluate` and `compare`: a folder for each run, and a copy of the latest one beside them."""

import json
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

from localregret.errors import InputError
from localregret.experiments.machine import machine
from localregret.files import FORMAT_VERSION, digest, file_digest
from localregret.ownership import save_text, saving, take_folder

RECORD = "run.json"


def record_of(learner_files: Sequence[Path], options: Mapping[str, Any]) -> dict[str, Any]:
    """What run.json holds."""
    files = {str(file): file_digest(file) for file in learner_files}
    versions = {name: version(name) for name in ("localregret", "numba", "numpy")}
    return {"format_version": FORMAT_VERSION, "files": files, **options, "versions": versions, "machine": machine()}


@dataclass(frozen=True)
class RunFolders:
    folder: Path
    names: Sequence[str]
    """Of the files that a run writes."""

    def take(self, inputs: Sequence[Path]) -> None:
        """Call this before the work starts."""
        latest = [self.folder / name for name in self.names]
        for file in inputs:
            if any(output.exists() and output.samefile(file) for output in latest):
                raise InputError(f"the output would replace {file}, which is an input; choose another --output")
        take_folder(self.folder, latest)

    def of_run(self, record: Mapping[str, Any], results: str) -> Path:
        """A run shares its folder only with one that has the same options and results."""
        return self.folder / "runs" / digest(record, results)[:8]

    def finish(self, run: Path, record: Mapping[str, Any]) -> None:
        save_text(run / RECORD, json.dumps(record, indent=1))
        for name in self.names:
            with saving(self.folder / name) as scratch:
                shutil.copyfile(run / name, scratch)
