"""Experiments, cells, seeds and their storage."""
