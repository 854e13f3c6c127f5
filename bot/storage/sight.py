"""What one member may see of a server's past matches and tournaments."""

from typing import NamedTuple


class Sight(NamedTuple):
    """One member of a server, and the channels of its past play that they can see."""

    guild: int
    user: int
    channels: frozenset[int]

    def covers(self, column: str) -> str:
        """Return a condition that the channel in `column` is one of them. It takes `channels`."""
        return f"{column} IN (0{', ?' * len(self.channels)})"
