"""Acting on the start and the failure of a job. Snakemake has no hook for either, but it logs both as events."""

from logging import LogRecord
from pathlib import Path

from snakemake_interface_logger_plugins.common import LogEvent

from localregret import ownership


def protect_outputs(record: LogRecord) -> bool:
    """Snakemake announces a job, and then deletes its old files. The user may have edited one since the run began."""
    fields = vars(record)
    if fields.get("event") == LogEvent.JOB_INFO:
        outputs_without_stamp = fields["output"][:-1]
        ownership.protect(Path(file) for file in [*outputs_without_stamp, *fields["log"]])
    return True


def point_to_log(record: LogRecord) -> bool:
    """Give a failed job a message, where Snakemake would print "message: None"."""
    fields = vars(record)
    if fields.get("event") == LogEvent.JOB_ERROR:
        fields["rule_msg"] = fields["rule_msg"] or "its log has the cause"
    return True
