"""Harming an SQLite file as a failing disk would."""

import sqlite3
from contextlib import closing
from pathlib import Path


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def zero_first_page(path, table):
    with closing(sqlite3.connect(path)) as connection:
        sql = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        ((number,),) = connection.execute(sql, (table,))
    _zero(path, number - 1)


def zero_page_holding(path, data):
    """Of the pages that hold these bytes, the last. Nothing may have the file open."""
    _zero(path, Path(path).read_bytes().rindex(data) // _page_size(path))


def _page_size(path):
    return int.from_bytes(Path(path).read_bytes()[16:18])


def _zero(path, index):
    size = _page_size(path)
    with Path(path).open("r+b") as file:
        file.seek(index * size)
        file.write(bytes(size))
