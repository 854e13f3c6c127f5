"""The games: pure rules and computer players, with no I/O, clock or global randomness."""
