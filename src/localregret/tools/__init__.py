"""Commands for a researcher's own algorithm or data."""
