# Sourced by ./reproduce, ./check and ./lab: make .venv match the lock, if it does not already.

root=$(cd "$(dirname "$0")" && pwd)
venv=$root/.venv
# The path is part of the stamp because a moved environment points at its old home.
stamp="$root $(cat "$root/requirements.lock" "$root/pyproject.toml" | cksum)"

find_python() {
    for candidate in ${PYTHON:+"$PYTHON"} $([ -n "${PYTHON:-}" ] || echo python3 python3.13 python3.12 python3.11 python3.14); do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    echo "Error: Python 3.11 or newer is needed, but ${PYTHON:-python3} is: $("${PYTHON:-python3}" --version 2>&1)" >&2
    echo "Install a newer one. If it is not on the PATH, name it: PYTHON=/path/to/python3.12 $0" >&2
    return 1
}

# Install the project with these extras, at the lock's versions. Without bytecode, each job would spend seconds on imports.
install_with() {
    (cd "$root" && "$venv/bin/python" -m uv pip install --quiet --python "$venv/bin/python" --compile-bytecode \
        --constraint requirements.lock --editable ".[$1]") >&2
}

# Only those who need JupyterLab wait for it.
need_jupyter() {
    if [ ! -e "$venv/stamp.jupyter" ]; then
        echo "Adding JupyterLab to .venv." >&2
        install_with jupyter
        touch "$venv/stamp.jupyter"
    fi
}

# The stamp is written last, so an interrupted setup starts again.
if [ "$(cat "$venv/stamp" 2>/dev/null)" != "$stamp" ] || [ ! -x "$venv/bin/python" ]; then
    python=$(find_python) || exit 2
    echo "Setting up .venv, which takes about a minute." >&2
    "$python" -m venv --clear "$venv"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check uv >&2
    install_with dev,slurm
    "$venv/bin/python" -m compileall -q "$root/src"
    echo "$stamp" >"$venv/stamp"
fi
