"""Copy the SQLite database, even while the bot is running."""

import argparse
import os
import re
import sys
import time
from pathlib import Path

from bot.cli import Problem, file_path, positive, settings_with_warnings
from bot.cli.copies import DRAFT, STAMP, draft_copy, require_readable, stamp, using_paths
from bot.storage import schema
from bot.storage.sqlite import check_integrity, holds_matches
from bot.tables.store import Damaged

_ABANDONED_AFTER = 24 * 60 * 60


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", metavar="PATH", help="a file that does not exist yet, or a folder for dated copies"
    )
    parser.add_argument(
        "--keep", type=positive, metavar="N", help="in a folder, delete all but the newest N copies"
    )


def main(args: argparse.Namespace) -> int:
    location, path = settings_with_warnings().database, file_path(args.path)
    if schema.is_postgres(location):
        raise Problem("This command copies SQLite. Back up PostgreSQL with pg_dump.")
    if not args.path:
        raise Problem("PATH is empty. Name a new file, or a folder.")
    database = Path(location)
    with using_paths():
        if not database.is_file():
            raise Problem(f"There is no database at {location}. Check SATTI_DATABASE.")
        require_readable(database)
        if path.is_dir() or args.path.endswith(("/", os.sep)) or (args.keep and not path.suffix):
            _to_folder(database, path, args.keep)
        elif args.keep:
            raise Problem(
                f"--keep is for a folder, and {path} is not one. For a new folder, write {path}/"
            )
        else:
            _to_file(database, path)
    return 0


def _to_file(database: Path, target: Path) -> None:
    """Even a damaged database is copied, for whoever means to repair it."""
    if os.path.lexists(target):
        raise Problem(f"Cannot create {target}: File exists. Choose another name.")
    with draft_copy(database, target) as draft:
        try:
            check_integrity(draft)
        except Damaged as error:
            print(f"WARNING: {database} is damaged, and so is the copy: {error}.", file=sys.stderr)
        if not draft.stat().st_size:
            print(f"WARNING: {database} is empty, and so is the copy.", file=sys.stderr)
        # A rename alone would overwrite a file that came while this one was being copied.
        target.touch(0o600, exist_ok=False)
        draft.replace(target)
    print(f"Copied {database} to {target}.")


def _to_folder(database: Path, folder: Path, keep: int | None) -> None:
    """A copy that could not be restored must not push out one that could."""
    if not (database.stat().st_size and holds_matches(database)):
        raise Problem(f"{database} is damaged, or not a Satti database. Run satti doctor.")
    _make_folder(folder)
    target = folder / f"{database.stem}-{stamp()}.db"
    with draft_copy(database, target) as draft:
        try:
            check_integrity(draft)
        except Damaged as error:
            raise Problem(
                f"{database} is damaged ({error}), so no backup was made or deleted. "
                "Put a sound one back with satti restore."
            ) from None
        draft.rename(target)
    print(f"Copied {database} to {target}.")
    if keep:
        for old in _surplus(database, target, keep):
            old.unlink(missing_ok=True)
            print(f"Deleted {old}.")


def _make_folder(folder: Path) -> None:
    """Not its parents, as a missing one may be a disk that is not mounted."""
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except FileNotFoundError:
        raise Problem(f"There is no folder {folder.parent}. Create or mount it first.") from None
    except FileExistsError:
        raise Problem(
            f"{folder} is not a folder, nor a link to one that is there. Name a folder."
        ) from None


def _surplus(database: Path, newest: Path, keep: int) -> list[Path]:
    """Only what is older than `newest`, so that two runs at once cannot delete each other's."""
    ours = rf"{re.escape(database.stem)}-{STAMP}\.db"
    files = sorted(newest.parent.iterdir(), reverse=True)
    older = [file for file in files if file.name < newest.name]
    # The database may be a link to one of them.
    in_use = os.path.realpath(database)
    backups = [f for f in older if re.fullmatch(ours, f.name) and os.path.realpath(f) != in_use]
    abandoned = [file for file in files if re.fullmatch(DRAFT, file.name) and _is_abandoned(file)]
    return backups[keep - 1 :] + abandoned


def _is_abandoned(draft: Path) -> bool:
    try:
        return time.time() - draft.stat().st_mtime > _ABANDONED_AFTER
    except FileNotFoundError:
        return False
