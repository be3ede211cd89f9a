# For plain Snakemake, which finds this beside the Snakefile. The launcher's profiles are in workflow/profiles/.
# A run holds a lock of its own that dies with it, so that the same command resumes after a kill.
nolock: true
rerun-incomplete: true
show-failed-logs: true
