scheduler: greedy
# Each job already runs in a process of its own, so Snakemake needs only a thread to wait for it.
force-use-threads: true
# The rules' inputs cover code and settings, so Snakemake's own records in .snakemake/ are not needed.
rerun-triggers: mtime
# The same command resumes after a kill: the run's own lock ends with it, and an unfinished job has left no stamp.
nolock: true
ignore-incomplete: true
show-failed-logs: true
