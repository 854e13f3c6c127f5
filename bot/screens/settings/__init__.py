"""What servers and people choose: house rules, preferences and being forgotten."""
