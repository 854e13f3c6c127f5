"""Making a whole copy of an SQLite database, which may be in use."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from bot.storage.database import BadDatabase, BadQuery
from bot.storage.engines.sqlite import back_up
from bot.tables.store import Damaged, Unavailable

STAMP = r"\d{8}-\d{6}-\d{6}"
DRAFT = rf"satti-{STAMP}\.\w+\.partial(-journal|-wal|-shm)?"


def stamp(now: float) -> str:
    """Return the time for a file's name. Such names sort by age, and no two runs share one."""
    return f"{datetime.fromtimestamp(now, UTC):%Y%m%d-%H%M%S-%f}"


@contextmanager
def draft_copy(source: Path, target: Path) -> Iterator[Path]:
    """A whole copy beside `target`, under a name that says it is not. Rename it to keep it."""
    try:
        # Only its owner can read it, since it holds the decks of deals in play.
        handle, name = tempfile.mkstemp(".partial", f"satti-{stamp(time.time())}.", target.parent)
    except OSError as error:
        raise BadDatabase(f"Cannot create {target}: {error.strerror}. Check its folder.") from None
    os.close(handle)
    try:
        # Opening an empty file would delete the log beside it, which may be all that is left.
        if source.stat().st_size:
            back_up(source, Path(name))
        yield Path(name)
    except Damaged as error:
        raise BadDatabase(
            f"{source} is too damaged to copy ({error}). "
            "Put a sound backup back with satti restore, which keeps the damaged file."
        ) from None
    except (Unavailable, BadQuery, OSError) as error:
        raise BadDatabase(
            f"Cannot copy {source} to {target}: {error}. Nothing was changed."
        ) from None
    finally:
        Path(name).unlink(missing_ok=True)
