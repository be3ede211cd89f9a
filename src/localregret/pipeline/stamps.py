"""Whether a stage's output is up to date.

Each stage stamps its output with a fingerprint of all that it was made from. Snakemake's own records would not do:
a flag can switch them off, --touch can overwrite them, and a copy of results/ does not carry them.
"""

import json
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from localregret.errors import InputError
from localregret.evidence.attack import Attacks
from localregret.evidence.check import judge
from localregret.files import PACKAGE, PROJECT, digest, file_digest, write_text
from localregret.fingerprint.code import code_run_by, source_digest
from localregret.fingerprint.reads import unchanged
from localregret.fingerprint.values import CHANGE_NO_NUMBER, Dependencies
from localregret.paper import methods
from localregret.pipeline import paths, provenance
from localregret.pipeline.plan import PlannedClaim
from localregret.report import docs

_TEMPLATES = PACKAGE / "report" / "templates"
_OF_A_NOTEBOOK = ("base.html", "site.html", "parts.html", "notebook.html", "style.css", "site.js")


def run_and_stamp(
    work: Callable[[], dict[str, str] | list[Path] | None], stage: str, claim: str, fingerprint: str
) -> None:
    """The stamp has a hash of every file that the stage wrote, so one that is damaged or edited is made again."""
    files = work()
    reads = files if isinstance(files, dict) else {}
    if stage == "report":  # the run writes these two before any job, whenever the report is due
        reads = _digests([paths.CONFIG, paths.PROVENANCE])
    *outputs, stamp = paths.outputs(stage, claim)
    wrote = _digests([*outputs, *(files if isinstance(files, list) else [])])
    write_text(Path(stamp), json.dumps({"fingerprint": fingerprint, "reads": reads, "wrote": wrote}))


def _digests(files: Sequence[str | Path]) -> dict[str, str]:
    return {str(file): file_digest(Path(file)) for file in files}


def _stamp_at(path: str) -> dict[str, Any]:
    try:
        return dict(json.loads(Path(path).read_bytes()))
    except (FileNotFoundError, ValueError):
        return {}


def is_stamped(path: str, fingerprint: str) -> bool:
    stamp = _stamp_at(path)
    return stamp.get("fingerprint") == fingerprint and unchanged(stamp["reads"] | stamp.get("wrote", {}))


def files_of(stage: str, claim: str = "") -> list[str]:
    """All that the stage made when it last ran."""
    wrote = _stamp_at(paths.stamp(stage, claim)).get("wrote", {})
    # A results folder may come from someone else, and these files are about to be deleted.
    return [
        *(file for file in wrote if Path(file).resolve().is_relative_to(Path(paths.RESULTS).resolve())),
        *paths.outputs(stage, claim),
    ]


def shards_to_make(planned: PlannedClaim) -> list[str]:
    """Those that are missing, or that read a file of the user's which has changed since."""
    return [
        shard
        for sweep in planned.simulated
        for shard in planned.shards(sweep)
        if not Path(shard).exists() or (planned.dependencies(sweep).runs_builder_code and not _reads_unchanged(shard))
    ]


def _reads_unchanged(shard: str) -> bool:
    from localregret.experiments.store import read_origin  # slow to import, and most plans do not need it

    try:
        return unchanged(read_origin(Path(shard))["reads"])
    except InputError:  # it is damaged, and must be made again
        return False


def first_outdated_stage(planned: PlannedClaim) -> str | None:
    if shards_to_make(planned):
        return "aggregate"
    stages = paths.OF_A_CLAIM
    return next((s for s in stages if not is_stamped(paths.stamp(s, planned.name), of_claim(s, planned))), None)


@cache
def of_claim(stage: str, planned: PlannedClaim) -> str:
    """The fingerprint of a stage for one claim. It includes that of the stage before."""
    config = planned.config
    cells = [(labels, cell) for sweep in planned.sweeps for labels, cell in sweep.cells.values()]
    if stage == "aggregate":
        columns = [(labels, cell.arm, cell.member, cell.references) for labels, cell in cells]
        code = _code("localregret.evidence.aggregate", "localregret.experiments.store")
        return digest(planned.all_shards, columns, code, source_digest(PACKAGE / "pipeline" / "stages.py"))
    if stage == "check":
        parts = config.tolerances, planned.recorded_failures, config.scales(planned.name)
        settings = config.preset, [sorted(part.items()) for part in parts]
        return digest(of_claim("aggregate", planned), settings, planned.is_users, check_dependencies(planned).digest)
    looks = [methods.LOOKS.get(name) for name in sorted({str(c.settings["learner"]) for _, c in cells})]
    files = [planned.notebook, *(_TEMPLATES / name for name in _OF_A_NOTEBOOK)]
    code = _code("localregret.report.execute", "localregret.report.notebook")
    terms = [docs.definitions(page) for page in (*docs.DEFINING_PAGES, *docs.NAMING_PAGES)]
    return digest(of_claim("check", planned), looks, code, terms, [file_digest(file) for file in files])


def check_dependencies(planned: PlannedClaim) -> Dependencies:
    """The claim's text, checks and panels, and the code that judges them."""
    parts = {name: part for name, part in vars(planned.claim).items() if name not in ("sweeps", "sweeps_at", "grids")}
    run_by = [judge.__module__, type(planned.claim).__module__, *[Attacks.__module__] * bool(planned.attacks.checks)]
    return Dependencies.of(parts, planned.module.__name__, run_by=run_by)


def of_run(stage: str, claims: Sequence[PlannedClaim]) -> str:
    """The fingerprint of a stage that runs once, over these claims."""
    if stage == "draw_losses":
        return digest(
            _code("localregret.report.pictures"), [methods.LOOKS[method.name] for method in methods.TUNED_METHODS]
        )
    findings = [of_claim("check", planned) for planned in claims]
    if stage == "verdicts":
        return digest(findings, _code("localregret.report.verdicts"), file_digest(PROJECT / "reference/verdicts.csv"))
    if stage == "overview":
        return digest(findings, _code("localregret.report.overview"), methods.LOOKS)
    earlier = [of_run(stage, claims) for stage in ("verdicts", "overview", "draw_losses")]
    earlier += [of_claim("notebook", planned) for planned in claims]
    files = [*sorted(_TEMPLATES.iterdir()), *docs.FILES.values(), PROJECT / "reference/run.json"]
    code = _code("localregret.report.site"), [file_digest(file) for file in files]
    return digest(earlier, code, claims[0].config.as_yaml(), provenance.commit(), provenance.versions())


@cache
def _code(*modules: str) -> str:
    """Figures take only colours from the list of methods. Those count by value, so a new method redraws nothing."""
    return code_run_by(modules, apart_from=[methods.__name__, *CHANGE_NO_NUMBER]).digest
