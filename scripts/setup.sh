# Sourced by ./reproduce, ./check and ./lab: make .venv match the lock, if it does not already.

root=$(CDPATH= cd "$(dirname "$0")" && pwd)
venv=$root/.venv
# The path is part of the stamp, because a virtual environment stops working when it is moved.
stamp="$root $(cat "$root/requirements.lock" "$root/pyproject.toml" | cksum)"

find_python() {
    # Up to 3.13 the lock has wheels (scripts/test_lock.sh), so a later Python is the last resort.
    for newest in 13 99; do
        for candidate in ${PYTHON:+"$PYTHON"} $([ -n "${PYTHON:-}" ] || echo python3 python3.13 python3.12 python3.11 python3.14); do
            if "$candidate" -I -c "import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, $newest))" 2>/dev/null; then
                [ "$newest" = 13 ] || echo "With $("$candidate" --version) the setup needs a C compiler. With 3.11 to 3.13 it does not." >&2
                echo "$candidate"
                return
            fi
        done
    done
    echo "Error: Python 3.11 or newer is needed, but ${PYTHON:-python3} is: $("${PYTHON:-python3}" --version 2>&1)" >&2
    echo "Install a newer one. If it is not on the PATH, name it: PYTHON=/path/to/python3.12 $0" >&2
    return 1
}

# With -I, Python imports nothing from the working folder, where a user's random.py would hide the standard module.
uv() {
    cache=${UV_CACHE_DIR:-${XDG_CACHE_HOME:-${HOME:-}/.cache}/uv}
    { mkdir -p "$cache" && [ -w "$cache" ]; } 2>/dev/null || set -- --no-cache "$@"
    "$venv/bin/python" -I -m uv --quiet "$@"
}

# Install the project with these extras, at the lock's versions. Without bytecode, each job would spend seconds on imports.
install_with() {
    (cd "$root" && uv pip install --python "$venv/bin/python" --compile-bytecode \
        --constraint requirements.lock --editable ".[$1]") >&2
}

# JupyterLab is slow to install, so it is added only when a command needs it.
need_jupyter() {
    if [ ! -e "$venv/stamp.jupyter" ]; then
        echo "Adding JupyterLab to .venv." >&2
        install_with jupyter
        touch "$venv/stamp.jupyter"
    fi
}

# An empty stamp marks the folder as ours. It is filled in last, so an interrupted setup starts again.
if [ "$(cat "$venv/stamp" 2>/dev/null)" != "$stamp" ] || [ ! -x "$venv/bin/python" ]; then
    python=$(find_python) || exit 2
    echo "Setting up .venv, which takes about a minute." >&2
    if [ -e "$venv/stamp" ]; then
        rm -rf "$venv"
    elif [ -e "$venv" ]; then
        mv "$venv" "$venv.kept.$$"
        echo "This setup did not make $venv, so that is kept as $venv.kept.$$" >&2
    fi
    mkdir "$venv"
    : >"$venv/stamp"
    "$python" -I -m venv "$venv"
    "$venv/bin/python" -I -m pip install --quiet --no-user --disable-pip-version-check uv >&2
    install_with dev,slurm
    "$venv/bin/python" -I -m compileall -q "$root/src"
    echo "$stamp" >"$venv/stamp"
fi
