"""Intervals, fits and the kinds of check."""
