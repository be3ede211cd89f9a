"""What the Snakefile calls: the config, the plan, the jobs and the launcher."""
