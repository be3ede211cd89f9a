"""Acting on the start and the failure of a job. Snakemake has no hooks for those, so these are filters on its log."""

from logging import LogRecord
from pathlib import Path

from snakemake_interface_logger_plugins.common import LogEvent

from localregret import ownership


def protect_outputs(record: LogRecord) -> bool:
    """Snakemake announces a job, and then deletes its old outputs. One may have been edited since the run began."""
    fields = vars(record)
    if fields.get("event") == LogEvent.JOB_INFO:
        ownership.protect(map(Path, fields["output"][:-1]))  # the last is the job's stamp
    return True


def point_to_log(record: LogRecord) -> bool:
    """For a failed job, Snakemake would print "message: None"."""
    fields = vars(record)
    if fields.get("event") == LogEvent.JOB_ERROR:
        fields["rule_msg"] = fields["rule_msg"] or "its log has the cause"
    return True
