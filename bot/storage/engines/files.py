"""Who owns the files of an SQLite database, and who may read them."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from bot.storage.database import BadDatabase


def create_privately(path: Path) -> Path:
    """Create the file for its owner alone if it is missing, and return its real path.

    SQLite would let everyone read it. Its log takes on the file's own mode.
    """
    path = Path(os.path.realpath(path))
    # SQLite gives the reason for any failure, as it opens the file.
    with suppress(OSError):
        path.touch(0o600, exist_ok=False)
        give_to_folders_owner(path)
    return path


def make_folder(folder: Path) -> None:
    """Create it but not its parents, as a missing one may be a disk that is not mounted."""
    if folder.is_dir():
        return
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except FileNotFoundError:
        raise BadDatabase(
            f"There is no folder {folder.parent}. Create or mount it first."
        ) from None
    except FileExistsError:
        raise BadDatabase(
            f"{folder} is not a folder, nor a link to one that is there. Name a folder."
        ) from None
    give_to_folders_owner(folder)


def give_to_folders_owner(path: Path) -> None:
    """Hand over what root has just created, or one command under sudo would shut the bot out."""
    if sys.platform != "win32" and os.geteuid() == 0:
        folder = path.parent.stat()
        # Some disks have no owners.
        with suppress(PermissionError):
            os.chown(path, folder.st_uid, folder.st_gid, follow_symlinks=False)


def private_mode(mode: int) -> int:
    """Leave only the owner's access, unless the host has already shut out all but a group."""
    return mode & stat.S_IRWXU if mode & stat.S_IRWXO else mode


def keep_private(database: Path) -> None:
    for file in (Path(f"{database}{part}") for part in ("", "-wal", "-shm")):
        # It may belong to another user, who chose that.
        with suppress(FileNotFoundError, PermissionError):
            file.chmod(private_mode(file.stat().st_mode))


def backups_beside(database: Path) -> Path:
    return Path(os.path.realpath(database)).parent / "backups"


def lock_beside(database: Path) -> Path:
    return Path(f"{os.path.realpath(database)}-lock")
