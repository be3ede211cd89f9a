"""The round loop, the oracles and the regret."""
