"""A tournament's screens: its public message, its standings, and its private answers."""
