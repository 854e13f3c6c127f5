"""The limit on how fast one person may send commands and taps."""

from collections import Counter, deque

from bot.tables.refusals import Denied, Why

WINDOW = 10


class RateLimit:
    def __init__(self, most: int) -> None:
        self._most = most
        self._recent: deque[tuple[float, int]] = deque()
        self._counts: Counter[int] = Counter()

    def admit(self, user: int, now: float) -> None:
        if not self._most:
            return
        while self._recent and self._recent[0][0] <= now - WINDOW:
            _then, sender = self._recent.popleft()
            self._counts[sender] -= 1
            if not self._counts[sender]:
                del self._counts[sender]
        if self._counts[user] >= self._most:
            raise Denied(Why.TOO_FAST, most=self._most)
        self._recent.append((now, user))
        self._counts[user] += 1
