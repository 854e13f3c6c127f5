"""The limit on how fast one person may send commands, taps and keystrokes."""

from collections import Counter, deque
from collections.abc import Callable

from bot.tables.refusals import Denied, Why

WINDOW = 10


class RateLimit:
    def __init__(self, most: int, now: Callable[[], float]) -> None:
        self._most = most
        self._now = now
        self._requests = _Window()
        self._keystrokes = _Window()

    def admit(self, user: int) -> None:
        now = self._now()
        self._require_room(self._requests, user, now)
        self._requests.add(user, now)

    def admit_autocomplete(self, user: int) -> None:
        """It has an allowance of its own, so that typing a move never uses up the move."""
        now = self._now()
        self._require_room(self._requests, user, now)
        self._require_room(self._keystrokes, user, now)
        self._keystrokes.add(user, now)

    def _require_room(self, window: "_Window", user: int, now: float) -> None:
        if 0 < self._most <= window.of(user, now):
            raise Denied(Why.TOO_FAST, most=self._most)


class _Window:
    """How many each person has sent within the window."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, int]] = deque()
        self._counts: Counter[int] = Counter()

    def add(self, user: int, now: float) -> None:
        self._recent.append((now, user))
        self._counts[user] = self.of(user, now) + 1

    def of(self, user: int, now: float) -> int:
        while self._recent and self._recent[0][0] <= now - WINDOW:
            _then, sender = self._recent.popleft()
            self._counts[sender] -= 1
            if not self._counts[sender]:
                del self._counts[sender]
        return self._counts[user]
