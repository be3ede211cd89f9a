"""Time and peak memory at ten times the usual sizes, as ratios: python benchmarks/scaling.py"""

import resource
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import localregret as lr
from localregret.commands.compare import compare
from localregret.commands.tables.dataset import load_dataset
from localregret.experiments.cost import CORE_HOUR
from localregret.experiments.presets import PRESETS
from localregret.experiments.sweep import Sweep
from localregret.pipeline.config import resolve
from localregret.pipeline.plan import plan_all

USUAL = {"T": 2**18, "w": 2**14, "d": 4, "seeds": 16}


def cell(T: int, w: int, d: int) -> lr.Cell:
    learner = lr.SkipOGD.tuned(lr.Constants(1, 1, 1), d, w)
    return lr.Cell(lr.Play(learner, lr.matched_wave(d, w, learner.mean_step), window=w, rounds=T))


def simulate(settings: dict[str, int]) -> None:
    Sweep.build("scaling", cell, settings).simulate(seed=0)


def compare_table(path: Path) -> None:
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        compare(load_dataset(path, "c0")[0], None, 1, 0, path.parent, as_json=True)


def _timed(work: Callable[..., None], warm_up: object, task: object) -> tuple[float, float]:
    work(warm_up)
    start = time.process_time()
    work(task)
    return time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def cost(work: Callable[..., None], warm_up: object, task: object) -> np.ndarray:
    """CPU seconds and peak megabytes, in a process of its own and without compilation."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return np.array(pool.submit(_timed, work, warm_up, task).result())


def write_table(path: Path, rows: int) -> Path:
    rng = np.random.default_rng(0)
    with path.open("w") as file:
        print(",".join(f"c{index}" for index in range(20)), file=file)
        for _ in range(rows // 1000):
            np.savetxt(file, rng.standard_normal((1000, 20)), fmt="%.5f", delimiter=",")
    return path


def show(name: str, usual: np.ndarray, large: np.ndarray) -> None:
    print(f"| {name} | {large[0] / usual[0]:.1f} | {large[1] / usual[1]:.2f} | {large[0]:.1f} | {large[1]:.0f} |")


if __name__ == "__main__":
    print("| Ten times the | Time ratio | Memory ratio | Seconds | Peak MB |\n|---|---|---|---|---|")
    small = USUAL | {"seeds": 1}
    cost(simulate, small, small)  # fills the cache of compiled code
    usual = cost(simulate, small, USUAL)
    for name, size in USUAL.items():
        show(name, usual, cost(simulate, small, USUAL | {name: 10 * size}))
    with tempfile.TemporaryDirectory() as folder:
        tiny, *tables = (write_table(Path(folder, f"{rows}.csv"), rows) for rows in (1000, 10**5, 10**6))
        cost(compare_table, tiny, tiny)
        show("rows in `compare`", *(cost(compare_table, tiny, table) for table in tables))
    for preset in PRESETS:
        work = sum(sweep.work for claim in plan_all(resolve({"preset": preset})).values() for sweep in claim.sweeps)
        print(f"Estimated simulation time of {preset}: {work / CORE_HOUR:.3g} core-hours")
