"""What players have picked but not yet played. Nothing public depends on it."""

import math
from collections.abc import Callable

from cachetools import TTLCache

# By age, as the process that takes a pick in a DM may never hear that its table has closed.
_KEPT_FOR = 24 * 60 * 60


class Drafts:
    """What players have picked but not yet played. Nothing public depends on it."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._latest = TTLCache[int, tuple[int, str, tuple[str, ...]]](math.inf, _KEPT_FOR, now)

    def of(self, table: int, user: int, stamp: str) -> tuple[str, ...]:
        """Return a player's draft, which lasts until their next move changes their stamp."""
        picked_by, picked_at, draft = self._latest.get(table, (0, "", ()))
        return draft if (picked_by, picked_at) == (user, stamp) else ()

    def keep(self, table: int, user: int, stamp: str, draft: tuple[str, ...]) -> None:
        """Replace the table's one draft, as only the player on turn can pick."""
        self._latest[table] = user, stamp, draft
