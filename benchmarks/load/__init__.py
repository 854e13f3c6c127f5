"""The real bot process under load, against the loopback stand-in for Discord. Linux only."""
