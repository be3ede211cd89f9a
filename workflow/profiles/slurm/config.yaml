executor: slurm
jobs: 200
scheduler: greedy
show-failed-logs: true
nolock: true
rerun-incomplete: true
latency-wait: 60
# SLURM bills your default account. For another one, add slurm_account under default-resources in a profile of your own.
slurm-no-account: true
