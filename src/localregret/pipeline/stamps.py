"""Whether a job's output is up to date, and how Snakemake learns that it is not.

Every job ends by writing a stamp, which holds the job's fingerprints and a hash of each file that it wrote.
Snakemake's own records would not do: a flag can switch them off, and a copy of results/ does not carry them.

Snakemake compares the dates of files, so each fingerprint is given to it as a small input file, which is touched if
the fingerprint differs from the stamp's. A file merely named by the hash would not do: Snakemake ignores a missing
input when the target is a file that exists.
"""

import json
import os
import time
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from localregret.files import file_digest, write_text
from localregret.pipeline import fingerprints, paths
from localregret.pipeline.plan import PlannedClaim

# Reasons to run a job although its fingerprints are unchanged. A dry run prints them.
OUTPUT_CHANGED = "output_was_edited_or_lost"
INPUTS_UNDECLARED = "inputs_are_not_declared"
DID_NOT_PASS = "last_verdict_did_not_pass"


def run_and_stamp(work: Callable[[], list[Path] | None], outputs: Sequence[str], made_from: Mapping[str, str]) -> None:
    """The last of `outputs` is the stamp. `work` returns the files that it wrote besides the other outputs."""
    *files, stamp = outputs
    files += [str(file) for file in work() or []]
    wrote = {file: file_digest(Path(file)) for file in files}
    write_text(Path(stamp), json.dumps({"made_from": made_from, "wrote": wrote}))


def _read_stamp(stamp: str, section: str) -> dict[str, Any]:
    """One section of a stamp. It is empty if the stamp is missing or damaged."""
    try:
        return dict(json.loads(Path(stamp).read_bytes())[section])
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        return {}


def files_of(stage: str, claim: str = "") -> list[str]:
    """Every file that the stage wrote when it last ran, apart from its stamp."""
    *outputs, stamp = paths.outputs(stage, claim)
    # The caller removes these files, and the stamp may come from someone else. So no path may leave results/.
    wrote = [file for file in _read_stamp(stamp, "wrote") if file.startswith("results/") and ".." not in file]
    return [*wrote, *outputs]


def changes_since(stamp: str, made_from: Mapping[str, str]) -> list[str]:
    """The names of the fingerprints that differ from the stamp's, or else OUTPUT_CHANGED, or else nothing."""
    recorded = _read_stamp(stamp, "made_from")
    if changed := [name for name in made_from if recorded.get(name) != made_from[name]]:
        return changed
    wrote = _read_stamp(stamp, "wrote")
    is_intact = wrote and all(file_digest(Path(file)) == content for file, content in wrote.items())
    return [] if is_intact else [OUTPUT_CHANGED]


def outdated_shards(planned: PlannedClaim, has_just_run: bool = False) -> dict[str, list[str]]:
    """The shards that must be simulated, each with its reasons.

    What a user's code made from undeclared inputs is current only in the run that made it, hence `has_just_run`.
    """
    outdated = {}
    for sweep in planned.simulated:
        can_reuse = has_just_run or planned.can_reuse(planned.dependencies(sweep))
        for shard in planned.shards(sweep):
            reasons = changes_since(paths.shard_stamp(shard), fingerprints.of_shard(shard))
            if reasons or not can_reuse:
                outdated[shard] = reasons or [INPUTS_UNDECLARED]
    return outdated


def reasons_to_run(stage: str, planned: PlannedClaim, has_just_run: bool = False) -> list[str]:
    """Why one stage of a claim must run again, whatever the state of the stages before it."""
    if reasons := changes_since(paths.stamp(stage, planned.name), fingerprints.of_claim(stage, planned)):
        return reasons
    return [] if has_just_run or planned.can_reuse_stage(stage) else [INPUTS_UNDECLARED]


def first_outdated_stage(planned: PlannedClaim, has_just_run: bool = False) -> str | None:
    """The first of a claim's stages that must run again. A stage's output stays current if the shards are deleted."""
    return next((stage for stage in paths.CLAIM_STAGES if reasons_to_run(stage, planned, has_just_run)), None)


def write_input_files(outputs: Sequence[str], made_from: Mapping[str, str], reasons: Collection[str]) -> dict[str, str]:
    """Write an input file for each of a job's fingerprints and reasons to run, and return their paths by name.

    The files for `reasons` are newer than the job's `outputs`, the last of which is its stamp.
    """
    job = Path(outputs[-1]).relative_to("results/.stamps").with_suffix("")
    folder = paths.DEPENDENCIES / job
    folder.mkdir(parents=True, exist_ok=True)
    files = {name: folder / name for name in [*made_from, *reasons]}
    for name, file in files.items():
        if name in reasons:
            # The text must be new too, because Snakemake ignores a new date on a file whose checksum it has seen.
            file.write_text(f"Found to need a run at {time.time()}\n")
            _make_newer_than(file, outputs)
        elif not file.exists():
            file.touch()
    return {name: str(file) for name, file in files.items()}


def _make_newer_than(file: Path, outputs: Sequence[str]) -> None:
    """An output can be dated in the future, as when it was unzipped in another time zone."""
    newest = max((Path(output).stat().st_mtime for output in outputs if Path(output).exists()), default=0)
    if newest >= file.stat().st_mtime:
        os.utime(file, (newest + 1, newest + 1))
