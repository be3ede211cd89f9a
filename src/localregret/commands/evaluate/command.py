"""Planning the entries, and running them on all cores."""

import gc
import os
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures.process import BrokenProcessPool
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

import numpy as np
import pandas as pd
from joblib import Parallel, cpu_count, delayed

from localregret.commands.evaluate.contenders import Contender, Point, Yours, rivals, yours
from localregret.commands.evaluate.entry import CHAIN, Entry, Played, Pool, pooled
from localregret.commands.evaluate.output import OUTPUTS, write_scorecard
from localregret.commands.run_folders import RunFolders
from localregret.errors import InputError, require_nonnegative
from localregret.experiments.cost import CORE_HOUR, PYTHON_FACTOR
from localregret.experiments.grid import expand, parse_number
from localregret.learners.own import play_briefly
from localregret.terminal import progress

COMPILED = {"w": [128, 512, 2048], "d": [2, 4, 8], "K": [1, 2, 4], "seeds": 8}
INTERPRETED = {"w": [128, 256], "d": [2, 4], "K": [1, 2], "seeds": 3}
MAX_WORK = 3 * CORE_HOUR


def parse_grid(texts: Sequence[str]) -> dict[str, list[float]]:
    """
    >>> parse_grid(["rate = 0.1, 1/4", "n=3"])
    {'rate': [0.1, 0.25], 'n': [3]}
    """
    grid: dict[str, list[float]] = {}
    for text in texts:
        name, _, values = (part.strip() for part in text.partition("="))
        words = [word.strip() for word in values.split(",") if word.strip()]
        if not (name and words):
            raise InputError(f"--grid takes NAME=VALUE,VALUE,..., not {text!r}")
        numbers = [int(word) if word.lstrip("-").isdecimal() else parse_number(word) for word in words]
        grid[name] = list(dict.fromkeys(grid.get(name, []) + numbers))
    return grid


def _axes(sizes: Mapping[str, object], sigma: float, with_K: bool) -> tuple[dict[str, list[Point]], int]:
    """One axis varies at a time. The others stay at the largest w, the smallest d and the smallest K."""
    labels, seeds = expand("evaluate", lambda d, w, K: None, sizes)
    values = {axis: sorted({int(point[axis]) for point in labels}) for axis in "wdK"}
    base = Point(values["d"][0], values["w"][-1], values["K"][0], sigma)
    return {
        axis: [replace(base, **{axis: value}) for value in values[axis]] for axis in ("wdK" if with_K else "wd")
    }, seeds


def _compile_failures(entrants: Sequence[Yours], at: Point) -> dict[str, str]:
    """By name, why a learner runs as Python. Each plays a short game here, which finds most faults at once."""
    found = {}
    for entrant in entrants:
        with entrant.reporting_errors():
            learner = entrant.file.tuned(at.d, at.w, at.K, at.sigma)
            play_briefly(learner, np.zeros(at.d))
            found[entrant.name] = learner.why_not_compiled(at.d)
    return {name: reason for name, reason in found.items() if reason}


def evaluate(
    paths: Sequence[Path],
    sizes: Mapping[str, object],
    grid: Mapping[str, Sequence[float]],
    sigma: float,
    seed: int,
    folder: Path,
    cores: int | None = None,
) -> None:
    """`sizes` has those of w, d, K and seeds that the user chose. By default it runs on all cores."""
    require_nonnegative(sigma=sigma)
    entrants = yours(paths, grid)
    with_K = any(entrant.file.uses_K for entrant in entrants)
    if "K" in sizes and not with_K:
        raise InputError(f"--budgets needs BUDGET to be a function of K, but in {paths[0].name} it is a number")
    in_python = _compile_failures(entrants, _axes({**COMPILED, **sizes}, sigma, with_K)[0]["w"][0])
    axes, seeds = _axes({**(INTERPRETED if in_python else COMPILED), **sizes}, sigma, with_K)
    points = [at for along in axes.values() for at in along]
    notes = [f"{name} runs as Python, so the default grid is smaller. {why}" for name, why in in_python.items()]
    notes = notes or ["The learner is compiled." if len(entrants) == 1 else "The learners are compiled."]
    if any(at.w < 64 * at.d for at in points):
        notes.append("Some settings have w < 64d, where the exponents on the wave family are misleading.")
    print(*notes, sep="\n", file=sys.stderr)

    contenders = [*entrants, *rivals(entrants, points)]
    places = [(axis, at, who) for axis, along in axes.items() for at in along for who in contenders if who.own_K(at.K)]
    entries = {_key(who, at): Entry(who, _key(who, at)[1], seeds, seed) for _, at, who in places}
    costs = {
        key: entry.work(len(contenders)) * (PYTHON_FACTOR if key[0] in in_python else 1)
        for key, entry in entries.items()
    }
    if (work := sum(costs.values())) > MAX_WORK:
        raise InputError(f"this grid is {work / MAX_WORK:.3g} times the limit of about 3 core-hours; make it smaller")
    output = RunFolders(folder, OUTPUTS)
    output.take(inputs=paths)
    played = _run(entries, costs, cores)

    def gathered(table: str) -> pd.DataFrame:
        frames = []
        for axis, at, who in places:
            frame = getattr(played[_key(who, at)], table)
            frame = frame[frame["arm"] != CHAIN] if axis == "d" else frame  # it has a dimension of its own
            labels = {"sweep": axis, "grid": "K d w", **vars(at), "learner": who.name, "kind": who.kind}
            frames.append(frame.assign(**labels, method=getattr(who, "method", who.name)))
        return pd.concat(frames, ignore_index=True)

    skipped = {(name, instance): why for (name, _), done in played.items() for instance, why in done.left_out.items()}
    left_out = [f"{name} {why}." for (name, _), why in skipped.items()]
    settings = {"grid": grid, "sigma": sigma, "seed": seed, "seeds": seeds}
    settings |= {axis: sorted({getattr(at, axis) for at in points}) for axis in "wdK"}
    files = list(dict.fromkeys(entrant.file.path for entrant in entrants))
    write_scorecard(output, files, settings, gathered("cells"), gathered("runs"), notes, left_out)


Key = tuple[str, Point]
Result = TypeVar("Result")


def _key(who: Contender, at: Point) -> Key:
    """A contender that does not use K plays once for all of them."""
    return who.name, replace(at, K=who.own_K(at.K) or 1)


def _run(entries: Mapping[Key, Entry], costs: Mapping[Key, float], cores: int | None) -> dict[Key, Played]:
    """A user's own entries go first, so that a fault shows early. Then the longest, so that the cores end together."""
    order = sorted(entries, key=lambda key: (not isinstance(entries[key].contender, Yours), -costs[key]))
    found = _in_parallel("Finding hard losses", {key: entries[key].find for key in order}, cores)

    @cache
    def pool(d: int, w: int) -> Pool:
        here = [(name, at) for name, at in entries if (at.d, at.w) == (d, w)]
        return pooled({name if at.K == 1 else f"{name} at K={at.K}": found[name, at] for name, at in here})

    games = {key: partial(entries[key].play, found[key], pool(key[1].d, key[1].w)) for key in order}
    played = _in_parallel("Running the learners on them", games, cores)
    return {key: played[key] for key in entries}


def _in_parallel(title: str, jobs: Mapping[Key, Callable[[], Result]], cores: int | None) -> dict[Key, Result]:
    os.environ["PYTHONSAFEPATH"] = "1"  # a worker must not import files from the working folder
    results, folder = {}, Path.cwd()
    workers = Parallel(
        min(cores or cpu_count(), cpu_count()),
        return_as="generator_unordered",
        batch_size=1,
        initializer=_end_with,
        initargs=(os.getpid(),),
    )
    try:
        with progress(title) as advance_to:
            for key, result in workers(delayed(_in_worker)(key, job, folder) for key, job in jobs.items()):
                results[key] = result
                advance_to(len(results), len(jobs))
    except BrokenProcessPool:
        raise InputError("a learner crashed its process, or the machine ran out of memory") from None
    return results


def _end_with(command: int) -> None:
    """A command that gets SIGKILL cannot stop its workers, so each of them watches for its end.

    It polls, because in joblib's workers `multiprocessing.parent_process()` cannot be waited for.
    """

    def watch() -> None:
        while os.getppid() == command:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _in_worker(key: Key, job: Callable[[], Result], folder: Path) -> tuple[Key, Result]:
    os.chdir(folder)  # a worker may be left from an earlier call
    gc.set_threshold(100_000)  # compiling makes many objects and little garbage
    return key, job()
