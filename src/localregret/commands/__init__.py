"""`evaluate` and `compare`: the commands for a researcher's own algorithm or data."""
