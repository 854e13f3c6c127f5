"""Putting another file in the place of an SQLite database, which may be missing or damaged."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from bot.storage.database import BadDatabase, BadQuery
from bot.storage.engines.files import give_to_folders_owner, private_mode
from bot.storage.engines.sqlite import fold_log
from bot.tables.store import Unavailable

_PARTS = ("", "-wal", "-journal", "-shm")


def replace_database(database: Path, new: Path, kept: Path) -> list[Path]:
    """Put `new` in place, and return the old files, now at `kept`. A fault puts all back."""
    _take_over_access(database, new)
    with _unused(database), ExitStack() as undo:
        for part in _PARTS:
            old, aside = Path(f"{database}{part}"), Path(f"{kept}{part}")
            if old.exists():
                old.rename(aside)
                undo.callback(aside.rename, old)
        new.rename(database)
        undo.pop_all()
    # SQLite would delete the log of an empty file. One too damaged to take its log keeps it too.
    if kept.exists() and kept.stat().st_size:
        with suppress(Unavailable, BadQuery):
            fold_log(kept)
    Path(f"{kept}-shm").unlink(missing_ok=True)
    return [file for part in _PARTS if (file := Path(f"{kept}{part}")).exists()]


def _take_over_access(database: Path, new: Path) -> None:
    """Copy the old file's owner and mode, so that after root's restore the bot can still write."""
    if sys.platform == "win32":
        return
    if database.exists():
        old = database.stat()
        new.chmod(private_mode(old.st_mode) | 0o600)
        try:
            if (old.st_uid, old.st_gid) != (new.stat().st_uid, new.stat().st_gid):
                os.chown(new, old.st_uid, old.st_gid)
        except PermissionError:
            if old.st_uid != new.stat().st_uid:
                raise BadDatabase(
                    f"{database} belongs to another user. Restore it as that user, or as root. "
                    "Nothing was changed."
                ) from None
            # Its owner is not in its group, and another group must not get that one's access.
            new.chmod(new.stat().st_mode & ~stat.S_IRWXG)
    else:
        give_to_folders_owner(new)


@contextmanager
def _unused(database: Path) -> Iterator[None]:
    """Lock the files, or raise BadDatabase if anyone has them open, even damaged or deleted."""
    with ExitStack() as locks:
        # Windows refuses to rename a file that is open.
        if sys.platform != "win32":
            import fcntl

            for path in filter(Path.exists, (database, Path(f"{database}-shm"))):
                file = locks.enter_context(path.open("r+b"))
                try:
                    fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except (BlockingIOError, PermissionError):
                    raise BadDatabase(
                        f"The bot is running, or another program has {database} open. "
                        "Stop it first. Nothing was changed."
                    ) from None
        yield
