"""`localregret evaluate`: users' learners on the hard losses, beside the paper's at equal budgets."""
