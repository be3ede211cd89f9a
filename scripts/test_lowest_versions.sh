#!/bin/bash
# Run the engine, each command and a pipeline on the lowest version of every library that pyproject.toml allows.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset PYTHONDONTWRITEBYTECODE  # or each process would compile its imports again
uv() { .venv/bin/python -I -m uv --quiet "$@"; }

uv venv --python .venv/bin/python "$work"
uv pip install --python "$work/bin/python" --resolution lowest-direct --editable .
uv pip install --python "$work/bin/python" --constraint <(grep -E '^(pytest|hypothesis)' requirements.lock) pytest hypothesis
"$work/bin/python" -m pytest --quiet --all \
    tests/library/test_{cache,compiled,game,lanes,private_apis,updates,sharp_constant}.py tests/commands/test_compare.py tests/released \
    tests/pipeline/test_config.py
"$work/bin/localregret" evaluate examples/my_learner.py --windows 16,32 --dims 2 --budgets 1 --seeds 2 --output "$work/scores" | tail -1
