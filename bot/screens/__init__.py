"""Everything a player reads or taps, built from views and free of discord.py."""
