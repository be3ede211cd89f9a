"""What each stage depends on besides files in results/, as named hashes.

A dry run prints the names of the hashes that changed as its reason for a job. Each stage has a hash of the previous
stage's fingerprints, so a change early in the pipeline is also seen by the later stages.
"""

from collections.abc import Sequence
from functools import cache

from localregret.coq.sources import sources_digest
from localregret.files import PACKAGE, PROJECT, digest, file_digest
from localregret.fingerprint.code import code_run_by, source_digest
from localregret.fingerprint.values import NO_EFFECT_ON_RESULTS
from localregret.paper import formal, methods
from localregret.pipeline import provenance
from localregret.pipeline.live_cell import live_parameters
from localregret.pipeline.plan import PlannedClaim
from localregret.report import docs
from localregret.report.commands import is_clone
from localregret.report.opening import paper_url

Fingerprints = dict[str, str]


def of_shard(shard: str) -> Fingerprints:
    """A shard's name already holds the hash of its games, their code and the seed."""
    return {"games": digest(shard)}


def of_claim(stage: str, planned: PlannedClaim) -> Fingerprints:
    """For one of the stages that run for each claim."""
    return {"aggregate": _aggregate, "check": _check, "notebook": _notebook}[stage](planned)


def of_report(stage: str, claims: Sequence[PlannedClaim]) -> Fingerprints:
    """For one of the stages that run once, over these claims."""
    stages = {
        "verdicts": _verdicts,
        "overview": _overview,
        "draw_losses": _draw_losses,
        "article": _article,
        "report": _report,
    }
    return stages[stage](claims)


@cache
def of_proofs(version: str, runs_coq: bool) -> Fingerprints:
    """For the stage `coq`. It writes its table even if Coq does not run, so that no earlier status survives."""
    return {
        "sources": sources_digest(),
        "coq": digest(version, runs_coq),
        "statements": digest(formal.rows()),
        "code": _code("localregret.coq.outcome"),
    }


@cache
def _aggregate(planned: PlannedClaim) -> Fingerprints:
    cells = [labelled_cell for sweep in planned.sweeps for labelled_cell in sweep.cells.values()]
    return {
        "shards": digest(planned.all_shards),
        "references": digest([(labels, cell.arm, cell.member, cell.references) for labels, cell in cells]),
        "code": digest(
            _code("localregret.evidence.aggregate", "localregret.experiments.store"),
            source_digest(PACKAGE / "pipeline" / "stages.py"),
        ),
    }


@cache
def _check(planned: PlannedClaim) -> Fingerprints:
    config = planned.config
    return {
        "cells": digest(_aggregate(planned)),
        "claim": planned.digest_of(planned.check_dependencies),
        "tolerances": digest(sorted(config.tolerances.items())),
        "settings": digest(
            config.preset,
            config.project_texts,
            config.tuning_factors(planned.name),
            sorted(planned.recorded_failures.items()),
            planned.is_users,
            planned.allows_inconclusive,
            planned.must_match_reference,
        ),
    }


@cache
def _notebook(planned: PlannedClaim) -> Fingerprints:
    learners = {str(cell.settings["learner"]) for sweep in planned.sweeps for _, cell in sweep.cells.values()}
    return {
        "findings": digest(_check(planned)),
        "notebook": digest(file_digest(planned.notebook), live_parameters(planned)),
        "code": digest(_code("localregret.report.execute", "localregret.report.notebook"), _templates()),
        "colours": digest([methods.PENS.get(name) for name in sorted(learners)]),
        "linked_terms": _linked_terms(),
    }


def _verdicts(claims: Sequence[PlannedClaim]) -> Fingerprints:
    return {
        "findings": digest([_check(planned) for planned in claims]),
        "code": digest(_code("localregret.report.verdicts"), is_clone(), paper_url()),
        "reference_run": digest([file_digest(PROJECT / "reference" / name) for name in ("verdicts.csv", "proofs.csv")]),
    }


def _overview(claims: Sequence[PlannedClaim]) -> Fingerprints:
    return {
        "findings": digest([_check(planned) for planned in claims]),
        "code": _code("localregret.report.overview"),
        "colours": digest(methods.PENS),
    }


def _draw_losses(claims: Sequence[PlannedClaim]) -> Fingerprints:
    return {
        "code": _code("localregret.report.pictures"),
        "colours": digest([methods.PENS[method.name] for method in methods.TUNED_METHODS]),
    }


def _article(claims: Sequence[PlannedClaim]) -> Fingerprints:
    return {
        "findings": digest([_check(planned) for planned in claims]),
        "text": docs.article_digest(),
        "reference_run": file_digest(PROJECT / "reference/proofs.csv"),
        "code": _code("localregret.article.write"),
        "colours": digest(methods.PENS),
        "settings": digest(claims[0].config.model_dump()),
        "commit": digest(provenance.commit()),
    }


def _report(claims: Sequence[PlannedClaim]) -> Fingerprints:
    notebooks = [_notebook(planned) for planned in claims]
    return {
        "results": digest(notebooks, _verdicts(claims), _overview(claims), _draw_losses(claims), _article(claims)),
        "code": digest(_code("localregret.report.site"), _templates()),
        "docs": digest([file_digest(page) for page in docs.FILES.values()]),
        "reference_run": file_digest(PROJECT / "reference/run.json"),
        "settings": digest(claims[0].config.model_dump()),
        "versions": digest(provenance.commit(), provenance.versions()),
    }


@cache
def _code(*modules: str) -> str:
    """methods.py is left out, so that adding a method reruns no notebook. Figures take only their colours from it."""
    return code_run_by(modules, apart_from=[methods.__name__, *NO_EFFECT_ON_RESULTS]).digest


@cache
def _templates() -> str:
    """The pages show other commands in a clone than in an installed package."""
    return digest([file_digest(file) for file in sorted((PACKAGE / "report" / "templates").iterdir())], is_clone())


@cache
def _linked_terms() -> str:
    """The terms that the docs define. A notebook's page links each of them to its definition."""
    return digest([docs.definitions(page) for page in (*docs.DEFINING_PAGES, *docs.NAMING_PAGES)])
