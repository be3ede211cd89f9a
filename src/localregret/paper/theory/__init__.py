"""Pure formulas: the printed bounds, ours, the floors and the closed forms."""
