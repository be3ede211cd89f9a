"""Where results go, relative to the working directory. `{claim}` is a wildcard."""

RESULTS = "results"
CONFIG = "results/config.yaml"
PROVENANCE = "results/provenance.json"
RUNS = "results/data/runs/{claim}/{sweep}-{fingerprint}-{shard}of{shards}.parquet"
SEEDS = "results/data/{claim}.seeds.parquet"
CELLS = "results/data/{claim}.parquet"
CELLS_CSV = "results/data/{claim}.csv"
FINDINGS = "results/data/{claim}.json"
NOTEBOOK = "results/notebooks/{claim}.ipynb"
PAGE = "results/notebooks/{claim}.html"
FIGURES = ["results/figures/{claim}.png", "results/figures/{claim}.pdf"]
TABLES = ["results/tables/{claim}.csv", "results/tables/{claim}.tex"]
VERDICTS = "results/verdicts.csv"
COMPARISON = "results/comparison.csv"
SUMMARY = "results/summary.md"
REPORT = "results/report.html"
PASSED = "results/.passed"

OF_A_CLAIM = [SEEDS, CELLS, CELLS_CSV, FINDINGS, NOTEBOOK, PAGE, *FIGURES, *TABLES]
RULES = ["all", "simulate", "aggregate", "check", "notebook", "verdicts", "overview", "report", "gate"]
