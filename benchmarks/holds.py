"""Measures how long work keeps the event loop to itself, in CPU time on the loop's thread."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from time import thread_time

from benchmarks.report import figure, heading
from bot.games.game import Refusal
from cogs.support.dispatch import Question

MOST_MS = 20
_WORTH_REPEATING = 5


def _once(work: Callable[[], object]) -> float:
    start = thread_time()
    with suppress(Refusal, Question):
        work()
    return 1000 * (thread_time() - start)


class Holds:
    """The longest hold of each kind of work."""

    def __init__(self) -> None:
        self._longest: dict[str, float] = {}

    def time(self, kind: str, work: Callable[[], object], *, cold: bool = False) -> None:
        """A new record is the best of three, unless it is the `cold` first time that matters."""
        taken = _once(work)
        if not cold and taken > max(_WORTH_REPEATING, self._longest.get(kind, 0)):
            taken = min(taken, _once(work), _once(work))
        self._note(kind, taken)

    async def watch(self, kind: str, work: Awaitable[object]) -> None:
        """Time each round of the loop while `work` goes on."""
        task = asyncio.ensure_future(work)
        while not task.done():
            start = thread_time()
            await asyncio.sleep(0)
            self._note(kind, 1000 * (thread_time() - start))
        task.result()

    def report(self, title: str) -> None:
        heading(title)
        for kind, longest in sorted(self._longest.items()):
            figure(kind, longest, "ms", at_most=MOST_MS, digits=1)
        self._longest.clear()

    def _note(self, kind: str, taken: float) -> None:
        self._longest[kind] = max(taken, self._longest.get(kind, 0))
