"""Running a job in a process of its own.

Most jobs take less time than importing their libraries would. So one server imports those, and each job is a fork
of that server: as isolated as a new process, and ready in milliseconds.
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
from contextlib import suppress
from multiprocessing import connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from localregret.errors import InputError
from localregret.ownership import growing, save_text
from localregret.pipeline import environment, paths

# The server takes no arguments, so these environment variables tell warm_up.py what the jobs will do.
WILL_DRAW, WILL_SIMULATE_MUCH = "LOCALREGRET_WILL_DRAW", "LOCALREGRET_WILL_SIMULATE_MUCH"
# From this many shards on, it pays to compile the kernels that they share before the first job.
MANY_SHARDS = 40


class Jobs:
    """Snakemake calls `run` from several threads at once. The jobs keep their temporary files in `temporary`."""

    def __init__(self, temporary: str) -> None:
        self.stopped = False
        self._temporary = temporary
        self._running: set[BaseProcess] = set()
        self._has_server = False
        # Starting a process reads the exit status of any that has ended. A second thread that read the same status
        # would find none, and take the job for failed.
        self._status_lock = threading.Lock()
        self._context = multiprocessing.get_context("forkserver")
        self._context.set_forkserver_preload([])
        os.environ["PYTHONSAFEPATH"] = "1"  # the server must not import files from the working folder
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # each job has one core

    def warm_up(self, main_module: str, with_figures: bool, shards: int) -> None:
        """Have the server import what the jobs need. Call this before the first job."""
        os.environ[WILL_DRAW] = "yes" if with_figures else "no"
        os.environ[WILL_SIMULATE_MUCH] = "yes" if shards >= MANY_SHARDS else "no"
        self._context.set_forkserver_preload(["localregret.pipeline.warm_up", main_module])

    def run(self, work: Callable[[], object], log: Path) -> bool:
        """Wait for `work`, whose output goes to the log. Return whether it succeeded."""
        if self.stopped:
            return False
        with growing(log):
            status = self._run_process(work, log)
            if status < 0:  # a signal ended the job, so it could not write the cause itself
                with log.open("a") as file:
                    print(f"Error: the job was ended by signal {-status}: {_describe_signal(-status)}", file=file)
        return status == 0

    def _run_process(self, work: Callable[[], object], log: Path) -> int:
        with self._status_lock:
            process = self._context.Process(target=_job, args=(work, log, self._temporary, self._pipe_for_server_id()))
            process.start()
        self._running.add(process)
        if self.stopped:  # the run was stopped while this process was starting
            process.kill()
        connection.wait([process.sentinel])
        with self._status_lock:
            process.join()
        self._running.discard(process)
        assert process.exitcode is not None
        return process.exitcode

    def _pipe_for_server_id(self) -> connection.Connection | None:
        """The first job sends the server's process id through this pipe, so that the run can wait for the server."""
        if self._has_server:
            return None
        self._has_server = True
        receiver, sender = self._context.Pipe(duplex=False)
        atexit.register(_end_server, receiver)
        return sender

    def stop(self) -> None:
        """Kill the running jobs, and start no more. A killed job leaves no partly written output."""
        self.stopped = True
        for process in list(self._running):
            process.kill()


def _end_server(receiver: connection.Connection) -> None:
    """The system counts the jobs in this process's CPU time, as `time` shows it, only if it waits for the server."""
    with suppress(EOFError, ProcessLookupError, ChildProcessError):
        if receiver.poll():
            server = receiver.recv()
            os.kill(server, signal.SIGKILL)
            os.waitpid(server, 0)


def _describe_signal(number: int) -> str:
    if number == signal.SIGKILL:
        return "SIGKILL, which the system also sends when memory runs out"
    if number in list(signal.Signals):
        return f"{signal.Signals(number).name}, {signal.strsignal(number)}"
    return "unknown"


def _job(work: Callable[[], object], log: Path, temporary: str, server_id_pipe: connection.Connection | None) -> None:
    """This is all that a job's process runs."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler would wait for compiled code to return
    if server_id_pipe:
        server_id_pipe.send(os.getppid())
    del os.environ["PYTHONSAFEPATH"]  # it was meant for the server, not for programs that a user's code starts
    multiprocessing.set_start_method(None, force=True)  # a user's own pool gets the platform's default
    threading.Thread(target=_exit_when_snakemake_ends, daemon=True).start()
    with log.open("w") as file:
        os.dup2(file.fileno(), sys.stdout.fileno())
        os.dup2(file.fileno(), sys.stderr.fileno())

    timing = Path(paths.timing(str(log))).absolute()
    start = time.perf_counter()
    try:
        environment.prepare_job(temporary)
        work()
        save_text(timing, f"s\tmax_rss\n{time.perf_counter() - start:.2f}\t{_peak_megabytes():.0f}\n")
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")


def _peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 2**20 if sys.platform == "darwin" else peak / 2**10  # macOS counts bytes, and Linux kilobytes


def _exit_when_snakemake_ends() -> None:
    """After a SIGKILL to Snakemake, an orphaned job must not write over the next run's files."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
