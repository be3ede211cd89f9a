#!/bin/bash
# Run the engine's tests on the oldest Numba that pyproject.toml allows, laid over .venv with the NumPy that it needs.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

oldest=$(sed -n 's/.*"numba>=\([0-9.]*\),.*/\1/p' pyproject.toml)
.venv/bin/python -m uv --quiet pip install --python .venv/bin/python --compile-bytecode --target "$work" "numba==$oldest"
export PYTHONPATH=$work
.venv/bin/python -c "import numba; assert numba.__version__.startswith('$oldest'); print('Numba', numba.__version__)"
.venv/bin/python -m pytest --quiet --numprocesses=auto --dist=loadfile \
    tests/library/test_{compiled,game,updates}.py tests/commands/test_evaluate.py tests/released
