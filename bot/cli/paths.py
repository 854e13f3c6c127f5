"""Explaining a path that backing up or restoring cannot use."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.cli import Problem


@contextmanager
def using_paths() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem(f"Cannot use {error.filename}: {error.strerror}. Check the path.") from None


def require_readable(path: Path) -> None:
    """Raise Problem if this user may not read the file. SQLite would not say why."""
    if not os.access(path, os.R_OK):
        raise Problem(f"This user may not read {path}. Run this as its owner, or as root.")
