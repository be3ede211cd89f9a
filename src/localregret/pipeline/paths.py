"""The stages of the workflow and the files that they write. Paths are relative to the working folder.

Names in braces are Snakemake's wildcards.
"""

from pathlib import PurePath
from typing import NamedTuple

RESULTS = "results"
CONFIG = "results/config.yaml"
PROVENANCE = "results/provenance.json"
SHARD = "results/data/runs/{claim}/{sweep}-{fingerprint}-{shard}of{shards}.parquet"
SHARD_STAMP = "results/.stamps/simulate/{claim}/{sweep}-{fingerprint}-{shard}of{shards}.json"
SHARD_LOG = "results/logs/simulate/{claim}/{sweep}-{fingerprint}-{shard}of{shards}.log"
SEEDS = "results/data/{claim}.seeds.parquet"
CELLS = "results/data/{claim}.parquet"
CELLS_CSV = "results/data/{claim}.csv"
FINDINGS = "results/data/{claim}.json"
NOTEBOOK = "results/notebooks/{claim}.ipynb"
NOTEBOOK_HTML = "results/notebooks/{claim}.html"
FIGURE_PNG = "results/figures/{claim}.png"
FIGURE_PDF = "results/figures/{claim}.pdf"
POINTS = "results/figures/{claim}.points.parquet"
TABLE_CSV = "results/tables/{claim}.csv"
TABLE_TEX = "results/tables/{claim}.tex"
MEASUREMENTS_TEX = "results/tables/{claim}.measurements.tex"
VERDICTS = "results/verdicts.csv"
COMPARISON = "results/comparison.csv"
SUMMARY = "results/summary.md"
REPORT = "results/report.html"
ARTICLE = "results/article.pdf"
PROOFS = "results/data/proofs.json"
PROOFS_CSV = "results/tables/proofs.csv"
COMPILED_PROOFS = ".snakemake/proofs"
LAB = "results/lab"
LOCK = ".snakemake/localregret.lock"
DEPENDENCIES = ".snakemake/depends_on"

# The stages that follow a claim's simulations, in order, with the files that each writes.
# Files whose number varies, such as a claim's SVG figures and the report's pages, are listed only in the stage's stamp.
CLAIM_STAGES = {
    "aggregate": [CELLS, CELLS_CSV, SEEDS],
    "check": [FINDINGS],
    "notebook": [NOTEBOOK, NOTEBOOK_HTML, FIGURE_PNG, FIGURE_PDF, POINTS, TABLE_CSV, TABLE_TEX, MEASUREMENTS_TEX],
}
# The stages that run once, for all the claims in the report.
REPORT_STAGES = {
    "coq": [PROOFS, PROOFS_CSV],
    "verdicts": [VERDICTS, COMPARISON, SUMMARY, TABLE_CSV.format(claim="claims"), TABLE_TEX.format(claim="claims")],
    "overview": [FIGURE_PNG.format(claim="headline"), FIGURE_PDF.format(claim="headline")],
    "draw_losses": [FIGURE_PNG.format(claim="wave"), FIGURE_PDF.format(claim="wave")],
    "article": [ARTICLE],
    "report": [REPORT, PROVENANCE],
}
RULES = ["all", "proofs", "simulate", *CLAIM_STAGES, *REPORT_STAGES]


class Step(NamedTuple):
    """A stage, with the claim that it runs for. A stage of the report has no claim."""

    stage: str
    claim: str = ""


def outputs(stage: str, claim: str = "{claim}") -> list[str]:
    """The outputs of a stage's rule. The last one is its stamp."""
    files = (CLAIM_STAGES | REPORT_STAGES)[stage]
    return [*(file.format(claim=claim) for file in files), stamp(stage, claim)]


def stamp(stage: str, claim: str = "{claim}") -> str:
    """The file in which a stage records what its output was made from."""
    return f"results/.stamps/{stage}/{claim}.json" if stage in CLAIM_STAGES else f"results/.stamps/{stage}.json"


def log(stage: str, claim: str = "{claim}") -> str:
    return f"results/logs/{stage}/{claim}.log" if stage in CLAIM_STAGES else f"results/logs/{stage}.log"


def timing(log: str) -> str:
    """The file in which the job with this log records its time and memory."""
    return f"{log.removesuffix('.log')}.tsv"


def shard_stamp(shard: str) -> str:
    return _named_after_shard(SHARD_STAMP, shard)


def shard_log(shard: str) -> str:
    return _named_after_shard(SHARD_LOG, shard)


def _named_after_shard(pattern: str, shard: str) -> str:
    claim, name = PurePath(shard).parent.name, PurePath(shard).stem
    return str(PurePath(pattern.replace("{claim}", claim)).with_stem(name))


def is_about(file: PurePath, claim: str) -> bool:
    """Whether the file is one of the claim's own outputs, or one that shows the verdicts on every claim."""
    stages = [*CLAIM_STAGES, "verdicts", "article", "report"]
    return any(file.match(output) for stage in stages for output in outputs(stage, claim))
