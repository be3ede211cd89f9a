executor: slurm
jobs: 200
scheduler: greedy
show-failed-logs: true
nolock: true
rerun-incomplete: true
latency-wait: 60
# These two work with or without an accounting daemon, and SLURM bills your default account. For another one, copy
# this profile and add slurm_account under default-resources.
slurm-status-command: squeue
slurm-no-account: true
