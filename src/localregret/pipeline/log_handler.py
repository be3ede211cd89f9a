"""A logger plug-in for Snakemake: a progress bar in place of routine log lines, and every warning and error."""

import logging
import sys
from collections.abc import Callable
from contextlib import ExitStack

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from localregret.pipeline.run import JOB_FAILED, WorkflowRun
from localregret.terminal import progress


class LogHandler(LogHandlerBase):  # type: ignore[misc]
    writes_to_stream = True
    writes_to_file = False
    has_filter = True
    has_formatter = False
    needs_rulegraph = False

    def __post_init__(self) -> None:
        self._held_back: list[logging.LogRecord] | None = []
        """Messages from before the workflow starts. They are printed only if it never does, as with --report."""
        self._bar = ExitStack()
        self._advance_to: Callable[[float, float], None] | None = None

    def emit(self, record: logging.LogRecord) -> None:
        fields = vars(record)
        event = fields.get("event")
        if WorkflowRun.latest and WorkflowRun.latest.jobs.stopped:
            return  # jobs that Ctrl-C killed are not failures
        if JOB_FAILED in str(record.msg):
            return  # the next record shows the job's log
        if event == LogEvent.WORKFLOW_STARTED:
            self._held_back = None
        elif event == LogEvent.PROGRESS:
            self._advance_to = self._advance_to or self._bar.enter_context(progress("Jobs"))
            self._advance_to(fields["done"], fields["total"])
        elif record.levelno >= logging.WARNING or str(record.msg).startswith("Nothing to be done"):
            self._print(record)
        elif self._held_back is not None:
            self._held_back.append(record)

    def _print(self, record: logging.LogRecord) -> None:
        print(self.format(record), file=sys.stderr, flush=True)

    def close(self) -> None:
        self._bar.close()
        while self._held_back:
            self._print(self._held_back.pop(0))
        super().close()
