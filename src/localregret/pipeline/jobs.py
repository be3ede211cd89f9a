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
from localregret.ownership import growing, save_text
from localregret.pipeline import paths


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
        with growing(Path(log)):
            status = self._wait_for(self._context.Process(target=_job, args=(work, Path(log))))
            if status < 0:  # it had no chance to say so itself
                with Path(log).open("a") as file:
                    print(f"Error: the job was ended by signal {-status}: {_meaning_of(-status)}", file=file)
        return status == 0

    def _wait_for(self, process: BaseProcess) -> int:
        with self._reading_status:
            process.start()
        self._running.add(process)
        if self.stopped:  # while it was starting
            process.kill()
        connection.wait([process.sentinel])
        with self._reading_status:
            process.join()
        self._running.discard(process)
        assert process.exitcode is not None
        return process.exitcode

    def stop(self) -> None:
        """Kill the running jobs, and start no more. A job never leaves half a file."""
        self.stopped = True
        for process in list(self._running):
            process.kill()


def _meaning_of(number: int) -> str:
    if number == signal.SIGKILL:
        return "SIGKILL, which the system also sends when memory runs out"
    return f"{signal.Signals(number).name}, {signal.strsignal(number)}" if number in list(signal.Signals) else "unknown"


def _job(work: Callable[[], object], log: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler waits for compiled code to return
    del os.environ["PYTHONSAFEPATH"]  # it was for the server, not for programs that a user's code starts
    multiprocessing.set_start_method(None, force=True)  # a user's own pool gets the platform's default
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with log.open("w") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    start, timing = time.perf_counter(), Path(paths.timing(str(log))).absolute()
    try:
        work()
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        save_text(timing, f"s\tmax_rss\n{time.perf_counter() - start:.2f}\t{megabytes:.0f}\n")
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")


def _die_with_parent() -> None:
    """After a SIGKILL to Snakemake, an orphan must not write over the next run's files."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
