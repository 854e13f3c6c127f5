"""The least that keeping a move can cost: one row, committed as durably as the bot commits."""

import asyncio
import sqlite3
from concurrent.futures import ThreadPoolExecutor


class BareLog:
    def __init__(self, path):
        self._database = sqlite3.connect(path, check_same_thread=False)
        self._database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE moves (match, move)"
        )
        self._writer = ThreadPoolExecutor(1)

    async def commit(self, table, move):
        await asyncio.get_running_loop().run_in_executor(self._writer, self._insert, table, move)

    def _insert(self, table, move):
        with self._database:
            self._database.execute("INSERT INTO moves VALUES (?, ?)", (table, move))
