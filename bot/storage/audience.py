"""Whose eyes a list of past matches or tournaments is for."""

from typing import NamedTuple


class Audience(NamedTuple):
    """One member of a server, and the channels of its past play that they can see."""

    guild: int
    user: int
    channels: frozenset[int]

    def sees(self, column: str) -> str:
        """Return a condition that the channel in `column` is one of them. It takes `channels`."""
        return f"{column} IN (0{', ?' * len(self.channels)})"
