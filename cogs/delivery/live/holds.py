"""Keeping redraws out of the way of an answer."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_HEAD_START = 0.1


class Holds:
    def __init__(self, released: Callable[[int], None]) -> None:
        """`released` is given the id of a table whose messages may now be redrawn."""
        self._released = released
        self._counts: Counter[tuple[int, int | None]] = Counter()

    @contextmanager
    def hold(self, table_id: int, reader: int) -> Iterator[None]:
        """Meanwhile an answer is on its way to `reader`, and may itself redraw their messages.

        Everyone else's wait only a moment, so that the answer goes first but cannot stall them.
        """
        with self._on(table_id, reader), ExitStack() as others:
            others.enter_context(self._on(table_id, None))
            others.callback(asyncio.get_running_loop().call_later(_HEAD_START, others.close).cancel)
            yield

    def cover(self, table_id: int, reader: int) -> bool:
        return (table_id, None) in self._counts or (table_id, reader) in self._counts

    @contextmanager
    def _on(self, table_id: int, reader: int | None) -> Iterator[None]:
        self._counts[table_id, reader] += 1
        try:
            yield
        finally:
            self._counts[table_id, reader] -= 1
            if not self._counts[table_id, reader]:
                del self._counts[table_id, reader]
                self._released(table_id)
