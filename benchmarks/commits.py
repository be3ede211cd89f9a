"""The whole paper at two commits, timed on this machine: python benchmarks/commits.py b05fe04 HEAD [--preset smoke]

Each runs as in a new clone, with its own lock and with nothing compiled. Setting up .venv is not counted.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_commit(commit: str, arguments: list[str]) -> tuple[float, float, int]:
    """The CPU seconds, the seconds on the clock, and the number of checks."""
    with tempfile.TemporaryDirectory() as folder:
        clone, cache = Path(folder, "clone"), str(Path(folder, "cache"))
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
        subprocess.run(["git", "checkout", "--quiet", commit], cwd=clone, check=True)
        subprocess.run(["./reproduce", "--help"], cwd=clone, check=True, stdout=subprocess.DEVNULL)
        nothing_compiled = os.environ | {"XDG_CACHE_HOME": cache, "LOCALREGRET_CACHE": cache, "NUMBA_CACHE_DIR": cache}
        cpu, clock = cpu_seconds_of_children(), time.perf_counter()
        subprocess.run(["./reproduce", *arguments], cwd=clone, env=nothing_compiled, check=True, stdout=sys.stderr)
        cpu, clock = cpu_seconds_of_children() - cpu, time.perf_counter() - clock
        return cpu, clock, len((clone / "results" / "verdicts.csv").read_bytes().splitlines()) - 1


def commit_named(name: str) -> str:
    found = subprocess.run(["git", "rev-parse", "--short", f"{name}^{{commit}}"], cwd=ROOT, capture_output=True)
    if found.returncode:
        raise argparse.ArgumentTypeError(f"this repository has no commit {name!r}")
    return found.stdout.decode().strip()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other arguments go to ./reproduce.")
    parser.add_argument("commits", nargs=2, type=commit_named, metavar="COMMIT")
    given, others = parser.parse_known_args()
    times = [time_commit(commit, others) for commit in given.commits]
    print("| Commit | Checks | CPU minutes | Minutes on the clock |\n|---|---|---|---|")
    for commit, (cpu, clock, checks) in zip(given.commits, times, strict=True):
        print(f"| {commit} | {checks} | {cpu / 60:.1f} | {clock / 60:.1f} |")
    print(f"| Ratio | | {times[1][0] / times[0][0]:.2f} | {times[1][1] / times[0][1]:.2f} |")
