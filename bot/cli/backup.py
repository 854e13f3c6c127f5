"""Copy the SQLite database, even while the bot is running."""

import argparse
from pathlib import Path

from bot.cli import Problem, file_path, settings_with_warnings
from bot.storage import schema
from bot.storage.sqlite import back_up
from bot.tables.store import Unavailable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=file_path, metavar="FILE", help="the copy; it must not exist yet"
    )


def main(args: argparse.Namespace) -> int:
    location, target = settings_with_warnings().database, args.file
    if schema.is_postgres(location):
        raise Problem("This command copies SQLite. Back up PostgreSQL with pg_dump.")
    if not Path(location).is_file():
        raise Problem(f"There is no database at {location}. Check SATTI_DATABASE.")
    try:
        # It holds the decks of deals in play, so it is for its owner's eyes only.
        target.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise Problem(f"Cannot create {target}: {error.strerror}. Choose another name.") from None
    try:
        back_up(Path(location), target)
    except Unavailable as error:
        target.unlink()
        raise Problem(f"Cannot copy {location}: {error}.") from None
    print(f"Copied {location} to {target}.")
    return 0
