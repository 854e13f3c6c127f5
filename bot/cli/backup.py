"""Copy the SQLite database, even while the bot is running."""

import argparse
import os
import sys
import time
from pathlib import Path

from bot.cli import (
    Problem,
    file_path,
    positive,
    require_readable,
    settings_with_warnings,
    using_paths,
)
from bot.storage import schema
from bot.storage.engines.sqlite import check_integrity
from bot.storage.maintenance.backups import Series, draft_copy
from bot.tables.store import Damaged


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "path", metavar="PATH", help="a file that does not exist yet, or a folder for dated copies"
    )
    parser.add_argument(
        "--keep", type=positive, metavar="N", help="in a folder, keep only its newest N copies"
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
    """Copy the database to a new file, even if it is damaged, for whoever means to repair it."""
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
    series = Series(database, folder)
    copy = series.add(time.time())
    print(f"Copied {database} to {copy.file}.")
    if keep:
        for old in series.prune(copy, spare=keep - 1):
            print(f"Deleted {old}.")
