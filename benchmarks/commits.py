"""The whole paper at two commits, timed on this machine: python benchmarks/commits.py b05fe04 HEAD [--preset smoke]

Each runs as in a new clone, with its own lock and with nothing compiled. Setting up .venv is not counted.
A machine's speed drifts within minutes, so the two take short turns: one is paused while the other runs.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[1]


@dataclass
class Timing:
    commit: str
    cpu: float = 0
    clock: float = 0
    checks: int = 0


def cpu_seconds_of_children() -> float:
    """A child counts, with its own children, once it has been waited for."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@contextmanager
def paused(pid: int) -> Iterator[None]:
    """With all that it has started."""
    family = [parent := psutil.Process(pid), *parent.children(recursive=True)]
    try:
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.resume()


def turns(timing: Timing, arguments: list[str], seconds: float) -> Iterator[None]:
    """Run the commit for this many seconds at a time, and fill in its timing."""
    with tempfile.TemporaryDirectory() as folder:
        clone, cache = Path(folder, "clone"), str(Path(folder, "cache"))
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
        subprocess.run(["git", "checkout", "--quiet", timing.commit], cwd=clone, check=True)
        subprocess.run(["./reproduce", "--help"], cwd=clone, check=True, stdout=subprocess.DEVNULL)
        nothing_compiled = os.environ | {"XDG_CACHE_HOME": cache, "LOCALREGRET_CACHE": cache, "NUMBA_CACHE_DIR": cache}
        with subprocess.Popen(["./reproduce", *arguments], cwd=clone, env=nothing_compiled, stdout=sys.stderr) as run:
            try:
                while run.returncode is None:
                    with paused(run.pid):
                        yield
                    cpu, clock = cpu_seconds_of_children(), time.perf_counter()
                    with suppress(subprocess.TimeoutExpired):
                        run.wait(seconds)
                    timing.cpu += cpu_seconds_of_children() - cpu
                    timing.clock += time.perf_counter() - clock
            finally:
                run.terminate()  # if the other commit has failed
        if run.returncode:
            sys.exit(f"./reproduce failed at {timing.commit}.")
        timing.checks = len((clone / "results" / "verdicts.csv").read_bytes().splitlines()) - 1


def commit_named(name: str) -> str:
    found = subprocess.run(["git", "rev-parse", "--short", f"{name}^{{commit}}"], cwd=ROOT, capture_output=True)
    if found.returncode:
        raise argparse.ArgumentTypeError(f"this repository has no commit {name!r}")
    return found.stdout.decode().strip()


def seconds_named(text: str) -> float:
    if not 0 < (seconds := float(text)) <= 30:  # Jupyter gives up on a kernel that is paused for a minute
        raise argparse.ArgumentTypeError("a turn must last more than 0 seconds, and at most 30")
    return seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to ./reproduce.")
    parser.add_argument("commits", nargs=2, type=commit_named, metavar="COMMIT")
    lengths = "how long each commit's turn is; give the slower one more, so that they end together"
    parser.add_argument("--turns", nargs=2, type=seconds_named, default=[4, 4], metavar="SECONDS", help=lengths)
    given, others = parser.parse_known_args()
    old, new = timings = [Timing(commit) for commit in given.commits]
    # Each step of this gives both a turn, until both have ended.
    list(zip_longest(turns(old, others, given.turns[0]), turns(new, others, given.turns[1])))
    print("| Commit | Checks | CPU minutes | Minutes on the clock |\n|---|---|---|---|")
    for timing in timings:
        print(f"| {timing.commit} | {timing.checks} | {timing.cpu / 60:.2f} | {timing.clock / 60:.2f} |")
    print(f"| Ratio | | {new.cpu / old.cpu:.3f} | {new.clock / old.clock:.3f} |")
