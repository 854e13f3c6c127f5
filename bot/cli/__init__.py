"""The `satti` command. Each subcommand is a module with `configure(parser)` and `main(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from bot import __version__
from bot.config import BadSettings, Settings, load_settings, unread_settings, with_home
from bot.storage.database import BadDatabase

COMMANDS = (
    *("setup", "run", "demo", "doctor", "backup", "restore", "transfer"),
    *("replay", "hint", "arena"),
)
EXIT_PROBLEM = 2
EXIT_INTERRUPTED = 130


class Problem(Exception):
    """Something that whoever runs the command can put right. Shown without a traceback."""


def file_path(argument: str) -> Path:
    """Read an argument that names a file."""
    return Path(with_home(argument))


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


def positive(text: str) -> int:
    """Read an argument that counts something."""
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def settings_with_warnings() -> Settings:
    for note in unread_settings():
        print(f"WARNING: {note}", file=sys.stderr)
    return load_settings()


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows a pipe defaults to a code page that has no suit symbols.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    arguments = list(sys.argv[1:] if argv is None else argv)
    # Importing the bot takes a second, which the commands that do not run it need not wait for.
    wanted = [name for name in COMMANDS if arguments[:1] == [name]] or COMMANDS
    args = _parser(wanted).parse_args(arguments)
    try:
        status: int = args.main(args)
    except (Problem, BadSettings, BadDatabase) as problem:
        print(problem, file=sys.stderr)
        return EXIT_PROBLEM
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    return status


def _parser(names: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="satti", description="A card table for Discord.")
    parser.add_argument("--version", action="version", version=f"satti {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in names:
        module = import_module(f"bot.cli.{name}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.configure(command)
        command.set_defaults(main=module.main)
    return parser
