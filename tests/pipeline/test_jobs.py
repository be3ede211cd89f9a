"""The processes that jobs run in."""

import resource

from helpers import run

# Reading an exit status is slowed down, so that two threads are sure to try it at once if nothing stops them.
PROGRAM = """
import multiprocessing
import os
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import forkserver
from pathlib import Path

from localregret.pipeline.jobs import Jobs

if __name__ == "__main__":
    read = forkserver.read_signed
    forkserver.read_signed = lambda descriptor: time.sleep(0.01) or read(descriptor)
    jobs = Jobs(os.getcwd())
    multiprocessing.set_forkserver_preload(["localregret.pipeline.jobs"])
    with ThreadPoolExecutor(4) as threads:
        print(sum(threads.map(lambda n: jobs.run(os.getpid, Path(f"{n}.log")), range(40))))
"""


def test_a_job_that_ends_while_another_starts_is_not_taken_for_failed(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    assert run(tmp_path, "python", "program.py").stdout == "40\n"


BUSY_PROGRAM = """
import os
import time
from pathlib import Path

from localregret.pipeline.jobs import Jobs

def spin():
    while time.process_time() < 2:
        pass

if __name__ == "__main__":
    assert Jobs(os.getcwd()).run(spin, Path("job.log"))
"""


def test_the_cpu_time_of_a_run_includes_its_jobs(tmp_path):
    def cpu_seconds():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    (tmp_path / "program.py").write_text(BUSY_PROGRAM)
    before = cpu_seconds()
    run(tmp_path, "python", "program.py")
    assert cpu_seconds() - before > 2
