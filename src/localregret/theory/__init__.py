"""The paper's constants, bounds and closed forms, as pure functions."""
