#!/bin/bash
# See that the lock installs with no compiler on every system and Python that the README names.
set -euo pipefail
cd "$(dirname "$0")/.."

resolve() { # PLATFORM PYTHON
    # connection-pool has no wheel, but it is pure Python.
    .venv/bin/python -I -m uv --quiet pip compile pyproject.toml --all-extras --constraint requirements.lock \
        --only-binary :all: --no-binary connection-pool --python-platform "$1" --python-version "$2" >/dev/null ||
        { echo "The lock has no wheels for $1 with Python $2." >&2 && return 1; }
}

for python in 3.11 3.12 3.13; do
    for platform in {x86_64,aarch64}-{manylinux_2_28,apple-darwin}; do
        resolve "$platform" "$python" &  # each mostly waits for the index
        started+=($!)
    done
done
for process in "${started[@]}"; do wait "$process"; done
echo "The lock has wheels for Linux and macOS on both processors."
