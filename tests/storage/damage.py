"""Harming an SQLite file as a failing disk would."""

import sqlite3
from contextlib import closing
from pathlib import Path

PAGE = 4096


def zero_first_page(path, table):
    with closing(sqlite3.connect(path)) as connection:
        sql = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        ((number,),) = connection.execute(sql, (table,))
    _zero(path, number - 1)


def zero_page_holding(path, data):
    """Of the pages that hold these bytes, the last. Nothing may have the file open."""
    _zero(path, Path(path).read_bytes().rindex(data) // PAGE)


def _zero(path, index):
    with Path(path).open("r+b") as file:
        file.seek(index * PAGE)
        file.write(bytes(PAGE))
