#!/bin/bash
# Install from a git URL, from a wheel and in a clone, under paths with spaces, and use each as a new user would.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d "${TMPDIR:-/tmp}/install test.XXXXXX")
trap 'rm -rf "$work"' EXIT
unset PYTHONDONTWRITEBYTECODE  # compiling what is imported, once, is quicker than compiling all or compiling often
clone="$work/my clone" venv="$work/my venv"
uv() { "$root/.venv/bin/python" -I -m uv --quiet "$@"; }
contents() { (cd "$venv"/lib/*/site-packages/localregret && find . -type f -not -name '*.pyc' -exec cksum {} + | sort); }
install() {
    (cd "$root" && uv pip install --python "$venv/bin/python" --constraint requirements.lock --reinstall-package localregret "$1")
}

# CI's checkout is shallow, and uv cannot install from such a clone. So the last commit gets a repository of its own.
git init --quiet "$work/origin"
git -C "$root" archive HEAD | tar -x -C "$work/origin"
git -C "$work/origin" add --all
git -C "$work/origin" -c user.name=test -c user.email=test@localhost commit --quiet --no-gpg-sign --message "The last commit"
git clone --quiet --config core.autocrlf=true "$work/origin" "$clone"
uv venv --python "$root/.venv/bin/python" "$venv"
install "git+file://${work// /%20}/my%20clone"
from_git=$(contents)
"$venv/bin/python" -I -c "from localregret.pipeline.provenance import commit; assert commit() == '$(git -C "$clone" rev-parse HEAD)'"

uv build --out-dir "$work" "$clone"  # this builds the wheel from the sdist
install "$work"/*.whl
[ "$from_git" = "$(contents)" ]
echo "A git URL, the sdist and its wheel install the same files, so one trial serves for all."

# In place of running every claim: each file is there, and so is each library that any of them imports.
package=$(echo "$venv"/lib/*/site-packages/localregret)
diff --recursive --exclude=__pycache__ --exclude=bundle "$clone/src/localregret" "$package"
for part in Snakefile config docs notebooks profiles proofs reference workflow $(cd "$clone" && git ls-files examples); do
    diff --recursive "$clone/$part" "$package/bundle/$part"
done
"$venv/bin/python" -I - "$package" <<'PYTHON'
import ast, pathlib, sys
from importlib.util import find_spec

import nbformat

package = pathlib.Path(sys.argv[1])
optional = ("slurm.py", "lab_server.py")  # they need the extras `slurm` and `jupyter`
sources = [file.read_bytes() for file in package.rglob("*.py") if file.name not in optional]
cells = [cell for file in package.rglob("*.ipynb") for cell in nbformat.read(file, 4).cells if cell.cell_type == "code"]
sources += [cell.source for cell in cells]
nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
names = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
names |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
missing = sorted(name for name in names if not find_spec(name.partition(".")[0]))
sys.exit(f"Imported but not installed: {missing}" if missing else 0)
PYTHON

mkdir "$work/my folder"
(
    cd "$work/my folder"
    export PATH="$venv/bin:$PATH"
    localregret examples
    localregret compare co2.csv --target co2
    # Two workers, since each must find the installed package.
    LOKY_MAX_CPU_COUNT=2 localregret evaluate my_learner.py --windows 128,256 --dims 2 --budgets 1 --seeds 2 | tail -1
    localregret reproduce real_data tiny --claim "$clone/tests/pipeline/tiny_claim.py" --preset smoke --directory "my output" | tail -1
    test -s "my output/results/report.html"
    if command -v coqc >/dev/null || [ -n "${LOCALREGRET_REQUIRE_COQ:-}" ]; then
        localregret reproduce proofs --preset smoke --directory "my output"
    else
        echo "Coq is not installed, so the package's proofs were not checked."
    fi
)
[ "$from_git" = "$(contents)" ] || { echo "A run wrote into the installed package." >&2; exit 1; }
echo "The installed package works."

# The clone's first setup broke off, and it has a module with the name of one of Python's.
mkdir -p "$clone/.venv/bin"
touch "$clone/.venv/stamp"
echo "raise SystemExit('a module was hidden')" | tee "$clone/random.py" >"$clone/subprocess.py"
(cd "$clone" && ./reproduce multi_gradient --preset smoke --until check | tail -1)
echo "A clone sets itself up, and recovers from a half-made .venv."
