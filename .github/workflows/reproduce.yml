name: Reproduce

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  reproduce:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Lint, types and tests
        run: ./check --all
      - name: The whole paper
        if: ${{ !cancelled() }}
        run: ./reproduce
      - name: The README and the reference are current
        run: .venv/bin/python -m localregret.report.reference check
      - name: Verdicts in the job summary
        if: ${{ always() && hashFiles('results/summary.md') != '' }}
        run: cat results/summary.md >> "$GITHUB_STEP_SUMMARY"
      - name: Report, figures, tables and data
        if: ${{ always() }}
        uses: actions/upload-artifact@v4
        with:
          name: results
          path: |
            results/
            !results/data/runs/
