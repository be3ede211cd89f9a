"""Cells and checks that claims of one shape have in common."""
