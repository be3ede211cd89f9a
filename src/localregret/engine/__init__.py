"""The round loop, the oracle, the protocols of learners and streams, and the glue for Numba. Start at play.py."""
