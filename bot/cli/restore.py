"""Put a backup in place of the SQLite database, which is kept. The bot must be stopped."""

import argparse
import asyncio
import os
import time
from pathlib import Path

from bot.cli import Problem, file_path, require_readable, settings_with_warnings, using_paths
from bot.storage import schema
from bot.storage.counters import skip_used_ids
from bot.storage.database import BadDatabase
from bot.storage.maintenance import checkup, forget_file
from bot.storage.maintenance.backups import draft_copy, stamp
from bot.storage.maintenance.replacing import replace_database
from bot.storage.messages.posts import forget_all_shown
from bot.storage.people import forgetting
from bot.storage.people.sessions import end_every_session


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=file_path, metavar="FILE", help="the backup; it is kept")


def main(args: argparse.Namespace) -> int:
    location, backup = settings_with_warnings().database, args.file
    if not schema.is_file(location):
        raise Problem(
            "This command restores SQLite. For PostgreSQL, stop the bot and use pg_restore, "
            "or bring an SQLite backup into an empty database with satti transfer."
        )
    with using_paths():
        asyncio.run(_restore(backup, Path(os.path.realpath(location))))
    return 0


async def _restore(backup: Path, database: Path) -> None:
    _check_paths(backup, database)
    contents = await _contents_of(backup)
    kept = database.with_name(f"{database.stem}-replaced-{stamp(time.time())}.db")
    with draft_copy(backup, database) as draft:
        erased = await _bring_up_to_date(draft, _requests_since(backup, database))
        if erased:
            contents = await _contents_of(draft)
        replaced = replace_database(database, draft, kept)
    print(f"Restored {backup} to {database}. It holds {contents}.")
    if erased:
        print(f"People in it who have used /forgetme since, and were deleted again: {erased}.")
    if replaced:
        print(f"What it replaced is kept as {' and '.join(map(str, replaced))}.")


def _requests_since(backup: Path, database: Path) -> list[forgetting.ForgetRequest]:
    """Gather the requests to be forgotten from wherever any may have survived."""
    own = forget_file.read(forget_file.path_for(str(database))) + forget_file.read(database)
    return own + forget_file.since(backup)


async def _bring_up_to_date(draft: Path, requests: list[forgetting.ForgetRequest]) -> int:
    """Erase the forgotten and skip used ids, without migrating. Returns the people erased."""
    async with schema.opened(str(draft), migrate=False) as copy:
        await copy.prepare()
        await skip_used_ids(copy, time.time())
        await forget_all_shown(copy)
        await end_every_session(copy)
        erased = await forgetting.catch_up(copy, requests, time.time())
        await forgetting.scrub(copy, quickly=False)
    return erased


def _check_paths(backup: Path, database: Path) -> None:
    if not backup.is_file():
        raise Problem(f"There is no file at {backup}. Name one that satti backup made.")
    require_readable(backup)
    if database.is_symlink():
        raise Problem(f"Cannot use {database}: its link leads back to itself. Remove the link.")
    if database.is_dir():
        raise Problem(f"{database} is a folder. Check SATTI_DATABASE.")
    if database.exists() and backup.samefile(database):
        raise Problem(f"{backup} is the database itself. Name a backup of it.")


async def _contents_of(backup: Path) -> checkup.Contents:
    try:
        contents = await checkup.contents_of(str(backup))
    except BadDatabase as fault:
        raise Problem(f"Nothing was restored. {fault.cause} Choose another backup.") from None
    if contents is None:
        raise Problem(f"Nothing was restored. {backup} is empty. Choose another backup.")
    return contents
