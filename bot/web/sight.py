"""Remembering which channels a watcher can see, as a page asks at every move."""

import math
from collections.abc import Callable, Collection

from cachetools import TTLCache

from bot.app.actor import Channels

SIGHT_LASTS = 60

_Question = tuple[int, int, frozenset[int]]


class SightCache:
    """Gives each person `Channels` that ask the front end the same thing only once a minute."""

    def __init__(
        self, channels_for: Callable[[int], Channels], elapsed: Callable[[], float]
    ) -> None:
        self._channels_for = channels_for
        self._answers = TTLCache[_Question, frozenset[int]](math.inf, SIGHT_LASTS, elapsed)

    def of(self, user: int) -> Channels:
        return _Remembering(self._channels_for(user), user, self._answers)


class _Remembering:
    def __init__(
        self, channels: Channels, user: int, answers: TTLCache[_Question, frozenset[int]]
    ) -> None:
        self._channels = channels
        self._user = user
        self._answers = answers
        self.require_access = channels.require_access
        self.require_tournament_access = channels.require_tournament_access
        self.require_threads = channels.require_threads
        self.thread_parent = channels.thread_parent
        self.open_thread = channels.open_thread

    async def visible(self, server: int, channels: Collection[int]) -> frozenset[int]:
        question = self._user, server, frozenset(channels)
        if (seen := self._answers.get(question)) is None:
            seen = self._answers[question] = await self._channels.visible(server, channels)
        return seen
