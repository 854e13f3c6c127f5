"""The file of requests to be forgotten, which a restore of the database leaves alone.

It is with the backups, so that it goes wherever they are taken.
"""

import os
import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from hashlib import blake2s
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from bot.storage import schema
from bot.storage.engines.files import backups_beside, create_privately, make_folder
from bot.storage.engines.sqlite import peek
from bot.storage.maintenance.backups import STAMP, copies_beside
from bot.storage.people.forgetting import ALL_REQUESTS, ForgetRequest

_LOCATING = {"host", "port", "user", "dbname", "database", "service", "search_path", "options"}
"""The parameters of a URL that can lead to another bot's tables."""


def path_for(location: str) -> Path:
    """Locate a database's file of requests. PostgreSQL's is under the working directory."""
    if schema.is_file(location):
        name = Path(os.path.realpath(location)).name
        return backups_beside(Path(location)) / f"{name}-forgotten"
    url = urlsplit(location)
    server = url.netloc.rpartition("@")[2]
    parameters = sorted(each for each in parse_qsl(url.query) if each[0] in _LOCATING)
    # The user too: it chooses the schema, and at a shared pooler the whole database.
    which = f"{url.username}@{server}{url.path} {parameters}"
    name = blake2s(which.encode(), digest_size=4).hexdigest()
    return Path("backups", f"postgres-{name}-forgotten")


def read(path: Path) -> list[ForgetRequest]:
    """Read the requests in such a file or in a database. One that is missing or ruined has none."""
    with suppress(sqlite3.DatabaseError), peek(path) as file:
        return [ForgetRequest(*row) for row in file.execute(ALL_REQUESTS)]
    return []


def since(backup: Path) -> list[ForgetRequest]:
    """Gather the requests that are beside a backup: in its database's file, and in later copies."""
    sources = copies_beside(backup)
    for file in backup.parent.glob("*-forgotten"):
        stem = Path(file.name.removesuffix("-forgotten")).stem
        if re.fullmatch(rf"{re.escape(stem)}(-daily|-format-\d+)?-{STAMP}\.db", backup.name):
            sources.append(file)
    return [request for source in sources for request in read(source)]


def add(path: Path, requests: Sequence[ForgetRequest]) -> None:
    """Add those that it lacks. Raises one of backups.FAULTS."""
    if missing := set(requests) - set(read(path)):
        make_folder(path.parent)
        with closing(sqlite3.connect(create_privately(path))) as file, file:
            file.execute("CREATE TABLE IF NOT EXISTS forget_requests (digest PRIMARY KEY, times)")
            sql = """
                INSERT INTO forget_requests (digest, times) VALUES (?, ?)
                ON CONFLICT (digest) DO UPDATE SET times = MAX(times, excluded.times)
            """
            file.executemany(sql, missing)
