"""What backing up and restoring share."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.cli import Problem
from bot.storage.database import BadQuery
from bot.storage.sqlite import back_up
from bot.tables.store import Damaged, Unavailable

STAMP = r"\d{8}-\d{6}-\d{6}"
DRAFT = rf"satti-{STAMP}\.\w+\.partial(-journal|-wal|-shm)?"


def stamp() -> str:
    """Names that hold it sort by age, and no two runs share one."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"


@contextmanager
def using_paths() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem(f"Cannot use {error.filename}: {error.strerror}. Check the path.") from None


def require_readable(path: Path) -> None:
    """SQLite would say only that it cannot open it."""
    if not os.access(path, os.R_OK):
        raise Problem(f"This user may not read {path}. Run this as its owner, or as root.")


@contextmanager
def draft_copy(source: Path, target: Path) -> Iterator[Path]:
    """A whole copy beside `target`, under a name that says it is not. Rename it to keep it."""
    try:
        # Only its owner can read it, since it holds the decks of deals in play.
        handle, name = tempfile.mkstemp(".partial", f"satti-{stamp()}.", target.parent)
    except OSError as error:
        raise Problem(f"Cannot create {target}: {error.strerror}. Check its folder.") from None
    os.close(handle)
    try:
        # Opening an empty file would delete the log beside it, which may be all that is left.
        if source.stat().st_size:
            back_up(source, Path(name))
        yield Path(name)
    except Damaged as error:
        raise Problem(
            f"{source} is too damaged to copy ({error}). "
            "Put a sound backup back with satti restore, which keeps the damaged file."
        ) from None
    except (Unavailable, BadQuery, OSError) as error:
        raise Problem(f"Cannot copy {source} to {target}: {error}. Nothing was changed.") from None
    finally:
        Path(name).unlink(missing_ok=True)
