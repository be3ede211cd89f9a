"""All that knows Guan, Zhou and Liang (COLT 2023): their methods, their formulas and their results."""
