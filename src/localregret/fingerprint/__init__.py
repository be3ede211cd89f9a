"""Hashes of all that a stored result depends on: code, libraries, values and data files."""
