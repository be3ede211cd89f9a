#!/bin/bash
# Install from a wheel and from a git URL, under paths with spaces, and use each as a new user would.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d "${TMPDIR:-/tmp}/install test.XXXXXX")
trap 'rm -rf "$work"' EXIT
uv() { "$root/.venv/bin/python" -m uv --quiet "$@"; }
contents() { find "$1"/lib/*/site-packages/localregret -type f -not -name '*.pyc' -exec cksum {} + | sort; }

try() { # NAME REQUIREMENT [TARGET...]
    local venv="$work/$1 venv" before
    uv venv --python "$root/.venv/bin/python" "$venv"
    (cd "$root" && uv pip install --python "$venv/bin/python" --compile-bytecode --constraint requirements.lock "$2")
    before=$(contents "$venv")
    mkdir "$work/$1 folder"
    (
        cd "$work/$1 folder"
        export PATH="$venv/bin:$PATH"
        localregret reproduce "${@:3}" --preset smoke --directory "my output" | tail -1
        test -s "my output/results/report.html"
        localregret examples
        localregret compare co2.csv --target co2
        localregret evaluate my_learner.py --windows 128,256 --dims 2 --budgets 1 --seeds 2 | tail -1
        localregret reproduce --claim my_claim.py | tail -1
    )
    [ "$before" = "$(contents "$venv")" ] || { echo "A run wrote into the installed package." >&2; exit 1; }
    echo "The $1 install works."
}

git clone --quiet "$root" "$work/my clone"
uv build --wheel --out-dir "$work" "$work/my clone"
try wheel "$(echo "$work"/*.whl)"
try git "git+file://${work// /%20}/my%20clone" corollary_2

# A clone with a space in its path, whose first setup broke off.
mkdir -p "$work/my clone/.venv/bin"
(cd "$work/my clone" && ./reproduce multi_gradient --preset smoke | tail -1)
echo "A clone recovers from a half-made .venv."
