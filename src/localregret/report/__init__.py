"""Figures, tables, notebooks and the HTML report."""
