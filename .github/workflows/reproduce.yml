name: Reproduce

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      - name: Two browsers, LaTeX and pdftotext, without which their tests would be skipped
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends texlive-latex-base poppler-utils
          command -v chromium || sudo apt-get install --yes chromium-browser
          # Ubuntu has no firefox-esr, and its runners come with Mozilla's own build.
          command -v firefox || sudo apt-get install --yes firefox
          chromium --version
          firefox --version
          pdflatex --version
      - name: Lint, types and tests
        run: ./check --all

  installs:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.11"
      - name: Set up .venv
        run: ./reproduce --help
      - name: The lock has wheels for every system
        run: scripts/test_lock.sh
      - name: The lowest versions that we declare
        run: scripts/test_lowest_versions.sh
      - name: Compare with PEPit
        run: scripts/test_pepit.sh

  # The proofs are written for Debian 12's Coq, and Ubuntu has another. The jobs without Coq skip its tests.
  proofs:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --init
    timeout-minutes: 45
    env:
      LOCALREGRET_REQUIRE_COQ: "1"
    steps:
      - name: Python and Coq
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates coq git python3-venv
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: The tests that need Coq
        run: ./check --all tests/proofs tests/pipeline/test_proofs.py
      - name: A wheel, a git URL and a fresh clone
        run: scripts/test_install.sh

  macos:
    strategy:
      fail-fast: false
      matrix:
        runner: [macos-latest, macos-15-intel]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-python@5fda3b95a4ea91299a34e894583c3862153e4b97 # v7.0.0
        with:
          python-version: "3.13"
      - name: Lint, types and the quick tests
        run: ./check
      - name: A small version of the whole paper
        run: ./reproduce --preset smoke

  reproduce:
    runs-on: ubuntu-latest
    container:
      image: debian:12
      options: --init
    timeout-minutes: 60
    outputs:
      has_site: ${{ steps.site.outcome == 'success' }}
    steps:
      - name: Python and Coq
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates coq git python3-venv
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - name: The whole paper, with its proofs
        run: ./reproduce
      - name: Check the compiled proofs again with coqchk
        run: scripts/test_coqchk.sh
      - name: The README and the reference are current
        run: .venv/bin/python -m localregret.report.reference check
      - name: Verdicts in the job summary
        if: ${{ !cancelled() && hashFiles('results/summary.md') != '' }}
        run: cat results/summary.md >> "$GITHUB_STEP_SUMMARY"
      - name: Article, report, figures, tables and data
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: results
          include-hidden-files: true # the hashes by which a later run knows these files
          path: |
            results/
            !results/data/runs/
      # A failed check is a result too, so the site is made whenever there is a report.
      - name: The report as a site
        if: ${{ !cancelled() && hashFiles('results/report.html') != '' }}
        run: |
          rm -r results/data/runs
          cp results/report.html results/index.html
      - id: site
        if: ${{ !cancelled() && hashFiles('results/index.html') != '' }}
        uses: actions/upload-pages-artifact@fc324d3547104276b827a68afc52ff2a11cc49c9 # v5.0.0
        with:
          path: results

  publish:
    needs: reproduce
    if: ${{ !cancelled() && needs.reproduce.outputs.has_site == 'true' && github.ref == 'refs/heads/main' && vars.PUBLISH_PAGES == 'true' }}
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@cd2ce8fcbc39b97be8ca5fce6e763baed58fa128 # v5.0.0
