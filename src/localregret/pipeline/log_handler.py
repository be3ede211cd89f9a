"""A logger plug-in for Snakemake: a progress bar in place of routine log lines, and every warning and error."""

import logging
import sys
from collections.abc import Callable
from contextlib import ExitStack

from snakemake.common import NOTHING_TO_BE_DONE_MSG
from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from localregret.pipeline.run import WorkflowRun
from localregret.terminal import progress


class LogHandler(LogHandlerBase):  # type: ignore[misc]
    writes_to_stream, writes_to_file = True, False
    has_filter, has_formatter, needs_rulegraph = True, False, False

    def __post_init__(self) -> None:
        self._runs_jobs = False
        self._bar = ExitStack()
        self._advance_to: Callable[[float, float], None] | None = None

    def emit(self, record: logging.LogRecord) -> None:
        fields = vars(record)
        event = fields.get("event")
        self._runs_jobs |= event == LogEvent.WORKFLOW_STARTED
        if event == LogEvent.PROGRESS:
            self._advance_to = self._advance_to or self._bar.enter_context(progress("Jobs"))
            self._advance_to(fields["done"], fields["total"])
        elif self._is_wanted(record, event):
            print(self.format(record), file=sys.stderr, flush=True)

    def _is_wanted(self, record: logging.LogRecord, event: object) -> bool:
        if WorkflowRun.latest and WorkflowRun.latest.jobs.stopped:
            return False  # jobs that Ctrl-C killed are not failures
        if record.levelno >= logging.WARNING:
            return True
        if event == LogEvent.SHELLCMD or self.common_settings.quiet:
            return False
        return not self._runs_jobs or record.getMessage() == NOTHING_TO_BE_DONE_MSG

    def close(self) -> None:
        self._bar.close()
        super().close()
