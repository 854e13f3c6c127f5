"""Keeping redraws out of the way of an answer."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

_HEAD_START = 0.1


@dataclass(eq=False)
class _Hold:
    reader: int
    on_everyone: bool = True


class Holds:
    def __init__(self, released: Callable[[int], None]) -> None:
        """`released` is given the id of a table whose messages may now be redrawn."""
        self._released = released
        self._by_table: dict[int, list[_Hold]] = {}

    @contextmanager
    def hold(self, table_id: int, reader: int) -> Iterator[None]:
        """Meanwhile an answer is on its way to `reader`, and may itself redraw their messages.

        Everyone else's wait only a moment, so that the answer goes first but cannot stall them.
        """
        hold, holds = _Hold(reader), self._by_table.setdefault(table_id, [])
        holds.append(hold)
        head_start = asyncio.get_running_loop().call_later(
            _HEAD_START, self._narrow, table_id, hold
        )
        try:
            yield
        finally:
            head_start.cancel()
            holds.remove(hold)
            if not holds:
                del self._by_table[table_id]
            self._released(table_id)

    def cover(self, table_id: int, reader: int) -> bool:
        holds = self._by_table.get(table_id, ())
        return any(hold.on_everyone or hold.reader == reader for hold in holds)

    def _narrow(self, table_id: int, hold: _Hold) -> None:
        hold.on_everyone = False
        self._released(table_id)
