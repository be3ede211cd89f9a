"""What the Snakefile calls: the config, the plan, the stages and their jobs, and the launcher."""
