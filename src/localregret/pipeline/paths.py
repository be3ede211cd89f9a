"""Where results go, relative to the working directory. `{claim}` is a wildcard."""

from pathlib import PurePath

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
PAGE = "results/notebooks/{claim}.html"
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
LAB = "results/lab"
LOCK = ".snakemake/localregret.lock"

# By stage, in order, the files that it makes: for each claim, and then once a run.
# Those whose number varies, such as the report's pages, are listed in the stage's stamp.
OF_A_CLAIM = {
    "aggregate": [CELLS, CELLS_CSV, SEEDS],
    "check": [FINDINGS],
    "notebook": [NOTEBOOK, PAGE, FIGURE_PNG, FIGURE_PDF, POINTS, TABLE_CSV, TABLE_TEX, MEASUREMENTS_TEX],
}
OF_A_RUN = {
    "verdicts": [VERDICTS, COMPARISON, SUMMARY, TABLE_CSV.format(claim="claims"), TABLE_TEX.format(claim="claims")],
    "overview": [figure.format(claim="headline") for figure in (FIGURE_PNG, FIGURE_PDF)],
    "draw_losses": [figure.format(claim="wave") for figure in (FIGURE_PNG, FIGURE_PDF)],
    "report": [REPORT],
}
RULES = ["all", "simulate", *OF_A_CLAIM, *OF_A_RUN]


def stamp(stage: str, claim: str = "{claim}") -> str:
    """The file in which a stage records what its output was made from."""
    return f"results/.stamps/{stage}/{claim}.json" if stage in OF_A_CLAIM else f"results/.stamps/{stage}.json"


def log(stage: str, claim: str = "{claim}") -> str:
    return f"results/logs/{stage}/{claim}.log" if stage in OF_A_CLAIM else f"results/logs/{stage}.log"


def timing(log: str) -> str:
    """The file in which the job with this log records its time and memory."""
    return f"{log.removesuffix('.log')}.tsv"


def beside_shard(pattern: str, shard: str) -> str:
    """A shard's own SHARD_STAMP or SHARD_LOG."""
    place, file = PurePath(pattern.replace("{claim}", PurePath(shard).parent.name)), PurePath(shard)
    return str(place.with_stem(file.stem))


def outputs(stage: str, claim: str = "{claim}") -> list[str]:
    return [*(path.format(claim=claim) for path in (OF_A_CLAIM | OF_A_RUN)[stage]), stamp(stage, claim)]


def is_about(file: PurePath, claim: str) -> bool:
    """Whether it is one of the claim's own outputs, or one that shows the verdicts on every claim."""
    stages = [*OF_A_CLAIM, "verdicts", "report"]
    return any(file.match(output) for stage in stages for output in outputs(stage, claim))
