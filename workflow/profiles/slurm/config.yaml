executor: slurm
jobs: 200
latency-wait: 60
# SLURM bills your default account. For another one, add slurm_account under default-resources in a profile of your own.
slurm-no-account: true

# The rest is as in ../local/config.yaml, which gives the reasons.
scheduler: greedy
force-use-threads: true
rerun-triggers: mtime
nolock: true
ignore-incomplete: true
show-failed-logs: true
