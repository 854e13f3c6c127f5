"""What players have picked but not yet played. Nothing public depends on it."""


class Drafts:
    def __init__(self) -> None:
        self._latest: dict[int, tuple[int, str, tuple[str, ...]]] = {}

    def of(self, table: int, user: int, stamp: str) -> tuple[str, ...]:
        """A draft lasts until the player's next move, which changes their stamp."""
        picked_by, picked_at, draft = self._latest.get(table, (0, "", ()))
        return draft if (picked_by, picked_at) == (user, stamp) else ()

    def keep(self, table: int, user: int, stamp: str, draft: tuple[str, ...]) -> None:
        """Only the player on turn can pick, so one draft a table is enough."""
        self._latest[table] = user, stamp, draft

    def drop(self, table: int) -> None:
        self._latest.pop(table, None)
