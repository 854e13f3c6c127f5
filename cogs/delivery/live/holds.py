"""Keeping redraws out of the way of an answer."""

import asyncio
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_HEAD_START = 0.1


@dataclass(eq=False)
class _Hold:
    reader: int
    on_everyone: bool = True


class Holds:
    """The answers that are on their way, for each subject."""

    def __init__(self) -> None:
        self._by_subject: dict[Hashable, list[_Hold]] = {}

    @contextmanager
    def hold(self, subject: Hashable, reader: int, eased: Callable[[], None]) -> Iterator[None]:
        """Hold back `reader`'s messages, and call `eased` whenever more may be redrawn.

        Everyone else's wait only a moment, so that the answer goes first but cannot stall them.
        """

        def narrow() -> None:
            hold.on_everyone = False
            eased()

        hold, holds = _Hold(reader), self._by_subject.setdefault(subject, [])
        holds.append(hold)
        head_start = asyncio.get_running_loop().call_later(_HEAD_START, narrow)
        try:
            yield
        finally:
            head_start.cancel()
            holds.remove(hold)
            if not holds:
                del self._by_subject[subject]
            eased()

    def cover(self, subject: Hashable, reader: int) -> bool:
        holds = self._by_subject.get(subject, ())
        return any(hold.on_everyone or hold.reader == reader for hold in holds)
