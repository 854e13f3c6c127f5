"""The connection to Discord: its health, identifying, command sync and emoji upload."""
