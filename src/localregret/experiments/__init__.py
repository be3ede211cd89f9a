"""What can be run: games and searches, the sweeps and seeds that repeat them, and their storage."""
