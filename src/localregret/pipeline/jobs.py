"""Running a job in a process of its own.

Most jobs take less time than importing their libraries would. So one server imports those, and each job is a fork
of it: as isolated as a new process, and ready in milliseconds.
"""

import atexit
import multiprocessing
import os
import resource
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing import connection, forkserver
from multiprocessing.process import BaseProcess
from pathlib import Path

from localregret.errors import InputError
from localregret.files import write_text


class Jobs:
    def __init__(self) -> None:
        self.stopped = False
        self._running: set[BaseProcess] = set()
        # Starting a process reads the exit status of any that has ended. A second reader would find none, and fail it.
        self._reading_status = threading.Lock()
        self._context = multiprocessing.get_context("forkserver")
        self._context.set_forkserver_preload([])
        os.environ["PYTHONSAFEPATH"] = "1"  # the server must not import files from the working folder
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each job has one core
        # Unless we wait for the server, the system does not count its jobs in our CPU time.
        atexit.register(forkserver._forkserver._stop)  # type: ignore[attr-defined]

    def preload(self, *modules: str) -> None:
        """Have the server import these. It takes effect only before the first job."""
        self._context.set_forkserver_preload(list(modules))

    def run(self, work: Callable[[], object], log: str) -> bool:
        """Wait for `work`, whose output goes to the log. Return whether it succeeded."""
        if self.stopped:
            return False
        process = self._context.Process(target=_job, args=(work, Path(log)))
        with self._reading_status:
            process.start()
        self._running.add(process)
        if self.stopped:  # while it was starting
            process.kill()
        connection.wait([process.sentinel])
        with self._reading_status:
            process.join()
        self._running.discard(process)
        return process.exitcode == 0

    def stop(self) -> None:
        """Kill the running jobs, and start no more. A job never leaves half a file."""
        self.stopped = True
        for process in list(self._running):
            process.kill()


def _job(work: Callable[[], object], log: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler waits for compiled code to return
    del os.environ["PYTHONSAFEPATH"]  # it was for the server, not for programs that a user's code starts
    multiprocessing.set_start_method(None, force=True)  # a user's own pool gets the platform's default
    threading.Thread(target=_die_with_parent, daemon=True).start()
    log.parent.mkdir(parents=True, exist_ok=True)
    with log.open("w") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    start, timing = time.perf_counter(), log.absolute().with_suffix(".tsv")
    try:
        work()
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        write_text(timing, f"s\tmax_rss\n{time.perf_counter() - start:.2f}\t{megabytes:.0f}\n")
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")


def _die_with_parent() -> None:
    """After a SIGKILL to Snakemake, an orphan must not write over the next run's files."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
