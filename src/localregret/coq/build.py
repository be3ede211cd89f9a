"""Running Coq. Files are compiled in parallel, in the order that coqdep gives, so `make` is not needed."""

import re
import shutil
import subprocess
import time
from collections.abc import Collection
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from localregret.coq.sources import LIBRARY
from localregret.errors import InputError

WRITTEN_FOR = "8.16"
HOW_TO_INSTALL = (
    f"Install Coq {WRITTEN_FOR}: `apt install coq` on Debian 12, or `opam pin add coq {WRITTEN_FOR}.1` elsewhere."
)


def installed_version() -> str:
    """The version of the coqc on the PATH. It is empty if there is none."""
    if not shutil.which("coqc"):
        return ""
    said = subprocess.run(["coqc", "--version"], capture_output=True, text=True, errors="replace").stdout
    return found[1] if (found := re.search(r"version (\S+)", said)) else "of an unknown version"


def _run(folder: Path, program: str, *words: str) -> subprocess.CompletedProcess[str]:
    command = [program, "-Q", ".", LIBRARY, *words]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode < 0:  # this says nothing about the proof, so it must not be stored as its status
        raise OSError(f"{program} was ended by signal {-done.returncode} while it read {words[-1]}")
    return done


def _error_in(done: subprocess.CompletedProcess[str]) -> str:
    """Coq's error with its file and line, without the warnings before it. It is empty if Coq succeeded."""
    if done.returncode == 0:
        return ""
    error = re.search(r'^(File "[^\n]*\n)?Error:.*', done.stderr, re.MULTILINE | re.DOTALL)
    return (error[0] if error else done.stderr).strip() or f"{done.args[0]} exited with status {done.returncode}"


def _imports_in(rules: str) -> list[str]:
    """The sources of the files on which coqdep's first rule depends.

    >>> _imports_in("B.vo B.glob: B.v ./lemmas/A.vo")
    ['lemmas/A.v']
    """
    needed = rules.partition("\n")[0].partition(":")[2].split()
    return [Path(file).with_suffix(".v").as_posix() for file in needed if file.endswith(".vo")]


def compile_file(folder: Path, file: str) -> str:
    """Compile one file whose imports are compiled, log what Coq says, and return its error, if any."""
    start = time.perf_counter()
    done = _run(folder, "coqc", "-q", "-noglob", file)
    print(f"{file}: {time.perf_counter() - start:.1f} s\n{done.stdout}{done.stderr}", end="", flush=True)
    return _error_in(done)


def compile_all(folder: Path, files: Collection[str], cores: int) -> dict[str, str]:
    """Compile what can be compiled. Return each other file with its error, or with that of a file that it imports."""
    # coqdep gets one file at a time, because it gives up at the first that it cannot read.
    scans = {file: _run(folder, "coqdep", file) for file in files}
    imports = {file: _imports_in(scans[file].stdout) for file in files}
    errors = {file: error for file in files if (error := _error_in(scans[file]))}

    def attempt(file: str) -> str:
        earlier = (errors[other] for other in [file, *imports[file]] if other in errors)
        return next(earlier, "") or compile_file(folder, file)

    order = TopologicalSorter({file: [other for other in imports[file] if other in files] for file in files})
    try:
        order.prepare()
    except CycleError as cycle:
        raise InputError(f"these Coq files import each other in a circle: {', '.join(cycle.args[1])}") from None
    running: dict[Future[str], str] = {}
    with ThreadPoolExecutor(cores) as pool:
        while order.is_active():
            running |= {pool.submit(attempt, file): file for file in order.get_ready()}
            for finished in wait(running, return_when=FIRST_COMPLETED).done:
                file = running.pop(finished)
                if error := finished.result():
                    errors[file] = error
                order.done(file)
    return errors
