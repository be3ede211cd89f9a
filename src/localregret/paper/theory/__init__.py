"""Pure formulas: the printed bounds, ours, the lower bounds and the closed forms."""
