"""Running sweeps in this process. The pipeline does the same in shards."""

from collections.abc import Sequence
from itertools import count

from localregret.evidence.aggregate import Results
from localregret.experiments.store import as_frame
from localregret.experiments.sweep import Sweep
from localregret.terminal import progress


def run_sweeps(sweeps: Sequence[Sweep], seed: int) -> Results:
    done, total = count(1), sum(sweep.runs for sweep in sweeps)
    with progress("Games") as advance_to:
        runs = [sweep.simulate(seed, after_run=lambda: advance_to(next(done), total)) for sweep in sweeps]
    return Results.of(sweeps, [as_frame(rows) for rows in runs])
