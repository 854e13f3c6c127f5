"""What players have picked but not yet played. Nothing public depends on it."""

import math
from collections.abc import Callable

from cachetools import TTLCache

# By age, as the process that takes a pick in a DM may never hear that its table has closed.
_KEPT_FOR = 30 * 60


class Drafts:
    def __init__(self, now: Callable[[], float]) -> None:
        self._picked = TTLCache[tuple[int, int, str], tuple[str, ...]](math.inf, _KEPT_FOR, now)

    def of(self, table: int, user: int, stamp: str) -> tuple[str, ...]:
        """A draft lasts until the player's next move, which changes their stamp."""
        return self._picked.get((table, user, stamp), ())

    def keep(self, table: int, user: int, stamp: str, draft: tuple[str, ...]) -> None:
        self._picked[table, user, stamp] = draft
