"""Jobs that start and end at the same moment."""

from helpers import run

# Reading an exit status is slowed down, so that two threads are sure to try it at once if nothing stops them.
PROGRAM = """
import os
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import forkserver

from localregret.pipeline.jobs import Jobs

if __name__ == "__main__":
    read = forkserver.read_signed
    forkserver.read_signed = lambda descriptor: time.sleep(0.01) or read(descriptor)
    jobs = Jobs()
    jobs.preload("localregret.pipeline.jobs")
    with ThreadPoolExecutor(4) as threads:
        print(sum(threads.map(lambda n: jobs.run(os.getpid, f"{n}.log"), range(40))))
"""


def test_a_job_that_ends_while_another_starts_is_not_taken_for_failed(tmp_path):
    (tmp_path / "program.py").write_text(PROGRAM)
    assert run(tmp_path, "python", "program.py").stdout == "40\n"
