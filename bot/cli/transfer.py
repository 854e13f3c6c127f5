"""Move an SQLite database into the empty PostgreSQL database that the settings name."""

import argparse
import asyncio
import time
from contextlib import AsyncExitStack
from pathlib import Path

from bot.cli import Problem, file_path, settings_with_warnings
from bot.storage import schema
from bot.storage.database import BadQuery
from bot.storage.engines.sqlite import holds_matches
from bot.storage.maintenance import forget_file
from bot.storage.maintenance.running import opened_to_run
from bot.tables.store import Conflict, Unavailable, Unconfirmed


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", type=file_path, metavar="FILE", help="the SQLite database; it is kept"
    )


def main(args: argparse.Namespace) -> int:
    settings = settings_with_warnings()
    target = settings.database
    if not schema.is_postgres(target):
        raise Problem("Set SATTI_DATABASE to the postgresql:// URL of the new database first.")
    if not args.file.is_file():
        raise Problem(f"There is no database at {args.file}.")
    if not holds_matches(args.file):
        raise Problem(f"{args.file} is not a Satti database.")
    try:
        counts = asyncio.run(_transfer(str(args.file), target, settings.satti_backups))
    except Unconfirmed:
        raise Problem(
            "PostgreSQL was lost at the last moment, with all of it copied or none. "
            "Run this again: it refuses a database that already holds the copy."
        ) from None
    except (Conflict, Unavailable, BadQuery) as error:
        raise Problem(f"Nothing was copied: {error}.") from None
    print(f"Copied {counts['matches']} matches, {sum(counts.values())} rows in all.")
    return 0


async def _transfer(source: str, target: str, backups: int) -> dict[str, int]:
    async with AsyncExitStack() as stack:
        old = await stack.enter_async_context(opened_to_run(source, backups, time.time))
        # It may be a backup.
        await old.forget_again(forget_file.since(Path(source)))
        new = await schema.connect(target)
        stack.push_async_callback(new.close)
        return await schema.copy(old.database, new)
